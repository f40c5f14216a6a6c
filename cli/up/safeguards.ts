// What a first file turns on, wherever it can work.
import type { AgentName } from '../../sdk/agents/vendors/catalog.js';
import { worktreeObstacle } from '../../sdk/git/repository.js';
import { meterObstacle } from '../../sdk/meter/providers.js';
import { sandboxObstacle } from '../../sdk/sandbox/obstacle.js';
import { flagsAsKeys } from './file/entry-rules.js';
import type { AgentEntry } from './file/schema.js';

const meanings = {
  worktree: ['each thread works on a branch of its own', 'its edits land in this folder itself'],
  meter: ['it cannot pass its budget', 'one run can pass its budget'],
  sandbox: ['it reaches only its folder and its model', 'it can read whatever you can'],
} as const;

/** The keys, and for each a sentence that says what it does or why it is off. */
export async function offerSafeguards(
  agent: AgentName,
  folder: string,
): Promise<{ keys: AgentEntry; notes: string[] }> {
  const [worktree, sandbox] = await Promise.all([worktreeObstacle(folder), sandboxObstacle(agent, folder)]);
  const obstacles = { worktree, meter: meterObstacle(agent), sandbox };
  const keys: AgentEntry = {};
  const notes = (['worktree', 'meter', 'sandbox'] as const).map((key) => {
    const [whenOn, whenOff] = meanings[key];
    const obstacle = obstacles[key];
    if (obstacle !== undefined) return `${key} is OFF, so ${whenOff}. ${flagsAsKeys(obstacle)}`;
    keys[key] = true;
    return `${key} is on: ${whenOn}.`;
  });
  return { keys, notes };
}
