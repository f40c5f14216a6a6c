import type { Runtime } from '../../../../shared/contract/schemas/runtimes.js';
import { figure } from '../format.js';
import { Action } from '../parts/Action.js';
import { Fault } from '../parts/Fault.js';
import { Panel } from '../parts/Panel.js';
import { DeadLetter } from './DeadLetter.js';
import { Pager } from './Pager.js';
import { useJobs } from './use-jobs.js';

const pageLetters = 5;

export function DeadLetters({ runtime }: { runtime: Runtime }) {
  const { jobs, error, newer, older } = useJobs(runtime.id, 'dead_letter', pageLetters);
  const count = runtime.jobs.dead_letter;
  const aside = (
    <>
      <Pager newer={newer} older={older} />
      {count > 1 && (
        <Action call="runtimes.retry" input={{ runtime: runtime.id }}>
          Retry all {figure(count)}
        </Action>
      )}
    </>
  );
  return (
    <Panel title="Dead letters" aside={aside}>
      <Fault error={error} />
      {jobs?.length === 0 && <p class="card blank">No more in the rooms that are open to you.</p>}
      {!!jobs?.length && (
        <ul class="card entries">
          {jobs.map((job) => (
            <DeadLetter key={job.position} runtimeId={runtime.id} job={job} />
          ))}
        </ul>
      )}
    </Panel>
  );
}
