// What a first agent is given, wherever it can work.
import type { AgentName } from '../../sdk/agents/vendors/catalog.js';
import { worktreeObstacle } from '../../sdk/git/repository.js';
import { meterObstacle } from '../../sdk/meter/providers.js';
import { sandboxObstacle } from '../../sdk/sandbox/obstacle.js';

const safeguards = {
  worktree: {
    obstacle: (_: AgentName, folder: string) => worktreeObstacle(folder),
    whenOn: 'each thread works on a branch of its own',
    whenOff: 'its edits land in this folder itself',
  },
  meter: {
    obstacle: (agent: AgentName) => Promise.resolve(meterObstacle(agent)),
    whenOn: 'it cannot pass its budget',
    whenOff: 'one run can pass its budget',
  },
  sandbox: {
    obstacle: sandboxObstacle,
    whenOn: 'it reaches only its folder and its model',
    whenOff: 'it can read whatever you can',
  },
};
type Safeguard = keyof typeof safeguards;

/** The keys of those that can work, and for each a sentence that says what it does or why it is off. */
export async function offerSafeguards(
  agent: AgentName,
  folder: string,
  offered: Safeguard[],
  reword = (obstacle: string) => obstacle,
): Promise<{ keys: Partial<Record<Safeguard, true>>; notes: string[] }> {
  const obstacles = await Promise.all(offered.map((key) => safeguards[key].obstacle(agent, folder)));
  const keys: Partial<Record<Safeguard, true>> = {};
  const notes = offered.map((key, index) => {
    const { whenOn, whenOff } = safeguards[key];
    const obstacle = obstacles[index];
    if (obstacle !== undefined) return `${key} is OFF, so ${whenOff}. ${reword(obstacle)}`;
    keys[key] = true;
    return `${key} is on: ${whenOn}.`;
  });
  return { keys, notes };
}
