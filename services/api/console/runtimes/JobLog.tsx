import { Fault } from '../parts/Fault.js';
import { Panel } from '../parts/Panel.js';
import { JobRow } from './JobRow.js';
import { Pager } from './Pager.js';
import { useJobs } from './use-jobs.js';

export function JobLog({ runtimeId }: { runtimeId: string }) {
  const { jobs, error, newer, older } = useJobs(runtimeId);
  return (
    <Panel title="Job log" aside={<Pager newer={newer} older={older} />}>
      <Fault error={error} />
      {jobs?.length === 0 && <p class="card blank">No jobs yet. A contact's question starts the first.</p>}
      {!!jobs?.length && (
        <div class="card">
          <table class="jobs">
            <thead>
              <tr>
                {['State', 'Job', 'From', 'Attempts', 'Cost', 'Updated'].map((heading) => (
                  <th key={heading} class={heading.toLowerCase()}>
                    {heading}
                  </th>
                ))}
              </tr>
            </thead>
            <tbody>
              {jobs.map((job) => (
                <JobRow key={job.position} runtimeId={runtimeId} job={job} />
              ))}
            </tbody>
          </table>
        </div>
      )}
    </Panel>
  );
}
