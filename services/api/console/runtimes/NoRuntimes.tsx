import { useViewer } from '../data/viewer.js';
import { Command } from '../parts/Command.js';
import { Guide } from '../parts/Guide.js';

export function NoRuntimes() {
  if (useViewer().me.kind === 'human') {
    return (
      <Guide icon="runtimes" title="Runtimes belong to agents">
        <p>
          You are signed in as a person. To see an agent's queue, budget and dead letters, get a link from its
          profile and open it in another tab.
        </p>
        <Command>tm --profile bot console</Command>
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
