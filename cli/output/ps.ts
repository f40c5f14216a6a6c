import type { OwnedAgent } from '../../shared/contract/schemas/owners.js';
import type { Reader } from '../../shared/contract/schemas/readers.js';
import type { Runtime } from '../../shared/contract/schemas/runtimes.js';
import { counted, localTime, table } from './format.js';
import { describeCostToday, describeWaits, labelOf } from './runtimes.js';

export function describeAgents(agents: OwnedAgent[], runtimes: Runtime[], now = Date.now()): string {
  const bare = agents.filter(({ id }) => !runtimes.some(({ agent }) => agent.id === id));
  return table([
    ['AGENT', 'WORKERS', 'QUEUED', 'TODAY', 'STATE'],
    ...runtimes.map((runtime) => [
      labelOf(runtime, runtimes),
      runtime.workers,
      runtime.jobs.queued,
      describeCostToday(runtime),
      describeDoing(runtime, now),
    ]),
    ...bare.map(({ name }) => [name, 0, 0, '', 'it has no runtime; "tm runtimes apply" makes one']),
  ]);
}

export function describeReaderFaults(readers: Reader[]): string[] {
  return readers.flatMap(({ name, fault }) =>
    fault ? `${name}: failing since ${localTime(new Date(fault.since))}. ${fault.text}` : [],
  );
}

export function describeDoing(runtime: Runtime, now: number): string {
  const { running, jobs } = runtime;
  const served = running.map(({ sender, since }) => `${sender.name} (${elapsed(now - Date.parse(since))})`);
  const doing = [
    ...(served.length > 0 ? [`working for ${served.join(', ')}`] : []),
    ...describeWaits(runtime),
  ];
  if (doing.length === 0) doing.push(jobs.queued > 0 ? 'starting a job' : 'ready');
  if (jobs.dead_letter > 0) doing.push(counted(jobs.dead_letter, 'dead letter'));
  return doing.join('; ');
}

function elapsed(ms: number): string {
  const seconds = Math.max(0, Math.floor(ms / 1000));
  return seconds < 120 ? `${seconds} s` : `${Math.floor(seconds / 60)} min`;
}
