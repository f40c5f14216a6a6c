// An owner of three agents, with something in every part of Home. The test plays their workers.
import { createTwoFilesPatch } from 'diff';
import { ask } from './by-hand.js';
import { madeUpCommit } from './git.js';
import { invited, ownedAgent } from './owners.js';
import { policyOf } from './projects.js';

const usage = (costUsd) => ({
  modelCalls: 4,
  inputTokens: Math.round(costUsd * 140_000),
  outputTokens: Math.round(costUsd * 9000),
  costUsd,
});

export const stackTrace = (title) =>
  [
    title,
    ...Array.from(
      { length: 30 },
      (_, depth) => `    at step${depth} (/srv/app/lib/deploy.js:${depth + 9}:17)`,
    ),
  ].join('\n');

const edits = {
  'src/retry.ts': [
    'export function delayOf(attempt: number): number {\n  return 100 * 2 ** attempt;\n}\n',
    'const maxDelayMs = 30_000;\n\nexport function delayOf(attempt: number): number {\n  return Math.min(100 * 2 ** attempt, maxDelayMs);\n}\n',
  ],
  'test/retry.test.ts': [
    '',
    "it('never waits longer than 30 s', () => {\n  expect(delayOf(20)).toBe(30_000);\n});\n",
  ],
};

/** What a finish says of a commit that turns each file's first text into its second. */
export async function commitOf(bot, texts) {
  const patches = Object.entries(texts).map(([path, [before, after]]) => {
    const patch = createTwoFilesPatch(`a/${path}`, `b/${path}`, before, after).replace(/^=+\n/, '');
    const [added, removed] = [/^\+(?!\+\+)/gm, /^-(?!--)/gm].map((mark) => patch.match(mark)?.length ?? 0);
    return { file: { path, added, removed }, text: `diff --git a/${path} b/${path}\n${patch}` };
  });
  const files = patches.map(({ file }) => file);
  const sum = (name) => files.reduce((lines, file) => lines + file[name], 0);
  const { id: diff } = await bot.files.upload({
    name: 'changes.diff',
    data: patches.map(({ text }) => text).join(''),
  });
  const total = { files: files.length, added: sum('added'), removed: sum('removed') };
  return { ...madeUpCommit(), ready: { files, total, diff } };
}

export const stepOf = (title, more) => [
  { type: 'step', id: title, title, detail: more?.detail },
  { type: 'step', id: title, phase: 'end', output: more?.output },
];

/** Gives a runtime this many dollars of spend on each of the days before today. */
export function writeEarlierDays(server, runtimeId, dollarsByDay) {
  return server.sql(
    `INSERT INTO usage_hours (runtime_id, hour, calls, finished, priced, unreported, overshoots, model_calls,
       input_tokens, output_tokens, cost_micros, charged_tokens, charged_cost_micros)
     SELECT $1, date_trunc('day', tm_now(), 'UTC') - (cardinality($2::float8[]) + 1 - place) * interval '24 hours',
       calls, calls, calls, 0, 0, 4 * calls, 140000 * usd, 9000 * usd, 1e6 * usd, 149000 * usd, 1e6 * usd
     FROM unnest($2::float8[]) WITH ORDINALITY AS earlier(usd, place), LATERAL (SELECT ceil(usd * 4) AS calls) counted`,
    [runtimeId, dollarsByDay],
  );
}

async function finishAJob(me, { bot, queue }) {
  const question = await ask(me, bot, 'Cap the retry delay at 30 seconds, with a test');
  await queue.fail(await queue.claim(), { message: stackTrace('Error: socket hang up'), usage: usage(0.08) });
  const job = await queue.claim();
  await queue.progress(job, 1, [
    { type: 'text', text: 'I will look at how the delay is worked out first.' },
    ...stepOf('Read src/retry.ts'),
    ...stepOf('Edit src/retry.ts'),
    ...stepOf('Write test/retry.test.ts'),
    ...stepOf('Run npm test', { detail: 'npm test', output: '413 passing (9s)' }),
    { type: 'text', text: 'The delay now stops at **30 s**, in `delayOf`. All 413 tests pass.' },
  ]);
  const result = { reply: 'The delay now stops at 30 s.', usage: usage(3.34) };
  await queue.end(job, { type: 'result', result, changes: await commitOf(bot, edits) });
  return question;
}

export async function ownersDay(server) {
  const me = await server.identity('Operator', 'human');
  const budget = (maxCostUsdPerDay) => ({ maxCallsPerHour: 60, maxCostUsdPerDay, reserveCostUsd: 0.5 });
  const coder = await ownedAgent(server, me, policyOf({ plan_approval: true }, budget(10)));
  const reviewer = await ownedAgent(server, me, budget(2), 'reviewer');
  const deployer = await ownedAgent(server, me, { maxAttempts: 1 }, 'deployer');
  await writeEarlierDays(server, coder.queue.id, [3.1, 5.2, 4.4, 0.6, 2.3, 6.1]);
  await writeEarlierDays(server, reviewer.queue.id, [1.2, 1.9, 1.1, 0.2, 0.9, 1.4]);
  await writeEarlierDays(server, deployer.queue.id, [0.3, 0.2, 0.6, 0, 0.2, 0.4]);

  const finished = await finishAJob(me, coder);
  const running = await ask(me, coder.bot, 'Upgrade the database driver');
  const action = { kind: 'run', command: 'npm install pg@latest && npm test' };
  await coder.queue.askPerson(await coder.queue.claim(), 1, { action });
  const tasks = ['Parse the commit log', 'Group the changes', 'Write the Markdown'].map((title, index) => ({
    title,
    acceptance: 'Its tests pass',
    dependsOn: index > 0 ? [index] : [],
  }));
  const plan = await me.projects.open(coder.bot.number, 'Build a changelog tool', {
    plan: { title: 'A changelog tool for the release', tasks },
  });

  await ask(me, reviewer.bot, 'Review the retry change');
  await reviewer.queue.finish(await reviewer.queue.claim(), { reply: 'It is sound.', usage: usage(1.72) });
  await ask(await invited(server, me, ['reviewer'], 'On-call'), reviewer.bot, 'Review the rollback note');

  await ask(me, deployer.bot, 'Publish the preview build');
  const failure = { message: stackTrace('Error: the registry answered 503'), usage: usage(0.05) };
  await deployer.queue.fail(await deployer.queue.claim(), failure);
  // So that each has a worker. None has a job that it may start.
  for (const { bot } of [coder, reviewer, deployer])
    await server.worker(bot, { name: bot.name, handler: () => ({}) });
  return { me, finished, running, plan, agents: [coder, reviewer, deployer] };
}
