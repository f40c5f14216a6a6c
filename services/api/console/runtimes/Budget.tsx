import { counted } from '../../../../shared/text/text.js';
import type { Runtime } from '../../../../shared/contract/schemas/runtimes.js';
import { describeCost, unpricedInBudget } from '../../../../shared/words/cost.js';
import { useLive } from '../data/use-live.js';
import { useViewer } from '../data/viewer.js';
import { dollars, shortFigure } from '../format.js';
import { Fault } from '../parts/Fault.js';
import { Panel } from '../parts/Panel.js';
import { BudgetCard } from './BudgetCard.js';
import { usageOf } from './usage.js';

export function Budget({ runtime }: { runtime: Runtime }) {
  const { id, budget, policy } = runtime;
  const unpriced = unpricedInBudget(runtime);
  const viewer = useViewer();
  const { value: stats, error } = useLive(() => viewer.call('runtimes.stats', { runtime: id }), [id]);
  const usage = usageOf(stats?.hours ?? [], Date.now());
  const { hours, calls, tokens, costUsd } = usage;
  const unpricedInChart = policy.maxCostUsdPerDay === undefined ? usage.unpriced : 0;
  const cards = [
    {
      title: 'Calls this hour',
      amount: shortFigure(budget.callsThisHour),
      ceiling: policy.maxCallsPerHour,
      values: calls,
      format: shortFigure,
    },
    {
      title: 'Tokens today',
      amount: shortFigure(budget.tokensToday),
      ceiling: policy.maxTokensPerDay,
      values: tokens,
      format: shortFigure,
      adds: true,
    },
    {
      title: 'Cost today',
      ceiling: policy.maxCostUsdPerDay,
      values: costUsd,
      format: dollars,
      describe: (amount: number) => describeCost(amount, unpricedInChart, dollars),
      amount: describeCost(budget.costUsdToday, unpriced, dollars),
      nothing: unpricedInChart > 0 ? 'No cost was reported in the last 24 hours' : undefined,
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
