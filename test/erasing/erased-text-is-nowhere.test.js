import { readFileSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import MarkdownIt from 'markdown-it';
import { afterPrompt, afterReply, knowsErased } from '#dist/sdk/agents/sessions/seen.js';
import { samples, stored } from '../files/samples.js';
import { ask, byHand, textOf } from '../support/by-hand.js';
import { useCli } from '../support/cli.js';
import { planOf, policyOf, projectAgent } from '../support/projects.js';
import { useServer } from '../support/server.js';
import { refusal, until } from '../support/waiting.js';

describe('an erased message', () => {
  const server = useServer({ leaseSeconds: 600, fileQuotaMb: 1 });
  const cli = useCli();
  let me, bot, room, secret;
  beforeEach(async () => {
    ({ me, bot, room } = await server.pair());
    secret = `hunter${crypto.randomUUID().slice(0, 8)}`;
  });

  /** Of all tables in all schemas, those with a row that holds the secret, as text or as bytes. */
  async function tablesWithSecret() {
    const tables = await server.sql(
      `SELECT format('%I.%I', schemaname, tablename) AS path, tablename AS name FROM pg_tables
       WHERE schemaname NOT IN ('pg_catalog', 'information_schema') ORDER BY 2`,
    );
    const forms = [`${secret}|${Buffer.from(secret).toString('hex')}`];
    const holding = [];
    for (const { path, name } of tables)
      if ((await server.sql(`SELECT FROM ${path} t WHERE t::text ~* $1 LIMIT 1`, forms)).length > 0)
        holding.push(name);
    return holding;
  }

  async function expectErasedFrom(tables, erase) {
    await me.search(secret);
    expect(await tablesWithSecret()).to.include.members(tables);
    await erase();
    expect(await tablesWithSecret()).to.eql([]);
    expect((await me.search(secret)).messages).to.eql([]);
  }

  const says = (text) => [{ type: 'text', text }];

  it('is in no table, transcript or export, keeps its place, and its running question is cancelled', async () => {
    const queue = await byHand(bot);
    const options = { key: 'k', files: [{ name: `${secret}.txt`, data: secret }] };
    const { messageId, payload } = await ask(me, bot, `My password is ${secret}`, options);
    await queue.fail(await queue.claim(), { message: `Cannot use ${secret}` });
    const job = await queue.claim();
    await queue.progress(job, 1, says(`Trying ${secret}`));
    await bot.runtimes.writeNote(queue.id, room, {
      key: 'k',
      text: secret,
      version: 0,
      sourceMessageIds: [messageId],
    });
    await me.send(room, 'After');

    const tables = ['messages', 'files', 'file_chunks', 'search_entries', 'progress', 'jobs', 'notes'];
    await expectErasedFrom(tables, () => cli.json([...cli.profile('me', me), 'erase', 'Bot', '1']));
    expect(await me.status(messageId)).to.include({ state: 'cancelled' });
    expect(await queue.heartbeat(job)).to.include({ stop: 'cancelled' });
    await refusal(bot.files.read(payload.files[0].id), 'file_not_found');

    // Neither the handler that is still running nor a repeat of the send brings it back.
    await queue.progress(job, 2, says(secret));
    await queue.finish(job, { reply: secret });
    expect(await ask(me, bot, `My password is ${secret}`, options)).to.include({ messageId });
    expect(await tablesWithSecret()).to.eql([]);
    expect((await bot.getHistory(room)).messages.map(({ seq, payload }) => [seq, payload])).to.eql([
      ['1', { text: '', erased: true }],
      ['2', { text: 'After' }],
    ]);
    expect(JSON.stringify(await bot.connection.call('progress.ofMessage', { messageId }))).to.not.include(
      secret,
    );
    const { folder } = await cli.json(['--profile', 'me', 'export', 'out']);
    const exported = readdirSync(folder, { recursive: true }).filter((name) => name.includes('messages.'));
    expect(exported.map((name) => readFileSync(join(folder, name), 'utf8')).join())
      .to.include('Erased')
      .and.not.include(secret);
  });

  it('that is no question starts no handler, and ends the job that waits for others', async () => {
    const queue = await byHand(bot, { triggers: ['direct'] });
    const suspended = await me.send(room, secret);
    await queue.finish(await queue.claim(), { ask: [{ to: 'Me', text: 'Sure?' }], state: { secret } });
    const queued = await me.send(room, secret);
    await queue.counts('queued', 1);
    await server.stop('scanner');
    const unscanned = await me.send(room, secret);
    await expectErasedFrom(['jobs'], () =>
      Promise.all([suspended, queued, unscanned].map(({ messageId }) => me.erase(room, messageId))),
    );
    await server.start('scanner');
    await queue.counts('cancelled', 2);
    await me.send(room, 'Next');
    expect(textOf(await queue.claim())).to.equal('Next');
  });

  it('that an agent wrote can be erased by its owner, with the progress that showed it, and by nobody else', async () => {
    const owner = await server.identity('Owner', 'human');
    const queue = await byHand(bot);
    await owner.agents.adopt(bot.token);
    const question = await ask(me, bot);
    const job = await queue.claim();
    await queue.progress(job, 1, says(secret));
    const { replyMessageId } = await queue.finish(job, { reply: secret });
    await refusal(me.erase(room, replyMessageId), 'forbidden');
    await refusal(bot.erase(room, question.messageId), 'forbidden');
    await refusal(owner.erase(room, question.messageId), 'room_not_found');
    await expectErasedFrom(['messages', 'progress'], () => owner.erase(room, replyMessageId));
    expect(await me.status(question.messageId)).to.include({ state: 'answered', reply: '' });
  });

  it('goes from a request that it answered, and a request goes from all who were asked, unapproved', async () => {
    const other = await server.identity('Other', 'human');
    await server.befriend(other, bot);
    const queue = await byHand(bot, { approvers: [me.number, other.number] });
    await ask(me, bot);
    const job = await queue.claim();
    await queue.askPerson(job, 1, { text: 'Which password?' });
    const answer = await me.send(room, secret, { replyTo: (await me.requests.list())[0].messageId });
    await expectErasedFrom(['requests'], () => me.erase(room, answer.messageId));

    const permission = { action: { kind: 'run', command: `login ${secret}` } };
    await queue.askPerson(job, 2, permission);
    const [{ messageId }] = await me.requests.list();
    await expectErasedFrom(['requests', 'messages'], () => bot.erase(room, messageId));
    expect(await other.requests.list()).to.eql([]);
    expect(await queue.askPerson(job, 2, permission)).to.include({ state: 'cancelled', choice: 'deny' });
  });

  it('goes from the project that it asked for, which is cancelled', async () => {
    const queue = await byHand(bot, policyOf());
    const plan = planOf({ acceptance: `It logs in with ${secret}` });
    const [unplanned, planned] = [
      await me.projects.open(room, secret),
      await me.projects.open(room, secret, { plan }),
    ];
    await expectErasedFrom(['projects', 'tasks'], async () => {
      for (const { messageId } of [unplanned, planned]) await me.erase(room, messageId);
      await queue.counts('queued', 0);
    });
    expect(await me.projects.get(planned.id)).to.include({ stopReason: 'cancelled' });
  });

  it("goes from the progress and the errors of its thread's later turns", async () => {
    const queue = await byHand(bot, { maxAttempts: 1 });
    const { messageId } = await me.send(room, secret);
    await ask(me, bot, 'Now deploy', { replyTo: messageId });
    const job = await queue.claim();
    await queue.progress(job, 1, says(`curl ${secret}`));
    await queue.fail(job, { message: secret });
    await expectErasedFrom(['progress', 'jobs'], () => me.erase(room, messageId));
  });

  it('that is one part of an answer takes all parts and their files, also once its agent is deleted', async () => {
    const queue = await byHand(bot);
    const team = (await me.rooms.create('team', { members: [bot.number] })).id;
    await me.send(team, 'Go', { kind: 'question', mentions: [bot.number] });
    const files = [(await bot.files.upload({ data: secret })).id];
    await queue.finish(await queue.claim(), { replyParts: [secret, secret, secret], files });
    await bot.send(team, 'Kept');
    await me.agents.adopt(bot.token);
    await me.agents.delete('Bot');
    const history = async () => (await me.getHistory(team)).messages;
    await expectErasedFrom(['file_chunks'], async () => me.erase(team, (await history())[2].messageId));
    expect((await history()).map(({ payload }) => payload.text)).to.eql(['Go', '', '', '', 'Kept']);
  });

  it("goes from what its project's checks have printed", async () => {
    const script = cli.file('check.js', `console.log('${secret}'); process.exit(1)`);
    const checks = { fails: { command: [process.execPath, script] } };
    const { open, wait, ...pair } = await projectAgent(server, { checks });
    const project = await wait(await open(planOf({ check: 'fails' })));
    await expectErasedFrom(['tasks'], () => pair.me.erase(pair.room, project.messageId));
  });

  it('goes from the schedule that sent it, and from the fields of an event', async () => {
    await me.schedules.add(room, secret, { inMs: 0 });
    const sent = await until(async () => (await me.getHistory(room)).messages[0]);
    const exit = await me.connection.call('exits.post', {
      sessionId: 's',
      name: secret,
      status: 'completed',
      exitCode: 0,
      tail: secret,
    });
    await expectErasedFrom(['schedules'], async () => {
      await me.erase(room, sent.messageId);
      expect((await me.erase(me.id, exit.messageId)).payload).to.eql({
        text: '',
        erased: true,
        kind: 'exit',
      });
    });
  });

  it('is not put back by an indexing that runs at the same time', async () => {
    for (let round = 0; round < 15; round++) {
      const { messageId } = await me.send(room, secret);
      await Promise.all([bot.search('any'), me.erase(room, messageId), me.search('any')]);
    }
    expect(await tablesWithSecret()).to.eql([]);
  });

  it("gives its files' room in the quota back, also to a sender who has left", async () => {
    const team = (await bot.rooms.create('team', { members: [me.number] })).id;
    const files = [Buffer.alloc(900_000)];
    const { messageId } = await me.send(team, '', { files });
    await refusal(me.send(room, '', { files }), 'file_quota');
    await me.rooms.leave(team);
    await Promise.all([me.erase(team, messageId), me.erase(team, messageId)]);
    expect(await stored(server, me)).to.eql({ files: 0, bytes: 0 });
    await me.send(room, '', { files });
    await refusal(me.send(room, '', { files }), 'file_quota');
  });

  it("ends a coding agent's session that has seen it, once", () => {
    const question = { seq: '1', messageId: 'q', payload: {} };
    const answer = { seq: '2', replyTo: 'q', payload: {} };
    const erased = (message) => ({ ...message, payload: { erased: true } });
    const session = afterReply(afterPrompt('s', undefined, [question]), 'q', { reply: 'Done' });
    expect(knowsErased(session, [question, answer])).to.equal(false);
    expect(knowsErased(session, [question, erased({ seq: '3', replyTo: 'request' })])).to.equal(true);
    expect(knowsErased(session, [erased(question), answer])).to.equal(true);
    expect(knowsErased(session, [question, erased(answer)])).to.equal(true);
    const thread = [erased(question), answer];
    expect(knowsErased(afterPrompt('next', undefined, thread), thread)).to.equal(false);
  });

  describe('and an export', () => {
    it('has every page of each room that is open to me, with its files, and their text stays text', async () => {
      const left = (await bot.rooms.create('left', { members: [me.number] })).id;
      await bot.send(left, secret);
      await me.rooms.leave(left);
      const team = (await me.rooms.create('../<b>team', { members: [bot.number] })).id;
      const files = [...samples, { name: '../a](x) <i>.md', data: 'A' }];
      const first = await bot.send(team, '```\n# <script>x</script>', { files });
      for (let n = 2; n <= 101; n++) await me.send(team, `Message ${n}`);

      const command = [...cli.profile('me', me), 'export', 'out'];
      const { folder, ...counts } = await cli.json(command);
      expect([counts, statSync(folder).mode & 0o777]).to.eql([{ rooms: 1, messages: 101, files: 4 }, 0o700]);
      const read = (name) => readFileSync(join(folder, readdirSync(folder)[0], name));
      const lines = read('messages.jsonl').toString().trimEnd().split('\n');
      expect([lines.length, JSON.parse(lines[0])]).to.eql([101, first]);
      const html = new MarkdownIt({ html: true }).render(read('messages.md').toString());
      expect(html).to.not.match(/<(script|b|i)>/);
      const linked = [...html.matchAll(/href="([^"]*)"/g)].map(([, path]) => read(decodeURIComponent(path)));
      expect(linked).to.eql(files.map(({ data }) => Buffer.from(data)));
      expect(await cli.failure(command)).to.include({ code: 'file_exists' });
    });
  });
});
