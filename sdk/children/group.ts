import { setTimeout as sleep } from 'node:timers/promises';
import { watchGroup } from './watchdog.js';

export interface ProcessGroup {
  /** SIGKILLs the group; with a grace, sends SIGTERM first and SIGKILL that many milliseconds later. */
  end: (graceMs?: number) => void;
  /** To be called when the leader has exited: kills what is left, once any grace under way is over. */
  leaderExited: () => Promise<void>;
}

const emptyCheckMs = 10;

/** Takes charge of the process group that `pid` leads, wherever it was started. */
export function adoptGroup(pid: number): ProcessGroup {
  // To kill(2), -1 is every process and 0 is our own group.
  if (!Number.isInteger(pid) || pid <= 1) throw new RangeError(`${pid} is not the id of a child process`);
  const unwatch = watchGroup(pid);
  let grace: NodeJS.Timeout | undefined;
  let killed = false;

  function send(signal: NodeJS.Signals | 0): boolean {
    try {
      return process.kill(-pid, signal);
    } catch {
      return false;
    }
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
      while (grace && !killed && send(0)) await sleep(emptyCheckMs);
      kill();
      unwatch();
    },
  };
}
