import { Bell } from '../../../shared/async/bell.js';
import type { ApiTopic } from '../../../shared/db/topics.js';
import type { Queryable } from '../../../shared/db/database.js';
import type { Settings } from '../../../shared/platform/settings.js';
import { type Caller, requireLiveToken } from '../authenticate.js';
import type { Rates } from '../rates.js';
import type { Hub } from './hub.js';

interface HeldCall {
  db: Queryable;
  hub: Hub;
  rates: Rates;
  settings: Settings;
  caller: Caller;
  signal: AbortSignal;
}

interface Hold<Value> {
  topics: ApiTopic[];
  waitMs: number;
  look: () => Promise<Value>;
  isNews: (value: Value) => boolean;
  /** How often to look with no notification. Default: every second sweep. */
  lookEveryMs?: number;
  /** Looks that come together share their work, so they are not made to queue. */
  looksAreBatched?: boolean;
}

/** With more than these in line, a request that cannot be held is refused unseen. */
const mostLastLooks = 16;

/** Holds a request until there is news, the time is up, the client leaves or the server stops. */
export async function holdUntil<Value>(call: HeldCall, hold: Hold<Value>): Promise<Value> {
  if (hold.waitMs === 0) return hold.look();
  const giveBack = call.rates.heldRequests.take(call.caller.id);
  return giveBack ? wait(call, hold).finally(giveBack) : answerOrRefuse(call, hold);
}

/** News that is there already is given, or requests that wait in vain could keep a client from all its answers. */
async function answerOrRefuse<Value>(
  { rates, caller }: HeldCall,
  { look, isNews }: Hold<Value>,
): Promise<Value> {
  if (rates.lastLooks.count(caller.id) < mostLastLooks) {
    const value = await rates.lastLooks.pass(caller.id, look);
    if (isNews(value)) return value;
  }
  throw rates.heldRequests.refusal();
}

async function wait<Value>(call: HeldCall, hold: Hold<Value>): Promise<Value> {
  const { db, hub, rates, caller, signal, settings } = call;
  const { topics, waitMs, look, isNews, lookEveryMs = 2 * settings.sweepMs } = hold;
  const until = performance.now() + waitMs;
  const bell = new Bell();
  const unsubscribe = hub.subscribe([...topics, `tokens:${caller.id}`], bell.ring);
  hub.closed.addEventListener('abort', bell.ring);
  const isOver = () => signal.aborted || hub.closed.aborted || performance.now() >= until;
  const inTurn = <Result>(work: () => Promise<Result>) => rates.looks.pass(caller.id, work);
  try {
    let value = await look();
    while (!isNews(value) && !isOver()) {
      await bell.wait(Math.min(lookEveryMs, until - performance.now()), signal);
      if (signal.aborted || hub.closed.aborted) break;
      [value] = await Promise.all([
        hold.looksAreBatched ? look() : inTurn(look),
        inTurn(() => requireLiveToken(db, caller)),
      ]);
    }
    return value;
  } finally {
    unsubscribe();
    hub.closed.removeEventListener('abort', bell.ring);
  }
}
