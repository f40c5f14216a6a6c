import { existsSync, readFileSync, statSync } from 'node:fs';
import { createServer } from 'node:net';
import { once } from 'node:events';
import { join } from 'node:path';
import { expect } from 'chai';
import { parse } from 'yaml';
import { TerminalMessage } from '@terminal-message/sdk';
import { readProfile } from '#dist/sdk/config/profiles.js';
import { tmScript } from '../support/cli.js';
import { keys, openTerminal } from '../support/terminal.js';
import { refusal, until } from '../support/waiting.js';
import { useHome } from './home.js';

describe('tm up in an empty home', () => {
  const home = useHome();
  const { cli } = home;
  const anyPort = ['--port', '0'];
  const nothingIsLeft = () => until(() => home.running(/./).length === 0);

  it('leads to an answer, changes nothing the second time, and leaves no process after tm down', async () => {
    // That of the developer's own application, which must not be touched.
    const env = { DATABASE_URL: 'postgresql://nobody@127.0.0.1:1/app' };
    const flags = ['--agent', 'uppercase', '--name', 'Yardımcı', ...anyPort];
    const first = await home.up(flags, { env });
    expect(first.changes.map(({ action, agent }) => [action, agent])).to.eql([['add', 'Yardımcı']]);
    expect((await cli.run(['ask', 'Yardımcı', 'istanbul'])).stdout).to.equal('İSTANBUL\n');
    expect((await cli.run(['ps'])).stdout).to.include(first.logs);

    const pids = home.pids(/main\.js/);
    expect(pids).to.have.length(3);
    expect(await home.up(flags)).to.eql({ ...first, changes: [] });
    expect(home.pids(/main\.js/)).to.eql(pids);
    expect((await home.refused(['--agent', 'echo'])).message).to.include('says otherwise than these flags');

    expect(await cli.json(['down'])).to.eql({ down: [first.file] });
    expect(home.running(/ (serve|worker run) |postgres/)).to.eql([]);
    await nothingIsLeft();
    expect(await cli.json(['down'])).to.eql({ down: [] });

    expect(await home.up()).to.eql({ ...first, changes: [] });
    const { messages } = await (await home.person()).getHistory('Yardımcı');
    expect(messages.map(({ payload }) => payload.text)).to.eql(['istanbul', 'İSTANBUL']);
    for (const log of ['server.log', 'agent-Yardımcı.log']) {
      expect(readFileSync(join(first.logs, log), 'utf8'))
        .to.match(/ready|listening/)
        .and.not.match(/[iİ]stanbul/i);
      expect(statSync(join(first.logs, log)).mode & 0o077).to.equal(0);
    }
  });

  it('starts one server, one person and one set of workers when it is run twice at once', async () => {
    const both = await Promise.all([1, 2].map(() => home.up(['--agent', 'echo', ...anyPort])));
    expect(both.map(({ changes }) => changes.length).sort()).to.eql([0, 1]);
    expect(
      [home.pids(/supervisor/), home.pids(/ serve /), home.workers()].map(({ length }) => length),
    ).to.eql([1, 1, 1]);
    expect(await (await home.person()).agents.list()).to.have.length(1);
  });

  it('is finished by the next run when it is killed while it makes the server or the person', async () => {
    const flags = ['--agent', 'echo', ...anyPort];
    const steps = [
      'tm.yaml',
      'config/up/socket',
      'data/terminal-message/postgres',
      'config/up/server.json',
      'config/profiles/default.json',
    ];
    for (const made of steps) {
      const running = cli.start(['up', '--detach', ...flags]);
      await until(() => existsSync(join(cli.home, made)), 90_000);
      await running.stop('SIGKILL');
    }
    await home.up(flags);
    expect((await cli.run(['ask', 'echo', 'hello'])).stdout).to.equal('hello\n');
    expect(home.workers()).to.have.length(1);
  });

  it('asks at most five questions from tm init, and shows the next command', async () => {
    const env = cli.environment({ TM_PORT: '0', PATH: '/usr/bin:/bin' });
    const terminal = openTerminal(process.execPath, [tmScript, 'init'], { env, cwd: cli.home });
    await terminal.answer('What do you want to set up?', keys.enter);
    await terminal.answer('What answers?', keys.enter);
    await terminal.answer('Its name', 'a/b', keys.enter);
    await terminal.answer('cannot hold', keys.clearLine, 'parrot', keys.enter);
    await terminal.shows('tm ask parrot Hello');
    expect(await terminal.exited).to.equal(0);
    expect(parse(readFileSync(join(cli.home, 'tm.yaml'), 'utf8'))).to.eql({
      agents: { parrot: { builtin: 'echo' } },
    });
    expect((await cli.run(['ask', 'parrot', 'Hello'])).stdout).to.equal('Hello\n');
  });

  it('names the mend for a taken port, moves to another with its profile, and makes a key for other machines', async () => {
    const taken = createServer().listen(0, '127.0.0.1').unref();
    await once(taken, 'listening');
    const takenPort = ['--port', String(taken.address().port)];
    home.write({ echo: { builtin: 'echo' } });
    expect((await home.refused(takenPort)).message).to.match(/EADDRINUSE.*--port/);
    await nothingIsLeft();

    const { url } = await home.up(anyPort);
    expect((await home.refused(takenPort)).message).to.include('EADDRINUSE');
    expect((await cli.run(['ask', 'echo', 'still there'])).stdout).to.equal('still there\n');

    await new Promise((resolve) => taken.close(resolve));
    const moved = await home.up([...takenPort, '--public-url', 'https://tm.example.com']);
    expect(moved.url).to.equal(`http://127.0.0.1:${takenPort[1]}`).and.not.equal(url);
    expect(readProfile('default', cli.configDir).server).to.equal(moved.url);
    expect((await cli.run(['ask', 'echo', 'moved'])).stdout).to.equal('moved\n');
    await refusal(TerminalMessage.register(moved.url, { name: 'Stranger' }), 'registration_refused');
    expect((await cli.run(['invite', 'echo'])).stdout).to.include('https://tm.example.com/');
  });

  it('takes over the data and the profile that tm serve and tm init made', async () => {
    const served = await cli.ready(['serve', ...anyPort]);
    const me = await cli.json([
      '--server',
      served.url,
      '--profile',
      'me',
      'init',
      '--name',
      'Me',
      '--kind',
      'human',
    ]);
    await home.up(['--agent', 'echo']);
    expect(home.pids(/ serve /)).to.eql([served.child.pid]);
    await cli.json(['down']);
    await served.stop();

    expect((await home.up()).url).to.equal(served.url);
    expect((await cli.json(['whoami'])).id).to.equal(me.id);
  });

  it('writes nothing and starts nothing when the program is missing', async () => {
    const { exit, message } = await home.refused(['--agent', 'claude'], { env: { PATH: '/usr/bin:/bin' } });
    expect([exit, message.includes('npm install --global @anthropic-ai/claude-code')]).to.eql([2, true]);
    expect((await home.refused()).message).to.include('give --agent');
    for (const name of ['tm.yaml', 'config', 'data'])
      expect(existsSync(join(cli.home, name)), name).to.equal(false);
  });
});
