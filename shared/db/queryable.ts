import type { QueryResult } from 'pg';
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
  /** Runs a statement in its turn, with no wait for its answer. If it fails, so does the transaction. */
  write(text: string, values: unknown[]): void;
  /**
   * Lets the commit return before it is on disk. Only for work that is promised to nobody and is done
   * again after a crash. Any later commit that does wait takes this one to disk with it.
   */
  skipFlush(): void;
  /** Gives the statements that follow the long bound, since their work grows with the data. */
  allowBulk(): void;
  /** Sent once, with the commit. */
  notify<Name extends Channel>(channel: Name, topic: Topics[Name]): void;
}
