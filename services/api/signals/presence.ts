// A worker with a socket is stored once, with no expiry. It counts for as long as its replica renews one
// row of its own, so that a worker that is connected and idle costs nothing.
import { NIL, v7 as uuid } from 'uuid';
import type { WorkerAddress } from '../../../shared/contract/signals.js';
import type { Database } from '../../../shared/db/database.js';
import { distinctValues } from '../../../shared/db/distinct-values.js';

export const renewPresenceMs = 15_000;

const upsert = `
  INSERT INTO workers AS stored (runtime_id, id, replica_id, expires_at)
  SELECT DISTINCT "runtimeId", "workerId", $2::uuid, (SELECT coalesce(tm_now() + $3 * interval '1 ms', 'infinity'))
  FROM json_to_recordset($1) AS w("runtimeId" uuid, "workerId" uuid)
  ON CONFLICT (runtime_id, id, replica_id) DO UPDATE SET expires_at = excluded.expires_at WHERE isfinite(stored.expires_at)`;

const replicaLives = (replicaId: string) => `EXISTS (
  SELECT FROM workers own WHERE (own.runtime_id, own.id, own.replica_id) = ('${NIL}', ${replicaId}, ${replicaId})
    AND own.expires_at > tm_now() OFFSET 0)`;

const renewOwnRow = `WITH renewed AS (${upsert}) SELECT ${replicaLives('$2')} AS lived`;

const deleting = (condition: string) =>
  `DELETE FROM workers WHERE ctid = ANY(ARRAY(SELECT ctid FROM workers WHERE ${condition} FOR UPDATE SKIP LOCKED))`;

const hasSocket = `expires_at = 'infinity'`;

const clearExpired = deleting('expires_at < (SELECT tm_now())');

const clearOrphans = deleting(`${hasSocket} AND replica_id = ANY(ARRAY(
  SELECT value FROM ${distinctValues('workers', 'replica_id', hasSocket)} replica WHERE NOT ${replicaLives('value')}))`);

/** The SQL count of the workers connected to the row of `runtimes` named `r`. */
export const connectedWorkers =
  '(SELECT count(DISTINCT id)::int FROM workers WHERE runtime_id = r.id AND expires_at > tm_now())';

/** The same, for their ids. */
export const connectedWorkerIds =
  'ARRAY(SELECT DISTINCT id FROM workers WHERE runtime_id = r.id AND expires_at > tm_now() ORDER BY id)';

const keyOf = ({ runtimeId, workerId }: WorkerAddress) => `${runtimeId}:${workerId}`;

/** Records which workers this replica sees. It only informs people: no job depends on it. */
export class Presence {
  readonly #replicaId = uuid();
  readonly #attached = new Map<string, WorkerAddress>();
  /** Those whose rows could not be deleted yet. */
  readonly #gone = new Set<WorkerAddress>();
  #rewritesDue = 0;

  constructor(private readonly db: Database) {}

  /** A worker with a socket is there until it leaves. */
  async arrive(worker: WorkerAddress): Promise<void> {
    this.#attached.set(keyOf(worker), worker);
    await this.#write([worker]).catch((error: unknown) => {
      this.#rewritesDue ||= 1;
      throw error;
    });
    // It left while its row was on the way.
    if (!this.#attached.has(keyOf(worker))) await this.leave(worker);
  }

  /** One without is there for as long as its next request may take to come. */
  seen(worker: WorkerAddress, forMs: number): Promise<void> {
    return this.#write([worker], forMs + renewPresenceMs);
  }

  async leave(worker: WorkerAddress): Promise<void> {
    const key = keyOf(worker);
    this.#gone.delete(worker);
    // It may be back on a new socket before the old one is found dead, or before its row is deleted.
    if ((this.#attached.get(key) ?? worker) !== worker) return;
    this.#attached.delete(key);
    const remove = 'DELETE FROM workers WHERE runtime_id = $1 AND id = $2 AND replica_id = $3';
    await this.db
      .query(remove, [worker.runtimeId, worker.workerId, this.#replicaId])
      .catch(() => this.#gone.add(worker));
    if (this.#attached.has(key)) this.#rewritesDue ||= 1;
  }

  async renew(): Promise<void> {
    const own = JSON.stringify([{ runtimeId: NIL, workerId: this.#replicaId }]);
    const [row] = await this.db.query<{ lived: boolean }>(renewOwnRow, [
      own,
      this.#replicaId,
      2 * renewPresenceMs,
    ]);
    // Another replica may have cleared this one's workers away, or be doing so at this moment.
    if (!row?.lived) this.#rewritesDue = 2;
    for (const worker of [...this.#gone]) await this.leave(worker);
    if (this.#rewritesDue > 0) {
      const workers = [...this.#attached.values()];
      await this.#write(workers);
      this.#rewritesDue -= 1;
      for (const worker of workers) if (!this.#attached.has(keyOf(worker))) await this.leave(worker);
    }
    await this.db.query(clearExpired);
    await this.db.query(clearOrphans);
  }

  async stop(): Promise<void> {
    await this.db
      .query('DELETE FROM workers WHERE replica_id = $1', [this.#replicaId])
      .catch(() => undefined);
  }

  async #write(workers: WorkerAddress[], forMs?: number): Promise<void> {
    await this.db.query(upsert, [JSON.stringify(workers), this.#replicaId, forMs]);
  }
}
