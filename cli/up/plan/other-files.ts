// An agent belongs to one file at a time, so that two folders never answer under one name.
import { TmError } from '../../../shared/contract/errors.js';
import { quoted } from '../../output/format.js';
import type { WantedAgent, WantedBridge } from '../file/wanted.js';
import { listApplied, writeApplied } from '../state/applied.js';
import { named } from './plan.js';

/** Gives the agents that come from files which are down, as they were applied there, and how to take them from those. */
export function claimAgents(file: string, ownerId: string, wanted: WantedAgent[], upFiles: string[]) {
  const isWanted = ({ name }: WantedAgent) => named(wanted, name) !== undefined;
  const others = listApplied().filter(
    (other) => other.file !== file && other.ownerId === ownerId && other.agents.some(isWanted),
  );
  const running = others.find((other) => upFiles.includes(other.file));
  if (running)
    throw new TmError(
      'invalid_config',
      `The agent ${running.agents.find(isWanted)?.name} is already up from ${running.file}. Give it another name in ${file}, or run "tm down --file ${quoted(running.file)}".`,
    );
  return {
    inherited: others.flatMap(({ agents }) => agents.filter(isWanted)),
    release: (): void => {
      for (const other of others)
        writeApplied({ ...other, agents: other.agents.filter((agent) => !isWanted(agent)) });
    },
  };
}

/** A bridge hears of all of its owner's agents, and two under one name would share one position. */
export function requireOwnBridges(
  file: string,
  ownerId: string,
  wanted: WantedBridge[],
  upFiles: string[],
): void {
  for (const other of listApplied()) {
    if (other.file === file || other.ownerId !== ownerId || !upFiles.includes(other.file)) continue;
    const twin = other.bridges?.find(({ name }) => wanted.some((bridge) => bridge.name === name));
    if (twin)
      throw new TmError(
        'invalid_config',
        `"${twin.name}" is already up from ${other.file}, and serves all of your agents. Take it out of ${file}, or give a notifier another "name".`,
      );
  }
}
