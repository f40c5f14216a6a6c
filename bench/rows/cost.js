// What one job asks of the database, and what the options and more replicas change.
import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { builtins } from '@terminal-message/sdk';
import { runtimeName, storeQuestions } from '../../test/support/backlog.js';
import { interleaved, ratios, spread, withServer } from '../measure.js';
import { cpuMs, pidOf, postgresPid, services } from '../process-usage.js';
import { terminalMessageOn, withTerminalMessage } from '../systems/terminal-message.js';
import { checkReplies, drain, oneAtATime } from '../workloads.js';

const backlog = 2400;

const ceilings = {
  maxTokensPerDay: 1e12,
  reserveTokens: 1000,
  maxCostUsdPerDay: 1e6,
  reserveCostUsd: 0.01,
  maxCallsPerSenderPerHour: 1_000_000,
};

const walSoFar = `SELECT (pg_current_wal_insert_lsn() - '0/0')::float8 AS wal`;

/** From PostgreSQL's own log, so that none is missed. Returns the first word of each. */
async function statementsOf(server, work) {
  const [{ data_directory: data }] = await server.sql('SHOW data_directory');
  const log = join(data, '..', '..', 'postgres.log');
  const setLogging = async (level) => {
    await server.sql(`ALTER SYSTEM SET log_statement = '${level}'`);
    await server.sql('SELECT pg_reload_conf()');
  };
  const { size } = statSync(log);
  await setLogging('all');
  await work().finally(() => setLogging('none'));
  return String(readFileSync(log).subarray(size)).match(/(?<= LOG: {2}(statement|execute \S+): \s*)\w+/g);
}

async function perJob(title, server, jobs, work) {
  const pids = {
    PostgreSQL: await postgresPid(server),
    ...Object.fromEntries(services.map((name) => [name, pidOf(server, name)])),
  };
  const statements = await statementsOf(server, work);
  const cpuBefore = Object.values(pids).map((pid) => cpuMs(pid));
  const [before] = await server.sql(walSoFar);
  await work();
  const [after] = await server.sql(walSoFar);
  const cpu = Object.values(pids).map((pid, index) => cpuMs(pid) - cpuBefore[index]);
  return [
    { name: `${title}: statements, with BEGIN and COMMIT`, value: statements.length / jobs },
    { name: `${title}: transactions`, value: statements.filter((word) => word === 'COMMIT').length / jobs },
    { name: `${title}: WAL`, value: (after.wal - before.wal) / jobs, unit: 'bytes' },
    ...Object.keys(pids).map((name, index) => ({
      name: `${title}: processor time of ${name}`,
      value: cpu[index] / jobs,
      unit: 'ms',
    })),
  ];
}

async function costs(system) {
  const rows = [
    ...(await perJob('A job in a backlog', system.server, backlog, () => drain(system, backlog, 8))),
    ...(await perJob('A job on its own', system.server, 300, () => oneAtATime(system, 300))),
  ];
  await checkReplies(system, 2 * (backlog + 300));
  return rows;
}

async function ceilingsOnAndOff(server) {
  const without = await terminalMessageOn(server, { runtimes: 1 });
  const within = await terminalMessageOn(server, { runtimes: 1, policy: ceilings });
  await drain(without, backlog, 8);
  const { off, on } = await interleaved(3, {
    off: () => drain(without, backlog / 2, 8),
    on: () => drain(within, backlog / 2, 8),
  });
  await checkReplies(without, 4 * backlog);
  return [{ name: 'Draining with spend ceilings and a sender share, against without', ...ratios(on, off) }];
}

/** The worker hears of the commit at once, so its event stands for the commit's time. */
async function askReturns({ server, pairs: [{ me, bot }] }) {
  const profile = server.cli.profile('me', me);
  let answer;
  const handler = (job) => new Promise((resolve) => setTimeout(() => resolve(builtins.echo(job)), 100));
  const { events } = await server.worker(bot, { name: runtimeName, handler });
  const [printed, ended] = [[], []];
  for (let count = 1; count <= 21; count++) {
    const committed = events.seen('completed', count).then(() => performance.now());
    const asking = server.cli.start([...profile, 'ask', bot.number, 'Hello']);
    asking.child.stdout.once('data', () => (answer = performance.now()));
    const { code, stderr } = await asking.ended;
    if (code !== 0) throw new Error(stderr);
    ended.push(performance.now() - (await committed));
    printed.push(answer - (await committed));
  }
  return [
    { name: "From the reply's commit until `tm ask` has printed it", ...spread(printed), unit: 'ms' },
    { name: "From the reply's commit until `tm ask` has exited", ...spread(ended), unit: 'ms', atMost: 20 },
  ];
}

/** Here the questions are stored while the handlers run, so the scanners' work is in the rate. */
async function replicas(system) {
  const { server, pairs } = system;
  const rateWith = (count) => async () => {
    for (const name of ['scanner', 'dispatcher']) {
      await server.stop(name);
      while (server.replicas(name).length < count) await server.start(name);
    }
    let storing;
    const stock = () =>
      void (storing = Promise.all(pairs.map((pair) => storeQuestions(server, pair, backlog / pairs.length))));
    const rate = await drain({ ...system, stock }, backlog, 8 * pairs.length);
    await storing;
    return rate;
  };
  await rateWith(1)();
  const { one, three } = await interleaved(3, { one: rateWith(1), three: rateWith(3) });
  await checkReplies(system, 7 * backlog);
  return [
    {
      name: 'Storing, scanning and draining 8 runtimes: one scanner and one dispatcher',
      ...spread(one),
      unit: 'jobs/s',
    },
    { name: 'The same with three of each, against one', ...ratios(three, one) },
  ];
}

export async function measure() {
  return [
    ...(await withTerminalMessage(
      async (system) => [...(await costs(system)), ...(await askReturns(system))],
      { runtimes: 1 },
    )),
    ...(await withServer(ceilingsOnAndOff)),
    ...(await withTerminalMessage(replicas, { runtimes: 8 })),
  ];
}
