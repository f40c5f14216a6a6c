// A metered attempt is charged call by call: each is reserved before it is made, and settled afterwards.
import type { Lease } from '../../../shared/contract/schemas/jobs.js';
import { RuntimeWork } from '../../../shared/jobs/runtime-work.js';
import { newsOfModelCall } from '../../../shared/runtimes/episodes.js';
import { toMicros } from '../../../shared/runtimes/money.js';
import { countJobs, runtimeNotFound } from '../../../shared/runtimes/runtime-row.js';
import { spentAsOf } from '../../../shared/runtimes/usage.js';
import { type Call, type Operations, done } from '../call.js';
import { isLive, leaseLost } from '../jobs/attempts.js';
import { counting } from '../jobs/usage-tally.js';
import { requireAgent } from '../runtimes/find.js';
import { type Books, readBooks, readCharges, setWanted, storingCall, sum } from './books.js';
import { amountOf, fit } from './fit.js';

const markMetered = 'UPDATE attempts SET metered = true WHERE runtime_id = $1 AND version = $2';
const forgetWanted = 'UPDATE jobs SET wanted = NULL WHERE id = $1 AND wanted IS NOT NULL';

export const meterOperations = {
  'meter.open': (input, call) =>
    withBooks(call, input, async (work, books) => {
      if (!isLive(books, work.now)) throw leaseLost();
      if (books.metered) return done;
      const { tokens, costMicros } = books.reserved;
      const counted = counting(work, books.claimedAt, books.senderId, {
        priced: 1,
        charged_tokens: -tokens,
        charged_cost_micros: -costMicros,
      });
      announceRoom(work);
      const marked = { text: markMetered, values: [work.runtime.id, input.lease.version] };
      work.tx.write(forgetWanted, [books.jobId]);
      await work.save({ alongside: { counted, marked } });
      return done;
    }),

  'meter.reserve': (input, call) =>
    withBooks(call, input, async (work, books) => {
      const { tx, runtime, now } = work;
      if (!isLive(books, now) || !books.metered || books.call?.settled) throw leaseLost();
      if (books.call) return { verdict: 'granted', outputTokens: books.call.outputLimit };

      const { worstCase, lease, call: number } = input;
      const spent = await spentAsOf(tx, runtime.id, now, books.spent);
      const charged = await readCharges(work, spent, books.jobId);
      const reservation = fit(worstCase, runtime.policy, charged);
      if (reservation.verdict === 'day_spent' && !input.rough) {
        const least = Math.min(worstCase.leastOutputTokens, worstCase.outputTokens);
        const needs = sum(amountOf(worstCase, least), charged.carried);
        setWanted(work, books.jobId, needs);
        work.tellOwner(...newsOfModelCall(runtime, spent, needs, now));
        await work.save();
      }
      if (reservation.verdict !== 'granted') return reservation;

      const outputLimit = reservation.outputTokens;
      const amount = amountOf(worstCase, outputLimit);
      const row = { version: lease.version, number, jobId: books.jobId, outputLimit, settled: false };
      const change = { charged_tokens: amount.tokens, charged_cost_micros: amount.costMicros };
      await work.save({
        alongside: {
          stored: storingCall(work, row, amount),
          counted: counting(work, now, books.senderId, change),
        },
      });
      return reservation;
    }),

  'meter.settle': (input, call) =>
    withBooks(call, input, async (work, { call: reserved, jobId, senderId, metered, endedAt }) => {
      if (!metered) throw leaseLost();
      if (reserved?.settled) return done;
      const { modelCalls = 1, inputTokens, outputTokens, costUsd, estimated } = input.usage;
      // What was spent with no reservation is counted all the same.
      const before = reserved ?? { tokens: 0, costMicros: 0 };
      const tokens = (inputTokens ?? 0) + (outputTokens ?? 0);
      const knowsTokens = inputTokens !== undefined && outputTokens !== undefined;
      const amount = {
        tokens: knowsTokens ? tokens : Math.max(tokens, before.tokens),
        costMicros: costUsd === undefined ? before.costMicros : toMicros(costUsd),
      };
      const counted = counting(work, reserved ? new Date(reserved.reservedAt) : work.now, senderId, {
        model_calls: modelCalls,
        input_tokens: inputTokens ?? 0,
        output_tokens: outputTokens ?? 0,
        cost_micros: amount.costMicros,
        estimated_micros: estimated || costUsd === undefined ? amount.costMicros : 0,
        charged_tokens: amount.tokens - before.tokens,
        charged_cost_micros: amount.costMicros - before.costMicros,
      });
      const row = { version: input.lease.version, number: input.call, jobId, outputLimit: 0, settled: true };
      // A job that was deferred for want of room did not count on this money.
      if (endedAt && countJobs(work.runtime, 'queued') > 0) work.voidGrant();
      else announceRoom(work);
      // If a crash undoes it, the reservation stands, which errs on the safe side.
      const isRedoneAfterCrash = amount.costMicros <= before.costMicros && amount.tokens <= before.tokens;
      await work.save({ alongside: { stored: storingCall(work, row, amount), counted }, isRedoneAfterCrash });
      return done;
    }),
} satisfies Partial<Operations>;

function withBooks<Value>(
  call: Call,
  { runtimeId, lease, call: number = 0 }: { runtimeId: string; lease: Lease; call?: number },
  change: (work: RuntimeWork, books: Books) => Promise<Value>,
): Promise<Value> {
  requireAgent(call.caller);
  return call.db.transaction(async (tx) => {
    const [work, books] = await Promise.all([
      RuntimeWork.lock(tx, call, runtimeId, call.caller.id),
      readBooks(tx, runtimeId, lease, number),
    ]);
    if (!work) throw runtimeNotFound();
    if (!books) throw leaseLost();
    return change(work, books);
  });
}

/** Money has come back, for which jobs may be waiting. */
function announceRoom(work: RuntimeWork): void {
  const { runtime } = work;
  if (runtime.hold?.reason === 'budget') work.voidGrant();
  else if (countJobs(runtime, 'queued') > 0) work.offer();
}
