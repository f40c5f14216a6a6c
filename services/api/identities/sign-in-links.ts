import { randomBytes } from 'node:crypto';
import { TmError } from '../../../shared/contract/errors.js';
import { limits } from '../../../shared/contract/limits.js';
import { readClock } from '../../../shared/db/clock.js';
import { later } from '../../../shared/async/time.js';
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

// Only while the sign-in is fresh, so that a token which leaks later still ends within the day.
const stay = `
  UPDATE tokens t SET expires_at = least(
    created_at + interval '${limits.stayDays * 24} hours', (SELECT expires_at FROM tokens WHERE id = t.parent_id))
  WHERE id = $1 AND may_stay_until > tm_now() RETURNING expires_at`;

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
      const now = await readClock(tx);
      const { id, number, name, kind, scopes } = maker;
      const token = await deriveToken(tx, maker, {
        scopes,
        expiresAt: endOf(maker, now, limits.signInSeconds),
      });
      tx.write('UPDATE tokens SET may_stay_until = $2 WHERE id = $1', [
        token.id,
        endOf(maker, now, limits.stayOfferSeconds),
      ]);
      return { ...token, identity: { id, number, name, kind } };
    }),

  async 'links.stay'(_, { db, caller }) {
    const [kept] = await db.query<{ expiresAt: Date }>(stay, [caller.tokenId]);
    if (kept) return { expiresAt: kept.expiresAt.toISOString() };
    throw new TmError(
      'forbidden',
      `Only a sign-in of the last ${limits.stayOfferSeconds / 60} minutes can be made to stay. "tm console" prints a new link.`,
    );
  },
} satisfies Partial<Operations>;

/** Nothing outlives the token that it came from. */
function endOf({ expiresAt }: Caller, now: Date, seconds: number): Date {
  const end = later(now, seconds * 1000);
  return expiresAt && expiresAt < end ? expiresAt : end;
}

function linkRefused(): TmError {
  return new TmError('link_refused', 'The link has been used or has expired. "tm console" prints a new one.');
}
