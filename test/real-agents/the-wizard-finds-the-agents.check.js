import { expect } from 'chai';
import { parse } from 'yaml';
import { tmScript } from '../support/cli.js';
import { Repo } from '../support/git.js';
import { keys, openTerminal } from '../support/terminal.js';
import { useServer } from '../support/server.js';
import { useMachine } from './machine.js';

describe('a bare tm up on a terminal', () => {
  const server = useServer();
  afterEach(() => current().cli.run(['down', '--grace', '0s'], current().options()));
  const current = useMachine();

  it('finds the installed agents, and asks four questions', async () => {
    const machine = current();
    new Repo(machine.folder).commit({});
    machine.cli.profile('default', await server.identity('Me', 'human'));
    const env = machine.cli.environment({ HOME: machine.home, ...machine.agentVariables });
    const terminal = openTerminal(process.execPath, [tmScript, 'up', '--detach'], {
      env,
      cwd: machine.folder,
    });
    await terminal.answer('OpenCode', keys.down, keys.enter);
    await terminal.answer('Its name', 'coder', keys.enter);
    await terminal.answer('What may it do?', keys.enter);
    await terminal.answer('in a day', '2.50', keys.enter);
    expect(await terminal.exited, terminal.screen()).to.equal(0);
    expect(parse(machine.read('tm.yaml')).agents).to.eql({
      coder: { agent: 'codex', access: 'edit', budget: 2.5, worktree: true, meter: true, sandbox: true },
    });
  });
});
