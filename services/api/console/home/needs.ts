// What waits for the viewer, and will not go on without them.
import type { Identity } from '../../../../shared/contract/schemas/identities.js';
import type { Overview } from '../data/use-overview.js';

export function needsOf({ requests, questions, projects, fleet, contacts }: Overview, me: Identity) {
  const runtimes = fleet.value?.runtimes ?? [];
  const lists = {
    requests: requests.value ?? [],
    questions: questions.value ?? [],
    plans: (projects.value ?? []).filter(
      ({ state, requester }) => state === 'awaiting_approval' && requester.id === me.id,
    ),
    paused: runtimes.filter(({ waits }) => waits.some(({ cause }) => cause === 'paused')),
    strangers: (contacts.value ?? []).filter(({ state }) => state === 'incoming'),
  };
  const deadLetters = runtimes.reduce((sum, { jobs }) => sum + jobs.dead_letter, 0);
  return {
    ...lists,
    failing: runtimes.filter(({ jobs }) => jobs.dead_letter > 0),
    deadLetters,
    count: Object.values(lists).reduce((sum, { length }) => sum + length, deadLetters),
  };
}
export type Needs = ReturnType<typeof needsOf>;
