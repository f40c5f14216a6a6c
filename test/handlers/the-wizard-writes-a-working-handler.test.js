import { homedir } from 'node:os';
import { stripVTControlCharacters } from 'node:util';
import { spawn } from '@lydell/node-pty';
import { expect } from 'chai';
import { typedCommand } from '#dist/cli/wizard/typed-words.js';
import { listProfiles } from '#dist/sdk/config/profiles.js';
import { TerminalMessage } from '@terminal-message/sdk';
import { tmScript, useCli } from '../support/cli.js';
import { useServer } from '../support/server.js';
import { until } from '../support/waiting.js';

describe("the wizard's offer of a handler", () => {
  const server = useServer();
  const cli = useCli();
  const init = (...flags) => ['--server', server.url, '--profile', 'bot', 'init', '--name', 'Bot', ...flags];

  /** Runs the command that the wizard prints, from another folder. */
  async function answerOf(me, flags) {
    const { workerCommand, number } = await cli.json(init(...flags));
    const bot = await TerminalMessage.fromProfile({ profile: 'bot', configDir: cli.configDir });
    try {
      await server.befriend(me, Object.assign(bot, { number }));
      await cli.ready(typedCommand(workerCommand).slice(1), { cwd: '/' });
      const { reply } = await me.ask(number, 'hello');
      return { reply, policy: (await bot.runtimes.inspect('assistant')).policy };
    } finally {
      bot.disconnect();
    }
  }

  for (const flag of ['--handler', '--process']) {
    it(`writes a starter for ${flag} that answers`, async () => {
      const { reply } = await answerOf(await server.identity('Me', 'human'), [flag, 'new']);
      expect(reply).to.equal('You wrote 5 characters.');
    });
  }

  it('gives a coding agent half an hour, its folder and its allowed senders', async () => {
    const me = await server.identity('Me', 'human');
    cli.file('my agent', '#!/bin/sh\necho "$1"; cat - note', 0o755);
    cli.file('note', ' from its folder');
    cli.file('prompt.txt', '<{text}>');
    const flags = [
      '--allowed-senders',
      me.number,
      '--prompt',
      'prompt.txt',
      '--command',
      '--',
      './my agent',
      '--a b',
    ];
    const { reply, policy } = await answerOf(me, flags);
    expect(reply).to.equal('--a b\n<hello> from its folder');
    expect(policy.maxHandlerSeconds).to.equal(1800);
    expect(policy.allowedSenders).to.have.length(1);
    expect(policy.allowedSenders[0]).to.be.oneOf([me.id, me.number]);
  });

  it('offers Claude Code on a terminal, and asks again for a folder that is missing', async () => {
    cli.file('bin/claude', '#!/bin/sh\necho 9.0.0\n', 0o755);
    const terminal = spawn(
      process.execPath,
      [tmScript, ...init('--kind', 'agent', '--triggers', 'questions')],
      {
        cols: 400,
        cwd: cli.home,
        env: cli.environment({ PATH: `${cli.home}/bin` }),
      },
    );
    let screen = '';
    terminal.onData((text) => (screen += text));
    const shown = (words) => until(() => stripVTControlCharacters(screen).includes(words));
    const [down, clearLine] = ['\u001b[B', '\u0015'];
    try {
      for (const [words, keys] of [
        ['What answers?', `${down}${down}\r`],
        ['The folder that it works in', '/no/such/folder\r'],
        ['does not exist', `${clearLine}/\r`],
        ['What may it do?', `${down}\r`],
        ['Which commands', 'npm test, make\r'],
        ['Who may?', '\r'],
        ['calls in an hour', '\r'],
        ['When may it work?', '\r'],
      ]) {
        await shown(words);
        terminal.write(keys);
      }
      await shown("--agent claude --access edit --allow-command 'npm test' --allow-command make --cwd /");
    } finally {
      terminal.kill();
    }
  });

  it('creates nothing for a program or a file that is missing', async () => {
    expect((await cli.failure(init('--acp', '--', 'no-such-agent'))).message).to.include('not on PATH');
    expect((await cli.failure(init('--handler', 'absent.mjs'))).message).to.include('does not exist');
    expect(listProfiles(cli.configDir)).to.eql([]);
  });

  it('splits a typed command as a shell would', () => {
    expect(typedCommand(` ~/agent  -p "it's" --tools='Read Grep' '' '~'`)).to.eql([
      `${homedir()}/agent`,
      '-p',
      "it's",
      '--tools=Read Grep',
      '',
      '~',
    ]);
    expect(() => typedCommand("agent it's")).to.throw(/not closed/);
  });
});
