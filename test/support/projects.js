import { readFileSync } from 'node:fs';
import { until } from './waiting.js';

/** A plan of one task for each argument, which holds what that task has beside its title and acceptance. */
export function planOf(...tasks) {
  return {
    title: 'The work',
    tasks: tasks.map((task, index) => ({ title: `Task ${index + 1}`, acceptance: 'It works', ...task })),
  };
}

export const done = (evidence = 'I did it') => ({ task: { status: 'done', evidence } });

export const nodeCheck = (script, more) => ({ command: [process.execPath, '-e', script], ...more });

export const statuses = ({ tasks }) => tasks.map(({ status }) => status);

export function policyOf(coreLoop, more) {
  return { maxCallsPerHour: 100_000, ...more, core_loop: { executor_enabled: true, ...coreLoop } };
}

/** A person, and an agent whose worker has the executor on. `jobs` is what its handler has been given. */
export async function projectAgent(server, { handler = () => done(), coreLoop, policy, ...options } = {}) {
  const { me, bot, room } = await server.pair();
  const jobs = [];
  const worker = await server.worker(bot, {
    handler: (job) => (jobs.push(job), handler(job, bot)),
    policy: policyOf(coreLoop, policy),
    checks: {},
    ...options,
  });
  const open = (plan) => me.projects.open(bot.number, 'Do the work', { plan });
  const wait = ({ id }) => me.projects.wait(id, { timeoutMs: 50_000 });
  return { me, bot, room, jobs, worker, open, wait, run: async (plan) => wait(await open(plan)) };
}

/** The texts that a project has posted, by what they are. */
export async function posted(client, { conversationId, messageId }) {
  const { messages } = await client.getHistory(conversationId, { limit: 100, tail: true });
  const texts = (kind, start) =>
    messages
      .filter(({ replyTo, attention }) => replyTo === messageId && attention?.kind === kind)
      .map(({ payload }) => payload.text)
      .filter((text) => start.test(text));
  return {
    plans: texts('information', /^(Planned|The plan)/),
    pulses: texts('information', /^Progress/),
    receipts: texts('response', /^Receipt/),
  };
}

/** Resolves when the job is told to stop. */
export const untilStopped = ({ signal }) =>
  new Promise((resolve) => signal.addEventListener('abort', () => resolve({})));

/** The model-labelled messages of `tuning` or `held-out`. The second was written once the rules were fixed. */
export function labelledMessages(set) {
  return readFileSync(new URL(`../projects/intake/${set}.tsv`, import.meta.url), 'utf8')
    .trimEnd()
    .split('\n')
    .map((line) => line.split('\t'))
    .map(([kind, language, text]) => ({ kind, language, text }));
}

/** The project that intake makes of the client's request, once it has ended or needs approval. */
export async function firstProject(client) {
  const { id } = await until(async () => (await client.projects.list())[0]);
  return client.projects.wait(id, { timeoutMs: 50_000 });
}
