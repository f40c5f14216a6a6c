import { Bell } from '../../../shared/async/bell.js';
import type { ApiTopic } from '../../../shared/db/topics.js';
import type { Queryable } from '../../../shared/db/database.js';
import type { Settings } from '../../../shared/platform/settings.js';
import { type Caller, requireLiveToken } from '../authenticate.js';
import type { Hub } from './hub.js';

interface HeldCall {
  db: Queryable;
  hub: Hub;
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
}

/** Holds a request until there is news, the time is up, the client leaves or the server stops. */
export async function holdUntil<Value>(call: HeldCall, hold: Hold<Value>): Promise<Value> {
  const { db, hub, caller, signal, settings } = call;
  const { topics, waitMs, look, isNews, lookEveryMs = 2 * settings.sweepMs } = hold;
  if (waitMs === 0) return look();
  const until = performance.now() + waitMs;
  const bell = new Bell();
  const unsubscribe = hub.subscribe([...topics, 'tokens'], bell.ring);
  hub.closed.addEventListener('abort', bell.ring);
  const isOver = () => signal.aborted || hub.closed.aborted || performance.now() >= until;
  try {
    let value = await look();
    while (!isNews(value) && !isOver()) {
      await bell.wait(Math.min(lookEveryMs, until - performance.now()), signal);
      if (signal.aborted || hub.closed.aborted) break;
      [value] = await Promise.all([look(), requireLiveToken(db, caller)]);
    }
    return value;
  } finally {
    unsubscribe();
    hub.closed.removeEventListener('abort', bell.ring);
  }
}
