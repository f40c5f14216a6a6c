// Two workers on one machine may each hold a job of the same thread. Its session and its worktree are used by one at a time.
import { randomUUID } from 'node:crypto';
import { linkSync, readFileSync, renameSync, rmSync, statSync, utimesSync, writeFileSync } from 'node:fs';
import { hostname } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';

const touchMs = 2000;
const frozenMs = 20_000;
const lookMs = 100;

export interface Lock {
  /** The last holder is frozen, not dead, so its agent may still be writing to the session. */
  takenFromLiving: boolean;
  isHeld: () => boolean;
  release: () => void;
}

/** Waits for a holder that is at work. Rejects when the signal fires. */
export async function acquireLock(path: string, signal: AbortSignal): Promise<Lock> {
  const token = randomUUID();
  const mine = `${token} ${process.pid} ${hostname()}`;
  const draft = `${path}.${token}`;
  const isHeld = () => read(path)?.holder === mine;
  let takenFromLiving = false;

  for (;;) {
    // Written beside it first, so that nobody reads half a lock.
    writeFileSync(draft, mine);
    if (linkIfAbsent(draft, path)) break;
    const { holder, touchedAt } = read(path) ?? {};
    if (holder === undefined) continue;
    const [theirToken, pid, host] = holder.split(' ');
    takenFromLiving = host !== hostname() || isRunning(Number(pid));
    const isAbandoned = !takenFromLiving || Math.abs(Date.now() - (touchedAt ?? 0)) > frozenMs;
    // Of all who find it abandoned, only one can make this mark.
    if (isAbandoned && linkIfAbsent(draft, `${path}.after-${theirToken}`)) {
      renameSync(draft, path);
      break;
    }
    takenFromLiving = false;
    rmSync(draft);
    await sleep(lookMs, undefined, { signal });
  }
  rmSync(draft, { force: true });

  const touching = setInterval(() => isHeld() && touch(path), touchMs).unref();
  function release(): void {
    clearInterval(touching);
    if (isHeld()) rmSync(path, { force: true });
  }
  return { takenFromLiving, isHeld, release };
}

function read(path: string): { holder: string; touchedAt: number } | undefined {
  try {
    return { holder: readFileSync(path, 'utf8'), touchedAt: statSync(path).mtimeMs };
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ENOENT') return undefined;
    throw error;
  }
}

function touch(path: string): void {
  try {
    utimesSync(path, new Date(), new Date());
  } catch {
    // It then passes for frozen, and the next attempt begins a session of its own.
  }
}

function linkIfAbsent(from: string, to: string): boolean {
  try {
    linkSync(from, to);
    return true;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'EEXIST') return false;
    throw error;
  }
}

export function isRunning(pid: number): boolean {
  try {
    return pid > 0 && process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
}
