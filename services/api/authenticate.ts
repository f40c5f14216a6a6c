import { createHash } from 'node:crypto';
import type { IncomingHttpHeaders } from 'node:http';
import { TmError } from '../../shared/contract/errors.js';
import type { Scope } from '../../shared/contract/routes.js';
import type { Identity } from '../../shared/contract/schemas/identities.js';
import type { Queryable } from '../../shared/db/database.js';
import type { Rates } from './rates.js';

/** The identity behind a request, and what its token allows. */
export interface Caller extends Identity {
  /** Of an agent that has an owner. */
  ownerId: string | null;
  tokenId: string;
  scopes: Scope[];
  expiresAt: Date | null;
}

/** The SQL test of a row of `tokens` named `t`. */
export const tokenIsLive = '(t.expires_at IS NULL OR t.expires_at > tm_now())';

/** A `Caller`, from rows of `identities` and `tokens` named `i` and `t`. */
export const callerColumns =
  'i.id, i.number, i.name, i.kind, i.owner_id, t.id AS token_id, t.scopes, t.expires_at';

export const callerByHash = `
  SELECT ${callerColumns}
  FROM tokens t JOIN identities i ON i.id = t.identity_id WHERE t.hash = $1 AND ${tokenIsLive}`;

export function bearerIn({ authorization = '' }: IncomingHttpHeaders): string | undefined {
  return /^Bearer +(\S+)$/i.exec(authorization)?.[1];
}

/** A token is 256 random bits, so a quick hash is enough. */
export function hashToken(token: string): Buffer {
  return createHash('sha256').update(token).digest();
}

export async function authenticate(
  { db, rates }: { db: Queryable; rates: Rates },
  token: unknown,
): Promise<Caller> {
  if (typeof token !== 'string')
    throw new TmError('unauthenticated', 'Send a token, as "Authorization: Bearer TOKEN".');
  await rates.ofToken(token);
  const [caller] = await rates.authentications.pass(token, () =>
    db.query<Caller>(callerByHash, [hashToken(token)]),
  );
  if (!caller) throw tokenRefused();
  return caller;
}

/** For what outlasts the request that was authenticated: a socket, or a long wait. */
export async function liveTokens(db: Queryable, tokenIds: string[]): Promise<Set<string>> {
  const rows = await db.query<{ id: string }>(
    `SELECT id FROM tokens t WHERE id = ANY($1) AND ${tokenIsLive}`,
    [tokenIds],
  );
  return new Set(rows.map(({ id }) => id));
}

export async function requireLiveToken(db: Queryable, { tokenId }: Caller): Promise<void> {
  if (!(await liveTokens(db, [tokenId])).has(tokenId)) throw tokenRefused();
}

export function tokenRefused(): TmError {
  return new TmError(
    'unauthenticated',
    'The token is unknown, expired or revoked. Use another, or make a new identity with "tm init".',
  );
}

export function requireScopes({ scopes }: Caller, needs: readonly Scope[]): void {
  const missing = needs.find((scope) => !scopes.includes(scope));
  if (missing)
    throw new TmError(
      'insufficient_scope',
      `This needs a token with the scope "${missing}"; this one has ${scopes.join(', ')}.`,
    );
}
