import { useMemo } from 'preact/hooks';
import { useLive } from '../data/use-live.js';
import { useViewer } from '../data/viewer.js';

/** The ids of the agents whose jobs the viewer may see. They are read once for a room. */
export function useOwnAgents(): Set<string> {
  const viewer = useViewer();
  const read = useMemo<{ ids?: Set<string> }>(() => ({}), [viewer]);
  useLive(async () => {
    if (read.ids) return;
    const agents = viewer.me.kind === 'agent' ? [viewer.me] : await viewer.call('agents.list', {});
    read.ids = new Set(agents.map(({ id }) => id));
  }, []);
  return read.ids ?? new Set();
}
