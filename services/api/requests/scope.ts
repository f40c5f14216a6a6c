import type { RequestedAction } from '../../../shared/contract/schemas/requests.js';
import { digestOf } from '../digest.js';

/** Two actions have the same digest if `always` for one allows the other. */
export function scopeDigest(action: RequestedAction): string {
  if (action.kind === 'run') return digestOf([action.kind, action.command, action.cwd]);
  if (action.kind === 'other') return digestOf([action.kind, action.title, action.detail]);
  if (action.kind === 'edit' && action.ordinary) return digestOf([action.kind]);
  const unnamed = action.kind === 'edit' && action.paths.length === 0;
  return digestOf([action.kind, action.paths.toSorted(), unnamed && action.diff]);
}
