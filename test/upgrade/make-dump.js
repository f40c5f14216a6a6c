// Usage: node scripts/with-setup.js node test/upgrade/make-dump.js
// Uses a real server until every table has a row, and stores its dump under the schema's version. Run it
// after adding a table, with a step here that fills it. The dumps of released versions stay as they are.
import { writeFileSync } from 'node:fs';
import { runClientProgram } from '#dist/shared/backup/client-programs.js';
import { madeUpCommit } from '../support/git.js';
import { mochaGlobalSetup, mochaGlobalTeardown } from '../support/postgres.js';
import { worstCase } from '../support/provider.js';
import { TestServer } from '../support/server.js';
import { until } from '../support/waiting.js';
import { readAsUsers, tokenOf } from './reading.js';

const usage = { modelCalls: 1, inputTokens: 10, outputTokens: 5, costUsd: 0.25 };
const plan = {
  title: 'A fence',
  tasks: [
    { title: 'Dig', acceptance: 'Holes' },
    { title: 'Build', acceptance: 'It stands', dependsOn: [1] },
  ],
};

function handler({ message, planning, task, progress }) {
  progress('Thinking');
  if (planning) return { plan };
  if (task) return { task: { status: 'done', evidence: 'Seen to.' } };
  const results = {
    answer: {
      reply: 'Günaydın 😀',
      usage,
      note: { key: 'mood', text: 'fine', version: 0, sourceMessageIds: [message.messageId] },
    },
    skip: { skip: true },
    refuse: { fail: 'No.' },
    delegate: { ask: [{ to: 'Me', text: 'What do you say?' }], state: { kept: true } },
  };
  return results[message.payload.text] ?? Promise.reject(new Error('It broke.'));
}

async function fill(server) {
  const { me, bot } = await server.pair();
  const other = await server.identity('Other');
  await other.contacts.request(me.number);
  await bot.contacts.block(other.number);
  await bot.tokens.create({ scopes: ['read'] });
  await me.connection.call('links.create', {});
  const { secret } = await me.connection.call('links.create', {});
  await me.connection.call('links.redeem', { secret });
  await me.invitations.create([(await me.agents.create('Mine')).id]);
  await me.agents.token('Mine', { name: 'A machine' });
  const hook = await me.hooks.add('Mine', { name: 'ci', when: [{ field: 'state', value: 'red' }] });
  await fetch(hook.url, { method: 'POST', headers: { authorization: `Bearer ${hook.secret}` } });
  const group = await me.rooms.create('Team', { members: [bot.number] });
  await me.send(group.id, 'Welcome', { kind: 'information', mentions: [bot.number] });
  await me.send(group.id, 'The map', { files: [{ name: 'Harita ş.txt', data: 'X marks it' }] });
  await me.erase(group.id, (await me.send(group.id, 'A mistake')).messageId);
  await me.search('map');
  await me.readers.open('phone');
  await me.schedules.add('Bot', 'Yearly', { cron: '0 9 1 1 *', timeZone: 'Europe/Istanbul' });
  await me.schedules.add('Bot', 'Some day', { inMs: 3000 * 86_400_000 });

  const core_loop = { intake_enabled: true, executor_enabled: true };
  const policy = {
    approvers: [me.number],
    maxAttempts: 1,
    maxCostUsdPerDay: 100,
    reserveCostUsd: 1,
    core_loop,
  };
  const worker = await server.worker(bot, { handler, policy });
  for (const text of ['answer', 'skip', 'refuse', 'break']) await me.ask('Bot', text, { notify: true });
  await me.ask('Bot', 'late', { deadline: new Date(0) });
  const question = (text) => me.send('Bot', text, { kind: 'question' });
  await question('delegate');
  await worker.events.seen('suspended');
  await me.connection.call('projects.open', { room: 'Bot', text: 'Build a fence', plan });
  await until(async () => (await server.sql(`SELECT FROM projects WHERE state = 'stopped'`)).length > 0);
  await worker.stop();

  await question('edit');
  const { runtimeId } = worker;
  const { lease } = (await bot.connection.call('jobs.claim', { runtimeId, waitMs: 10_000 })).job;
  const outcome = { type: 'result', result: { reply: 'Edited.' }, changes: madeUpCommit() };
  await bot.connection.call('jobs.finish', { runtimeId, lease, outcome });

  // Work in each of its unfinished stages, as a crash would leave it.
  await question('running');
  const { job } = await bot.connection.call('jobs.claim', {
    runtimeId: worker.runtimeId,
    waitMs: 10_000,
    workerId: crypto.randomUUID(),
  });
  const action = { kind: 'run', command: 'make' };
  const leased = { runtimeId: worker.runtimeId, lease: job.lease };
  await bot.connection.call('jobs.ask', { ...leased, number: 1, question: { action } });
  await me.requests.answer((await me.requests.list())[0].messageId, 'always');
  await bot.connection.call('meter.open', leased);
  await bot.connection.call('meter.reserve', { ...leased, call: 1, worstCase });
  await question('queued');
  const { messageId } = await question('cancelled');
  await until(async () => (await server.sql('SELECT FROM scan_requests')).length === 0);
  await Promise.all([server.stop('scanner'), server.stop('dispatcher')]);
  await me.cancel(messageId);
  await question('unscanned');
  // The rest of a review, which only a hundred more open questions would leave behind.
  await server.sql('INSERT INTO question_reviews (agent_id, room_id, seq) VALUES ($1, $1, 0)', [other.id]);
  return [me, bot];
}

async function dump(server) {
  const [{ major }] = await server.sql(`SELECT current_setting('server_version_num')::int / 10000 AS major`);
  const options = ['--rows-per-insert=100', '--no-owner', '--no-privileges'];
  const sql = await runClientProgram('pg_dump', options, { serverMajor: major, url: server.databaseUrl });
  // Without comments, psql's own commands, and a setting that older servers lack.
  return sql.replace(/^\n*--\n-- .*\n--\n+|^(\\\w*restrict |SET transaction_timeout).*\n/gm, '');
}

await mochaGlobalSetup();
const server = new TestServer();
try {
  for (const { token, name } of await fill(await server.open()))
    await server.sql('UPDATE tokens SET hash = sha256($2) WHERE hash = sha256($1)', [token, tokenOf(name)]);
  const [{ version }] = await server.sql('SELECT max(version) AS version FROM schema_versions');
  const file = (extension) => new URL(`dumps/${version.padStart(3, '0')}.${extension}`, import.meta.url);
  writeFileSync(
    file('json'),
    `${JSON.stringify({ time: new Date(), seen: await readAsUsers(server) }, null, 1)}\n`,
  );
  writeFileSync(file('sql'), await dump(server));
  console.log(`Wrote the dump of schema ${version}.`);
} finally {
  await server.close();
  await mochaGlobalTeardown();
}
