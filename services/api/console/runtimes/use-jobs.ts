import { useState } from 'preact/hooks';
import type { JobState } from '../../../../shared/contract/schemas/jobs.js';
import { useLive } from '../data/use-live.js';
import { useViewer } from '../data/viewer.js';

const pageJobs = 10;

/** One live page of a runtime's log. `newer` and `older` turn it, where there is more. */
export function useJobs(runtime: string, state?: JobState) {
  const viewer = useViewer();
  const [trail, setTrail] = useState<string[]>([]);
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
