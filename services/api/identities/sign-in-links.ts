import { randomBytes } from 'node:crypto';
import { TmError } from '../../../shared/contract/errors.js';
import { limits } from '../../../shared/contract/limits.js';
import { readClock } from '../../../shared/db/clock.js';
import { later } from '../../../shared/platform/time.js';
import type { Operations } from '../call.js';
import { type Caller, callerColumns, hashToken, requireLiveToken, tokenIsLive } from '../authenticate.js';
import { lockIdentities } from './lock.js';
import { deriveToken } from './tokens.js';

const dropOldest = `
  DELETE FROM sign_in_links WHERE hash IN (
    SELECT hash FROM sign_in_links WHERE token_id = $1 ORDER BY expires_at DESC OFFSET ${limits.signInLinks - 1})`;

const makerOf = `
  SELECT ${callerColumns}
  FROM sign_in_links l JOIN tokens t ON t.id = l.token_id JOIN identities i ON i.id = t.identity_id
  WHERE l.hash = $1 AND l.expires_at > tm_now() AND ${tokenIsLive}`;

export const signInOperations = {
  'links.create': (_, { db, caller }) =>
    db.transaction(async (tx) => {
      await lockIdentities(tx, caller.id);
      await requireLiveToken(tx, caller);
      const secret = randomBytes(32).toString('base64url');
      const expiresAt = endOf(caller, await readClock(tx), limits.signInLinkSeconds);
      await tx.query(dropOldest, [caller.tokenId]);
      await tx.query('INSERT INTO sign_in_links (hash, token_id, expires_at) VALUES ($1, $2, $3)', [
        hashToken(secret),
        caller.tokenId,
        expiresAt,
      ]);
      return { secret, expiresAt: expiresAt.toISOString() };
    }),

  'links.redeem': ({ secret }, { db }) =>
    db.transaction(async (tx) => {
      const hash = hashToken(secret);
      const [maker] = await tx.query<Caller>(makerOf, [hash]);
      // An agent may have been adopted since it made the link.
      if (!maker || maker.ownerId !== null) throw linkRefused();
      // The identity before the link, as when a token is revoked.
      await lockIdentities(tx, maker.id);
      const used = await tx.query('DELETE FROM sign_in_links WHERE hash = $1 RETURNING 1', [hash]);
      if (used.length === 0) throw linkRefused();
      const expiresAt = endOf(maker, await readClock(tx), limits.signInSeconds);
      const { id, number, name, kind, scopes } = maker;
      return {
        ...(await deriveToken(tx, maker, { scopes, expiresAt })),
        identity: { id, number, name, kind },
      };
    }),
} satisfies Partial<Operations>;

/** Nothing outlives the token that it came from. */
function endOf({ expiresAt }: Caller, now: Date, seconds: number): Date {
  const end = later(now, seconds * 1000);
  return expiresAt && expiresAt < end ? expiresAt : end;
}

function linkRefused(): TmError {
  return new TmError('link_refused', 'The link has been used or has expired. "tm console" prints a new one.');
}
