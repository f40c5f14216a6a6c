import type { Queryable } from './database.js';

/** The database's clock is the only one that decides anything. */
export async function readClock(db: Queryable): Promise<Date> {
  const [{ now }] = (await db.query<{ now: Date }>('SELECT tm_now() AS now')) as [{ now: Date }];
  return now;
}
