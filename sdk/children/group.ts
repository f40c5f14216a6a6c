import { setTimeout as sleep } from 'node:timers/promises';
import { findOffshoots } from './offshoots.js';
import { watchGroup } from './watchdog.js';

export interface ProcessGroup {
  /** SIGKILLs the group; with a grace, sends SIGTERM first and SIGKILL that many milliseconds later. */
  end: (graceMs?: number) => void;
  /** To be called when the leader has exited: kills what is left, once any grace under way is over. */
  leaderExited: () => Promise<void>;
}

const emptyCheckMs = 10;

/** Takes charge of the process group that `pid` leads, wherever it was started, and of its offshoots. */
export function adoptGroup(pid: number, mark?: string): ProcessGroup {
  // To kill(2), -1 is every process and 0 is our own group.
  if (!Number.isInteger(pid) || pid <= 1) throw new RangeError(`${pid} is not the id of a child process`);
  const unwatch = watchGroup(pid, mark);
  let grace: NodeJS.Timeout | undefined;
  let killed = false;

  const adoptedAt = performance.now();
  const offshoots = () => findOffshoots(pid, performance.now() - adoptedAt, mark);
  const anyIsLeft = () => signalGroup(pid, 0) || offshoots().size > 0;

  function send(signal: NodeJS.Signals): void {
    signalGroup(pid, signal);
    for (const group of offshoots()) signalGroup(group, signal);
  }

  function kill(): void {
    clearTimeout(grace);
    killed = true;
    send('SIGKILL');
  }

  return {
    end(graceMs = 0) {
      // Once the group is gone, its id may be given to a stranger.
      if (killed) return;
      if (graceMs === 0) return kill();
      if (grace) return;
      send('SIGTERM');
      grace = setTimeout(kill, graceMs);
    },
    async leaderExited() {
      // A wrapper such as `sh -c` dies of SIGTERM at once, while the program under it is still cleaning up.
      while (grace && !killed && anyIsLeft()) await sleep(emptyCheckMs);
      kill();
      unwatch();
    },
  };
}

function signalGroup(group: number, signal: NodeJS.Signals | 0): boolean {
  try {
    return process.kill(-group, signal);
  } catch {
    return false;
  }
}
