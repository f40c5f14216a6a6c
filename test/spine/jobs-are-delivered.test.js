import { once } from 'node:events';
import { createServer, request } from 'node:http';
import { expect } from 'chai';
import pg from 'pg';
import { builtins } from '@terminal-message/sdk';
import { ask, askMany, byHand, textOf, textsOf } from '../support/by-hand.js';
import { ProcessServer } from '../support/process-server.js';
import { TestServer, useServer } from '../support/server.js';
import { until } from '../support/waiting.js';

const roomy = { maxCallsPerHour: 100_000 };

describe('delivery', () => {
  const server = useServer();

  it('answers a question that was asked while the worker was down, once', async () => {
    const { me, bot, room } = await server.pair();
    const first = await server.worker(bot, { handler: builtins.echo, from: 'now' });
    await first.stop();
    const question = await ask(me, bot, 'while you were out');
    await server.worker(bot, { handler: builtins.echo, from: 'now' });
    expect(await me.wait(question.messageId)).to.include({ state: 'answered', reply: 'while you were out' });
    await me.ask(bot.number, 'and now');
    expect(textsOf(await me.getHistory(room))).to.eql([
      'while you were out',
      'while you were out',
      'and now',
      'and now',
    ]);
  });

  it('starts nothing for plain text, information, replies and expired questions', async () => {
    const [one, other] = [await server.identity('One'), await server.identity('Other')];
    await server.befriend(one, other);
    const workers = [
      await server.worker(one, { handler: builtins.echo, policy: { triggers: ['direct'] } }),
      await server.worker(other, { handler: builtins.echo }),
    ];
    await one.send(other.number, 'plain');
    await one.send(other.number, 'for your information', { kind: 'information' });
    const late = await ask(one, other, 'too late', { deadline: '2020-01-01T00:00:00Z' });
    await one.ask(other.number, 'a question');
    // Scans go in order, so whatever came before these two has been passed over.
    await other.ask(one.number, 'a question back');
    expect(workers.map(({ events }) => events.named('claimed').length)).to.eql([1, 1]);
    expect(await one.status(late.messageId)).to.include({ state: 'expired' });
  });

  it('works through history from the beginning in order, and from now only through what follows', async () => {
    const { me, bot } = await server.pair();
    const history = await askMany(me, bot, 30);
    const late = await byHand(bot, roomy, { name: 'late', from: 'now' });
    expect(await me.status(history[0].messageId)).to.include({ state: 'unanswered' });
    const { backlog, otherRuntimes } = await bot.runtimes.register({ name: 'assistant', policy: roomy });
    expect({ backlog, otherRuntimes }).to.eql({
      backlog: { messages: 30, questions: 30 },
      otherRuntimes: ['late'],
    });

    const early = await byHand(bot, roomy);
    for (const question of history) {
      const job = await early.claim();
      expect(job.facts).to.include({ jobKey: `${early.id}:${question.messageId}`, attempt: 1, step: 1 });
      await early.finish(job);
    }
    await ask(me, bot, 'new');
    expect([textOf(await early.claim()), textOf(await late.claim())]).to.eql(['new', 'new']);
  });

  it('reads a room that is joined later from its start, whatever the runtime started from', async () => {
    const { bot } = await server.pair();
    await server.worker(bot, { handler: builtins.echo, from: 'now' });
    const newcomer = await server.identity('Newcomer', 'human');
    await server.befriend(newcomer, bot);
    expect(await newcomer.ask(bot.number, 'first words')).to.include({ reply: 'first words' });
  });

  it('leaves no message of concurrent senders unscanned, with two scanners', async () => {
    const { me, bot, room } = await server.pair();
    await server.start('scanner');
    const runtime = await byHand(bot);
    await Promise.all(Array.from({ length: 12 }, () => askMany(server.client(me.token), bot, 25)));
    await runtime.counts('queued', 300);
    const rows = await server.sql(
      'SELECT m.seq FROM jobs j JOIN messages m ON m.id = j.message_id WHERE j.room_id = $1 ORDER BY j.priority DESC',
      [room],
    );
    expect(rows.map(({ seq }) => seq)).to.eql(Array.from({ length: 300 }, (_, index) => String(index + 1)));
  });

  it('brings jobs over HTTP when the socket is blocked', async () => {
    const { me, bot } = await server.pair();
    const proxy = createServer((incoming, response) => {
      const outgoing = request(server.url + incoming.url, {
        method: incoming.method,
        headers: incoming.headers,
      });
      outgoing
        .on('response', (answer) => answer.pipe(response.writeHead(answer.statusCode, answer.headers)))
        .on('error', () => response.destroy());
      response.on('close', () => outgoing.destroy());
      incoming.pipe(outgoing);
    }).on('upgrade', (_, socket) => socket.destroy());
    await once(proxy.listen(0, '127.0.0.1'), 'listening');
    try {
      const worker = await server.worker(
        server.client(bot.token, `http://127.0.0.1:${proxy.address().port}`),
        { handler: builtins.echo },
      );
      expect(worker.events.all[0]).to.include({ transport: 'http' });
      for (const text of ['one', 'two']) expect(await me.ask(bot.number, text)).to.include({ reply: text });
      expect(await bot.runtimes.inspect('assistant')).to.include({ workers: 1 });
      await worker.stop();
    } finally {
      proxy.close().closeAllConnections();
    }
  });

  it('pushes a wake signal that holds only the id of the runtime', async () => {
    const { io } = await import('socket.io-client');
    const { me, bot } = await server.pair();
    const runtime = await byHand(bot);
    const socket = io(server.url, { transports: ['websocket'], auth: { token: bot.token } });
    try {
      await socket.emitWithAck('attach', { runtimeId: runtime.id, workerId: crypto.randomUUID() });
      const woken = new Promise((resolve) => socket.onAny((...signal) => resolve(signal)));
      await ask(me, bot, 'a secret');
      expect(await woken).to.eql(['wake', runtime.id]);
    } finally {
      socket.disconnect();
    }
  });

  it('needs no sweep while notifications arrive', async () => {
    const quiet = await new TestServer({ sweepMs: 60_000 }).open();
    try {
      const { me, bot } = await quiet.pair();
      const failOnce = (job) =>
        job.attempt === 1 && job.message.seq === '3' ? Promise.reject(new Error('once')) : builtins.echo(job);
      await quiet.worker(bot, { handler: failOnce });
      for (const text of ['one', 'two', 'three'])
        expect(await me.ask(bot.number, text, { timeoutMs: 30_000 })).to.include({ reply: text });
    } finally {
      await quiet.close();
    }
  });
});

