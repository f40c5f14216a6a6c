import { counted } from '../../../../shared/text/text.js';
import type { Runtime } from '../../../../shared/contract/schemas/runtimes.js';
import { useLive } from '../data/use-live.js';
import { useViewer } from '../data/viewer.js';
import { dollars, shortFigure } from '../format.js';
import { Fault } from '../parts/Fault.js';
import { Panel } from '../parts/Panel.js';
import { BudgetCard } from './BudgetCard.js';
import { usageOf } from './usage.js';

export function Budget({ runtime: { id, budget, policy } }: { runtime: Runtime }) {
  const viewer = useViewer();
  const { value: stats, error } = useLive(() => viewer.call('runtimes.stats', { runtime: id }), [id]);
  const { hours, calls, tokens, costUsd } = usageOf(stats?.hours ?? [], Date.now());
  const cards = [
    {
      title: 'Calls this hour',
      used: budget.callsThisHour,
      ceiling: policy.maxCallsPerHour,
      values: calls,
      format: shortFigure,
    },
    {
      title: 'Tokens today',
      used: budget.tokensToday,
      ceiling: policy.maxTokensPerDay,
      values: tokens,
      format: shortFigure,
      adds: true,
    },
    {
      title: 'Cost today',
      used: budget.costUsdToday,
      ceiling: policy.maxCostUsdPerDay,
      values: costUsd,
      format: dollars,
      adds: true,
    },
  ];
  return (
    <Panel title="Budget" aside={<span class="hint">Last 24 hours · days start at 00:00 UTC</span>}>
      <Fault error={error} />
      <div class="budget">
        {cards.map((card) => (
          <BudgetCard key={card.title} hours={hours} {...card} />
        ))}
      </div>
      {!!stats?.unreported && (
        <p class="hint">
          Spend is what handlers report. So far {counted(stats.unreported, 'attempt')} reported none.
        </p>
      )}
    </Panel>
  );
}
