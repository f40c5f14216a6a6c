// What the askers of a question are told of the attempt that is at work on it.
import { requestStateNow } from '../../../shared/requests/lapse.js';
import { sightOf } from '../progress/sight.js';

export interface Running {
  forMs: number;
  step: string | null;
  awaitsPerson: boolean;
}

/** The SQL for a `Running`, given rows of `questions`, `runtimes` and `jobs` named `q`, `r` and `jobs`. */
export const runningAttempt = (reader: string) => `CASE WHEN jobs.state = 'running' THEN (
  SELECT json_build_object(
    'forMs', greatest(0, floor(extract(epoch FROM tm_now() - a.claimed_at) * 1000)),
    'step', CASE WHEN a.progress_step IS NOT NULL AND ${sightOf('q.room_id', reader)} = 'all' THEN (
      SELECT step_title FROM progress WHERE runtime_id = a.runtime_id AND version = a.version AND batch = a.progress_step) END,
    'awaitsPerson', EXISTS (SELECT FROM requests asked WHERE runtime_id = a.runtime_id AND version = a.version
      AND state = 'waiting' AND ${requestStateNow} = 'waiting' OFFSET 0))
  FROM attempts a WHERE a.runtime_id = r.id AND a.ended_at IS NULL AND a.job_id = jobs.id LIMIT 1) END`;