describe('a scanner that is killed in the middle of a page', () => {
  const server = new ProcessServer();
  before(() => server.open());
  after(() => server.close());

  it('loses and doubles nothing', async () => {
    const { me, bot } = await server.pair();
    const runtime = await byHand(bot, roomy);
    await server.stop('scanner');
    const questions = await askMany(me, bot, 20);

    // The scanner gets as far as the tickets, which it writes after the cursor and the jobs.
    const blocker = new pg.Client(server.databaseUrl);
    await blocker.connect();
    await blocker.query('BEGIN; SELECT FROM runtimes FOR UPDATE');
    await server.start('scanner');
    await blocker.query(`CREATE FUNCTION stall() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN PERFORM pg_advisory_xact_lock(7); RETURN NEW; END';
      CREATE TRIGGER stall BEFORE INSERT ON pgboss.job FOR EACH ROW EXECUTE FUNCTION stall(); SELECT pg_advisory_lock(7); COMMIT`);
    await until(
      async () =>
        (await server.sql(`SELECT FROM pg_locks WHERE locktype = 'advisory' AND objid = 7 AND NOT granted`))
          .length > 0,
    );
    await server.stop('scanner', 'SIGKILL');
    await blocker.end();
    expect(await server.sql('SELECT FROM jobs UNION ALL SELECT FROM cursors WHERE seq > 0')).to.eql([]);

    await server.start('scanner');
    await runtime.counts('queued', 20);
    expect(await server.sql('SELECT FROM pgboss.job WHERE name = $1', [runtime.id])).to.have.length(20);
    for (const question of questions) {
      const job = await runtime.claim();
      expect(job.facts.message.messageId).to.equal(question.messageId);
      await runtime.finish(job);
    }
    expect(await runtime.tryClaim()).to.equal(null);
  });
});
