import { hasCode } from '../../../../shared/contract/errors.js';
import type { Changes } from '../../../../shared/contract/schemas/changes.js';
import { shortId } from '../../../../shared/plans/standing.js';
import { type Live, useLive } from '../data/use-live.js';
import { useViewer } from '../data/viewer.js';

export interface NamedChanges extends Changes {
  /** What `tm changes` takes for them. */
  reference: string;
}

/** What was committed for a project or in a message's thread, or null if nothing was. */
export function useChanges(id: string, runtimeId?: string): Live<NamedChanges | null> {
  const viewer = useViewer();

  async function read(agent?: string): Promise<NamedChanges | null> {
    try {
      const changes = await viewer.call('changes.get', { id, agent });
      if (runtimeId && changes.runtimeId !== runtimeId) return null;
      return { ...changes, reference: shortId(changes.id) + (agent ? ` --agent ${agent}` : '') };
    } catch (error) {
      if (hasCode(error, 'changes_not_found')) return null;
      if (hasCode(error, 'ambiguous_changes') && runtimeId && !agent) return read(runtimeId);
      throw error;
    }
  }
  return useLive(() => read(), [id, runtimeId]);
}
