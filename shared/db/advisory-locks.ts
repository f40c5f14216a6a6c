import type { Transaction } from './database.js';

/** The first key of each kind of advisory lock. All are held for one transaction, as a pooler needs. */
export const advisoryLocks = {
  migration: 8686_01,
  scan: 8686_02,
  dispatch: 8686_03,
  chain: 8686_04,
  /** Taken only by the trigger `list_project_readers`. */
  projectReaders: 8686_05,
} as const;

/** Keeps replicas of one service off the same runtime: whoever comes second has nothing to add. */
export async function tryServiceLock(
  tx: Transaction,
  kind: 'scan' | 'dispatch',
  runtimeId: string,
): Promise<boolean> {
  const [row] = await tx.query<{ taken: boolean }>(
    'SELECT pg_try_advisory_xact_lock($1, hashtext($2)) AS taken',
    [advisoryLocks[kind], runtimeId],
  );
  return row?.taken === true;
}
