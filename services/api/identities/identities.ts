import { randomInt, timingSafeEqual } from 'node:crypto';
import { v7 as uuid } from 'uuid';
import { TmError } from '../../../shared/contract/errors.js';
import { checkDigit, isUuid } from '../../../shared/contract/references.js';
import { scopes } from '../../../shared/contract/routes.js';
import type { Identity } from '../../../shared/contract/schemas/identities.js';
import { megabyte } from '../../../shared/files/quota.js';
import { version } from '../../../shared/installation/version.js';
import { readClock } from '../../../shared/db/clock.js';
import type { Queryable } from '../../../shared/db/database.js';
import type { Operations } from '../call.js';
import { hashToken } from '../authenticate.js';
import { issueToken } from './tokens.js';

// An identity's own room has the identity's id.
const create = `
  WITH identity AS (
    INSERT INTO identities (id, number, name, kind) VALUES ($1, $2, $3, $4) ON CONFLICT (number) DO NOTHING
    RETURNING id, number, name, kind
  ), room AS (INSERT INTO rooms (id, kind) SELECT id, 'own' FROM identity
  ), member AS (INSERT INTO members (room_id, identity_id) SELECT id, id FROM identity)
  SELECT * FROM identity`;

export const identityOperations = {
  async 'server.info'(_, { db, settings }) {
    const time = (await readClock(db)).toISOString();
    return {
      product: 'terminal-message',
      version,
      registration: settings.registrationKey ? 'key' : 'open',
      publicUrl: settings.publicUrl.replace(/\/+$/, '') || undefined,
      files: { maxBytes: settings.maxFileMb * megabyte, perMessage: settings.filesPerMessage },
      time,
    };
  },

  'identities.register'({ name, kind, registrationKey = '' }, { db, settings }) {
    if (
      settings.registrationKey &&
      !timingSafeEqual(hashToken(registrationKey), hashToken(settings.registrationKey))
    ) {
      throw new TmError(
        'registration_refused',
        "The registration key is missing or wrong. Ask the server's operator, and pass it with --registration-key.",
      );
    }
    return db.transaction(async (tx) => {
      const identity = await createIdentity(tx, name, kind);
      const { token } = await issueToken(tx, {
        identityId: identity.id,
        scopes: [...scopes],
        expiresAt: null,
      });
      return { ...identity, token };
    });
  },

  'identities.me': (_, { caller: { id, number, name, kind } }) => Promise.resolve({ id, number, name, kind }),
} satisfies Partial<Operations>;

export async function createIdentity(tx: Queryable, name: string, kind: Identity['kind']): Promise<Identity> {
  let identity: Identity | undefined;
  while (!identity) [identity] = await tx.query<Identity>(create, [uuid(), randomNumber(), name, kind]);
  return identity;
}

/** No number starts with 0, which a spreadsheet or YAML would drop. */
function randomNumber(): string {
  const digits = String(randomInt(100_000_000, 1_000_000_000));
  return digits + checkDigit(digits);
}

export async function findIdentity(db: Queryable, reference: string): Promise<Identity> {
  const column = isUuid(reference) ? 'id' : 'number';
  const [identity] = await db.query<Identity>(
    `SELECT id, number, name, kind FROM identities WHERE ${column} = $1 AND deleted_at IS NULL`,
    [reference],
  );
  if (!identity)
    throw new TmError(
      'identity_not_found',
      `Nobody on this server is ${reference}. Ask them what "tm whoami" shows.`,
    );
  return identity;
}
