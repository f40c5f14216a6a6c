// What a child starts can leave its process group, and kill(2) then misses it, so it is looked up in /proc.
// `timeout` and a shell with job control stay in the child's POSIX session. A coding agent's shell begins a
// session of its own, and is known by the mark that it has inherited.
import { readFileSync, readdirSync } from 'node:fs';

/** Too short for the system's process ids to go all the way round. */
const briefMs = 1000;

/**
 * The other live process groups in the session that `leader` began `ageMs` ago, and in any session that
 * holds a process with the mark. None on a system with no /proc.
 */
export function findOffshoots(leader: number, ageMs: number, mark?: string): Set<number> {
  const living = candidates(leader, ageMs).flatMap((pid) => {
    const stat = readProc(`${pid}/stat`);
    // The name before these fields may hold anything.
    const [state, , group, session] = stat.slice(stat.lastIndexOf(') ') + 2).split(' ');
    return group && state !== 'Z' ? { pid, group: Number(group), session: Number(session) } : [];
  });
  const sessions = new Set([leader]);
  for (const { pid, session } of mark ? living : [])
    if (!sessions.has(session) && readProc(`${pid}/environ`).includes(`=${mark}\0`)) sessions.add(session);
  const offshoots = living.filter(({ group, session }) => group !== leader && sessions.has(session));
  return new Set(offshoots.map(({ group }) => group));
}

/** After a brief child only the newer processes are read, since every job of a process handler pays for this. */
function candidates(leader: number, ageMs: number): number[] {
  const latest = Number(readProc('loadavg').split(' ').at(-1));
  const after = ageMs < briefMs && latest >= leader ? leader : 1;
  try {
    return readdirSync('/proc')
      .map(Number)
      .filter((pid) => pid > after);
  } catch {
    return [];
  }
}

/** Empty for a process that has gone meanwhile, or that is another user's. */
function readProc(file: string): string {
  try {
    return readFileSync(`/proc/${file}`, 'latin1');
  } catch {
    return '';
  }
}
