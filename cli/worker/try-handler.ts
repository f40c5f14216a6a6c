// `tm worker try`: one made-up question through a handler, as a worker would run it, with no server.
import { toolsOf } from '../../sdk/exec/tools.js';
import { handlerLimits } from '../../sdk/worker/handler-limits.js';
import { createOutputTail } from '../../sdk/worker/output-tail.js';
import { trialFile, trialJob } from '../../sdk/handlers/trial-job.js';
import { onAbort } from '../../shared/async/abort.js';
import { handlerTimeoutMs } from '../../sdk/worker/call-handler.js';
import { callWrapped } from '../../sdk/worker/wrappers.js';
import { TmError, exitCodes } from '../../shared/contract/errors.js';
import { limits } from '../../shared/contract/limits.js';
import type { Allowance, AttemptOutcome } from '../../shared/contract/schemas/jobs.js';
import type { Policy } from '../../shared/contract/schemas/policy.js';
import { text as textSchema } from '../../shared/contract/schemas/primitives.js';
import { strict, validate } from '../../shared/contract/validate.js';
import type { Context } from '../framework/context.js';
import type { HandlerFlags } from './handler-options.js';
import { loadHandler } from './load-handler.js';
import { type Trial, describeTrial } from '../output/trial.js';
import { readPolicyFile } from '../input/policy-file.js';
import { textFrom } from '../input/text-input.js';

export interface TryFlags extends HandlerFlags {
  policy?: string;
  stdin?: boolean;
  attach?: string[];
}

export async function tryHandler(context: Context, words: string[], flags: TryFlags): Promise<void> {
  const { output } = context;
  const { typed, program } = splitWords(words, flags);
  const printed = createOutputTail(handlerLimits.processStderrBytes);
  const handler = await loadHandler(flags, program, {
    onPrint: printed.add,
    onWarning: (text) => output.warn(text),
    config: context.globals.config,
  });
  handler.warnings?.forEach((warning) => output.warn(warning));
  const policy = flags.policy === undefined ? undefined : await readPolicyFile(flags.policy);
  const { text } = validate(strict({ text: textSchema(limits.textBytes) }), {
    text: await textFrom(typed, flags, limits.textBytes),
  });

  const stop = new AbortController();
  onAbort([context.untilInterrupted()], () => stop.abort());
  // No server would know a made-up chain, so what the handler asks starts a chain of its own.
  const job = { ...trialJob(text, { chain: '', allowance: allowanceOf(policy) }), signal: stop.signal };
  if (flags.attach) job.message.payload.files = await Promise.all(flags.attach.map(trialFile));
  const offered = toolsOf({ config: context.globals.config });
  const tools = (await offered.enabled()) ? offered : undefined;
  const longestMs = (policy?.maxHandlerSeconds ?? limits.handlerSeconds) * 1000;
  const timeoutMs = handlerTimeoutMs(handler, flags.handlerTimeout, longestMs);

  const start = performance.now();
  const { outcome, detail, stuck } = await callWrapped(
    { job, tools, checks: new Map() },
    { handler, stop, timeoutMs },
  );
  const trial: Trial = {
    ...endOf(outcome, detail),
    durationMs: Math.round(performance.now() - start),
    stderr: printed.detail() ?? '',
    variables: handler.variables?.toSorted() ?? [],
  };
  await output.result(trial, () => describeTrial(trial));
  if (stuck) throw stuck;
  if (trial.error || trial.result?.fail !== undefined) process.exitCode = exitCodes.failed;
}

/** The text stands before `--` or, if nothing does, after the program's last argument. */
function splitWords(
  words: string[],
  { stdin, agent, command, acp }: TryFlags,
): { typed?: string; program: string[] } {
  const dashes = process.argv.indexOf('--');
  if (!command && !acp && !(agent && dashes !== -1)) {
    if (words.length > 1) throw new TmError('usage', 'Give one text, in quotes.');
    return { typed: words[0], program: [] };
  }
  const textIsFirst = dashes === -1 ? !stdin : words.length > process.argv.length - dashes - 1;
  if (textIsFirst) return { typed: words[0], program: words.slice(1) };
  if (stdin || words.length < (agent ? 1 : 2)) return { program: words };
  return { typed: words.at(-1), program: words.slice(0, -1) };
}

function allowanceOf(policy?: Policy): Allowance | undefined {
  const { reserveTokens: tokens, reserveCostUsd: costUsd } = policy ?? {};
  return (tokens ?? costUsd) === undefined ? undefined : { tokens, costUsd };
}

function endOf(outcome: AttemptOutcome, detail?: string): Pick<Trial, 'result' | 'error'> {
  if (outcome.type === 'result') return { result: outcome.result };
  if (outcome.type === 'stopped')
    return { error: { cause: 'stopped', message: 'The trial was interrupted' } };
  return { error: { cause: outcome.cause, message: outcome.message, detail } };
}
