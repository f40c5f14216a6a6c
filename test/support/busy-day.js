// A server with something in every view of the console.
import { ask } from './by-hand.js';
import { done, nodeCheck, untilStopped } from './projects.js';
import { until } from './waiting.js';

const usage = { modelCalls: 2, inputTokens: 5200, outputTokens: 840, costUsd: 0.04 };
const callsByHour = [9, 6, 4, 2, 1, 1, 3, 2, 7, 14, 22, 31, 38, 27, 33, 46, 60, 52, 41, 35, 44, 29, 24, 12];

const task = (title, acceptance, more) => ({ title, acceptance, ...more });
const changelog = {
  title: 'A changelog tool for the release',
  tasks: [
    task('Parse the commit log', 'Every commit since the last tag is read', {
      check: 'tests',
      priority: 'high',
    }),
    task('Group the changes by area', 'Each change stands under one heading', {
      dependsOn: [1],
      check: 'tests',
    }),
    task('Write the Markdown', 'The output renders with no warning', { dependsOn: [2] }),
    task('Link each change to its pull request', 'Every link resolves', { dependsOn: [1] }),
    task('Publish the notes', 'They appear on the release page', { dependsOn: [3, 4] }),
  ],
};
const turns = [
  done('parse.ts reads all 214 commits since v2.3.0.'),
  done('Six headings; no change is left over.'),
  done('CHANGELOG.md is written, 88 lines.'),
  { task: { status: 'dropped', reason: 'The token cannot read pull requests.' } },
];

async function runProjects(server, me) {
  const builder = await server.identity('Builder');
  await server.befriend(me, builder);
  await server.worker(builder, {
    handler: (job) => ({ ...turns[job.task.position - 1], usage }),
    policy: { core_loop: { executor_enabled: true, plan_approval: true } },
    checks: { tests: nodeCheck('') },
  });
  const { id } = await me.projects.open(builder.number, 'Build a changelog tool', { plan: changelog });
  await me.projects.approve(id);
  await me.projects.wait(id);
  const plan = { ...changelog, title: 'The same tool for the mobile app' };
  await me.projects.open(builder.number, 'Now build one for the mobile app', { plan });
}

async function writeEarlierHours(server, runtimeId) {
  await server.sql(
    `INSERT INTO usage_hours
     SELECT $1, date_trunc('hour', tm_now(), 'UTC') - (24 - place) * interval '1 hour', calls, calls, 0, 0,
       2 * calls, 5200 * calls, 840 * calls, 40000 * calls, 6040 * calls, 40000 * calls
     FROM unnest($2::bigint[]) WITH ORDINALITY AS earlier(calls, place)`,
    [runtimeId, callsByHour],
  );
}

const answers = {
  'Publish the preview build.': () => Promise.reject(new Error('The registry answered 503')),
  'Is main ready to ship?': () => ({
    reply:
      'Nearly. All 412 tests pass, but two things are open:\n1. The migration has no rollback note.\n2. The changelog stops at 2.3.',
    usage,
  }),
  'Draft the rollback note, please.': untilStopped,
};

/** Leaves a job in each of the states: dead letter, completed, running and queued. */
async function runAssistant(server, me, bot) {
  const { runtimeId, events } = await server.worker(bot, {
    handler: (job) => answers[job.message.payload.text](job),
    handlerTimeoutMs: 600_000,
    policy: {
      maxAttempts: 1,
      maxHandlerSeconds: 600,
      maxTokensPerDay: 5_000_000,
      reserveTokens: 10_000,
      maxCostUsdPerDay: 30,
      reserveCostUsd: 0.1,
    },
  });
  await writeEarlierHours(server, runtimeId);
  const [failing, answered, running] = Object.keys(answers);
  await me.ask(bot.number, failing);
  await me.ask(bot.number, answered);
  await ask(me, bot, running);
  await events.seen('claimed', 3);
  await ask(me, bot, 'Then tag 2.4.0.');
  await until(async () => (await bot.runtimes.inspect(runtimeId)).jobs.queued === 1);
}

export async function busyDay(server) {
  const [me, bot] = [await server.identity('Operator', 'human'), await server.identity('Release bot')];
  const [reviewer, stranger] = [await server.identity('Reviewer'), await server.identity('On-call', 'human')];
  await server.befriend(me, reviewer);
  await server.befriend(me, bot);
  await stranger.contacts.request(me.number);
  await reviewer.send(me.number, 'Two comments on the retry change, neither blocking.');
  await me.rooms.create('Release 2.4', { members: [bot.number, reviewer.number] });
  await bot.send('Release 2.4', 'The release branch is cut.', { kind: 'information' });
  await runProjects(server, me);

  await runAssistant(server, me, bot);
  await bot.runtimes.register({ name: 'nightly', policy: { triggers: ['events'] } });
  return { me, bot };
}
