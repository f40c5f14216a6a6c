import type { Runtime } from '../../../../shared/contract/schemas/runtimes.js';
import { describeCost, unpricedInBudget } from '../../../../shared/words/cost.js';
import { dollars, figure, moment, shortFigure } from '../format.js';
import { Avatar } from '../parts/Avatar.js';
import { places } from '../route.js';
import { Limits } from '../runtimes/Limits.js';
import { PauseOrResume } from '../runtimes/PauseOrResume.js';
import { useRuntimeName } from '../runtimes/runtime-name.js';
import { RuntimeState } from '../runtimes/RuntimeState.js';
import { standingsOf } from '../runtimes/standing.js';

const runningShown = 3;

export function AgentRow({ runtime }: { runtime: Runtime }) {
  const { id, agent, running, jobs, budget, policy } = runtime;
  const name = useRuntimeName(runtime);
  return (
    <li aria-label={name}>
      <Avatar name={agent.name} kind="agent" />
      <div class="titles">
        <div class="name">
          <a class="clipped title" href={places.runtime(id)}>
            {name}
          </a>
          <RuntimeState runtime={runtime} />
          {jobs.queued > 0 && <span class="hint number">{figure(jobs.queued)} queued</span>}
        </div>
        {standingsOf(runtime).map(({ title, advice }) => (
          <p key={title} class="hint" title={advice}>
            {title}
          </p>
        ))}
        {running.slice(0, runningShown).map(({ messageId, sender, since }) => (
          <a key={messageId} class="button inline hint" href={places.job(messageId, id)}>
            <span class="clipped">
              Watch the job for <bdi>{sender.name}</bdi>, since {moment(since)}
            </span>
          </a>
        ))}
      </div>
      <dl class="gauges">
        <Gauge
          label="Cost today"
          used={budget.costUsdToday}
          shown={describeCost(budget.costUsdToday, unpricedInBudget(runtime), dollars)}
          ceiling={policy.maxCostUsdPerDay}
          format={dollars}
        />
        <Gauge label="Tokens today" used={budget.tokensToday} ceiling={policy.maxTokensPerDay} />
        <Gauge label="Calls this hour" used={budget.callsThisHour} ceiling={policy.maxCallsPerHour} />
      </dl>
      <div class="actions">
        <Limits runtime={runtime} />
        <PauseOrResume runtime={runtime} />
      </div>
    </li>
  );
}

interface GaugeProps {
  label: string;
  used: number;
  shown?: string;
  ceiling?: number;
  format?: (value: number) => string;
}

const nearlyFull = 0.8;

function Gauge({ label, used, ceiling, format = shortFigure, shown = format(used) }: GaugeProps) {
  const share = ceiling === undefined ? undefined : Math.min(used / ceiling, 1);
  return (
    <div>
      <dt>{label}</dt>
      <dd>
        <span class="number">{shown}</span>{' '}
        {ceiling !== undefined && <small class="number">of {format(ceiling)}</small>}
        {share !== undefined && (
          <span class={`gauge ${share >= nearlyFull ? 'high' : ''}`} style={{ '--share': share }} />
        )}
      </dd>
    </div>
  );
}
