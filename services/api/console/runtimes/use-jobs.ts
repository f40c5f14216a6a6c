import type { JobState } from '../../../../shared/contract/schemas/jobs.js';
import { useRemembered } from '../data/history-entry.js';
import { useLive } from '../data/use-live.js';
import { useViewer } from '../data/viewer.js';

/** One live page of a runtime's log. `newer` and `older` turn it, where there is more. */
export function useJobs(runtime: string, state?: JobState, pageJobs = 10) {
  const viewer = useViewer();
  const [trail, setTrail] = useRemembered<string[]>(`pages of ${state ?? 'all'}`, []);
  const before = trail.at(-1);
  const { value, error } = useLive(
    () => viewer.call('runtimes.log', { runtime, state, before, limit: pageJobs + 1 }),
    [runtime, state, before],
  );
  const jobs = value?.slice(0, pageJobs);
  const next = value?.[pageJobs] && jobs?.at(-1)?.position;
  return {
    jobs,
    error,
    newer: before ? () => setTrail(trail.slice(0, -1)) : undefined,
    older: next && next !== before ? () => setTrail([...trail, next]) : undefined,
  };
}
