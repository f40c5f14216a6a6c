import type { OwnedAgent } from '../../../../shared/contract/schemas/owners.js';
import type { Runtime } from '../../../../shared/contract/schemas/runtimes.js';
import { type Live, useLive } from './use-live.js';
import { useViewer } from './viewer.js';

export interface Fleet {
  /** Those that the viewer owns. */
  agents: OwnedAgent[];
  runtimes: Runtime[];
}

/** A wait that lifts by itself gives no signal. */
function untilAWaitLifts({ runtimes }: Fleet): number | undefined {
  const ends = runtimes.flatMap(({ waits }) =>
    waits.flatMap(({ until }) => (until ? Date.parse(until) : [])),
  );
  const ms = Math.min(...ends) - Date.now();
  return ms > 0 && ms < 60_000 ? ms : undefined;
}

/** What the top bar counts, and the views share. */
export function useOverview() {
  const viewer = useViewer();
  const isPerson = viewer.me.kind === 'human';

  async function readFleet(): Promise<Fleet> {
    const agents = isPerson ? await viewer.call('agents.list', {}) : [];
    return { agents, runtimes: !isPerson || agents.length > 0 ? await viewer.call('runtimes.list', {}) : [] };
  }

  return {
    contacts: useLive(() => viewer.all('contacts.list'), []),
    projects: useLive(() => viewer.all('projects.list'), []),
    fleet: useLive(readFleet, [], untilAWaitLifts),
    // What an agent is asked is its workers' affair.
    requests: useLive(async () => (isPerson ? viewer.call('requests.list', {}) : []), []),
    questions: useLive(async () => (isPerson ? viewer.call('questions.waiting', {}) : []), []),
  } satisfies Record<string, Live<unknown>>;
}
export type Overview = ReturnType<typeof useOverview>;
