// What lasts of a sandbox's home. It is kept for each thread, so that no job can leave anything for another's.
import { mkdirSync, statSync, utimesSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { defaultDataDirectory } from '../../shared/installation/data-directory.js';
import { dayMs } from '../../shared/async/time.js';
import type { AgentName } from '../agents/vendors/catalog.js';
import { handlerLimits } from '../worker/handler-limits.js';
import { agentHomes } from './agent-homes.js';
import { inside } from './plan.js';
import { entriesOf } from './system.js';

export const homesOf = (runtimeId: string) => join(defaultDataDirectory(), 'homes', runtimeId);

/** The mounts that make each home. An agent's is new for each program, but for its sessions. */
export function mountHomes(ofThread: string, agent?: AgentName): Record<'program' | 'checks', string[]> {
  const kept = (name: string, place: string) => {
    mkdirSync(join(ofThread, name), { recursive: true, mode: 0o700 });
    return ['--bind', join(ofThread, name), place];
  };
  const homes = {
    program: agent
      ? ['--tmpfs', inside.home, ...kept(agent, `${inside.home}/${agentHomes[agent].sessions}`)]
      : kept('program', inside.home),
    // `setup` may install there what the checks need.
    checks: kept('checks', inside.home),
  };
  utimesSync(ofThread, new Date(), new Date());
  return homes;
}

/** By then the sessions in them have been forgotten. Never rejects. */
export async function removeUnusedHomes(runtimeId: string): Promise<void> {
  const before = Date.now() - handlerLimits.sessionDays * dayMs;
  for (const path of entriesOf(homesOf(runtimeId)))
    try {
      if (statSync(path).mtimeMs < before) await rm(path, { recursive: true, force: true });
    } catch {
      // Another worker was quicker, or a program has made a part of it read-only.
    }
}
