import { v7 as uuid } from 'uuid';
import { TmError } from '../../../shared/contract/errors.js';
import { limits } from '../../../shared/contract/limits.js';
import type { Runtime } from '../../../shared/contract/schemas/runtimes.js';
import { requirePlainZones } from '../../../shared/contract/schemas/policy.js';
import type { Database, Transaction } from '../../../shared/db/database.js';
import { reviewQuestionsTo } from '../../../shared/questions/reviews.js';
import { settleQuestions } from '../../../shared/questions/settle.js';
import { lockRoomsOf } from '../../../shared/rooms/lock.js';
import type { Call } from '../call.js';
import { findIdentity } from '../identities/identities.js';
import { lockIdentities } from '../identities/lock.js';
import { runtimeNamesOf } from './find.js';

export type Backlog = { messages: number; questions: number };

export const noBacklog: Backlog = { messages: 0, questions: 0 };

const skipHistory = `
  INSERT INTO cursors (runtime_id, room_id, seq)
  SELECT $1, r.id, r.last_seq FROM members m JOIN rooms r ON r.id = m.room_id WHERE m.identity_id = $2`;

const requestHistory = `
  INSERT INTO scan_requests (runtime_id, room_id) SELECT $1, room_id FROM members WHERE identity_id = $2 AND open`;

const countHistory = `
  SELECT count(*)::int AS messages, (count(*) FILTER (WHERE attention = 'question'))::int AS questions
  FROM members JOIN messages USING (room_id) WHERE identity_id = $1 AND open AND sender_id <> $1`;

/** Returns nothing if somebody else has just created it. */
export async function createRuntime(
  { db, queue }: Call,
  { agentId, name, from, policy }: Pick<Runtime, 'name' | 'from' | 'policy'> & { agentId: string },
): Promise<Backlog | undefined> {
  requirePlainZones(policy.activeWindows);
  const backlog = from === 'now' ? noBacklog : await countBacklog(db, agentId);
  const id = uuid();
  await queue.create(id);
  const otherNames = await db.transaction(async (tx) => {
    await lockIdentities(tx, agentId);
    // It may have been deleted during the wait.
    await findIdentity(tx, agentId);
    const names = (await runtimeNamesOf(tx, agentId)).map((row) => row.name);
    if (names.includes(name) || names.length >= limits.runtimesPerAgent) return names;
    await lockRoomsOf(tx, agentId);
    await tx.query(
      'INSERT INTO runtimes (id, agent_id, name, start_from, policy) VALUES ($1, $2, $3, $4, $5)',
      [id, agentId, name, from, policy],
    );
    tx.notify('tm_api', `identity:${agentId}`);
    await (from === 'now' ? startNow : startAtBeginning)(tx, id, agentId);
    return undefined;
  });
  if (!otherNames) return backlog;
  await queue.delete(id);
  if (otherNames.includes(name)) return undefined;
  throw new TmError(
    'runtime_limit',
    `An agent has at most ${limits.runtimesPerAgent} runtimes. Use one of ${otherNames.join(', ')}, or remove one with "tm runtimes delete NAME".`,
  );
}

async function startNow(tx: Transaction, runtimeId: string, agentId: string): Promise<void> {
  await tx.query(skipHistory, [runtimeId, agentId]);
  await settleQuestions(tx, { doneWith: await reviewQuestionsTo(tx, agentId) });
}

async function startAtBeginning(tx: Transaction, runtimeId: string, agentId: string): Promise<void> {
  tx.notify('tm_scanner', runtimeId);
  await tx.query(requestHistory, [runtimeId, agentId]);
}

/** It reads the agent's whole history, so it must hold none of its rooms. */
function countBacklog(db: Database, agentId: string): Promise<Backlog> {
  return db.transaction(async (tx) => {
    tx.allowBulk();
    return (await tx.queryByCost<Backlog>(countHistory, [agentId]))[0] as Backlog;
  });
}
