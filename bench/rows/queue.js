// Beside the queues that one would otherwise wire to an agent by hand.
import { interleaved, percentile, ratios, spread } from '../measure.js';
import { peakMegabytes, pidOf, services } from '../process-usage.js';
import { batching, withGraphileWorker } from '../systems/graphile-worker.js';
import { withPgBoss } from '../systems/pg-boss.js';
import { withTerminalMessage } from '../systems/terminal-message.js';
import { checkReplies, drain, oneAtATime, warmUp } from '../workloads.js';

const [warming, questions, backlog] = [1000, 300, 3200];

const names = {
  ours: 'Terminal Message',
  boss: 'pg-boss, a job per fetch',
  bossBatching: 'pg-boss, batches of 100',
  graphile: 'graphile-worker, default',
  graphileBatching: 'graphile-worker, batching',
};

async function round(system) {
  await warmUp(system, warming);
  await drain(system, backlog, 32);
  const eight = await drain(system, backlog, 8);
  const thirtyTwo = await drain(system, backlog, 32);
  const latencies = await oneAtATime(system, questions);
  await checkReplies(system, 3 * backlog + warming + questions);
  const memory = system.server && services.map((name) => [name, peakMegabytes(pidOf(system.server, name))]);
  return {
    eight,
    thirtyTwo,
    p50: percentile(latencies, 0.5),
    p99: percentile(latencies, 0.99),
    ...Object.fromEntries(memory ?? []),
  };
}

export async function measure() {
  const results = await interleaved(3, {
    ours: () => withTerminalMessage(round),
    boss: () => withPgBoss(round, { batchSize: 1 }),
    bossBatching: () => withPgBoss(round, { batchSize: 100 }),
    graphile: () => withGraphileWorker(round),
    graphileBatching: () => withGraphileWorker(round, batching),
  });
  const samples = (system, figure) => results[system].map((result) => result[figure]);
  const each = (title, figure, unit) =>
    Object.entries(names).map(([system, name]) => ({
      name: `${title}: ${name}`,
      ...spread(samples(system, figure)),
      unit,
    }));
  const against = (title, figure, targets) =>
    Object.entries(targets).map(([peer, target]) => ({
      name: `${title}: ours against ${names[peer]}`,
      ...ratios(samples('ours', figure), samples(peer, figure)),
      ...target,
    }));
  const batchers = { bossBatching: {}, graphileBatching: {} };
  return [
    ...each('Draining, 8 handlers', 'eight', 'jobs/s'),
    ...against('Draining, 8 handlers', 'eight', { boss: { atLeast: 1.5 }, ...batchers }),
    ...each('Draining, 32 handlers', 'thirtyTwo', 'jobs/s'),
    ...against('Draining, 32 handlers', 'thirtyTwo', { graphile: { atLeast: 1.2 }, ...batchers }),
    ...each('Question to stored reply, p50', 'p50', 'ms'),
    ...against('Question to stored reply, p50', 'p50', { boss: { atMost: 2.2 } }),
    ...each('Question to stored reply, p99', 'p99', 'ms'),
    ...services.map((name) => ({
      name: `Peak memory in these runs: ${name}`,
      ...spread(samples('ours', name)),
      unit: 'MB',
      atMost: 150,
    })),
  ];
}
