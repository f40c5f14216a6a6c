import type { Queryable } from './queryable.js';

// By name, so that a backup, whose reader may be slow, is left alone.
const terminate = `
  SELECT pg_terminate_backend(pid) FROM pg_stat_activity
  WHERE datname = current_database() AND usename = current_user
    AND (application_name IN ('tm_api', 'tm_scanner', 'tm_dispatcher', 'tm_queue', 'tm_migration')
      OR application_name = current_setting('application_name'))
    AND state = 'active' AND wait_event IN ('ClientRead', 'ClientWrite')
    AND query_start < now() - $1 * interval '1 ms'`;

/**
 * None of PostgreSQL's own time limits ends a session whose client has gone silent halfway through
 * sending a statement or reading its answer, and such a session keeps its locks. Returns how many were ended.
 */
export async function endStalledSessions(db: Queryable, timeoutMs: number): Promise<number> {
  return (await db.query(terminate, [timeoutMs])).length;
}
