import type { ProjectSummary, StopReason } from '../../../../shared/contract/schemas/projects.js';
import type { Tone } from '../parts/Badge.js';

const statuses: Record<ProjectSummary['state'] | StopReason, { tone: Tone; label: string }> = {
  planning: { tone: 'busy', label: 'Planning' },
  awaiting_approval: { tone: 'waiting', label: 'To approve' },
  active: { tone: 'busy', label: 'Active' },
  stopped: { tone: 'neutral', label: 'Stopped' },
  rejected: { tone: 'neutral', label: 'Rejected' },
  unplanned: { tone: 'bad', label: 'No plan' },
  complete: { tone: 'good', label: 'Complete' },
  partial: { tone: 'waiting', label: 'Partial' },
  blocked: { tone: 'bad', label: 'Blocked' },
  cap: { tone: 'waiting', label: 'Out of turns' },
  budget: { tone: 'waiting', label: 'Out of budget' },
  regressed: { tone: 'bad', label: 'Regressed' },
  cancelled: { tone: 'neutral', label: 'Cancelled' },
};

export function statusOf({ state, stopReason }: ProjectSummary): { tone: Tone; label: string } {
  return statuses[state === 'stopped' ? (stopReason ?? state) : state];
}
