import pg from 'pg';
import { hasCode } from '../contract/errors.js';
import { type Connections, type Statement, ignore } from './connections.js';
import { Hints } from './hints.js';
import type { Transaction } from './queryable.js';
import { forRows, toRows } from './rows.js';
import { type Planning, allowStatements, begin, bulkMs, switchTo } from './session.js';

export async function transact<Value>(
  connections: Connections,
  body: (tx: Transaction) => Value | Promise<Value>,
): Promise<Value> {
  const { session } = connections;
  const client = await connections.take();
  const hints = new Hints();
  const refusals = new Map<string | undefined, () => Error>();
  let { planning } = session;
  let ended = false;
  let firstFailure: Error | undefined;

  function send<Row extends pg.QueryResultRow>(statement: Statement): Promise<pg.QueryResult<Row>> {
    // After a failure, a straggler from the same `Promise.all` must not run on its own.
    if (ended) return Promise.reject(new Error('The transaction has ended.'));
    const answer = connections.run<Row>(client, statement);
    answer.catch((error: Error) => (firstFailure ??= error));
    return answer;
  }
  const tell = (text: string) => void send({ text }).catch(ignore);

  function sendPlanned<Row extends pg.QueryResultRow>(wanted: Planning, statement: Statement) {
    if (planning !== wanted) tell(switchTo((planning = wanted)));
    return send<Row>(statement);
  }

  const tx: Transaction = {
    query: async (text, values) =>
      toRows(await sendPlanned<unknown[]>('byIndex', forRows(text, values, session.direct))),
    queryByCost: async (text, values) =>
      toRows(await sendPlanned<unknown[]>('byCost', forRows(text, values, false))),
    executeSql: (text, values) => sendPlanned(session.planning, { text, values }),
    write: (text, values) => void sendPlanned('byIndex', forRows(text, values, session.direct)).catch(ignore),
    allowBulk() {
      tell(allowStatements(bulkMs(session.timeoutMs)));
      if (!ended) connections.expectAnswersWithin(client, bulkMs(session.timeoutMs));
    },
    notify: (channel, topic) => hints.add(channel, topic),
    notifyBy: (query) => hints.addQuery(query),
    refuseWith: (constraint, refusal) => void refusals.set(constraint, refusal),
  };

  let committing: Promise<pg.QueryResult> | undefined;
  try {
    tell(begin(session));
    const value = await body(tx);
    // A commit that notifies holds a lock on the whole server until it is on disk, so the hints
    // follow it in the same packet. Only a pooler may have given the connection away by then.
    const notifying = hints.toSql();
    if (notifying && !session.direct) tx.write(notifying.text, notifying.values);
    committing = send({ text: 'COMMIT' });
    if (notifying && session.direct) void send(forRows(notifying.text, notifying.values, true));
    if ((await committing).command !== 'COMMIT') throw new Error('The transaction was rolled back.');
    ended = true;
    connections.giveBack(client);
    return value;
  } catch (error) {
    ended = true;
    // Whatever came after a failed statement has failed only because of it.
    const reason = firstFailure && (committing || isDatabaseFailure(error)) ? firstFailure : error;
    const isUsable = await (committing ?? connections.run(client, { text: 'ROLLBACK' })).then(
      () => true,
      () => false,
    );
    if (isUsable) connections.giveBack(client);
    else connections.discard(client);
    throw (reason instanceof pg.DatabaseError && refusals.get(reason.constraint)?.()) || reason;
  }
}

/** As against an error that the body has raised in its place. */
function isDatabaseFailure(error: unknown): boolean {
  return error instanceof pg.DatabaseError || hasCode(error, 'unavailable');
}
