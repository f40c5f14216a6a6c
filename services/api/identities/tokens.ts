import { randomBytes } from 'node:crypto';
import { NIL, v7 as uuid } from 'uuid';
import { TmError } from '../../../shared/contract/errors.js';
import { limits } from '../../../shared/contract/limits.js';
import { type Scope, scopes as allScopes } from '../../../shared/contract/routes.js';
import type { Token } from '../../../shared/contract/schemas/identities.js';
import { readClock } from '../../../shared/db/clock.js';
import type { Queryable, Transaction } from '../../../shared/db/database.js';
import { later } from '../../../shared/async/time.js';
import { type Operations, done } from '../call.js';
import { type Caller, hashToken, requireLiveToken, tokenIsLive } from '../authenticate.js';
import { selfOrAgent } from './find-agent.js';
import { lockIdentities } from './lock.js';

type Reach = Pick<Caller, 'scopes' | 'expiresAt'>;

interface TokenRow extends Reach {
  id: string;
  name: string | null;
  createdAt: Date;
}

const columns = 'id, name, scopes, created_at, expires_at';

const holderOf = `
  SELECT identity_id FROM tokens t
  WHERE id = $1 AND $2 IN (identity_id, (SELECT owner_id FROM identities WHERE id = t.identity_id))`;

export const tokenOperations = {
  'tokens.create': ({ scopes, expiresInMs }, { db, caller }) =>
    db.transaction(async (tx) => {
      const wanted = {
        scopes: allScopes.filter((scope) => (scopes ?? caller.scopes).includes(scope)),
        expiresAt: expiresInMs === undefined ? caller.expiresAt : later(await readClock(tx), expiresInMs),
      };
      if (isWider(wanted, caller)) throw tooWide('make', caller);
      return deriveToken(tx, caller, wanted);
    }),

  async 'tokens.list'({ after = NIL, limit, agent }, { db, caller }) {
    const rows = await db.query<TokenRow>(
      `SELECT ${columns} FROM tokens t WHERE identity_id = $1 AND id > $2 AND ${tokenIsLive} ORDER BY id LIMIT $3`,
      [await selfOrAgent(db, caller, agent), after, limit],
    );
    return rows.map((row) => toToken(row, caller));
  },

  'tokens.revoke': ({ id }, { db, caller }) =>
    db.transaction(async (tx) => {
      const [{ identityId } = { identityId: caller.id }] = await tx.query<{ identityId: string }>(holderOf, [
        id,
        caller.id,
      ]);
      await lockIdentities(tx, caller.id, identityId);
      const [revoked] = await tx.query<TokenRow>(
        `DELETE FROM tokens WHERE id = $1 AND identity_id = $2 RETURNING ${columns}`,
        [id, identityId],
      );
      if (!revoked)
        throw new TmError('token_not_found', 'You have no such token. "tm tokens list" shows yours.');
      if (isWider(revoked, caller)) throw tooWide('revoke', caller);
      announceRevocation(tx, identityId);
      return done;
    }),
} satisfies Partial<Operations>;

/** For every replica's sockets, and for this identity's held requests. */
export function announceRevocation(tx: Transaction, identityId: string): void {
  for (const topic of ['tokens', `tokens:${identityId}`] as const) tx.notify('tm_api', topic);
}

/** A token that is revoked with the caller's. If it is for another identity, that one is locked already. */
export async function deriveToken(
  tx: Queryable,
  caller: Caller,
  wanted: Reach & { identityId?: string; name?: string },
): Promise<Token & { token: string }> {
  const { identityId = caller.id } = wanted;
  await lockIdentities(tx, caller.id);
  await requireLiveToken(tx, caller);
  await tx.query('DELETE FROM tokens WHERE identity_id = $1 AND expires_at <= tm_now()', [identityId]);
  const held = await tx.query('SELECT FROM tokens WHERE identity_id = $1', [identityId]);
  if (held.length >= limits.tokensPerIdentity) {
    throw new TmError(
      'token_limit',
      `An identity has at most ${limits.tokensPerIdentity} tokens. Revoke one with "tm tokens revoke ID".`,
    );
  }
  const { token, ...row } = await issueToken(tx, {
    ...wanted,
    identityId,
    parentId: caller.tokenId,
  });
  return { ...toToken(row, caller), token };
}

export async function issueToken(
  db: Queryable,
  {
    identityId,
    parentId,
    name,
    scopes,
    expiresAt,
  }: { identityId: string; parentId?: string; name?: string; scopes: Scope[]; expiresAt: Date | null },
): Promise<TokenRow & { token: string }> {
  const token = `tm_${randomBytes(32).toString('base64url')}`;
  const [row] = await db.query<TokenRow>(
    `INSERT INTO tokens (id, identity_id, parent_id, hash, scopes, expires_at, name)
     VALUES ($1, $2, $3, $4, $5, $6, $7) RETURNING ${columns}`,
    [uuid(), identityId, parentId, hashToken(token), scopes, expiresAt, name],
  );
  return { ...(row as TokenRow), token };
}

function isWider(token: Reach, than: Reach): boolean {
  const end = ({ expiresAt }: Reach) => expiresAt?.getTime() ?? Infinity;
  return token.scopes.some((scope) => !than.scopes.includes(scope)) || end(token) > end(than);
}

function tooWide(verb: string, { scopes, expiresAt }: Reach): TmError {
  const life = expiresAt ? ` and ends at ${expiresAt.toISOString()}` : '';
  return new TmError(
    'insufficient_scope',
    `A token cannot ${verb} one with more scopes or a longer life. This one has ${scopes.join(', ')}${life}.`,
  );
}

function toToken({ id, name, scopes, createdAt, expiresAt }: TokenRow, caller: Caller): Token {
  return {
    id,
    name: name ?? undefined,
    scopes,
    createdAt: createdAt.toISOString(),
    expiresAt: expiresAt?.toISOString() ?? null,
    current: id === caller.tokenId,
  };
}
