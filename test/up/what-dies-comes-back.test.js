import { readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { restartDelayMs } from '#dist/cli/up/supervisor/kept-process.js';
import { limitLog, logBytes } from '#dist/shared/installation/log-limit.js';
import { isAlive, untilGone } from '../support/liveness.js';
import { useServer } from '../support/server.js';
import { until } from '../support/waiting.js';
import { useHome } from './home.js';

const kill = (pids) => pids.forEach((pid) => process.kill(pid, 'SIGKILL'));

describe('under tm up', () => {
  // So that only the supervisor's word can free a job within a test.
  const server = useServer({ leaseSeconds: 3600 });
  const home = useHome(server);
  const { cli } = home;

  async function runningJob() {
    const { messageId } = await home.me.send('slow', 'Work.', { kind: 'question' });
    await until(() => home.starts().length === 1);
    return messageId;
  }

  it('the job of a killed worker goes on within 10 s', async () => {
    home.write({ slow: { command: [home.waitingAgent(), 'done'] } });
    await home.up();
    const messageId = await runningJob();
    kill(home.workers());
    await until(() => home.starts().length === 2, 10_000);
    expect(isAlive(home.starts()[0])).to.equal(false);
    cli.file('go', '');
    expect(await home.me.wait(messageId)).to.include({ state: 'answered' });
  });

  it('a killed supervisor leaves no worker, and in the foreground all comes back with its job', async () => {
    home.write({ slow: { command: [home.waitingAgent(), 'done'] } });
    const up = await cli.ready(['up']);
    const messageId = await runningJob();
    const workers = home.workers();
    kill(home.pids(/supervisor/));
    await untilGone(...workers);
    await until(() => home.starts().length === 2);
    cli.file('go', '');
    expect(await home.me.wait(messageId)).to.include({ state: 'answered' });
    expect((await up.stop()).code).to.equal(0);
    await until(() => home.running(/./).length === 0);
  });

  it('Ctrl-C lets a job finish, tm down ends the foreground, and so does its own death', async () => {
    home.write({ slow: { command: [home.waitingAgent(), 'done'] } });
    const interrupted = await cli.ready(['up']);
    const messageId = await runningJob();
    interrupted.child.kill('SIGINT');
    await until(async () => (await cli.run(['ps'])).stdout.includes('Not up'));
    cli.file('go', '');
    expect((await interrupted.ended).code).to.equal(0);
    expect(await home.me.status(messageId)).to.include({ state: 'answered' });
    expect(home.starts()).to.have.length(1);

    const downed = await cli.ready(['up']);
    await cli.json(['down']);
    expect((await downed.ended).code).to.equal(0);

    await (await cli.ready(['up'])).stop('SIGKILL');
    await until(() => home.running(/./).length === 0);
  });

  it('a job that is finishing after tm down is cut by a second tm down, and not by tm up', async () => {
    home.write({ slow: { command: [home.waitingAgent(), 'done'] } });
    const foreground = await cli.ready(['up']);
    await home.up();
    expect((await foreground.ended).code).to.equal(0);
    const messageId = await runningJob();
    const patient = cli.start(['down', '--grace', '1h']);
    await until(() => patient.printed.stderr.includes('Waiting for running jobs'));
    const { file } = await home.up();
    const [{ running }] = await home.me.runtimes.list();
    expect([running.map((job) => job.messageId), home.starts().length]).to.eql([[messageId], 1]);

    const again = cli.start(['down', '--grace', '1h']);
    await until(() => again.printed.stderr.includes('Waiting for running jobs'));
    expect(await cli.json(['down', '--grace', '0s'])).to.eql({ down: [file] });
    expect([home.workers(), home.starts().length]).to.eql([[], 1]);
  });

  it('a fault that a restart cannot mend ends the tries, tm ps says so, and tm up mends it', async () => {
    home.write({ echo: { builtin: 'echo' } });
    const up = await cli.ready(['up']);
    const [{ id }] = await home.me.agents.tokens('echo');
    await home.me.tokens.revoke(id);
    await up.events.seen('gave_up');
    expect(up.events.named('restarting')).to.eql([]);
    expect(home.workers()).to.eql([]);
    expect((await cli.run(['ps'])).stdout).to.match(/echo: .*token.*tm up/);
    await home.up();
    expect(await home.me.ask('echo', 'back')).to.include({ state: 'answered' });
  });

  it('the delay before a restart doubles, up to half a minute', () => {
    expect([1, 2, 3, 7, 8, 2000].map(restartDelayMs)).to.eql([250, 500, 1000, 16_000, 30_000, 30_000]);
  });

  it('a full log is moved aside', () => {
    const log = cli.file('a.log', 'x'.repeat(logBytes - 1));
    limitLog(log);
    expect(statSync(log).size).to.equal(logBytes - 1);
    writeFileSync(log, 'y', { flag: 'a' });
    limitLog(log);
    expect([statSync(log).size, readFileSync(`${log}.1`, 'utf8').at(-1)]).to.eql([0, 'y']);
  });
});

describe('the embedded server', () => {
  const home = useHome();

  it('comes back when it is killed, and serves until the last of several folders is down', async () => {
    const { cli } = home;
    const [one, two] = ['one', 'two'].map((name) => home.write({ [name]: { builtin: 'echo' } }, name));
    const { url } = await home.up(['--file', one, '--port', '0']);
    expect((await home.up([], { cwd: join(cli.home, 'two') })).url).to.equal(url);
    const third = home.write({ ONE: { builtin: 'echo' } }, 'three');
    expect((await home.refused(['--file', third])).message).to.include(`already up from ${one}`);

    const [workers, killed] = [home.workers(), home.pids(/ serve /)];
    kill(killed);
    await untilGone(...killed);
    await until(
      () =>
        fetch(`${url}/readyz`).then(
          ({ ok }) => ok,
          () => false,
        ),
      90_000,
    );
    const me = await home.person();
    expect(await me.ask('one', 'again')).to.include({ state: 'answered' });
    expect(home.workers()).to.eql(workers);

    const moved = await home.up(['--file', one, '--host', 'localhost']);
    expect(moved.url).to.equal(url.replace('127.0.0.1', 'localhost'));
    await untilGone(...workers);
    await until(() => home.workers().length === 2);

    const served = home.pids(/ serve /);
    expect((await cli.failure(['down'])).message)
      .to.include(one)
      .and.include(two);
    await cli.json(['down', '--file', one]);
    expect(await (await home.person()).ask('two', 'still')).to.include({ state: 'answered' });
    expect([home.workers().length, home.pids(/ serve /)]).to.eql([1, served]);
  });
});
