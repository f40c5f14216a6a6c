import type { Refusal } from '../contract/schemas/results.js';
import { quote } from '../text/text.js';

/** One sentence on what an agent was refused and what would allow it. Empty if nothing was refused. */
export function describeRefusals(refused: readonly Refusal[]): string {
  const byOption = new Map<string, Set<string>>();
  for (const { what, allow } of refused)
    byOption.set(allow, (byOption.get(allow) ?? new Set<string>()).add(quote(what)));
  const clauses = [...byOption].map(
    ([allow, actions]) => `to ${[...actions].join(', or to ')} (${quote(allow)} would allow that)`,
  );
  return clauses.length === 0 ? '' : `The agent was not allowed ${clauses.join(', nor ')}.`;
}
