import type { Runtime } from '../../../../shared/contract/schemas/runtimes.js';
import { figure } from '../format.js';
import { Callout } from '../parts/Callout.js';
import { DetailHeader } from '../parts/DetailHeader.js';
import { Figures } from '../parts/Figures.js';
import { Sheet } from '../parts/Sheet.js';
import { Trace } from '../parts/Trace.js';
import { Budget } from './Budget.js';
import { DeadLetters } from './DeadLetters.js';
import { JobLog } from './JobLog.js';
import { Limits } from './Limits.js';
import { Notes } from './Notes.js';
import { PauseOrResume } from './PauseOrResume.js';
import { useRuntimeName } from './runtime-name.js';
import { standingsOf } from './standing.js';

export function RuntimeDetail({ runtime }: { runtime: Runtime }) {
  const { id, agent, version, policy, jobs, workers, pauseNote } = runtime;
  const name = useRuntimeName(runtime);
  const [{ tone, title, advice }, ...more] = standingsOf(runtime);
  const subtitle = `Policy version ${version} · takes ${policy.triggers.join(', ') || 'nothing'}`;
  return (
    <>
      <DetailHeader view="runtimes" title={name} subtitle={subtitle}>
        <Limits runtime={runtime} />
        <PauseOrResume runtime={runtime} />
      </DetailHeader>
      <Sheet label={name}>
        <Callout tone={tone} title={title}>
          {pauseNote && <Trace text={pauseNote} />}
          <p>{advice}</p>
          {more.map((also) => (
            <p key={also.title}>
              <b>{also.title}.</b> {also.advice}
            </p>
          ))}
        </Callout>
        <Figures
          of={[
            { label: 'Workers', value: figure(workers) },
            { label: 'Running', value: figure(jobs.running), note: `of ${policy.concurrency}` },
            {
              label: 'Queued',
              value: figure(jobs.queued),
              note: jobs.suspended > 0 ? `+ ${figure(jobs.suspended)} suspended` : undefined,
            },
            { label: 'Completed', value: figure(jobs.completed) },
          ]}
        />
        {jobs.dead_letter > 0 && <DeadLetters runtime={runtime} />}
        <JobLog runtimeId={id} />
        <Budget runtime={runtime} />
        <Notes runtimeId={id} agentId={agent.id} />
      </Sheet>
    </>
  );
}
