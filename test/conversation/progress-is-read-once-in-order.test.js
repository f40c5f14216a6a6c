import { once } from 'node:events';
import { expect } from 'chai';
import pg from 'pg';
import { io } from 'socket.io-client';
import {
  createCommandHandler,
  createProcessHandler,
  createThreadHandler,
  limits,
} from '@terminal-message/sdk';
import { prune } from '#dist/services/dispatcher/prune.js';
import { ask, byHand } from '../support/by-hand.js';
import { useCli } from '../support/cli.js';
import { withVariables } from '../support/handlers.js';
import { useServer } from '../support/server.js';
import { refusal, until } from '../support/waiting.js';

const note = (text) => ({ type: 'note', text: String(text) });
const step = { type: 'step', id: 'cat .env', title: 'cat .env', detail: 'in /srv', output: 'KEY=1' };
const stored = (client, of) => Array.fromAsync(client.progress(of, { follow: false }));
const notesOf = (entries) => entries.filter(({ type }) => type === 'note').map(({ text }) => text);
const droppedIn = (entries) => entries.findLast(({ type }) => type === 'dropped')?.count ?? 0;

describe('progress', () => {
  const server = useServer({ registrationsPerMinute: 1000 });
  const cli = useCli();

  async function running(policy) {
    const { me, bot, room } = await server.pair();
    const queue = await byHand(bot, policy);
    const { messageId } = await ask(me, bot);
    return { me, bot, room, queue, messageId, job: await queue.claim() };
  }

  async function runOnce(handler) {
    const { me, bot } = await server.pair();
    await server.worker(bot, { handler });
    const status = await me.ask(bot.number, 'Go');
    return { status, entries: await stored(bot, status.messageId) };
  }

  it('reaches the asker while the handler runs, and is no message', async () => {
    const { me, bot, room } = await server.pair();
    const seen = Promise.withResolvers();
    async function handler({ progress }) {
      progress('Reading');
      await seen.promise;
      progress({ type: 'text', text: 'Do' });
      return { reply: 'Done' };
    }
    await server.worker(bot, { handler });
    const entries = [];
    for await (const entry of me.progress((await ask(me, bot, 'Go')).messageId)) {
      entries.push([entry.type, entry.text]);
      if (entry.type === 'note') seen.resolve();
    }
    expect(entries).to.eql([
      ['attempt', 'Go'],
      ['note', 'Reading'],
      ['text', 'Do'],
    ]);
    expect((await me.getHistory(room)).messages.map(({ seq }) => seq)).to.eql(['1', '2']);
  });

  it('is given once and in order to a reader that moves between replicas, with several jobs writing', async () => {
    const me = await server.identity('Me', 'human');
    const bots = [await server.identity('One'), await server.identity('Two'), await server.identity('Three')];
    for (const bot of bots) await server.befriend(me, bot);
    const queues = await Promise.all(bots.map((bot) => byHand(bot)));
    const members = bots.map(({ number }) => number);
    const group = await me.rooms.create('team', { members });
    const { messageId } = await me.send(group.id, 'Go', { kind: 'question', mentions: members });
    const second = await server.start('api');
    const readers = [me, server.client(me.token, second.url)];
    const jobs = await Promise.all(queues.map((queue) => queue.claim()));
    const writing = queues.map(async (queue, at) => {
      for (let batch = 1; batch <= 20; batch++)
        await queue.progress(
          jobs[at],
          batch,
          [1, 2, 3].map((n) => note(3 * batch + n - 3)),
        );
      await queue.finish(jobs[at], { reply: 'Done' });
    });

    const entries = [];
    for (let turn = 0, before = -1; entries.length > before; turn++) {
      before = entries.length;
      for await (const entry of readers[turn % 2].progress(messageId, { after: entries.at(-1)?.cursor }))
        if (entries.push(entry) - before === 7) break;
    }
    await Promise.all(writing);
    for (const { name } of bots)
      expect(notesOf(entries.filter(({ agent }) => agent.name === name))).to.eql(
        Array.from({ length: 60 }, (_, at) => String(at + 1)),
      );
  });

  it("refuses a stale worker's events, and marks the retry as a new attempt", async () => {
    const { me, queue, messageId, job } = await running();
    await queue.progress(job, 1, [note('first')]);
    await queue.end(job, { type: 'stopped' });
    const retry = await queue.claim();
    await refusal(queue.progress(job, 2, [note('stale')]), 'lease_lost');
    const forged = { lease: { ...retry.lease, owner: job.lease.owner } };
    await refusal(queue.progress(forged, 1, [note('forged')]), 'lease_lost');
    await queue.progress(retry, 1, [note('second')]);
    expect(
      (await stored(me, messageId)).map(({ type, attempt, text }) => `${attempt} ${type} ${text}`),
    ).to.eql(['1 attempt a question', '1 note first', '2 attempt a question', '2 note second']);
  });

  it("is stored while the runtime's lock is held by another", async () => {
    const { me, queue, messageId, job } = await running();

    const holder = new pg.Client(server.databaseUrl);
    await holder.connect();
    try {
      await holder.query('BEGIN');
      await holder.query('SELECT FROM runtimes WHERE id = $1 FOR UPDATE', [queue.id]);
      await queue.progress(job, 1, [note('through')]);
    } finally {
      await holder.end();
    }
    expect(notesOf(await stored(me, messageId))).to.eql(['through']);
  });

  it("shows a step's content to the agent, and to an asker only under showSteps", async () => {
    for (const showSteps of [false, true]) {
      const { me, bot, queue, messageId, job } = await running({ showSteps });
      await queue.progress(job, 1, [step]);
      expect((await stored(bot, messageId))[1]).to.include(step);
      expect((await stored(bot, { agent: bot.number }))[1]).to.include(step);
      const [, seen] = await stored(me, messageId);
      expect(seen).to.include({ type: 'step', phase: 'start' });
      expect(/\.env|srv|KEY/.test(JSON.stringify(seen))).to.equal(showSteps);
    }
  });

  it('signals a socket that follows it, and lets no stranger follow', async () => {
    const { me, queue, messageId, job } = await running();
    const open = ({ token }) =>
      io(server.url, { transports: ['websocket'], auth: { token }, forceNew: true });
    const [mine, strangers] = [open(me), open(await server.identity('Stranger'))];
    try {
      expect((await strangers.emitWithAck('follow', { messageId })).error.code).to.equal('message_not_found');
      expect(await mine.emitWithAck('follow', { messageId })).to.eql({ value: messageId });
      const [[signalled]] = await Promise.all([once(mine, 'progress'), queue.progress(job, 1, [note('x')])]);
      expect(signalled).to.equal(messageId);
    } finally {
      [mine, strangers].forEach((socket) => socket.close());
    }
  });

  it('is capped for each attempt by the server, with a count of the rest', async () => {
    const { me, queue, messageId, job } = await running();
    const events = Array(50).fill({ type: 'text', text: 'x'.repeat(16_000) });
    const answers = [];
    for (let batch = 1; batch <= 7; batch++) answers.push((await queue.progress(job, batch, events)).full);
    expect(answers).to.eql([false, false, false, false, false, true, true]);
    const entries = await stored(me, messageId);
    expect(entries.filter(({ type }) => type === 'text')).to.have.length(250);
    expect(entries.filter(({ type }) => type === 'dropped').map(({ count }) => count)).to.eql([100]);
  });

  it('keeps room for steps, however much text has been streamed', async () => {
    const { me, bot } = await server.pair();
    async function handler({ progress, message }) {
      for (let round = 1; round <= 12; round++) {
        progress({ type: 'text', text: 'x'.repeat(400_000) });
        progress({ type: 'step', title: `Step ${round}` });
        await until(async () =>
          (await stored(bot, message.messageId)).some(({ title }) => title === `Step ${round}`),
        );
      }
      return { reply: 'Done' };
    }
    await server.worker(bot, { handler, policy: { maxAttempts: 1 } });
    const { reply, messageId } = await me.ask(bot.number, 'Go');
    expect(reply).to.equal('Done');
    expect(droppedIn(await stored(bot, messageId))).to.be.above(0);
  });

  const floods = {
    callback:
      () =>
      ({ progress }) => {
        for (let n = 0; n < 200_000; n++) progress(String(n));
        return { reply: 'Done' };
      },
    thread: () =>
      createThreadHandler(
        cli.file(
          'flood.mjs',
          `export function handle({ progress }) { for (let n = 0; n < 200000; n++) progress(String(n)); return { reply: 'Done' }; }`,
        ),
      ),
    process: () => program(`seq 0 199999 >&3`),
  };

  function program(lines) {
    const answer = `sed -E 's/.*("jobKey":"[^"]*").*/{"schemaVersion":1,\\1,"result":{"reply":"Done"}}/'`;
    return createProcessHandler({
      command: '/bin/sh',
      args: ['-c', `${lines}; ${answer}`],
      env: ['PATH'],
      progress: true,
    });
  }

  for (const [kind, create] of Object.entries(floods)) {
    it(`counts every event of a flood from a ${kind}, whose job is answered all the same`, async () => {
      const { status, entries } = await runOnce(await create());
      expect(status.reply).to.equal('Done');
      const kept = notesOf(entries);
      expect(kept.slice(0, 1000)).to.eql(Array.from({ length: 1000 }, (_, at) => String(at)));
      expect(droppedIn(entries))
        .to.be.above(0)
        .and.equal(200_000 - kept.length);
    });
  }

  it("reads a program's events and plain lines from descriptor 3", async () => {
    const lines = `printf '%s\\r\\n' '${JSON.stringify(step)}' '' '{"type":"step",' >&3; printf 'no line end' >&3`;
    const { entries } = await runOnce(program(lines));
    expect(entries[1]).to.include(step);
    expect(notesOf(entries)).to.eql([
      'A line on descriptor 3 began with { but was no JSON, or was too long.',
      'no line end',
    ]);
  });

  it("passes on what a --command prints as it comes, less the program's keys", async () => {
    const config = { command: 'sh', args: ['-c', 'echo "çay $MODEL_KEY"'], env: ['MODEL_KEY'] };
    const { entries } = await runOnce(
      await withVariables({ MODEL_KEY: 'sk-made-up' }, () => createCommandHandler(config)),
    );
    expect(entries.slice(1).map(({ type, text }) => [type, text])).to.eql([['text', 'çay [hidden]\n']]);
  });

  it('takes anything from a handler: it cuts, splits or cleans, and names what is no event', async () => {
    const long = 'ğ'.repeat(limits.textBytes);
    const { status, entries } = await runOnce(({ progress }) => {
      for (const given of [{ type: 'txt' }, undefined, 'a\0b', { type: 'text', text: long }, long])
        progress(given);
      return { reply: 'Done' };
    });
    expect(status.reply).to.equal('Done');
    expect(notesOf(entries)).to.eql([
      "An event of the handler's was left out: type: must be text, step or note",
      'a\uFFFDb',
      long.slice(0, limits.progressDetailBytes / 2),
    ]);
    expect(entries.flatMap(({ type, text }) => (type === 'text' ? text : [])).join('')).to.equal(long);
    expect(droppedIn(entries)).to.equal(2);
  });

  it('fails no job when it cannot be stored', async () => {
    await server.sql('ALTER TABLE progress ADD CONSTRAINT broken CHECK (false) NOT VALID');
    try {
      const { status, entries } = await runOnce(({ progress }) => (progress('lost'), { reply: 'Done' }));
      expect([status.reply, entries]).to.eql(['Done', []]);
    } finally {
      await server.sql('ALTER TABLE progress DROP CONSTRAINT broken');
    }
  });

  it('is pruned with its attempt', async () => {
    const { me, queue, messageId, job } = await running();
    await queue.progress(job, 1, [note('old')]);
    await queue.finish(job, { reply: 'Done' });
    await prune({ query: (text, values) => server.sql(text, values) }, 0);
    expect(await stored(me, messageId)).to.eql([]);
  });
});
