// One set of metrics for the process. The gauges are read from the database at each scrape, so they
// cost a job nothing, and any replica can tell of a service that is down.
import { Counter, Gauge, Histogram, Registry, collectDefaultMetrics } from 'prom-client';
import { faultCatalogue } from '../contract/faults.js';
import { distinctValues } from '../db/distinct-values.js';
import { type Examined, promptly, readHealth } from './health-report.js';

const counted = new Registry();
const registers = [counted];
collectDefaultMetrics({ register: counted, eventLoopMonitoringPrecision: 250 });

export const metricsContentType = counted.contentType;

export const metrics = {
  requestRefusals: new Counter({
    name: 'tm_request_refusals_total',
    help: 'Requests that the API answered with an error',
    labelNames: ['reason'],
    registers,
  }),
  grantRefusals: new Counter({
    name: 'tm_grant_refusals_total',
    help: 'Times that the dispatcher held back a runtime with waiting jobs',
    labelNames: ['reason'],
    registers,
  }),
  lapsedLeases: new Counter({
    name: 'tm_lapsed_leases_total',
    help: 'Leases that ran out unrenewed',
    registers,
  }),
  timeToClaim: new Histogram({
    name: 'tm_question_to_claim_seconds',
    help: "Time from a message's sending to its job's first claim",
    buckets: [0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 5, 30, 300, 3600],
    registers,
  }),
};

const secondsSince = (time: string) => `greatest(0, extract(epoch FROM tm_now() - (${time})))`;

// A runtime with a job that waits or runs is either due for a visit, or held until somebody acts.
const withOpenJobs = `(
  SELECT id, job_counts FROM runtimes WHERE due_at IS NOT NULL
  UNION ALL SELECT id, job_counts FROM runtimes WHERE hold IS NOT NULL AND due_at IS NULL)`;
const withDeadLetters = `(
  SELECT (SELECT job_counts FROM runtimes WHERE id = value) FROM ${distinctValues('jobs', 'runtime_id', `state = 'dead_letter'`)} dead)`;
const jobsIn = (state: string, runtimes = withOpenJobs) =>
  `SELECT sum((job_counts ->> '${state}')::bigint) FROM ${runtimes} r`;

const gauges = {
  tm_scan_lag_seconds: {
    help: 'Age of the oldest message that no scanner has read',
    sql: secondsSince('SELECT min(requested_at) FROM scan_requests'),
  },
  tm_dispatch_lag_seconds: {
    help: "How long the most overdue runtime has waited for a dispatcher's visit",
    sql: secondsSince('SELECT min(due_at) FROM runtimes'),
  },
  tm_waiting_jobs: { help: 'Jobs that wait for a worker', sql: jobsIn('queued') },
  tm_oldest_waiting_job_seconds: {
    help: 'How long the oldest of them has been ready to run',
    sql: secondsSince(`
      SELECT min((SELECT ready_at FROM jobs WHERE runtime_id = r.id AND state = 'queued' ORDER BY ready_at LIMIT 1))
      FROM ${withOpenJobs} r WHERE (job_counts ->> 'queued')::bigint > 0`),
  },
  tm_running_jobs: { help: 'Jobs that a worker holds', sql: jobsIn('running') },
  tm_dead_letters: {
    help: 'Jobs that have used all their attempts',
    sql: jobsIn('dead_letter', withDeadLetters),
  },
};

const readGauges = `SELECT ARRAY[${Object.values(gauges)
  .map(({ sql }) => `coalesce((${sql}), 0)::float8`)
  .join(', ')}] AS values`;

/** In Prometheus's text format. With the database away, what it would have told is left out. */
export async function renderMetrics(replica: Examined): Promise<string> {
  const scraped = new Registry();
  const gauge = (name: string, help: string, labelNames: string[] = []) =>
    new Gauge({ name, help, labelNames, registers: [scraped] });
  const [[row], { services, faults }] = await Promise.all([
    promptly(replica.db.query<{ values: number[] }>(readGauges)).catch(() => []),
    readHealth(replica),
  ]);
  const isUp = !faults.includes('database_unreachable');
  gauge('tm_database_up', 'Whether this replica can read the database').set(Number(isUp));
  const lasting = gauge('tm_fault', 'Whether the fault is there', ['fault']);
  for (const fault of Object.keys(faultCatalogue)) lasting.set({ fault }, 0);
  for (const fault of faults) lasting.set({ fault }, 1);
  if (row)
    Object.entries(gauges).forEach(([name, { help }], index) =>
      gauge(name, help).set(row.values[index] ?? 0),
    );
  if (services) {
    const running = gauge('tm_replicas', 'Running replicas of each service', ['service']);
    for (const { service, replicas } of services) running.set({ service }, replicas);
  }
  return Registry.merge([scraped, counted]).metrics();
}
