import type { Fault } from '../contract/faults.js';
import type { Database } from '../db/database.js';
import { type DatabaseFault, driverError } from '../db/failures.js';
import { Setbacks } from '../platform/setbacks.js';
import type { ServiceName } from './store.js';

// A full disk still takes the writes that fit into pages it has, so only a new file shows that there is room.
const takeRoom = `
  CREATE TEMP TABLE room_on_disk ON COMMIT DROP AS SELECT repeat('x', 1000) FROM generate_series(1, 1000)`;

const overAMinuteAgo = `(SELECT tm_now() - interval '1 minute')`;
const overdueWork = {
  scanner: `SELECT FROM scan_requests WHERE requested_at < ${overAMinuteAgo} LIMIT 1`,
  dispatcher: `SELECT FROM runtimes WHERE due_at < ${overAMinuteAgo} LIMIT 1`,
};

/** The faults that one replica has met, for as long as they last. */
export class OwnFaults {
  readonly setbacks = new Setbacks();
  readonly #disprovedAt = new Map<DatabaseFault, number>();
  #isBehind = false;

  constructor(
    readonly service: ServiceName,
    private readonly db: Database,
    private readonly timeoutMs: number,
  ) {}

  list(): Fault[] {
    // Nothing proves that slowness is over, but a spell without it.
    this.disproved('database_slow', performance.now() - 3 * this.timeoutMs);
    const faults: Fault[] = [...this.db.faultsMetAt.keys()].filter((fault) => this.#stands(fault));
    if (this.setbacks.anyLasts()) faults.push('work_failing');
    if (this.#isBehind && this.service !== 'api') faults.push(`${this.service}_behind`);
    return faults;
  }

  /** What was met before that time, by `performance.now()`, is over. */
  disproved(fault: DatabaseFault, at: number): void {
    this.#disprovedAt.set(fault, at);
  }

  /** Costs nothing until a write has found the disk full. */
  readonly lookAtDisk = async (): Promise<void> => {
    if (!this.#stands('database_disk_full')) return;
    const sentAt = performance.now();
    await this.db.executeSql(takeRoom).catch((error: unknown) => {
      // A role that may not make the table learns of a full disk from its next write.
      if (driverError(error).code !== '42501') throw error;
    });
    this.disproved('database_disk_full', sentAt);
  };

  readonly lookAtBacklog = async (): Promise<void> => {
    if (this.service !== 'api') this.#isBehind = (await this.db.query(overdueWork[this.service])).length > 0;
  };

  #stands(fault: DatabaseFault): boolean {
    return (this.db.faultsMetAt.get(fault) ?? -Infinity) > (this.#disprovedAt.get(fault) ?? -Infinity);
  }
}
