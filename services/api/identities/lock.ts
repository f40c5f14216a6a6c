import type { Queryable } from '../../../shared/db/database.js';

/** Changes to an identity's contacts, tokens and runtimes come one after another. This comes before any room's lock. */
export async function lockIdentities(db: Queryable, ...ids: string[]): Promise<void> {
  await db.query('SELECT FROM identities WHERE id = ANY($1) ORDER BY id FOR NO KEY UPDATE', [ids]);
}
