import type { Runtime } from '../../../../shared/contract/schemas/runtimes.js';
import { figure } from '../format.js';
import { Action } from '../parts/Action.js';
import { Callout } from '../parts/Callout.js';
import { DetailHeader } from '../parts/DetailHeader.js';
import { Figures } from '../parts/Figures.js';
import { Icon } from '../parts/Icon.js';
import { Budget } from './Budget.js';
import { DeadLetters } from './DeadLetters.js';
import { JobLog } from './JobLog.js';
import { Notes } from './Notes.js';
import { useRuntimeName } from './runtime-name.js';
import { standingsOf } from './standing.js';

export function RuntimeDetail({ runtime }: { runtime: Runtime }) {
  const { id, agent, version, policy, jobs, workers, pauseNote } = runtime;
  const name = useRuntimeName(runtime);
  const [{ tone, title, advice }, ...more] = standingsOf(runtime);
  const paused = runtime.state === 'paused';
  const subtitle = `Policy version ${version} · takes ${policy.triggers.join(', ') || 'nothing'}`;
  return (
    <>
      <DetailHeader view="runtimes" title={name} subtitle={subtitle}>
        <Action
          call={paused ? 'runtimes.resume' : 'runtimes.pause'}
          input={{ runtime: id }}
          look={paused ? 'primary' : undefined}
        >
          <Icon name={paused ? 'play' : 'pause'} /> {paused ? 'Resume' : 'Pause'}
        </Action>
      </DetailHeader>
      <div class="sheet" role="group" aria-label={name} tabIndex={0}>
        <Callout tone={tone} title={title}>
          {pauseNote && <p class="text quote">{pauseNote}</p>}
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
        <Budget runtime={runtime} />
        {jobs.dead_letter > 0 && <DeadLetters runtime={runtime} />}
        <JobLog runtimeId={id} />
        <Notes runtimeId={id} agentId={agent.id} />
      </div>
    </>
  );
}
