import type { Fleet } from '../data/use-overview.js';
import { Avatar } from '../parts/Avatar.js';
import { Panel } from '../parts/Panel.js';
import { AgentRow } from './AgentRow.js';

export function Agents({ fleet: { agents, runtimes } }: { fleet: Fleet }) {
  const unstarted = agents.filter(({ id }) => !runtimes.some(({ agent }) => agent.id === id));
  return (
    <Panel title={agents.length > 0 ? 'Your agents' : 'Your runtimes'}>
      <ul class="card agents">
        {runtimes.map((runtime) => (
          <AgentRow key={runtime.id} runtime={runtime} />
        ))}
        {unstarted.map(({ id, name }) => (
          <li key={id} aria-label={name}>
            <Avatar name={name} kind="agent" />
            <div class="titles">
              <strong class="clipped">{name}</strong>
              <span class="hint">
                It has no runtime yet, so it takes no work. <code>tm up</code> starts one.
              </span>
            </div>
          </li>
        ))}
      </ul>
    </Panel>
  );
}
