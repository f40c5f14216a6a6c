// With the meter, a handler reaches its model only through the worker, which holds the key.
import { setTimeout as sleep } from 'node:timers/promises';
import { onAbort } from '../../shared/async/abort.js';
import { hasCode, messageOf } from '../../shared/contract/errors.js';
import type { AttemptOutcome } from '../../shared/contract/schemas/jobs.js';
import type { Usage } from '../../shared/contract/schemas/results.js';
import { quote } from '../../shared/text/text.js';
import { loadPriceList } from '../agents/cost/prices.js';
import type { AgentName } from '../agents/vendors/catalog.js';
import type { Prices } from '../config/price-settings.js';
import { type HandlerEnd, JobStopped, failure, interrupted } from '../worker/call-handler.js';
import type { Job } from '../worker/handler.js';
import type { Attempt, Wrapper } from '../worker/wrapper.js';
import { type Account, openAccount } from './account.js';
import { sentToMeter, withoutKeys } from './environment.js';
import { createInputBound } from './input-bound.js';
import { ModelCalls, type Shortfall } from './model-calls.js';
import { findProviders } from './providers.js';
import { openProxy } from './proxy.js';
import { assumedPrice, createTariff } from './tariff.js';

/** How long an attempt's end waits for calls that are still under way. They are settled later if they last. */
const lastCallsMs = 1000;

export interface MeterOptions {
  agent?: AgentName;
  prices: Prices;
  allowSearch?: boolean;
  isSandboxed?: boolean;
  warn: (text: string) => void;
}

/** Rejects if the worker has no key that the program could use. */
export async function createMeter(options: MeterOptions): Promise<Wrapper> {
  const { agent, prices, warn } = options;
  const providers = findProviders(agent);
  const inputBound = createInputBound();
  const tariff = createTariff(await loadPriceList(prices), (model) =>
    warn(
      `The model ${quote(model, 100)} has no known price, so its cost is estimated at $${assumedPrice.input} for a million tokens in and $${assumedPrice.output} out. Give its price under "prices" in the local config.`,
    ),
  );
  const toolRules = {
    allowsSearch: options.allowSearch ?? false,
    allowsLinks: !options.isSandboxed,
    onLeftOut: () => warn(toolsLeftOut),
  };

  async function metered(attempt: Attempt, next: Parameters<Wrapper>[1], account: Account) {
    const calls = new ModelCalls(account, tariff, inputBound);
    // The wrappers further out are not to take a wait for money for a stop.
    const stop = new AbortController();
    let shortfall: Shortfall | undefined;
    const { url, token, close } = await openProxy(providers, calls, toolRules, (found) => {
      shortfall ??= found;
      // What has been paid for still reaches the program.
      void calls.ended().then(() => stop.abort(new JobStopped('stopped', found.message)));
    });
    const { signal } = attempt.job;
    const stopListening = onAbort([signal], () => stop.abort(signal.reason));
    const meter = { url, token, providers: Object.keys(providers) };
    const guard: Job['guard'] = (program, role) =>
      role === 'check' ? withoutKeys(program) : sentToMeter(program, providers, meter);
    // An allowance would end the run long before the day's money does.
    const job = { ...attempt.job, signal: stop.signal, allowance: undefined, meter, guard };
    const end = await next({ ...attempt, job, stop }).finally(() => (stopListening(), close()));
    await Promise.race([calls.ended(), sleep(lastCallsMs, undefined, { ref: false })]);

    const reported = end.outcome.type === 'result' ? end.outcome.result.usage : end.outcome.usage;
    if (calls.count === 0 && reported && (reported.outputTokens ?? reported.costUsd ?? 0) > 0) {
      warn(wentRound);
      await calls.add(reported);
      return end;
    }
    return { ...end, ...endOf(end, { ...calls.usage }, job, shortfall) };
  }

  return async (attempt, next) => {
    // It only runs checks, and is charged nothing.
    if (attempt.job.recheck) return next({ ...attempt, job: { ...attempt.job, guard: withoutKeys } });
    let account: Account;
    try {
      account = await openAccount(attempt);
    } catch (error) {
      if (attempt.job.signal.aborted) return { outcome: interrupted(attempt.job.signal) };
      if (hasCode(error, 'lease_lost')) throw error;
      return { outcome: failure('meter_unavailable', `The server does not meter: ${messageOf(error)}`) };
    }
    return metered(attempt, next, account);
  };
}

const toolsLeftOut =
  'The program offered its model tools that the provider runs itself. The meter cannot bound those, and left them out; --allow-search lets web searches through.';

const wentRound =
  'The program reported model calls that did not pass the meter, so they were counted only afterwards. It must honour the base-URL variables; --sandbox leaves it no other way.';

function endOf(
  { outcome, detail }: HandlerEnd,
  usage: Usage,
  { task }: Job,
  shortfall?: Shortfall,
): HandlerEnd {
  // A program may have finished all the same, if the call was only an aside.
  if (outcome.type === 'result') return { outcome: withUsage(outcome, usage), detail };
  if (!shortfall) return { outcome: withUsage(outcome, usage), detail };
  if (shortfall.verdict === 'job_failed' && task)
    return { outcome: { type: 'stopped', waitsFor: 'higher_ceiling', usage }, detail: shortfall.message };
  if (shortfall.verdict === 'job_failed')
    return { outcome: { type: 'result', result: { fail: shortfall.message, usage } }, detail: undefined };
  return { outcome: { type: 'stopped', waitsFor: 'budget', usage }, detail: shortfall.message };
}

function withUsage(outcome: AttemptOutcome, usage: Usage): AttemptOutcome {
  return outcome.type === 'result'
    ? { ...outcome, result: { ...outcome.result, usage } }
    : { ...outcome, usage };
}
