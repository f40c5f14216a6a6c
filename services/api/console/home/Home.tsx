import type { Overview } from '../data/use-overview.js';
import { Fault } from '../parts/Fault.js';
import { Page } from '../parts/Page.js';
import { Sheet } from '../parts/Sheet.js';
import { NoRuntimes } from '../runtimes/NoRuntimes.js';
import { Agents } from './Agents.js';
import type { Needs } from './needs.js';
import { NeedsYou } from './NeedsYou.js';
import { ToReview } from './ToReview.js';
import { Usage } from './Usage.js';

export function Home({ overview, needs }: { overview: Overview; needs: Needs }) {
  const parts = Object.values(overview);
  const error = parts.find((part) => part.error !== undefined)?.error;
  const fleet = overview.fleet.value;
  // Drawn at once, so that nothing moves under a finger as the parts arrive.
  if (!fleet || parts.some((part) => (part.value ?? part.error) === undefined))
    return <Fault error={error} />;
  const hasAgents = fleet.agents.length + fleet.runtimes.length > 0;
  return (
    <Page>
      <Sheet label="Home">
        <h2 class="unseen">At a glance</h2>
        <Fault error={error} />
        <NeedsYou needs={needs} isWhole={error === undefined} />
        {hasAgents && <Agents fleet={fleet} />}
        <ToReview />
        {hasAgents ? <Usage /> : <NoRuntimes />}
      </Sheet>
    </Page>
  );
}
