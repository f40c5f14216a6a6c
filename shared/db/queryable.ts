import type { QueryResult } from 'pg';
import type { Sql } from './combine.js';
import type { Channel, Topics } from './topics.js';

export interface Queryable {
  /** Runs one of the product's own statements, planned once and by index. Columns come back in camel case. */
  query<Row = never>(text: string, values?: unknown[]): Promise<Row[]>;
  /** The same, but planned for its values with all that the planner has: for a search, or to read a whole table. */
  queryByCost<Row = never>(text: string, values?: unknown[]): Promise<Row[]>;
  /** Runs a library's SQL as it is, never prepared. */
  executeSql(text: string, values?: unknown[]): Promise<QueryResult>;
}

export interface Transaction extends Queryable {
  /** Runs a statement in its order, with no wait for its answer. If it fails, so does the transaction. */
  write(text: string, values: unknown[]): void;
  /** Gives the statements that follow the long bound, since their work grows with the data. */
  allowBulk(): void;
  /** Sent once, with the commit. */
  notify<Name extends Channel>(channel: Name, topic: Topics[Name]): void;
  /** The same for the rows of `channel` and `payload` that the query yields after all other statements. */
  notifyBy(query: Sql): void;
  /** What the transaction raises if a statement breaks that constraint, be it one of `tm_require`. */
  refuseWith(constraint: string, refusal: () => Error): void;
}
