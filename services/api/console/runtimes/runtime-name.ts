import type { Runtime } from '../../../../shared/contract/schemas/runtimes.js';
import { useViewer } from '../data/viewer.js';

/** An owner sees the runtimes of several agents. */
export function useRuntimeName({ name, agent }: Runtime): string {
  const { me } = useViewer();
  return agent.id === me.id || agent.name === name ? name : `${agent.name}/${name}`;
}
