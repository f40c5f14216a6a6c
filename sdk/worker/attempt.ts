import type { Output } from '../../shared/contract/endpoints.js';
import { TmError, hasCode, messageOf } from '../../shared/contract/errors.js';
import type { AttemptOutcome, ClaimedJob } from '../../shared/contract/schemas/jobs.js';
import { onAbort } from '../../shared/async/abort.js';
import type { TerminalMessage } from '../client/terminal-message.js';
import type { Tools } from '../exec/tools.js';
import type { Worktrees } from '../git/worktrees.js';
import type { Check } from '../config/check-settings.js';
import { createAskPerson } from './ask-person.js';
import { JobStopped, failure, handlerTimeoutMs } from './call-handler.js';
import type { RuntimeChannel } from './channel.js';
import type { WorkerEvent } from './events.js';
import type { Handler } from './handler.js';
import { HandlerClock } from './handler-clock.js';
import { jobContext } from './job-context.js';
import { keepLease } from './keep-lease.js';
import type { WorkerLife } from './life.js';
import { ProgressSender } from './progress/sender.js';
import { callWrapped } from './wrappers.js';

export interface Worker {
  client: TerminalMessage;
  channel: RuntimeChannel;
  life: WorkerLife;
  handler: Handler;
  handlerTimeoutMs?: number;
  checks: Map<string, Check>;
  tools?: Tools;
  worktrees?: Worktrees;
  nameOptions?: (flags: string) => string;
}

type Finished = Output<'jobs.finish'> & { outcome: AttemptOutcome };

/**
 * Runs one claimed job to its finish. Returns what that finish claimed: the next job, null if
 * there was none, or undefined if it did not ask.
 */
export async function runAttempt(
  worker: Worker,
  claimed: ClaimedJob,
): Promise<ClaimedJob | null | undefined> {
  const { life, handler } = worker;
  const { facts } = claimed;
  const about = { jobKey: facts.jobKey, attempt: facts.attempt, step: facts.step };
  life.emit({
    event: 'claimed',
    ...about,
    from: facts.message.sender.number,
    ...(facts.planning && { planning: true }),
    ...(facts.task && { task: facts.task.title }),
  });

  const job = new AbortController();
  const stop = () => job.abort(new JobStopped('stopped', 'The worker is stopping.'));
  if (life.draining.aborted) stop();
  const stopListening = onAbort([life.stopping], stop);
  const releaseLease = keepLease(worker.channel, claimed, job, life.fail);
  const leased = { runtimeId: facts.runtimeId, lease: claimed.lease };
  const progress = new ProgressSender((batch, signal) =>
    worker.channel.call('jobs.progress', { ...leased, ...batch }, signal),
  );
  const clock = new HandlerClock(claimed.deadlineInMs);
  const asking = createAskPerson(worker.client.connection, leased, clock, job.signal);
  const warn = (message: string) => life.emit({ event: 'warning', message });
  const lastSteps: (() => Promise<void>)[] = [];
  const afterFinish = (step: () => Promise<void>) => void lastSteps.push(step);
  async function takeLastSteps(): Promise<void> {
    for (const step of lastSteps.splice(0))
      await step().catch((error: unknown) => warn(`The job's clean-up failed: ${messageOf(error)}`));
  }
  try {
    const timeoutMs = Math.min(
      handlerTimeoutMs(handler, worker.handlerTimeoutMs, claimed.maxHandlerMs),
      claimed.deadlineInMs ?? Infinity,
    );
    const { client, checks, tools, worktrees, nameOptions } = worker;
    const given = {
      ...facts,
      files: [],
      signal: job.signal,
      context: jobContext(client, facts, job.signal),
      progress: progress.add,
      askPerson: asking.ask,
    };
    const { outcome, detail, stuck } = await callWrapped(
      { job: given, client, checks, tools, lease: claimed.lease, worktrees, nameOptions, warn, afterFinish },
      { handler, stop: job, timeoutMs, clock },
    ).finally(() => progress.close());
    if (stuck) life.fail(stuck);
    const finished = await finish(worker, claimed, outcome);
    await takeLastSteps();
    life.emit(eventOf(about, finished, detail));
    return finished.next;
  } catch (error) {
    if (!hasCode(error, 'lease_lost', 'finish_conflict')) throw error;
    await takeLastSteps();
    life.emit({ event: 'lease_lost', ...about });
    return undefined;
  } finally {
    asking.end();
    releaseLease();
    stopListening();
    await takeLastSteps();
  }
}

async function finish(worker: Worker, claimed: ClaimedJob, outcome: AttemptOutcome): Promise<Finished> {
  const { channel, life } = worker;
  const next = life.draining.aborted ? undefined : { owner: crypto.randomUUID(), holder: channel.holder };
  const input = { runtimeId: channel.runtimeId, lease: claimed.lease, outcome, next };
  try {
    const sent = life.persist(() => channel.call('jobs.finish', input, life.givingUp), life.givingUp);
    return { ...(await life.unlessGivenUp(sent)), outcome };
  } catch (error) {
    if (outcome.type === 'stopped' && outcome.changes && isRefusedResult(error))
      return finish(worker, claimed, { ...outcome, changes: undefined });
    if (outcome.type !== 'result' || !isRefusedResult(error)) throw error;
    return finish(
      worker,
      claimed,
      failure(error.code, `The result was refused: ${error.message}`, outcome.result.usage),
    );
  }
}

function isRefusedResult(error: unknown): error is TmError {
  return (
    error instanceof TmError &&
    !hasCode(error, 'lease_lost', 'finish_conflict', 'unauthenticated', 'runtime_not_found')
  );
}

function eventOf(
  about: { jobKey: string; attempt: number; step: number },
  { state, outcome, replyMessageId }: Finished,
  detail?: string,
): WorkerEvent {
  if (state === 'cancelled' || state === 'expired' || state === 'suspended')
    return { event: state, ...about };
  if (outcome.type === 'error') {
    return { event: 'failed', ...about, cause: outcome.cause, message: outcome.message, detail, state };
  }
  if (state === 'skipped') return { event: 'skipped', ...about };
  if (outcome.type === 'stopped' && outcome.waitsFor)
    return { event: 'paused', ...about, message: detail ?? 'It waits for its budget.' };
  if (outcome.type === 'stopped') return { event: 'handed_back', ...about };
  const { fail, pause, retryAfterMs, retryReason } = outcome.result;
  if (fail !== undefined) return { event: 'failed', ...about, cause: 'permanent', message: fail, state };
  if (pause !== undefined) return { event: 'paused', ...about, message: pause };
  if (retryAfterMs !== undefined) {
    return {
      event: 'paused',
      ...about,
      message: `${retryReason ?? 'The provider is out of quota'} for ${Math.ceil(retryAfterMs / 1000)} s.`,
    };
  }
  const run = outcome.check ?? outcome.rechecked?.find(({ exitCode }) => exitCode !== 0);
  const check = run && { name: run.name, passed: run.exitCode === 0 };
  return { event: 'completed', ...about, replyMessageId, ...(check && { check }) };
}
