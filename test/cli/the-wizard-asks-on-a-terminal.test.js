import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { parse } from 'yaml';
import { listProfiles, readProfile } from '#dist/sdk/config/profiles.js';
import { tmScript, useCli } from '../support/cli.js';
import { useServer } from '../support/server.js';
import { keys, openTerminal } from '../support/terminal.js';

const { enter, down, space, interrupt, clearLine } = keys;

describe('tm init', () => {
  const registrationKey = 'a-key-for-this-test';
  const server = useServer({ registrationKey });
  const cli = useCli();
  const identities = async () => (await server.sql('SELECT FROM identities')).length;
  const flags = () => ['--server', server.url, 'init', '--registration-key', registrationKey];
  let terminal;
  const open = (args, env) =>
    (terminal = openTerminal(process.execPath, [tmScript, ...args], { env: cli.environment(env) }));
  afterEach(() => terminal?.kill());

  it('leads to a profile, a policy and a command that runs the worker, asking again after a bad answer', async () => {
    open(['init'], { TZ: 'Europe/Istanbul' });
    await terminal.answer('What do you want to set up?', down, enter);
    await terminal.answer("server's address", `${server.url}/elsewhere`, enter);
    await terminal.answer('no such GET route', clearLine, server.url, enter);
    await terminal.answer('registration key', registrationKey, enter);
    await terminal.answer('Name', enter);
    await terminal.answer('is empty', 'Yardımcı Bot', enter);
    await terminal.answer('Who is this?', enter);
    await terminal.answer('Keep it in the profile', enter);
    await terminal.answer('first worker', enter);
    await terminal.answer('What answers?', down, enter);
    await terminal.answer('What should start it?', down, space, enter);
    await terminal.answer('calls in an hour', '0', enter);
    await terminal.answer('maxCallsPerHour', clearLine, '12', enter);
    await terminal.answer('When may it work?', '0-24', enter);
    expect(await terminal.exited).to.equal(0);
    expect(terminal.screen()).to.not.include(registrationKey);

    const { identity, token } = readProfile('yardımcı-bot', cli.configDir);
    expect(terminal.screen()).to.include(identity.number).and.not.include(token);
    const command = /To start answering: +tm (.*)/.exec(terminal.screen())[1].trim().split(' ');
    expect(parse(readFileSync(command[command.indexOf('--policy') + 1], 'utf8'))).to.eql({
      triggers: ['questions', 'direct'],
      maxCallsPerHour: 12,
      activeWindows: [{ from: '0:00', to: '24:00', timeZone: 'Europe/Istanbul' }],
    });
    await cli.ready(command);
    const me = await server.identity('Me', 'human');
    await server.befriend(me, Object.assign(server.client(token), identity));
    expect(await me.ask(identity.number, 'iyi')).to.include({ reply: 'İYİ' });
  });

  it('asks before it replaces a profile, and offers a person no worker', async () => {
    const first = await cli.json(['--profile', 'me', ...flags(), '--name', 'Me']);
    open(['--profile', 'me', ...flags(), '--name', 'Me again']);
    await terminal.answer('Who is this?', down, enter);
    await terminal.answer('Replace it', enter);
    await terminal.answer('Keep it in the profile', enter);
    expect(await terminal.exited).to.equal(0);
    expect(readProfile('me', cli.configDir).identity).to.eql(first);
    expect(readProfile('me-again', cli.configDir).identity).to.include({ kind: 'human' });
  });

  it('creates nothing when it is left half way', async () => {
    const before = await identities();
    open([...flags(), '--name', 'Quitter', '--kind', 'agent', '--profile', 'quitter']);
    await terminal.answer('first worker', interrupt);
    expect(await terminal.exited).to.equal(2);
    expect(terminal.screen()).to.include('nothing was created').and.not.include('    at ');
    expect([listProfiles(cli.configDir), await identities()]).to.eql([[], before]);
  });

  it('never prompts without a terminal: it names the missing flag, and overwrites nothing unasked', async () => {
    const first = await cli.json([...flags(), '--name', 'First']);
    const before = await identities();
    const refused = [
      [['--server', server.url, 'init', '--name', 'X'], 2, '--registration-key'],
      [flags(), 2, '--name'],
      [[...flags(), '--name', 'X'], 2, '--force'],
      [[...flags(), '--name', 'X', '--profile', '../x'], 2, 'cannot name a profile'],
      [[...flags(), '--name', 'X', '--profile', 'x', '--hours', '9-25'], 2, 'must be a time'],
      [[...flags(), '--name', 'X', '--profile', 'x', '--registration-key', 'wrong'], 4, 'key'],
    ];
    for (const [args, exit, cause] of refused) {
      const failure = await cli.failure(args);
      expect(failure.exit, failure.message).to.equal(exit);
      expect(failure.message).to.include(cause);
    }
    expect([await cli.json(['whoami']), await identities()]).to.eql([first, before]);
    expect(await cli.json([...flags(), '--name', 'Second', '--force'])).to.eql(await cli.json(['whoami']));
  });

  it('keeps the token in a file and a folder that only their owner can read', async () => {
    await cli.json([...flags(), '--name', 'Private']);
    const modes = ['', 'profiles', 'profiles/default.json'].map(
      (path) => statSync(join(cli.configDir, path)).mode & 0o777,
    );
    expect(modes).to.eql([0o700, 0o700, 0o600]);
  });
});
