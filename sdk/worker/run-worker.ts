import { resolve } from 'node:path';
import type { ClaimedJob } from '../../shared/contract/schemas/jobs.js';
import type { PolicyInput } from '../../shared/contract/schemas/policy.js';
import { TmError } from '../../shared/contract/errors.js';
import { isUuid } from '../../shared/contract/references.js';
import type { TerminalMessage } from '../client/terminal-message.js';
import { loadLocalConfig } from '../config/local-config.js';
import { type Check, type Checks, prepareChecks } from '../config/check-settings.js';
import type { WorktreeOptions } from '../git/worktrees.js';
import { type Worker, runAttempt } from './attempt.js';
import { RuntimeChannel } from './channel.js';
import type { WorkerEvent } from './events.js';
import type { Handler } from './handler.js';
import { keepTidy } from './keep-tidy.js';
import { WorkerLife } from './life.js';
import { registerRuntime } from './register.js';
import type { GuardedHandler } from './wrapper.js';

export interface WorkerOptions {
  /** The runtime's name. Workers under one name share its jobs. */
  name: string;
  handler: Handler;
  /** Where a new runtime starts. Default: `beginning`, or what is stored. */
  from?: 'beginning' | 'now';
  policy?: PolicyInput;
  /** A stored policy that differs from `policy` is replaced. Without this, the worker refuses to start. */
  applyPolicy?: boolean;
  /** A new UUID for each start, by which `runtimes.releaseWorker` can end its lease if it dies. */
  workerId?: string;
  /** Default: 20,000. At most the policy's `maxHandlerSeconds`. */
  handlerTimeoutMs?: number;
  /** The commands that prove a project's tasks, of which the server hears only the names. Default: the local config's. */
  checks?: Checks;
  /** Gives each thread and project a git worktree and a branch, from the repository of the handler's folder. */
  worktree?: boolean | WorktreeOptions;
  /** Rewords the flags that an answer names as the mend of a refusal, for a worker that is set up otherwise. */
  nameOptions?: (flags: string) => string;
  /** Stops the handler at once and hands its job back. */
  signal?: AbortSignal;
  /** Lets the running handler finish, and then ends the worker. */
  drainSignal?: AbortSignal;
  onEvent?: (event: WorkerEvent) => void;
}

/**
 * Serves a runtime, one job at a time, until a signal aborts or the client disconnects. It outlasts
 * every passing fault, and rejects on a lasting one, such as a revoked token.
 */
export async function runWorker(client: TerminalMessage, options: WorkerOptions): Promise<void> {
  if (typeof options.handler !== 'function')
    throw new TmError('usage', 'runWorker needs a handler function.');
  if (options.applyPolicy && !options.policy)
    throw new TmError('usage', 'Applying a policy needs one: give --policy.');
  if (options.workerId !== undefined && !isUuid(options.workerId))
    throw new TmError('usage', "A worker's id must be a UUID.");
  const life = new WorkerLife(
    [options.signal, client.connection.closing],
    options.drainSignal,
    options.onEvent ?? (() => undefined),
  );
  try {
    if (!life.draining.aborted) await registerAndServe(client, options, life);
  } catch (error) {
    if (error !== life.draining.reason && error !== life.givingUp.reason) life.fail(error);
  } finally {
    life.end();
  }
  if (life.fatal) throw life.fatal.error;
  life.emit({ event: 'stopped' });
}

async function registerAndServe(
  client: TerminalMessage,
  options: WorkerOptions,
  life: WorkerLife,
): Promise<void> {
  const { name, from, policy, handler, handlerTimeoutMs, nameOptions } = options;
  const { connection } = client;
  const given = prepareChecks(options.checks ?? (await loadLocalConfig(client.local)).checks, handler.cwd);
  const tools = (await client.tools.enabled()) ? client.tools : undefined;
  const worktrees = await openWorktreesFor(options, given, life);
  const checks = worktrees?.checks ?? given;
  const { policyIfNew } = handler;
  const offered = { checks: [...checks.keys()], worktree: worktrees && true };
  const registration = { name, from, policy, policyIfNew, handlerTimeoutMs, ...offered };
  const runtime = await life.persist(
    () =>
      registerRuntime(connection, registration, { applyPolicy: options.applyPolicy, signal: life.draining }),
    life.draining,
  );
  const channel = new RuntimeChannel(
    connection,
    await connection.link(),
    runtime.id,
    life,
    options.workerId?.toLowerCase(),
  );
  const ended = new AbortController();
  let tidying: Promise<void> | undefined;
  try {
    await channel.started(life.draining);
    if (life.draining.aborted) return;
    const { created, backlog, otherRuntimes } = runtime;
    const transport = channel.listening ? 'socket' : 'http';
    life.emit({
      event: 'ready',
      runtimeId: runtime.id,
      workerId: channel.workerId,
      name: runtime.name,
      created,
      backlog,
      otherRuntimes,
      transport,
    });
    if (runtime.policy.maxCostUsdPerJob && !(handler as GuardedHandler).guards?.meter)
      life.emit({ event: 'warning', message: "The policy's maxCostUsdPerJob holds only with --meter." });
    tidying = worktrees && keepTidy(worktrees, { client, life, runtimeId: runtime.id }, ended.signal);
    await serve({ client, channel, life, handler, handlerTimeoutMs, tools, checks, worktrees, nameOptions });
  } finally {
    ended.abort();
    await tidying;
    channel.close();
  }
}

async function openWorktreesFor(
  { worktree, handler }: WorkerOptions,
  checks: Map<string, Check>,
  life: WorkerLife,
) {
  if (!worktree) return undefined;
  const { openWorktrees } = await import('../git/worktrees.js');
  const worktrees = await openWorktrees(
    resolve(handler.cwd ?? '.'),
    worktree === true ? {} : worktree,
    checks,
  );
  for (const message of worktrees.warnings) life.emit({ event: 'warning', message });
  return worktrees;
}

async function serve(worker: Worker): Promise<void> {
  const { channel, life } = worker;
  let job: ClaimedJob | null | undefined;
  // A job that is already claimed goes through an attempt even after a stop, which hands it back.
  while (job || !life.draining.aborted) {
    if (job) {
      job = await runAttempt(worker, job);
    } else if (job === null) {
      await channel.woken(life.draining);
      job = undefined;
    } else {
      const owner = crypto.randomUUID();
      job = await life.unlessGivenUp(life.persist(() => channel.claim(owner, life.draining), life.draining));
    }
  }
}
