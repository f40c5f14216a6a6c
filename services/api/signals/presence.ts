import { v7 as uuid } from 'uuid';
import type { WorkerAddress } from '../../../shared/contract/signals.js';
import type { Database } from '../../../shared/db/database.js';

export const renewPresenceMs = 15_000;

const upsert = `
  INSERT INTO workers (runtime_id, id, replica_id, expires_at)
  SELECT DISTINCT "runtimeId", "workerId", $2::uuid, (SELECT tm_now() + $3 * interval '1 ms')
  FROM json_to_recordset($1) AS w("runtimeId" uuid, "workerId" uuid)
  ON CONFLICT (runtime_id, id, replica_id) DO UPDATE SET expires_at = excluded.expires_at`;

/** The SQL count of the workers connected to the row of `runtimes` named `r`. */
export const connectedWorkers =
  '(SELECT count(DISTINCT id)::int FROM workers WHERE runtime_id = r.id AND expires_at > tm_now())';

/** Records which workers this replica sees. It only informs people: no job depends on it. */
export class Presence {
  readonly #replicaId = uuid();
  readonly #attached = new Set<WorkerAddress>();

  constructor(private readonly db: Database) {}

  /** A worker with a socket is there until it leaves. */
  async arrive(worker: WorkerAddress): Promise<void> {
    this.#attached.add(worker);
    await this.#write([worker], 3 * renewPresenceMs);
  }

  /** One without is there for as long as its next request may take to come. */
  seen(worker: WorkerAddress, forMs: number): Promise<void> {
    return this.#write([worker], forMs + renewPresenceMs);
  }

  async leave(worker: WorkerAddress): Promise<void> {
    this.#attached.delete(worker);
    // It has come back on a new socket before its old one, or its long poll, was missed.
    for (const { runtimeId, workerId } of this.#attached)
      if (workerId === worker.workerId && runtimeId === worker.runtimeId) return;
    const remove = 'DELETE FROM workers WHERE runtime_id = $1 AND id = $2 AND replica_id = $3';
    // A row that stays behind expires by itself.
    await this.db.query(remove, [worker.runtimeId, worker.workerId, this.#replicaId]).catch(() => undefined);
  }

  async renew(): Promise<void> {
    if (this.#attached.size > 0) await this.#write([...this.#attached], 3 * renewPresenceMs);
    await this.db.query(
      `DELETE FROM workers WHERE ctid = ANY(ARRAY(SELECT ctid FROM workers WHERE expires_at < (SELECT tm_now()) FOR UPDATE SKIP LOCKED))`,
    );
  }

  async stop(): Promise<void> {
    await this.db
      .query('DELETE FROM workers WHERE replica_id = $1', [this.#replicaId])
      .catch(() => undefined);
  }

  async #write(workers: WorkerAddress[], forMs: number): Promise<void> {
    await this.db.query(upsert, [JSON.stringify(workers), this.#replicaId, forMs]);
  }
}
