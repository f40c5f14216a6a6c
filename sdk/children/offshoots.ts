// `timeout` and a shell with job control put what they start in a new process group. It stays in the
// POSIX session of our child, for which there is no kill(2), so its groups are looked up in /proc.
import { readFileSync, readdirSync } from 'node:fs';

/** Too short for the system's process ids to go all the way round. */
const briefMs = 1000;

/** The other live process groups in the session that `leader` began `ageMs` ago. None on a system with no /proc. */
export function findOffshoots(leader: number, ageMs: number): Set<number> {
  const groups = new Set<number>();
  for (const pid of candidates(leader, ageMs)) {
    const stat = readProc(`${pid}/stat`);
    // The name before these fields may hold anything.
    const [state, , group, session] = stat.slice(stat.lastIndexOf(') ') + 2).split(' ');
    if (Number(session) === leader && Number(group) !== leader && state !== 'Z') groups.add(Number(group));
  }
  return groups;
}

/** After a brief child only the newer processes are read, since every job of a process handler pays for this. */
function candidates(leader: number, ageMs: number): number[] {
  const latest = Number(readProc('loadavg').split(' ').at(-1));
  const after = ageMs < briefMs && latest >= leader ? leader : 0;
  try {
    return readdirSync('/proc')
      .map(Number)
      .filter((pid) => pid > after);
  } catch {
    return [];
  }
}

/** Empty for a process that has gone meanwhile. */
function readProc(file: string): string {
  try {
    return readFileSync(`/proc/${file}`, 'utf8');
  } catch {
    return '';
  }
}
