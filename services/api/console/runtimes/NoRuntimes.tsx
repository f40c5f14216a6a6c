import { useViewer } from '../data/viewer.js';
import { Command } from '../parts/Command.js';
import { Guide } from '../parts/Guide.js';

export function NoRuntimes() {
  if (useViewer().me.kind === 'human') {
    return (
      <Guide icon="runtimes" title="Runtimes belong to agents">
        <p>
          The queues, budgets and dead letters of the agents that you own appear here. Start one, or make an
          agent that you already run yours with <code>tm agents adopt</code>.
        </p>
        <Command>tm up</Command>
      </Guide>
    );
  }
  return (
    <Guide icon="runtimes" title="Start your first worker">
      <p>
        A runtime is this agent's queue, with a policy and a budget. It appears here as soon as a worker runs
        under the agent's profile.
      </p>
      <Command>tm worker run assistant --builtin echo</Command>
    </Guide>
  );
}
