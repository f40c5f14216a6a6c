import { fileURLToPath } from 'node:url';
import Postgrator from 'postgrator';
import { TmError } from '../contract/errors.js';
import { advisoryLocks } from './advisory-locks.js';
import type { Database } from './database.js';

const folder = fileURLToPath(new URL('migrations', import.meta.url));

/**
 * Brings the schema up to date in one transaction, and then runs `alongside` under the same lock,
 * so that any number of replicas may start together. Returns the versions before and after.
 */
export function migrate(db: Database, alongside: () => Promise<void>): Promise<{ from: number; to: number }> {
  return db.transaction(async (tx) => {
    await tx.executeSql(`
      SET LOCAL idle_in_transaction_session_timeout = 0; SET LOCAL client_min_messages = warning;
      SET LOCAL enable_seqscan = on; SET LOCAL enable_hashjoin = on;
      SELECT pg_advisory_xact_lock(${advisoryLocks.migration}, 0)`);
    const runner = new Postgrator({
      driver: 'pg',
      schemaTable: 'schema_versions',
      migrationPattern: `${folder.replace(/[*?[\]{}()!+@]/g, '[$&]')}/*.sql`,
      newline: 'LF',
      execQuery: (text) => tx.executeSql(text),
    });
    const [from, to] = [await runner.getDatabaseVersion(), await runner.getMaxVersion()];
    if (from > to) {
      throw new TmError(
        'invalid_config',
        `The database has schema ${from}, and this tm knows only up to ${to}. Upgrade tm.`,
      );
    }
    await runner.migrate();
    await alongside();
    return { from, to };
  });
}
