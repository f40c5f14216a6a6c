import type { Runtime } from '../../../../shared/contract/schemas/runtimes.js';
import { counted } from '../../../../shared/text/text.js';
import { useLive } from '../data/use-live.js';
import { useViewer } from '../data/viewer.js';
import { places } from '../route.js';
import { DeadLetter } from '../runtimes/DeadLetter.js';
import { useRuntimeName } from '../runtimes/runtime-name.js';

const limit = 2;

export function LatestDeadLetters({ runtime }: { runtime: Runtime }) {
  const viewer = useViewer();
  const name = useRuntimeName(runtime);
  const { id, jobs: counts } = runtime;
  const { value: jobs = [] } = useLive(
    () => viewer.call('runtimes.log', { runtime: id, state: 'dead_letter', limit }),
    [id],
  );
  return (
    <>
      {jobs.map((job) => (
        <DeadLetter key={job.position} runtimeId={id} job={job} runtimeName={name} />
      ))}
      {counts.dead_letter > jobs.length && (
        <li class="more">
          <a class="button inline" href={places.runtime(id)}>
            <span class="clipped">
              See {counted(counts.dead_letter, 'dead letter')} of <bdi>{name}</bdi>
            </span>
          </a>
        </li>
      )}
    </>
  );
}
