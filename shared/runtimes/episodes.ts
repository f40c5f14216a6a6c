// When an agent's owner is told something. Each rule changes the runtime's episodes under its lock, and the
// event commits with that change, so an episode is told once whoever looks at it and however often.
import type { Wait } from '../contract/schemas/waits.js';
import { dayMs, startOf } from '../async/time.js';
import type { Spent } from './grant.js';
import { holdsOf, spendCeilings } from './holds.js';
import { toUsd } from './money.js';
import type { Episodes, Pause, RuntimeRow } from './runtime-row.js';

const warningShare = 0.8;
export const noWorkerMs = 300_000;
/** A provider that is back sooner is not worth a person's attention. */
const briefPauseMs = 60_000;

export type PauseCause = 'handler' | 'quota' | 'repeated_errors';

export type OwnerNews =
  | { kind: 'budget'; holds: boolean; wait: Wait }
  | { kind: 'paused'; cause: PauseCause; pause: Pause; messageId: string }
  | { kind: 'dead_letter'; messageId: string }
  | { kind: 'no_worker' };

type Runtime = Pick<RuntimeRow, 'policy' | 'episodes'>;

export function setEpisode<Name extends keyof Episodes>(
  runtime: Runtime,
  name: Name,
  value: Episodes[Name],
): void {
  const { [name]: _ended, ...others } = runtime.episodes ?? {};
  const episodes = value === undefined ? others : { ...others, [name]: value };
  runtime.episodes = Object.keys(episodes).length > 0 ? episodes : null;
}

/** The episode lasts until the handler works again or a person resumes it, however many pauses that takes. */
export function newsOfPause(runtime: Runtime, news: OwnerNews & { kind: 'paused' }, now: Date): OwnerNews[] {
  const { since = now.toISOString(), told } = runtime.episodes?.pause ?? {};
  const { until } = news.pause;
  const isNews =
    until === undefined
      ? told === undefined || told === 'quota'
      : told === undefined && Date.parse(until) - Date.parse(since) >= briefPauseMs;
  setEpisode(runtime, 'pause', { since, told: isNews ? news.cause : told });
  return isNews ? [news] : [];
}

/** Notes it in `told`, and returns it unless it was there. */
function tellOnce(told: Record<string, string>, holds: boolean, wait: Wait, now: Date): OwnerNews[] {
  const key = `${wait.cause} ${holds ? 'holds' : 'warns'}`;
  const isHourly = wait.cause === 'calls_per_hour';
  // An hourly ceiling holds the same backlog again every hour.
  const episode = isHourly ? `${wait.ceiling}` : `${startOf(now, dayMs).toISOString()} ${wait.ceiling}`;
  const isNews = told[key] !== episode;
  told[key] = episode;
  if (holds && !isHourly) told[`${wait.cause} warns`] = episode;
  return isNews ? [{ kind: 'budget', holds, wait }] : [];
}

/** The meter has found no room for a call that `needs` this much, though a smaller one may still fit. */
export function newsOfModelCall(
  runtime: Runtime,
  spent: Spent,
  needs: Pick<Spent, 'tokens' | 'costMicros'>,
  now: Date,
): OwnerNews[] {
  const told = { ...runtime.episodes?.budget };
  const policy = { ...runtime.policy, reserveTokens: needs.tokens, reserveCostUsd: toUsd(needs.costMicros) };
  const news = holdsOf({ policy, pause: null }, spent, now)
    .filter((wait) => wait.needs !== undefined)
    .flatMap((wait) => tellOnce(told, true, wait, now));
  if (news.length > 0) setEpisode(runtime, 'budget', told);
  return news;
}

/** `spent` leaves out what running attempts have only reserved, since most of that comes back. */
export function newsOfBudget(runtime: Runtime, spent: Spent, hasQueue: boolean, now: Date): OwnerNews[] {
  const told = { ...runtime.episodes?.budget };
  const news: OwnerNews[] = [];
  const tell = (holds: boolean, wait: Wait) => news.push(...tellOnce(told, holds, wait, now));
  const holds = holdsOf({ policy: runtime.policy, pause: null }, spent, now).filter(
    ({ ceiling }) => ceiling !== undefined,
  );
  if (hasQueue) for (const wait of holds) tell(true, wait);
  else if (!holds.some(({ cause }) => cause === 'calls_per_hour')) delete told['calls_per_hour holds'];

  const { costMicros, tokens } = spendCeilings(runtime.policy);
  if (costMicros && spent.costMicros >= warningShare * costMicros.perDay)
    tell(false, { cause: 'cost_per_day', used: toUsd(spent.costMicros), ceiling: toUsd(costMicros.perDay) });
  if (tokens && spent.tokens >= warningShare * tokens.perDay)
    tell(false, { cause: 'tokens_per_day', used: spent.tokens, ceiling: tokens.perDay });
  setEpisode(runtime, 'budget', Object.keys(told).length > 0 ? told : undefined);
  return news;
}

/** `isUnserved`: a job could start now, and no worker is connected. */
export function newsOfWorkers(runtime: Runtime, isUnserved: boolean, now: Date): OwnerNews[] {
  const before = runtime.episodes?.noWorker;
  // One that lies ahead is from before the clock was set back.
  const since = before && new Date(before.since) <= now ? before.since : now.toISOString();
  const isNews = isUnserved && !before?.told && now.getTime() - Date.parse(since) >= noWorkerMs;
  setEpisode(runtime, 'noWorker', isUnserved ? { since, told: isNews || before?.told } : undefined);
  return isNews ? [{ kind: 'no_worker' }] : [];
}
