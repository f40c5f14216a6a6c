// The work that agents have committed, as the members of its room see it.
import { NIL } from 'uuid';
import { readRecorded } from '../../../shared/changes/store.js';
import { TmError } from '../../../shared/contract/errors.js';
import { limits } from '../../../shared/contract/limits.js';
import { isUuid } from '../../../shared/contract/references.js';
import type { Changes, RecordedWork } from '../../../shared/contract/schemas/changes.js';
import type { Recorded } from '../../../shared/changes/rules.js';
import type { Transaction } from '../../../shared/db/database.js';
import { shortId } from '../../../shared/plans/standing.js';
import { identityJson } from '../../../shared/projects/ledger.js';
import { lockRuntime } from '../../../shared/runtimes/lock.js';
import { quote } from '../../../shared/text/text.js';
import type { Call, Operations } from '../call.js';

interface Row extends Omit<Changes, keyof RecordedWork | 'updatedAt'> {
  work: RecordedWork;
  requesterId: string;
  ownerId: string | null;
  updatedAt: Date;
}

const reading = (which: string) => `
  SELECT c.id, c.kind, c.version, c.work, c.room_id AS conversation_id, c.runtime_id, c.requester_id, c.updated_at,
    ${identityJson('c.agent_id')} AS agent, (SELECT owner_id FROM identities WHERE id = c.agent_id) AS owner_id,
    coalesce((SELECT title FROM projects WHERE id = c.id),
      (SELECT left(text, ${limits.titleChars}) FROM messages WHERE id = c.message_id), '') AS title
  FROM changes c WHERE ${which}`;

const inOpenRoom = '(SELECT open FROM members WHERE room_id = c.room_id AND identity_id = $1)';

// A message names its thread, and the projects that were asked for in it.
const byId = reading(`${inOpenRoom} AND c.id = ANY(ARRAY[$2::uuid] || ARRAY(
  SELECT unnest(ARRAY[m.thread_id] || ARRAY(SELECT id FROM projects WHERE message_id = ANY(ARRAY[m.id, m.reply_to, m.thread_id])))
  FROM messages m WHERE m.id = $2))`);
const byShortId = reading(`${inOpenRoom} AND right(c.id::text, 8) = $2`);

const listing = `${reading(`c.room_id IN (SELECT room_id FROM members WHERE identity_id = $1 AND open)
  AND c.work ->> 'state' = 'open' AND c.work ->> 'commit' <> c.work ->> 'base' AND c.id > $2`)} ORDER BY c.id LIMIT $3`;

export const changesOperations = {
  'changes.list': async ({ after = NIL, limit }, { db, caller }) =>
    (await db.queryByCost<Row>(listing, [caller.id, after, limit])).map(toChanges),

  'changes.get': async (named, call) => toChanges(await findChanges(call, named)),

  'changes.merged': async ({ commit, mergedAs, ...named }, call) =>
    change(call, await findChanges(call, named), ({ version, work }) => ({
      version,
      work: work.commit === commit && work.state === 'open' ? { ...work, state: 'merged', mergedAs } : work,
    })),

  async 'changes.discard'(named, call) {
    const row = await findChanges(call, named);
    if (![row.requesterId, row.agent.id, row.ownerId].includes(call.caller.id))
      throw new TmError(
        'forbidden',
        "Only whoever asked for the work, its agent and that agent's owner can discard it.",
      );
    return change(call, row, async ({ version, work }, tx) => {
      if (work.state === 'discarded') return { version, work };
      await requireEnded(tx, row.id);
      return { version: version + 1, work: { ...work, state: 'discarded', steps: {} } };
    });
  },
} satisfies Partial<Operations>;

async function findChanges(
  { db, caller }: Call,
  { id, agent }: { id: string; agent?: string },
): Promise<Row> {
  const found = await db.query<Row>(isUuid(id) ? byId : byShortId, [caller.id, id]);
  const isMeant = (row: Row) =>
    agent === undefined || [row.runtimeId, row.agent.number, row.agent.name].includes(agent);
  const rows = found.filter(isMeant);
  const exact = rows.filter((row) => row.id === id);
  const [row, ...others] = exact.length > 0 ? exact : rows;
  if (!row)
    throw new TmError(
      'changes_not_found',
      `No room of yours has changes for ${id}. "tm changes list" shows those that there are.`,
    );
  if (others.length === 0) return row;
  const choices = [row, ...others].map(
    (other) => `${other.id} --agent ${other.runtimeId} (${other.agent.name})`,
  );
  throw new TmError('ambiguous_changes', `Several branches belong to ${id}. Name one: ${choices.join('; ')}`);
}

async function requireEnded(tx: Transaction, id: string): Promise<void> {
  if ((await tx.query(`SELECT FROM projects WHERE id = $1 AND state = 'active'`, [id])).length === 0) return;
  throw new TmError(
    'project_state_conflict',
    `The project is still running. End it first: tm projects cancel ${shortId(id)}`,
  );
}

function change(
  { db }: Call,
  row: Row,
  decide: (recorded: Recorded, tx: Transaction) => Recorded | Promise<Recorded>,
): Promise<Changes> {
  const { id, runtimeId } = row;
  return db.transaction(async (tx) => {
    await lockRuntime(tx, runtimeId);
    const { version, work } = await decide((await readRecorded(tx, id, runtimeId)) ?? row, tx);
    const update = 'UPDATE changes SET version = $3, work = $4 WHERE id = $1 AND runtime_id = $2';
    tx.write(update, [id, runtimeId, version, JSON.stringify(work)]);
    return toChanges({ ...row, version, work });
  });
}

function toChanges({ work, requesterId, ownerId, updatedAt, id, title, ...row }: Row): Changes {
  return { id, ...work, ...row, title: quote(title).trim(), updatedAt: updatedAt.toISOString() };
}
