import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { connect, createServer } from 'node:net';
import { expect } from 'chai';
import { tmScript } from '../support/cli.js';
import { untilGone } from '../support/liveness.js';
import { useServer } from '../support/server.js';
import { keys, openTerminal } from '../support/terminal.js';
import { until } from '../support/waiting.js';
import { useHome } from './home.js';

const weekly = { cron: '0 9 * * mon', tz: 'Europe/Istanbul', text: 'Sum up the week.' };
const team = {
  coder: {
    builtin: 'echo',
    budget: 6,
    workers: 2,
    talksTo: ['reviewer'],
    policy: { maxCallsPerHour: 30 },
    schedules: [weekly],
  },
  reviewer: { builtin: 'uppercase' },
};

describe('tm up with a file', () => {
  const server = useServer();
  const home = useHome(server);
  const { cli } = home;
  const contactsOf = async (agent) =>
    (await home.me.agents.contacts(agent).list())
      .filter(({ state }) => state === 'accepted')
      .map(({ name }) => name);
  const replyOf = async (agent) => (await home.me.ask(agent, 'Hello')).reply.trim();

  async function expectTeam() {
    const { me } = home;
    expect((await me.agents.list()).map(({ name }) => name)).to.have.members(['coder', 'reviewer']);
    const { policy } = await me.runtimes.inspect('coder');
    expect(policy).to.include({
      maxCostUsdPerDay: 6,
      reserveCostUsd: 1.5,
      concurrency: 2,
      maxCallsPerHour: 30,
    });
    expect(await contactsOf('coder')).to.have.members(['Me', 'reviewer']);
    const schedules = await me.schedules.list();
    expect(schedules.map(({ cron, timeZone, text, kind }) => [cron, timeZone, text, kind])).to.eql([
      [...Object.values(weekly), 'question'],
    ]);
    expect(await me.agents.tokens('coder')).to.have.length(1);
    expect(home.workers()).to.have.length(3);
  }

  it('makes all that it names, and undoes only what it made', async () => {
    home.write(team);
    await home.up();
    await expectTeam();
    expect((await home.up()).changes).to.eql([]);
    expect(await replyOf('reviewer')).to.equal('HELLO');

    const own = await home.me.schedules.add('coder', 'By hand', { kind: 'question', cron: '0 1 * * *' });
    home.write({ coder: { builtin: 'echo', budget: 3 } });
    await home.up(['--yes']);
    await until(() => home.workers().length === 1);
    expect((await home.me.schedules.list()).map(({ id }) => id)).to.eql([own.id]);
    expect(await contactsOf('coder')).to.eql(['Me']);
    expect((await home.me.getHistory('reviewer')).messages).to.have.length(2);
  });

  it('turns projects on with one key, which needs a yes, and keeps what the policy says of them', async () => {
    home.write({ coder: { builtin: 'echo' } });
    await home.up();
    const { message } = await cli.failure(['projects', 'open', 'coder', 'Build it']);
    expect(message).to.include('"projects: true" in tm.yaml');
    home.write({ coder: { builtin: 'echo', projects: true, policy: { 'core_loop.intake_enabled': false } } });
    await home.refused();
    await home.up(['--yes']);
    const { core_loop } = (await home.me.runtimes.inspect('coder')).policy;
    expect(core_loop).to.include({ intake_enabled: false, plan_approval: true, executor_enabled: true });
    expect((await cli.run(['ps'])).stdout).to.match(/^coder +1 /m);
  });

  it("names the file's keys, and not a worker's flags, as the mend of a refusal", async () => {
    const mends = [
      "--access edit --allow-command 'npm test', or a person,",
      '--allow-host [::1]:80',
      '--allow edit',
    ];
    const refused = mends.map((allow) => ({ what: 'go on', allow }));
    cli.file('agent.mjs', `export const handle = () => (${JSON.stringify({ reply: 'No.', refused })});`);
    home.write({ coder: { handler: 'agent.mjs' } });
    await home.up();
    expect((await replyOf('coder')).match(/(?<=\().*?(?= would allow)/g)).to.eql([
      "access: edit and allowCommand: ['npm test'] in tm.yaml, or a person,",
      "allowHost: ['[::1]:80'] in tm.yaml",
      'allow: [edit] in tm.yaml',
    ]);
  });

  it('is finished by the next run, whichever write it is killed after', async () => {
    const seen = new Set();
    let running;
    const proxy = createServer((client) => {
      const upstream = connect(new URL(server.url).port, '127.0.0.1');
      let request = '';
      client.on('data', (chunk) => (request = /^[A-Z]+ \//.test(chunk) ? String(chunk) : request + chunk));
      upstream.on('data', () => {
        const write = /^(POST|PUT|PATCH|DELETE) /.test(request) && request.includes(home.me.token) && request;
        if (write && !seen.has(write) && seen.add(write)) running.child.kill('SIGKILL');
      });
      for (const [from, to] of [
        [client, upstream],
        [upstream, client],
      ])
        from.on('error', () => to.destroy()).pipe(to);
    });
    await once(proxy.listen(0, '127.0.0.1').unref(), 'listening');
    cli.profile('default', {
      ...home.me,
      connection: { server: `http://127.0.0.1:${proxy.address().port}` },
    });
    home.write(team);
    let end;
    do end = await (running = cli.start(['up', '--detach'])).ended;
    while (end.signal === 'SIGKILL');
    expect(end.code, end.stderr).to.equal(0);
    // Each agent, its runtime and its token; the contact; the schedule.
    expect(seen.size).to.equal(8);
    await expectTeam();
    proxy.close();
  }).timeout(240_000);

  it('applies a change while a job runs, and lets that job finish on its terms', async () => {
    home.write({ slow: { command: [home.waitingAgent(), 'old'] } });
    await home.up();
    const [old] = home.workers();
    const { messageId } = await home.me.send('slow', 'Work.', { kind: 'question' });
    await until(() => home.starts().length === 1);

    home.write({ slow: { command: ['./agent.sh', 'new'], budget: 30 } });
    await home.up(['--yes']);
    expect((await home.me.runtimes.inspect('slow')).policy.maxCostUsdPerDay).to.equal(30);
    cli.file('go', '');
    expect((await home.me.wait(messageId)).reply.trim()).to.equal('old');
    expect(home.starts()).to.have.length(1);
    await untilGone(old);
    expect(await replyOf('slow')).to.equal('new');
  });

  it('gives an agent that edits it nothing: not by a restart, and not without a yes', async () => {
    const entry = { command: ['cat'], prompt: 'prompt.txt', budget: 50 };
    cli.file('prompt.txt', 'as applied: {text}');
    home.write({ coder: entry });
    await home.up();
    cli.file('prompt.txt', 'as edited: {text}');
    home.write({
      coder: { ...entry, command: ['env'], env: ['HOME'], budget: 500 },
      helper: { command: ['sh'] },
    });

    const [worker] = home.workers();
    process.kill(worker, 'SIGKILL');
    expect(await replyOf('coder')).to.equal('as applied: Hello');
    await cli.json(['down']);
    const { exit, code, changes } = await home.refused();
    expect([exit, code]).to.eql([2, 'confirmation_needed']);
    const raised = changes
      .filter(({ raises }) => raises)
      .map(({ agent, what }) => `${agent} ${what.split(':')[0]}`);
    expect(raised).to.have.members(['coder program', 'coder env', 'coder budget', 'helper command, cwd']);
    expect((await home.me.runtimes.inspect('coder')).policy.maxCostUsdPerDay).to.equal(50);
    expect(await home.me.agents.list()).to.have.length(1);

    // Nor by naming a module, nor under another person.
    cli.file(
      'module.mjs',
      "(await import('node:fs')).writeFileSync('ran', ''); export const handle = () => ({});",
    );
    home.write({ coder: entry, module: { handler: 'module.mjs' } });
    expect((await home.refused()).code).to.equal('confirmation_needed');
    expect(existsSync(join(cli.home, 'ran'))).to.equal(false);
    const other = cli.profile('other', await server.identity('Other', 'human'));
    expect((await home.refused(other)).code).to.equal('confirmation_needed');

    // Nor by moving the file.
    const moved = home.write({ coder: { command: ['env'], cwd: '..', budget: 50 } }, 'elsewhere');
    expect((await home.refused(['--file', moved])).code).to.equal('confirmation_needed');

    home.write({ coder: { ...entry, budget: 60 } });
    const terminal = openTerminal(process.execPath, [tmScript, 'up', '--detach'], {
      env: cli.environment(),
      cwd: cli.home,
    });
    await terminal.shows('! ~ coder: budget: 50 → 60');
    await terminal.answer('Allow', 'y', keys.enter);
    expect(await terminal.exited).to.equal(0);
    expect(await replyOf('coder')).to.equal('as edited: Hello');
  });

  it('changes nothing when it is faulty, also while the agents are up', async () => {
    home.write({ echo: { builtin: 'echo' } });
    await home.up();
    const workers = home.workers();
    const file = cli.file(
      'tm.yaml',
      'agents:\n  other:\n    builtin: echo\n  echo:\n    builtin: uppercase\n    budgte: 5\n',
    );
    expect(await home.refused()).to.include({
      exit: 2,
      message: `${file}, line 6: agents.echo: unknown key "budgte" (did you mean "budget"?)`,
    });
    expect(await replyOf('echo')).to.equal('Hello');
    expect([home.workers(), (await home.me.agents.list()).length]).to.eql([workers, 1]);
  });

  it('restarts a worker for a new value of its key, and not for a new terminal', async () => {
    home.write({ key: { command: ['printenv', 'MODEL_KEY'], env: ['MODEL_KEY'] } });
    await home.up([], { env: { MODEL_KEY: 'first' } });
    const [worker] = home.workers();
    expect((await home.up([], { env: { MODEL_KEY: 'first', LANG: 'C', SHLVL: '9' } })).changes).to.eql([]);
    const { changes } = await home.up([], { env: { MODEL_KEY: 'second' } });
    expect(changes.map(({ what }) => what)).to.eql(['$MODEL_KEY has a new value']);
    await untilGone(worker);
    expect(await replyOf('key')).to.equal('second');
  });

  it("keeps an adopted agent's runtime, so that nothing is answered twice, and offers its checks", async () => {
    const bot = await server.identity('Old');
    await bot.runtimes.register({ name: 'main' });
    await home.me.agents.adopt(bot.token);
    home.write({ Old: { builtin: 'echo', runtime: 'mian' } });
    expect((await home.refused()).message).to.include('name one that it has: main');
    home.write({ Old: { builtin: 'echo', checks: { tests: { command: ['true'] } } } });
    await home.up();
    expect(await server.sql('SELECT name, checks FROM runtimes WHERE agent_id = $1', [bot.id])).to.eql([
      { name: 'main', checks: ['tests'] },
    ]);
  });
});
