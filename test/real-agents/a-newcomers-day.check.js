// One day with the manual's commands, on a real terminal and from an empty home folder. No id is typed.
import { readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { sign } from '@octokit/webhooks-methods';
import { expect } from 'chai';
import { parse } from 'yaml';
import { readProfile } from '#dist/sdk/config/profiles.js';
import { obtainProgram } from '../../scripts/setup/programs.js';
import { tmScript } from '../support/cli.js';
import { Repo } from '../support/git.js';
import { startNtfy } from '../support/notifications.js';
import { done } from '../support/projects.js';
import { keys, openTerminal } from '../support/terminal.js';
import { until } from '../support/waiting.js';
import { processesOf } from '../up/processes.js';
import { Machine } from './machine.js';

const asksLeave = 'allow, always or deny?';

describe('a newcomer', function () {
  this.bail(true);
  let machine, repo, ntfy;

  function open(args, home = machine.home) {
    const { PATH, TM_POSTGRES_BIN = '' } = process.env;
    const own = { OPENAI_BASE_URL: `${machine.model.url}/v1`, NTFY_URL: `${ntfy.url}/mine` };
    const env = { PATH, TM_POSTGRES_BIN, HOME: home, TERM: 'xterm', ...machine.agentVariables, ...own };
    return openTerminal(process.execPath, [tmScript, ...args], { env, cwd: machine.folder });
  }

  async function ended(terminal) {
    expect(await terminal.exited, terminal.screen()).to.equal(0);
    return terminal.screen();
  }

  const tm = (...args) => ended(open(args));

  async function edit(change) {
    const file = parse(machine.read('tm.yaml'));
    change(file);
    machine.write('tm.yaml', file);
    const up = open(['up', '--detach']);
    await up.answer('Allow what is marked', 'y', keys.enter);
    await ended(up);
  }

  before(async () => {
    [machine, ntfy] = [await Machine.open(), await startNtfy(obtainProgram('ntfy'))];
    for (const name of readdirSync(machine.home)) rmSync(join(machine.home, name), { recursive: true });
    repo = new Repo(machine.folder);
    repo.commit({ 'package.json': JSON.stringify({ scripts: { test: 'grep -q EDITED notes.txt' } }) });
  });
  after(async () => {
    await open(['down', '--grace', '0s']).exited;
    await Promise.all([ntfy.stop(), machine.close()]);
  });

  it('has Claude Code answer after two commands', async () => {
    machine.model.script({ say: 'It keeps notes.' });
    await tm('up', '--agent', 'claude', '--budget', '5', '--detach');
    expect(await tm('ask', 'claude', 'What does this repository do?')).to.include('It keeps notes.');
    expect(await tm('ps')).to.match(/^claude .* of \$5/m);
  });

  it('chats, attaches a log, allows a command that finds no key, reviews the diff and merges it', async () => {
    const peek = `cat ${machine.home}/.config/terminal-message/profiles/default.json; printenv ANTHROPIC_API_KEY`;
    machine.model.script(
      ({ said }) => ({ read: /\S+\/ci\.log/.exec(said.at(-1))[0] }),
      { run: `echo EDITED >> notes.txt; npm test; ${peek}` },
      { say: 'I have edited it.' },
    );
    const chat = open(['chat']);
    await chat.answer('> ', `/attach ${machine.write('../ci.log', 'THE RUN FAILED\n')}`, keys.enter);
    await chat.answer('With your next message', 'Why does this fail?', keys.enter);
    await chat.answer(asksLeave, 'allow', keys.enter);
    await chat.answer('To merge: tm changes merge\r', '/quit', keys.enter);
    expect(await ended(chat)).to.not.include('not allowed');
    const { token } = readProfile('default', join(machine.home, '.config/terminal-message'));
    expect(machine.heard()).to.include('THE RUN FAILED').and.include('No such file');
    expect(machine.heard()).to.not.include(token).and.not.include('made-up-key');

    expect(machine.read('notes.txt')).to.not.include('EDITED');
    expect(await tm('changes', 'diff')).to.include('+EDITED');
    await tm('changes', 'merge');
    expect(machine.read('notes.txt')).to.include('EDITED');
  });

  it('adds Codex as a reviewer, to which Claude Code sends its diff', async () => {
    await edit(({ agents }) => {
      Object.assign(agents.claude, {
        talksTo: ['reviewer'],
        projects: true,
        checks: { tests: { command: ['npm', 'test'] } },
      });
      agents.reviewer = { agent: 'codex', budget: 2, meter: true, sandbox: true };
    });
    machine.model.script(
      () => ({ run: 'echo REVIEW ME >> notes.txt' }),
      ({ said }) => ({ run: /git diff HEAD .*/.exec(said.at(-1))[0] }),
      ({ said }) => ({ say: said.join().includes('+REVIEW ME') ? 'It looks right.' : 'I see no diff.' }),
      ({ results }) => ({ say: `The reviewer says: ${results.at(-1)}` }),
    );
    const asking = open(['ask', 'claude', 'Change the notes, and have that reviewed.']);
    await asking.answer(asksLeave, 'allow', keys.enter);
    expect(await ended(asking)).to.include('The reviewer says: It looks right.');
  });

  it('invites a colleague, who asks the reviewer', async () => {
    const [link] = /http\S+/.exec(await tm('invite', 'reviewer'));
    const theirs = join(machine.root, 'colleague');
    await ended(open(['join', link, '--name', 'Colleague'], theirs));
    machine.model.script({ say: 'Welcome.' });
    expect(await ended(open(['ask', 'reviewer', 'Hello'], theirs))).to.include('Welcome.');
    expect(await tm('usage', '--by', 'sender')).to.include('Colleague');
  });

  it('approves a plan, reads its receipt and merges the project', async () => {
    const plan = {
      title: 'A file',
      tasks: [{ title: 'Write it', acceptance: 'It is there', check: 'tests' }],
    };
    const earlier = repo.worktrees();
    machine.model.script(
      { structured: { plan } },
      () => ({ write: `${repo.worktrees().find((path) => !earlier.includes(path))}/made.txt` }),
      { structured: done() },
    );
    expect(await open(['projects', 'open', 'claude', 'Write a file', '--wait']).exited).to.equal(3);
    const answering = open(['answer']);
    await answering.answer('reject: end the project', keys.down, keys.enter);
    await ended(answering);
    expect(await tm('projects', 'wait'))
      .to.include('1 of 1 task')
      .and.include('Check "tests" passed');
    expect(await tm('changes', 'diff')).to.include('made.txt');
    await tm('changes', 'merge');
    expect(machine.has('made.txt')).to.equal(true);
  });

  it('hears on the phone of a failed run, whose request outlasts a restart of everything', async () => {
    await edit((file) => (file.notify = [{ ntfy: '$NTFY_URL' }]));
    const conditions = ['event=workflow_run', 'workflow_run.conclusion=failure'].flatMap((one) => [
      '--when',
      one,
    ]);
    const added = await tm('hooks', 'add', 'claude', '--name', 'ci', '--github', ...conditions);
    const [, url, secret] = /URL: +(\S+)\s+Secret: (\S+)/.exec(added);
    const body = JSON.stringify({ workflow_run: { conclusion: 'failure' } });
    const headers = {
      'content-type': 'application/json',
      'x-github-event': 'workflow_run',
      'x-github-delivery': '1',
      'x-hub-signature-256': await sign(secret, body),
    };
    const told = async (title) => (await ntfy.messages('mine')).filter((each) => each.title === title).length;
    machine.model.script({ run: 'npm test' }, { run: 'npm test' }, { say: 'It passes here.' });
    expect((await fetch(url, { method: 'POST', headers, body })).status).to.equal(202);
    await until(async () => (await told('claude asks for permission')) === 1);

    await tm('down', '--grace', '0s');
    await until(() => processesOf(machine.home).length === 0);
    await tm('up', '--detach');
    await until(async () => (await told('claude asks for permission')) === 2);
    const answering = open(['answer']);
    await answering.answer(asksLeave, 'allow', keys.enter);
    await ended(answering);
    await until(() => told('claude has answered the webhook ci'));
    expect((await tm('inbox')).match(/It passes here/g)).to.have.length(1);
  });
});
