import { readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { parse } from 'yaml';
import { readProfile } from '#dist/sdk/config/profiles.js';
import { tmScript } from '../support/cli.js';
import { keys, openTerminal } from '../support/terminal.js';
import { until } from '../support/waiting.js';
import { processesOf } from '../up/processes.js';
import { useMachine } from './machine.js';

describe('in a real terminal, from an empty home folder', () => {
  let tm;
  afterEach(() => tm('down', '--grace', '0s').exited);
  const current = useMachine();

  beforeEach(() => {
    const machine = current();
    for (const name of readdirSync(machine.home)) rmSync(join(machine.home, name), { recursive: true });
    machine.git('add', '.');
    machine.git(
      '-c',
      'user.name=Test',
      '-c',
      'user.email=test@example.com',
      'commit',
      '--quiet',
      '-m',
      'Begin',
    );
    const { PATH, TM_POSTGRES_BIN = '' } = process.env;
    const env = { PATH, TM_POSTGRES_BIN, HOME: machine.home, ...machine.agentVariables };
    tm = (...args) => openTerminal(process.execPath, [tmScript, ...args], { env, cwd: machine.folder });
  });

  async function succeeds(...args) {
    const terminal = tm(...args);
    expect(await terminal.exited, terminal.screen()).to.equal(0);
    return terminal.screen();
  }

  it('two commands give a Claude Code that answers, asks first, edits on a branch, and cannot read a key', async () => {
    const machine = current();
    machine.model.script({ say: 'It keeps notes.' });
    await succeeds('up', '--agent', 'claude', '--budget', '5', '--detach');
    expect(await succeeds('ask', 'claude', 'What does this repository do?')).to.include('It keeps notes.');
    expect(machine.heard()).to.include('What does this repository do?');

    const peek = `cat ${machine.home}/.config/terminal-message/profiles/default.json; printenv ANTHROPIC_API_KEY`;
    machine.model.script({ run: `echo EDITED >> notes.txt; ${peek}` }, { say: 'I have edited it.' });
    const asking = tm('ask', '-c', 'claude', 'Edit the notes.');
    await asking.shows('echo EDITED >> notes.txt');
    const [{ messageId }] = JSON.parse(await succeeds('--json', 'approvals'));
    await succeeds('answer', messageId, 'allow');
    await asking.shows('I have edited it.');
    expect(await asking.exited).to.equal(0);
    const { token } = readProfile('default', join(machine.home, '.config/terminal-message'));
    expect(machine.heard()).to.include('No such file').and.not.include(token).and.not.include('made-up-key');
    expect(machine.read('notes.txt')).to.not.include('EDITED');
    const [{ id }] = JSON.parse(await succeeds('--json', 'changes', 'list'));
    await succeeds('changes', 'merge', id);
    expect(machine.read('notes.txt')).to.include('EDITED');

    expect(await succeeds('ps')).to.include('$5');
    await succeeds('usage');
    await succeeds('down');
    await until(() => processesOf(machine.home).length === 0);
  });

  it('the wizard finds the installed agents, and asks four questions', async () => {
    const terminal = tm('up', '--detach');
    await terminal.answer('OpenCode', keys.down, keys.enter);
    await terminal.answer('Its name', 'coder', keys.enter);
    await terminal.answer('What may it do?', keys.enter);
    await terminal.answer('in a day', '2.50', keys.enter);
    expect(await terminal.exited, terminal.screen()).to.equal(0);
    expect(parse(current().read('tm.yaml')).agents).to.eql({
      coder: { agent: 'codex', access: 'edit', budget: 2.5, worktree: true, meter: true, sandbox: true },
    });
  });
});
