import { randomBytes } from 'node:crypto';
import { NIL, v7 as uuid } from 'uuid';
import { TmError } from '../../../shared/contract/errors.js';
import { limits } from '../../../shared/contract/limits.js';
import { type Scope, scopes as allScopes } from '../../../shared/contract/routes.js';
import type { Token } from '../../../shared/contract/schemas/identities.js';
import { readClock } from '../../../shared/db/clock.js';
import type { Queryable } from '../../../shared/db/database.js';
import { later } from '../../../shared/platform/time.js';
import { type Operations, done } from '../call.js';
import { type Caller, hashToken, requireLiveToken, tokenIsLive } from '../authenticate.js';
import { lockIdentities } from './lock.js';

type Reach = Pick<Caller, 'scopes' | 'expiresAt'>;

interface TokenRow extends Reach {
  id: string;
  createdAt: Date;
}

const columns = 'id, scopes, created_at, expires_at';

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

  async 'tokens.list'({ after = NIL, limit }, { db, caller }) {
    const rows = await db.query<TokenRow>(
      `SELECT ${columns} FROM tokens t WHERE identity_id = $1 AND id > $2 AND ${tokenIsLive} ORDER BY id LIMIT $3`,
      [caller.id, after, limit],
    );
    return rows.map((row) => toToken(row, caller));
  },

  'tokens.revoke': ({ id }, { db, caller }) =>
    db.transaction(async (tx) => {
      await lockIdentities(tx, caller.id);
      const [revoked] = await tx.query<TokenRow>(
        `DELETE FROM tokens WHERE id = $1 AND identity_id = $2 RETURNING ${columns}`,
        [id, caller.id],
      );
      if (!revoked)
        throw new TmError('token_not_found', 'You have no such token. "tm tokens list" shows yours.');
      if (isWider(revoked, caller)) throw tooWide('revoke', caller);
      // For every replica's sockets, and for this identity's held requests.
      for (const topic of ['tokens', `tokens:${caller.id}`] as const) tx.notify('tm_api', topic);
      return done;
    }),
} satisfies Partial<Operations>;

/** A token that is revoked with the caller's. */
export async function deriveToken(
  tx: Queryable,
  caller: Caller,
  wanted: Reach,
): Promise<Token & { token: string }> {
  await lockIdentities(tx, caller.id);
  await requireLiveToken(tx, caller);
  await tx.query('DELETE FROM tokens WHERE identity_id = $1 AND expires_at <= tm_now()', [caller.id]);
  const held = await tx.query('SELECT FROM tokens WHERE identity_id = $1', [caller.id]);
  if (held.length >= limits.tokensPerIdentity) {
    throw new TmError(
      'token_limit',
      `An identity has at most ${limits.tokensPerIdentity} tokens. Revoke one with "tm tokens revoke ID".`,
    );
  }
  const { token, ...row } = await issueToken(tx, {
    ...wanted,
    identityId: caller.id,
    parentId: caller.tokenId,
  });
  return { ...toToken(row, caller), token };
}

export async function issueToken(
  db: Queryable,
  {
    identityId,
    parentId,
    scopes,
    expiresAt,
  }: { identityId: string; parentId?: string; scopes: Scope[]; expiresAt: Date | null },
): Promise<TokenRow & { token: string }> {
  const token = `tm_${randomBytes(32).toString('base64url')}`;
  const [row] = await db.query<TokenRow>(
    `INSERT INTO tokens (id, identity_id, parent_id, hash, scopes, expires_at) VALUES ($1, $2, $3, $4, $5, $6) RETURNING ${columns}`,
    [uuid(), identityId, parentId, hashToken(token), scopes, expiresAt],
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

function toToken({ id, scopes, createdAt, expiresAt }: TokenRow, caller: Caller): Token {
  return {
    id,
    scopes,
    createdAt: createdAt.toISOString(),
    expiresAt: expiresAt?.toISOString() ?? null,
    current: id === caller.tokenId,
  };
}
