// Migrations run while replicas of the last release may still be serving.
import { fileURLToPath } from 'node:url';
import Postgrator from 'postgrator';
import { TmError } from '../contract/errors.js';
import type { Logger } from '../platform/log.js';
import { Database, type DatabaseOptions, type Queryable } from './database.js';
import { driverError } from './failures.js';
import { type MigrationLock, alterTables, tablesStayInUse, withMigrationLock } from './migration-locks.js';

const ownFolder = fileURLToPath(new URL('migrations', import.meta.url));

/** For one statement of a migration, and for the wait on another replica that is migrating. */
const migrationMs = 3_600_000;

export interface MigrateOptions extends Pick<DatabaseOptions, 'url' | 'preparedStatements'> {
  timeoutMs: number;
  /** For which it waits for tables that are in use. */
  patienceMs: number;
  log: Logger;
  folder?: string;
}

/**
 * Brings the schema up to date, and then runs `alongside` under the same lock, so that any number
 * of replicas may start together. Returns the versions before and after.
 */
export async function migrate(
  { folder = ownFolder, log, patienceMs, ...connecting }: MigrateOptions,
  alongside: () => Promise<void>,
): Promise<{ from: number; to: number }> {
  const own = { name: 'tm_migration', poolSize: 2, statementMs: migrationMs, planning: 'byCost' } as const;
  const db = new Database({ ...connecting, ...own });
  try {
    return await withMigrationLock(db, { lockWithinMs: migrationMs, patienceMs }, async (lock) => {
      const versions = await new Upgrade(db, lock, folder, log, patienceMs).run();
      await alongside();
      return versions;
    });
  } finally {
    await db.close();
  }
}

class Upgrade {
  constructor(
    private readonly db: Database,
    private readonly lock: MigrationLock,
    private readonly folder: string,
    private readonly log: Logger,
    private readonly patienceMs: number,
  ) {}

  async run(): Promise<{ from: number; to: number }> {
    const reader = this.#runner(this.db);
    const [from, to] = [await this.#version(), await reader.getMaxVersion()];
    if (from > to) {
      throw new TmError(
        'invalid_config',
        `The database has schema ${from}, and this tm knows only up to ${to}. Upgrade tm.`,
      );
    }
    try {
      // All that lies between two builds of indexes is one transaction.
      for (const { version, getSql } of reader.getRunnableMigrations(from, to)) {
        if (!concurrentIndex.test(getSql())) continue;
        await this.#inOneTransaction(version - 1);
        await this.#runner(this.db, (script) => buildIndexes(this.db, script, this.patienceMs)).migrate(
          String(version),
        );
      }
      await this.#inOneTransaction(to);
    } catch (cause) {
      const reached = await this.#version();
      const { message } = driverError(cause);
      throw new TmError(
        cause instanceof TmError ? cause.code : 'invalid_config',
        `Cannot migrate the schema to version ${to} (${message}). It stays at ${reached}; mend that, and start again.`,
        { cause },
      );
    }
    return { from, to };
  }

  #version(): Promise<number> {
    return this.db.transaction((tx) => this.#runner(tx).getDatabaseVersion());
  }

  #inOneTransaction(version: number): Promise<void> {
    const { db, lock, log, patienceMs } = this;
    return alterTables({ db, lock, log, patienceMs }, (tx) => this.#runner(tx).migrate(String(version)));
  }

  #runner(db: Queryable, execSqlScript?: (script: string) => Promise<void>): Postgrator {
    return new Postgrator({
      driver: 'pg',
      schemaTable: 'schema_versions',
      migrationPattern: `${this.folder.replace(/[*?[\]{}()!+@]/g, '[$&]')}/*.sql`,
      newline: 'LF',
      execQuery: (text) => db.executeSql(text),
      execSqlScript,
    });
  }
}

const concurrentIndex = /^CREATE (?:UNIQUE )?INDEX CONCURRENTLY (?:IF NOT EXISTS )?(\w+)/im;

/** Writers go on meanwhile. PostgreSQL takes each such statement only alone, outside a transaction. */
async function buildIndexes(db: Database, script: string, patienceMs: number): Promise<void> {
  const statements = script.split(/;\s*$/m).filter((text) => text.replace(/--.*/g, '').trim());
  const names = statements.map((statement) => concurrentIndex.exec(statement)?.[1]);
  if (names.includes(undefined))
    throw new Error('a file that builds an index concurrently may do nothing else');
  for (const [index, statement] of statements.entries())
    await buildIndex(db, names[index] as string, statement, patienceMs);
}

/** The holder of the migration's lock cancels a build that has come to wait for it, or has waited too long. */
async function buildIndex(db: Database, name: string, statement: string, patienceMs: number): Promise<void> {
  for (const since = performance.now(); ;) {
    try {
      // A build that was cut short has left an index that cannot be used.
      await db.executeSql(`DROP INDEX CONCURRENTLY IF EXISTS ${name}`);
      return void (await db.executeSql(statement));
    } catch (error) {
      const tookMs = performance.now() - since;
      if (driverError(error).code !== '57014' || tookMs >= migrationMs) throw error;
      if (tookMs >= patienceMs) throw await tablesStayInUse(db);
    }
  }
}
