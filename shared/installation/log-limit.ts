import { copyFileSync, statSync, truncateSync } from 'node:fs';

export const logBytes = 1_000_000;

/** Moves a full log to NAME.1. It is emptied in place, since its writer may hold it open. */
export function limitLog(path: string): void {
  try {
    if (statSync(path).size < logBytes) return;
    try {
      copyFileSync(path, `${path}.1`);
    } finally {
      // On a full disk, emptying it matters more than keeping it.
      truncateSync(path);
    }
  } catch {
    // A log is no reason to stop.
  }
}
