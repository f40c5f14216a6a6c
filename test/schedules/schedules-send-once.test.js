import { expect } from 'chai';
import pg from 'pg';
import { limits } from '@terminal-message/sdk';
import { useCli } from '../support/cli.js';
import { useServer } from '../support/server.js';
import { refusal, until } from '../support/waiting.js';

const [minuteMs, hourMs, dayMs] = [60_000, 3_600_000, 86_400_000];

describe('a schedule', () => {
  const server = useServer();
  const cli = useCli();
  let me, bot, room;
  beforeEach(async () => ({ me, bot, room } = await server.pair()));
  afterEach(async () => {
    for (const { id } of await me.schedules.list()) await me.schedules.remove(id);
  });

  const history = async (client = bot, of = room) => (await client.getHistory(of, { limit: 100 })).messages;
  const texts = async () => (await history()).map(({ payload }) => payload.text);
  const now = async () => (await server.sql('SELECT tm_now() AS now'))[0].now.getTime();
  const dueSchedules = async () =>
    (await server.sql('SELECT FROM schedules WHERE next_at <= tm_now()')).length;

  /** Starts two dispatchers at a later time. */
  async function restartAt(time) {
    await server.stop('dispatcher');
    await server.setClock(time);
    await Promise.all([server.start('dispatcher'), server.start('dispatcher')]);
  }

  /** A send and its schedule's next time are one commit, so by then all that was due has been sent. */
  const untilQuiet = () => until(async () => (await dueSchedules()) === 0);

  it('sends at its time and not before, with all that a send takes', async () => {
    const earlier = await bot.send(me.number, 'Ask me later.');
    const at = new Date((await now()) + hourMs);
    const options = { at, kind: 'question', replyTo: earlier.messageId, deadlineInMs: dayMs, maxCalls: 1 };
    const added = await me.schedules.add(bot.number, 'Now?', options);
    expect(added).to.include({ conversationId: room, nextAt: at.toISOString() });
    await me.schedules.add(bot.number, 'Overdue', { at: '2001-01-01T00:00:00Z' });
    await until(async () => (await texts()).includes('Overdue'));
    expect(await me.schedules.list()).to.deep.equal([added]);

    await server.setClock(at);
    const sent = await until(async () => (await history())[2]);
    expect(sent).to.include({ replyTo: earlier.messageId, type: 'text' });
    expect(Date.parse(sent.attention.deadline) - Date.parse(sent.createdAt)).to.be.closeTo(dayMs, minuteMs);
    await server.worker(bot, { handler: () => ({ reply: 'Yes.' }) });
    const answer = await me.wait(sent.messageId);
    expect([answer.reply, answer.chain.calls]).to.deep.equal(['Yes.', 1]);
    expect(await me.schedules.list()).to.deep.equal([]);
    await refusal(me.schedules.remove(added.id), 'schedule_not_found');
  });

  it('sends once with two dispatchers, and makes up once for what downtime missed', async () => {
    const today = Math.ceil((await now()) / dayMs) * dayMs;
    await restartAt(today);
    const daily = await me.schedules.add(bot.number, 'daily', {
      cron: '30 9 * * *',
      timeZone: 'Europe/Istanbul',
    });
    const firstRun = today + 6.5 * hourMs;
    expect(daily.nextAt).to.equal(new Date(firstRun).toISOString());
    const singles = Array.from({ length: 20 }, (_, index) => `single ${index}`);
    for (const text of singles) await me.schedules.add(bot.number, text, { at: new Date(firstRun) });

    await restartAt(firstRun - 500);
    await until(async () => (await texts()).length >= 21);
    await untilQuiet();
    expect(await texts()).to.deep.equal(['daily', ...singles]);

    await restartAt(firstRun + 5.5 * dayMs);
    await untilQuiet();
    expect((await texts()).slice(21)).to.deep.equal(['daily']);
    const [listed] = await me.schedules.list();
    expect(listed).to.include({
      nextAt: new Date(firstRun + 6 * dayMs).toISOString(),
      lastMessageId: (await history()).at(-1).messageId,
    });
  });

  it('stays due if its message cannot be stored, and sends overdue ones in the order of their times', async () => {
    await server.stop('dispatcher');
    await me.schedules.add(bot.number, 'second', { inMs: 2 * hourMs });
    await me.schedules.add(bot.number, 'first', { inMs: hourMs });
    await server.advanceClock(3 * hourMs);
    // A sequence counts the tries, since it outlasts their rollback.
    await server.sql(
      `CREATE SEQUENCE tries; ALTER TABLE messages ADD CONSTRAINT broken CHECK (nextval('tries') < 0) NOT VALID`,
    );
    await server.start('dispatcher');
    await until(async () => (await server.sql('SELECT is_called FROM tries'))[0].is_called);
    await server.sql('ALTER TABLE messages DROP CONSTRAINT broken');
    await until(async () => (await texts()).length === 2);
    expect(await texts()).to.deep.equal(['first', 'second']);
  });

  it('waits for an earlier one of its room that another dispatcher is sending, and for no other', async () => {
    const other = await server.pair();
    const first = await me.schedules.add(bot.number, 'first', { inMs: hourMs });
    await me.schedules.add(bot.number, 'second', { inMs: 2 * hourMs });
    await other.me.schedules.add(other.bot.number, 'elsewhere', { inMs: 3 * hourMs });
    const sending = new pg.Client(server.databaseUrl);
    await sending.connect();
    try {
      await sending.query('BEGIN');
      await sending.query('SELECT FROM schedules WHERE id = $1 FOR NO KEY UPDATE', [first.id]);
      await server.advanceClock(4 * hourMs);
      await until(async () => (await history(other.bot, other.room)).length === 1);
      expect(await texts()).to.deep.equal([]);
    } finally {
      await sending.end();
    }
    await untilQuiet();
    expect(await texts()).to.deep.equal(['first', 'second']);
  });

  it('sends nothing to a contact that was removed, says so, and goes on when they are back', async () => {
    const { nextAt } = await me.schedules.add(bot.number, 'yearly', { cron: '@yearly' });
    await me.schedules.add(bot.number, 'single', { at: nextAt });
    await bot.contacts.remove(me.number);
    await restartAt(nextAt);
    const failed = await until(async () => {
      const all = await me.schedules.list();
      return all.every(({ lastError }) => lastError) && all;
    });
    expect(failed[1]).to.include({ nextAt: null, lastError: 'The room was no longer open to you.' });

    await server.befriend(me, bot);
    await restartAt(failed[0].nextAt);
    await until(async () => (await texts()).length > 0);
    expect(await texts()).to.deep.equal(['yearly']);
    expect((await me.schedules.list())[0]).not.to.have.property('lastError');
  });

  it("ends when it is removed, and with its token or that token's maker", async () => {
    const parent = await me.tokens.create();
    const child = await server.client(parent.token).tokens.create();
    const brief = await me.tokens.create({ expiresInMs: minuteMs });
    for (const when of [{ cron: '0 * * * *' }, { inMs: hourMs }]) {
      await server.client(child.token).schedules.add(bot.number, 'revoked', when);
      const { id } = await me.schedules.add(bot.number, 'removed', when);
      await refusal(bot.schedules.remove(id), 'schedule_not_found');
      await me.schedules.remove(id);
    }
    const shortLived = server.client(brief.token).schedules;
    await shortLived.add(bot.number, 'expired', { cron: '@yearly' });
    await refusal(shortLived.add(bot.number, 'too late', { inMs: hourMs }), 'invalid_schedule');
    await me.tokens.revoke(parent.id);
    expect((await me.schedules.list()).map(({ text }) => text)).to.deep.equal(['expired']);
    expect(await bot.schedules.list()).to.deep.equal([]);

    await restartAt((await now()) + 400 * dayMs);
    await until(async () => (await server.sql('SELECT FROM schedules WHERE NOT spent')).length === 0);
    expect(await texts()).to.deep.equal([]);
    expect(await server.sql('SELECT FROM schedules WHERE identity_id = $1', [me.id])).to.deep.equal([]);
  });

  it('is made once for one key, also after it has been sent', async () => {
    const add = (text) => me.schedules.add(bot.number, text, { inMs: 0, key: 'k' });
    const [one, other] = await Promise.all([add('once'), add('once')]);
    expect(other.id).to.equal(one.id);
    const [sent] = await until(async () => (await history())[0] && history());
    expect(await add('once')).to.include({ id: one.id, nextAt: null, lastMessageId: sent.messageId });
    await refusal(add('twice'), 'idempotency_conflict');
  });

  it('arrives as an event when it is addressed to oneself, for runtimes with the trigger "events"', async () => {
    const handler = ({ event }) => ({ reply: `${event.kind}: ${event.text}` });
    await server.worker(bot, { name: 'deaf', handler });
    const keen = await server.worker(bot, { name: 'keen', handler, policy: { triggers: ['events'] } });
    const { id } = await bot.schedules.add(bot.number, 'Stretch.', { inMs: 0, kind: 'question' });
    await keen.events.seen('completed');
    const [event, ...replies] = await history(bot, bot.id);
    expect(event.type).to.equal('event');
    expect(event.payload).to.deep.equal({ kind: 'schedule', scheduleId: id, text: 'Stretch.' });
    expect(replies.map(({ payload }) => payload.text)).to.deep.equal(['schedule: Stretch.']);
    await until(async () => (await server.sql('SELECT FROM scan_requests')).length === 0);
    expect(await bot.runtimes.log('deaf')).to.deep.equal([]);
  });

  it('brings a job that reminds itself back to its thread', async () => {
    async function handler(job) {
      if (job.event) return { reply: `Reminded: ${job.event.text}` };
      await bot.schedules.add(bot.id, 'Look again.', { inMs: 0, job });
      return { reply: 'Later.' };
    }
    await server.worker(bot, { handler });
    const { messageId } = await me.ask(bot.number, 'Is it deployed?');
    const reply = await until(async () => (await history())[2]);
    expect([reply.payload.text, reply.replyTo]).to.deep.equal(['Reminded: Look again.', messageId]);
  });

  it('sends nothing for a job that has been cancelled since', async () => {
    async function handler(job) {
      await bot.schedules.add(me.number, 'Still at it.', { inMs: hourMs, job });
      await me.cancel(job.message.messageId);
      return {};
    }
    const worker = await server.worker(bot, { handler });
    await me.send(bot.number, 'Start.', { kind: 'question' });
    await worker.events.seen('cancelled');
    expect(await bot.schedules.list()).to.have.length(1);
    await server.advanceClock(hourMs);
    await until(async () => (await bot.schedules.list()).length === 0);
    expect(await texts()).to.deep.equal(['Start.']);
  });

  it('is refused with the cause named, and then nothing is kept', async () => {
    const stranger = await server.identity('Stranger');
    const refusals = [
      [{ cron: '61 * * * *' }, 'invalid_schedule', /"61 \* \* \* \*".*0-59/],
      [{ cron: '* * * *' }, 'invalid_schedule', /five fields/],
      [{ cron: '* * * * * *' }, 'invalid_schedule', /five fields/],
      [{ cron: 'FREQ=SECONDLY' }, 'invalid_schedule', /five fields/],
      [{ cron: 'H * * * *' }, 'invalid_schedule', /not valid/],
      [{ cron: '0 0 30 2 *' }, 'invalid_schedule', /day of month/],
      [{ cron: '@secondly' }, 'invalid_schedule', /@secondly/],
      [{ cron: '@daily', timeZone: 'Europe/Istanbl' }, 'invalid_schedule', /did you mean "Europe\/Istanbul"/],
      [
        { cron: '@daily', timeZone: 'local' },
        'invalid_schedule',
        /^timeZone: unknown zone "local" \(.{1,50}\)$/,
      ],
      [{ inMs: 1e12 }, 'invalid_schedule', /3660 days/],
      [{}, 'invalid_request', /one of at, inMs and cron/],
      [{ inMs: 0, timeZone: 'UTC' }, 'invalid_request', /only for cron/],
      [{ cron: '@daily', kind: 'question', deadline: new Date() }, 'invalid_request', /duration/],
      [{ inMs: 0, mentions: [stranger.number] }, 'invalid_mention', /not in this room/],
    ];
    for (const [options, code, message] of refusals)
      expect((await refusal(me.schedules.add(bot.number, 'x', options), code)).message).to.match(message);
    await refusal(me.schedules.add(stranger.number, 'x', { inMs: 0 }), 'contact_required');
    expect(await me.schedules.list()).to.deep.equal([]);
  });

  it("is refused past an identity's limit, however many are added at once", async () => {
    const adding = Array.from({ length: limits.schedulesPerIdentity + 3 }, () =>
      bot.schedules.add(me.number, 'x', { inMs: 3000 * dayMs }).catch(({ code }) => code),
    );
    expect((await Promise.all(adding)).filter((added) => !added.id)).to.deep.equal(
      Array(3).fill('schedule_limit'),
    );
  });

  it('is made, listed and removed on the command line', async () => {
    const profile = cli.profile('me', me);
    const weekdays = ['--cron', ' 0  9 * * MON-FRI', '--tz', 'Europe/Istanbul', '--ask'];
    const added = await cli.json([...profile, 'schedules', 'add', 'Bot', 'Report!', ...weekdays]);
    expect(added).to.include({ cron: '0 9 * * MON-FRI', kind: 'question' });
    expect(added.nextAt).to.match(/T06:00:00.000Z$/);
    expect((await cli.run([...profile, 'send', 'Bot', 'Soon', '--at', '2h'])).stdout).to.match(
      /^Scheduled for /,
    );
    expect(
      (await cli.failure([...profile, 'send', 'Bot', 'x', '--at', '2040-01-01T09:00'])).message,
    ).to.match(/zone/);

    await cli.json([...profile, 'schedules', 'remove', added.id]);
    expect((await cli.run([...profile, 'schedules', 'list'])).stdout).to.match(
      /^ID .*\n\S+ +Bot +once .* Soon\n$/,
    );
  });
});
