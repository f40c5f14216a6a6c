// Each guard is put around a handler that calls nobody, and run once. Neither is needed, so neither can fail the check.
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { findProgram } from '../../sdk/children/find-program.js';
import { createCommandHandler } from '../../sdk/handlers/command/handler.js';
import { guardHandler } from '../../sdk/handlers/guard.js';
import { trialJob } from '../../sdk/handlers/trial-job.js';
import { hasAnyKey } from '../../sdk/meter/providers.js';
import type { Handler } from '../../sdk/worker/handler.js';
import { callWrapped } from '../../sdk/worker/wrappers.js';
import { type Finding, answerWithinMs, failedBy, ok } from './finding.js';

async function replyOf(handler: Handler): Promise<string> {
  const stop = new AbortController();
  const attempt = { job: { ...trialJob('trial'), signal: stop.signal }, checks: new Map() };
  const { outcome, detail } = await callWrapped(attempt, { handler, stop, timeoutMs: answerWithinMs });
  if (outcome.type === 'result') return outcome.result.reply ?? '';
  throw new Error(detail ?? (outcome.type === 'error' ? outcome.message : 'The trial was stopped.'));
}

async function tryMeter(): Promise<string> {
  if (!hasAnyKey())
    return 'No API key is set here, so --meter cannot be used; a subscription login has none.';
  const knock: Handler = async ({ meter }) => {
    const { status } = await fetch(`${meter?.url}/v1/messages`, { method: 'POST' });
    if (status !== 401) throw new Error(`The meter answered ${status} to a call with no token.`);
    return { reply: meter?.providers.join(', ') };
  };
  return `--meter can hold the key of ${await replyOf(await guardHandler(knock, { meter: true }))}.`;
}

async function trySandbox(): Promise<string> {
  if (process.platform !== 'linux' || !findProgram('bwrap'))
    return 'There is no bwrap here, so --sandbox cannot be used; it needs Linux and bubblewrap.';
  const cwd = await mkdtemp(join(tmpdir(), 'tm-doctor-'));
  try {
    const handler = createCommandHandler({ command: '/bin/sh', args: ['-c', ': > trial'], cwd });
    await replyOf(await guardHandler(handler, { sandbox: true }));
    return 'A confined program ran, so --sandbox can be used.';
  } finally {
    await rm(cwd, { recursive: true, force: true });
  }
}

export async function* checkGuards(): AsyncGenerator<Finding> {
  for (const [name, trial] of Object.entries({ meter: tryMeter, sandbox: trySandbox }))
    yield await trial().then(
      (detail) => ok(name, detail),
      (error: unknown): Finding => ({ ...failedBy(name, error), status: 'warning' }),
    );
}
