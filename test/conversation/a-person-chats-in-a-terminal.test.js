import { PassThrough } from 'node:stream';
import { expect } from 'chai';
import pg from 'pg';
import { Prompts } from '#dist/cli/chat/prompts.js';
import { Screen } from '#dist/cli/screen/screen.js';
import { byHand } from '../support/by-hand.js';
import { tmScript, useCli } from '../support/cli.js';
import { madeUpCommit } from '../support/git.js';
import { planOf, policyOf } from '../support/projects.js';
import { useServer } from '../support/server.js';
import { keys, openTerminal } from '../support/terminal.js';
import { until } from '../support/waiting.js';

const pasted = (text) => `\u001b[200~${text}\u001b[201~`;
// eslint-disable-next-line no-control-regex -- a colour is what it looks for
const colour = /\u001b\[[\d;]*m/;

describe('on a terminal of 80 columns', () => {
  const server = useServer({ leaseSeconds: 600 });
  const cli = useCli();
  const opened = [];
  afterEach(() => opened.splice(0).forEach((terminal) => terminal.kill()));

  /** A person with one agent of their own, whose worker the test plays. */
  async function setUp() {
    const me = await server.identity('Me', 'human');
    await me.agents.create('coder');
    const { id } = await me.runtimes.apply('coder/assistant', { policy: {} });
    const bot = server.client((await me.agents.token('coder')).token);
    const queue = await byHand(bot);
    expect(queue.id).to.equal(id);
    cli.profile('default', me);
    return { me, bot, queue };
  }

  function open(args, { env, shell } = {}) {
    const options = {
      cols: 80,
      cwd: cli.home,
      env: cli.environment({ TERM: 'xterm', NO_COLOR: '', ...env }),
    };
    const program = [process.execPath, tmScript, ...args];
    const terminal = shell
      ? openTerminal('sh', ['-c', shell, 'sh', ...program], options)
      : openTerminal(program[0], program.slice(1), options);
    opened.push(terminal);
    return terminal;
  }

  const run = (command) => ({ action: { kind: 'run', command } });

  it('a bare tm answer goes through the requests and the plans that wait, and no command needs their ids', async () => {
    const { me, queue } = await setUp();
    await me.runtimes.apply('coder', { policy: policyOf({ plan_approval: true }) });
    const { id } = await me.projects.open('coder', 'Do the work', { plan: planOf({}) });
    const { messageId } = await me.send('coder', 'Build it', { kind: 'question' });
    const job = await queue.claim();
    await queue.askPerson(job, 1, run('make'));
    await queue.askPerson(job, 2, run('make install'));
    const [listed, inbox, piped] = await Promise.all([
      cli.run(['approvals']),
      cli.run(['inbox']),
      cli.failure(['answer']),
    ]);
    expect(listed.stdout).to.include(`tm projects approve ${id.slice(-8)} --version 1`);
    expect(inbox.stdout).to.include('still wait: tm approvals').and.not.include('To answer: tm send');
    expect(piped.message).to.include('With no terminal');

    const terminal = open(['answer']);
    await terminal.answer('allow, always or deny?', 'allow', keys.enter);
    await terminal.shows('make install');
    await terminal.answer('allow, always or deny?', 'deny Not here.', keys.enter);
    await terminal.shows('1. Task 1');
    await terminal.answer('reject: end the project', keys.down, keys.enter);
    expect(await terminal.exited, terminal.screen()).to.equal(0);
    const answers = [
      await queue.askPerson(job, 1, run('make')),
      await queue.askPerson(job, 2, run('make install')),
    ];
    expect(JSON.stringify(answers)).to.match(/"allow".*"deny".*Not here/);
    expect(await cli.json(['projects', 'show'])).to.include({ id, state: 'active' });
    expect(await cli.json(['cancel', 'coder'])).to.include({ messageId, state: 'cancelled' });
  });

  it('tm chat holds three turns with a paste, an approval, a Ctrl-C, and a leave and return', async () => {
    const { queue } = await setUp();
    let chat = open(['chat']);
    await chat.answer('A new thread with coder', 'Look: ', pasted('one\r\ttwo\rthree'));
    await chat.answer('Look: [paste 1: 3 lines]', keys.enter);
    await chat.shows('waiting (no_worker)');
    const first = await queue.claim();
    expect(first.facts.message.payload.text).to.equal('Look: one\n\ttwo\nthree');
    await queue.progress(first, 1, [
      { type: 'step', title: 'Run make' },
      { type: 'text', text: 'So fa' },
    ]);
    await chat.shows('● Run make');
    await chat.shows('So fa');
    const decided = queue.askPerson(first, 1, run('make\u001b[2K\rls'), 50_000);
    await chat.shows('│ make<U+001B>[2K<U+000D>ls');
    await chat.answer('allow, always or deny?', 'sure', keys.enter);
    await chat.answer('none of the choices: "allow", "always", "deny"', '1', keys.enter);
    expect((await decided).choice).to.equal('allow');
    await chat.shows('Me answered: allow');
    await queue.finish(first, { reply: '# Built\n\n- **all** of it\u001b[2J', usage: { costUsd: 0.25 } });
    await chat.shows('  • all of it');
    await chat.answer(' s · $0.25', 'Second', keys.enter);

    const second = await queue.claim();
    await chat.answer('working for', 'Third', keys.enter);
    await chat.answer("Sent as the thread's next turn: Third", keys.interrupt);
    await chat.shows('No answer: cancelled');
    expect((await queue.heartbeat(second)).stop).to.equal('cancelled');
    await queue.end(second, { type: 'stopped' });

    const third = await queue.claim();
    await chat.answer('working for', '/quit', keys.enter);
    await chat.shows('coder goes on working. To go on: tm chat -c');
    expect(await chat.exited).to.equal(0);
    expect(chat.raw()).to.match(colour).and.not.include('\u001b[2J');
    await queue.finish(third, { reply: 'While you were away' });

    chat = open(['chat', 'coder', '-c'], { env: { NO_COLOR: '1' } });
    await chat.answer('While you were away', '\u001b[A', ' again', keys.enter);
    const fourth = await queue.claim();
    expect(fourth.facts.message.payload.text).to.equal('Third again');
    expect([second, third, fourth].map(({ facts }) => facts.threadId)).to.eql(
      Array(3).fill(first.facts.threadId),
    );
    await queue.finish(fourth, { reply: '**Done**' });
    await chat.answer('cost unknown', keys.interrupt);
    expect(await chat.exited).to.equal(0);
    expect(chat.raw()).to.not.match(colour);
  });

  it('tm chat takes no half-typed line for an answer, and no answer for a request that has gone', async () => {
    const { me, queue } = await setUp();
    const chat = open(['chat']);
    await chat.answer('A new thread', 'Go', keys.enter);
    const job = await queue.claim();
    await chat.answer('working for', 'allow');
    await chat.shows('> allow');
    await queue.askPerson(job, 1, run('first'));
    await chat.answer('a request waits for you', keys.clearLine);
    await chat.answer('allow, always or deny?', 'allow');
    await chat.shows('deny? allow');
    await queue.askPerson(job, 2, run('second'));
    await me.requests.answer((await me.requests.list())[0].messageId, 'deny');
    await chat.shows('Me answered: deny');
    await chat.answer('│ second', keys.enter);
    await chat.answer('allow, always or deny?', 'd');
    await chat.answer('deny? d', 'eny not now', keys.enter);
    expect(await queue.askPerson(job, 2, run('second'), 50_000)).to.include({
      choice: 'deny',
      text: 'not now',
    });
  });

  it('a request takes no answer that was typed before it could be read', async () => {
    const { me, queue } = await setUp();
    await me.send('coder', 'Go', { kind: 'question' });
    const job = await queue.claim();
    await queue.askPerson(job, 1, run('make'));
    const offered = Promise.withResolvers();
    const keyboard = { isFree: () => true, offer: (prompt) => prompt && offered.resolve() };
    const prompts = new Prompts(me, new Screen(new PassThrough()), 'tm', keyboard);
    [prompts.waiting] = await me.requests.list();
    prompts.showNext();
    prompts.answer('allow');
    await offered.promise;
    prompts.answer('deny');
    expect((await queue.askPerson(job, 1, run('make'), 50_000)).choice).to.equal('deny');
  });

  it("tm chat's own commands answer no question, and it names the branch of an answer's changes", async () => {
    const { queue } = await setUp();
    const chat = open(['chat']);
    await chat.answer('A new thread', 'Go', keys.enter);
    const job = await queue.claim();
    await queue.askPerson(job, 1, { text: 'Which path?' });
    await chat.answer('Your answer:', '/new', keys.enter);
    await chat.answer('begins a new thread', '//new', keys.enter);
    expect((await queue.askPerson(job, 1, { text: 'Which path?' }, 50_000)).text).to.equal('/new');
    await queue.end(job, { type: 'result', result: { reply: 'Edited.' }, changes: madeUpCommit() });
    await chat.shows('Changes on tm/work');
    await chat.shows('To merge: tm changes merge');
  });

  it('Ctrl-C stops a send that hangs, and gives the line back', async () => {
    await setUp();
    const chat = open(['chat']);
    await chat.shows('A new thread');
    const holder = new pg.Client(server.databaseUrl);
    await holder.connect();
    try {
      await holder.query('BEGIN; LOCK TABLE messages IN SHARE MODE');
      chat.type(`Go on${keys.enter}`);
      await until(
        async () =>
          (await holder.query(`SELECT FROM pg_locks WHERE NOT granted AND relation = 'messages'::regclass`))
            .rowCount > 0,
      );
      chat.type(keys.interrupt);
      await chat.shows('Sending was stopped');
      await chat.shows('> Go on');
    } finally {
      await holder.end();
    }
  });

  it('tm chat attaches a file, begins a new thread, and shows what else comes into one', async () => {
    const { bot, queue } = await setUp();
    cli.file('build log.txt', 'It broke.');
    const chat = open(['chat']);
    await chat.answer('A new thread', '/attach nothing.txt', keys.enter);
    await chat.shows('There is no file nothing.txt');
    await chat.answer('> /attach nothing.txt', keys.clearLine, "/attach 'build log.txt'", keys.enter);
    await chat.answer('With your next message: build log.txt', 'Why?', keys.enter);
    const first = await queue.claim();
    const { conversationId, messageId, payload } = first.facts.message;
    expect(payload.files.map(({ name }) => name)).to.eql(['build log.txt']);
    await queue.finish(first, { reply: 'Because' });
    await chat.shows('cost unknown');
    await bot.send(conversationId, 'One more thing', { replyTo: messageId, kind: 'information' });
    await chat.answer('One more thing', '/new', keys.enter);
    await chat.answer('begins a new thread', '/etc/hosts is empty', keys.enter);
    const { message } = (await queue.claim()).facts;
    expect([message.replyTo, message.payload]).to.eql([undefined, { text: '/etc/hosts is empty' }]);
  });

  it('tm ask shows progress and prompts there, while its stdout is the answer alone', async () => {
    const { queue } = await setUp();
    const ask = open(['ask', 'coder', 'Go', '--stdin'], {
      shell: 'answer=$(echo input | "$@"); echo "[$answer]"',
    });
    const job = await queue.claim();
    expect(job.facts.message.payload.text).to.equal('Go\n\ninput\n');
    await queue.progress(job, 1, [{ type: 'note', text: 'Reading' }]);
    // Typed before there is anything to answer.
    await ask.answer('· Reading', 'allow', keys.enter);
    await ask.shows('allow');
    const decided = queue.askPerson(job, 1, run('make'), 50_000);
    await ask.answer('allow, always or deny?', 'deny', keys.enter);
    expect((await decided).choice).to.equal('deny');
    await queue.finish(job, { reply: '**Done**' });
    await ask.shows('[**Done**]');
  });

  it('Ctrl-C at a prompt of tm ask leaves the question and its request waiting', async () => {
    const { me, queue } = await setUp();
    const ask = open(['ask', 'coder', 'Go']);
    await queue.askPerson(await queue.claim(), 1, run('make'));
    await ask.answer('allow, always or deny?', keys.interrupt);
    await ask.shows('The question stays stored');
    expect(await ask.exited).to.equal(130);
    expect(await me.requests.list()).to.have.length(1);
  });
});
