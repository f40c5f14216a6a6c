// What PostgreSQL is told about a connection: how long it may wait, and how it plans. On a direct
// connection that is said once. Behind a pooler it is said with each BEGIN, in the same message.

export type Planning = 'byIndex' | 'byCost';

export interface Session {
  /** Whether the server's end of the connection is ours alone, and so keeps settings and prepared statements. */
  direct: boolean;
  /** For a connection to open or come free, and for our side to go on with an open transaction. */
  timeoutMs: number;
  /** For one statement, with its waits for locks. */
  statementMs: number;
  planning: Planning;
}

/** For a statement whose work grows with the data. */
export const bulkMs = (timeoutMs: number) => 30 * timeoutMs;

/** The server's own bound comes first, since its error says more and leaves the connection usable. */
export const silenceMs = (statementMs: number) => statementMs + Math.min(statementMs, 2000);

// Left to its costs, the planner would settle on whole-table scans while the tables are small or
// their statistics old, and keep them as the tables grow.
const byIndex = {
  plan_cache_mode: 'force_generic_plan',
  enable_seqscan: 'off',
  enable_bitmapscan: 'off',
  enable_hashjoin: 'off',
  enable_mergejoin: 'off',
  jit: 'off',
};

const plannerSettings = {
  byIndex,
  byCost: Object.fromEntries(Object.keys(byIndex).map((name) => [name, 'DEFAULT'])),
};

function set(scope: 'SESSION' | 'LOCAL', settings: Record<string, string | number>): string {
  return Object.entries(settings)
    .map(([name, value]) => `SET ${scope} ${name} = ${value}`)
    .join('; ');
}

function settingsOf({ timeoutMs, statementMs, planning }: Session) {
  return {
    statement_timeout: statementMs,
    idle_in_transaction_session_timeout: timeoutMs,
    ...(planning === 'byIndex' && byIndex),
  };
}

/** For which the pool keeps a connection unused. */
export const longestIdleMs = 300_000;

/** Else the server keeps the connection of a host that has vanished for two hours, and behind a proxy for good. */
const whenAbandoned = {
  tcp_keepalives_idle: 30,
  tcp_keepalives_interval: 10,
  tcp_keepalives_count: 3,
  idle_session_timeout: 3 * longestIdleMs,
};

export const atConnect = (session: Session) => set('SESSION', { ...settingsOf(session), ...whenAbandoned });

// pg_dump and pg_restore empty the search path, and a pooler passes their connections on as they are.
const mendSearchPath = `SELECT set_config('search_path', NULL, false) WHERE current_setting('search_path') = ''`;

export const begin = (session: Session) =>
  session.direct ? 'BEGIN' : `BEGIN; ${mendSearchPath}; ${set('LOCAL', settingsOf(session))}`;

export const switchTo = (planning: Planning) => set('LOCAL', plannerSettings[planning]);

export const allowStatements = (ms: number) => set('LOCAL', { statement_timeout: ms });
