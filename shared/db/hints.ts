import { type Sql, shiftParameters } from './combine.js';
import type { Channel } from './topics.js';

/** A NOTIFY's payload must stay under 8000 bytes. */
const topicsPerNotification = 150;

const listed = 'SELECT * FROM json_to_recordset($1) AS n(channel text, payload text)';

/** What one transaction has to tell the other services. */
export class Hints {
  readonly #topics = new Map<Channel, Set<string>>();
  readonly #queries: Sql[] = [];

  add(channel: Channel, topic: string): void {
    this.#topics.set(channel, (this.#topics.get(channel) ?? new Set<string>()).add(topic));
  }

  addQuery(query: Sql): void {
    this.#queries.push(query);
  }

  /** The one statement that sends them all, if there are any. */
  toSql(): Sql | undefined {
    const notifications = [...this.#topics].flatMap(([channel, set]) => {
      const all = [...set];
      return Array.from({ length: Math.ceil(all.length / topicsPerNotification) }, (_, index) => ({
        channel,
        payload: all.slice(index * topicsPerNotification, (index + 1) * topicsPerNotification).join(' '),
      }));
    });
    if (notifications.length + this.#queries.length === 0) return undefined;
    const values: unknown[] = [JSON.stringify(notifications)];
    let rows = listed;
    for (const query of this.#queries) {
      rows += ` UNION ALL (${shiftParameters(query.text, values.length)})`;
      values.push(...query.values);
    }
    return { text: `SELECT pg_notify(channel, payload) FROM (${rows}) hints`, values };
  }
}
