import { randomBytes } from 'node:crypto';
import { v7 as uuid } from 'uuid';
import { TmError } from '../../../shared/contract/errors.js';
import { limits } from '../../../shared/contract/limits.js';
import { toRequest } from '../../../shared/contract/routes.js';
import type { Hook } from '../../../shared/contract/schemas/hooks.js';
import type { Queryable } from '../../../shared/db/database.js';
import { requireLiveToken } from '../authenticate.js';
import { type Operations, done } from '../call.js';
import { findAgent, requirePerson } from '../identities/find-agent.js';
import { lockIdentities } from '../identities/lock.js';
import { senderOf } from '../identities/sender.js';
import { readLog } from './log.js';
import { proofToStore } from './proof.js';

type HookRow = Omit<Hook, 'path' | 'template' | 'createdAt'> & { template: string | null; createdAt: Date };

const columns = `id, name, ${senderOf('hooks.agent_id')} AS agent, github, conditions AS "when", template, created_at`;

const ofOwner = `SELECT ${columns} FROM hooks WHERE owner_id = $1 ORDER BY name`;

const insert = `
  INSERT INTO hooks (id, owner_id, token_id, agent_id, name, github, proof, conditions, template)
  VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9) RETURNING ${columns}`;

export const hookOperations = {
  async 'hooks.add'({ agent, name, github, when, template }, { db, caller }) {
    requirePerson(caller);
    return db.transaction(async (tx) => {
      await lockIdentities(tx, caller.id);
      await requireLiveToken(tx, caller);
      const { id: agentId } = await findAgent(tx, caller, agent);
      requireRoomFor(name, await tx.query<HookRow>(ofOwner, [caller.id]));
      const secret = `tmhook_${randomBytes(32).toString('base64url')}`;
      const place = [uuid(), caller.id, caller.tokenId, agentId, name];
      const terms = [github, proofToStore(secret, github), JSON.stringify(when), template];
      const [row] = await tx.query<HookRow>(insert, [...place, ...terms]);
      return { ...toHook(row as HookRow), secret };
    });
  },

  'hooks.list': async (_, { db, caller }) => (await db.query<HookRow>(ofOwner, [caller.id])).map(toHook),

  'hooks.log': async ({ name, limit }, { db, caller }) =>
    readLog(db, await findHook(db, caller.id, name), limit),

  async 'hooks.remove'({ name }, { db, caller }) {
    await db.query('DELETE FROM hooks WHERE id = $1', [await findHook(db, caller.id, name)]);
    return done;
  },
} satisfies Partial<Operations>;

function requireRoomFor(name: string, hooks: HookRow[]): void {
  const mend = 'Remove one with "tm hooks remove NAME".';
  if (hooks.some((hook) => hook.name === name))
    throw new TmError(
      'hook_exists',
      `You have a webhook "${name}" already. Choose another name, or remove that one.`,
    );
  if (hooks.length >= limits.hooksPerOwner)
    throw new TmError('hook_limit', `A person has at most ${limits.hooksPerOwner} webhooks. ${mend}`);
}

async function findHook(db: Queryable, ownerId: string, name: string): Promise<string> {
  const [hook] = await db.query<{ id: string }>('SELECT id FROM hooks WHERE owner_id = $1 AND name = $2', [
    ownerId,
    name,
  ]);
  if (hook) return hook.id;
  throw new TmError('hook_not_found', `You have no webhook "${name}". "tm hooks list" shows yours.`);
}

function toHook({ template, createdAt, ...row }: HookRow): Hook {
  const { path } = toRequest('hooks.deliver', { hookId: row.id });
  return { ...row, path, template: template ?? undefined, createdAt: createdAt.toISOString() };
}
