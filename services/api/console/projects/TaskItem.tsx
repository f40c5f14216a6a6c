import { hasRegressed } from '../../../../shared/plans/standing.js';
import { counted } from '../../../../shared/text/text.js';
import type { Task } from '../../../../shared/contract/schemas/projects.js';
import { capitalized } from '../format.js';
import { Badge, type Tone } from '../parts/Badge.js';
import { Icon } from '../parts/Icon.js';
import { Trace } from '../parts/Trace.js';
import { CheckResult } from './CheckResult.js';

function standingOf(task: Task, blocked: boolean): [Tone, string] {
  const { status, verified } = task;
  if (hasRegressed(task)) return ['bad', 'Regressed'];
  if (status === 'done') return verified ? ['good', 'Verified'] : ['neutral', 'Self-reported'];
  if (status === 'dropped') return ['bad', 'Dropped'];
  if (blocked) return ['waiting', 'Blocked'];
  return status === 'in_progress' ? ['busy', 'In progress'] : ['neutral', 'Open'];
}

interface Props {
  task: Task;
  /** The position of the task that it hangs from in the tree. */
  parent: number;
  blockedBy?: number[];
}

export function TaskItem({ task, parent, blockedBy }: Props) {
  const { position, title, acceptance, status, priority, dependsOn, check, attempts } = task;
  const { evidence, lastFailure, lastCheck } = task;
  const [tone, label] = standingOf(task, blockedBy !== undefined);
  const facts = [
    priority !== 'medium' && `${capitalized(priority)} priority`,
    dependsOn.some((other) => other !== parent) && `After ${dependsOn.join(', ')}`,
    blockedBy && `Waits for dropped task ${blockedBy.join(', ')}`,
    check !== null && !lastCheck && `Must pass "${check}"`,
    attempts > 1 && counted(attempts, 'turn'),
  ].filter(Boolean);
  return (
    <article class={`task ${status}`} aria-label={`Task ${position}`}>
      <span class={`mark tone-${tone}`} aria-hidden="true">
        {status === 'done' && <Icon name="check" />}
        {status === 'dropped' && <Icon name="close" />}
      </span>
      <div class="titles">
        <div class="line">
          <h4 class="text">
            <span class="hint">{position}.</span> {title}
          </h4>
          {status === 'open' && !blockedBy ? (
            <span class="unseen">{label}</span>
          ) : (
            <Badge tone={tone}>{label}</Badge>
          )}
        </div>
        <p class="text hint">{acceptance}</p>
        {dependsOn.join() === String(parent) && <p class="hint facts untreed">After {parent}</p>}
        {facts.length > 0 && <p class="text hint facts">{facts.join(' · ')}</p>}
        {evidence !== null && (
          <p class="text record">
            <strong>{status === 'done' ? 'Evidence' : 'Claimed'}</strong> {evidence}
          </p>
        )}
        {status !== 'done' && lastFailure !== null && (
          <div class="record failure tone-bad">
            <strong>Last failure</strong> <Trace text={lastFailure} />
          </div>
        )}
        {lastCheck && <CheckResult run={lastCheck} />}
      </div>
    </article>
  );
}
