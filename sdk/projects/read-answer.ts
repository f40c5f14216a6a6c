// Reads the JSON out of what a coding agent said on a project's turn.
import jsonc from 'jsonc-parser';
import { z } from 'zod';
import { limits } from '../../shared/contract/limits.js';
import type { JobFacts } from '../../shared/contract/schemas/jobs.js';
import type { HandlerResult } from '../../shared/contract/schemas/results.js';
import { cutToBytes } from '../../shared/contract/text.js';
import { HandlerError } from '../worker/handler.js';
import { stateForAsking } from './decisions.js';

const planStart =
  /\{\s*"plan"\s*:|(?<!"plan"\s{0,20}:\s{0,20})\{\s*"title"\s*:\s*"[^\n]{0,400}?"\s*,\s*"tasks"\s*:/g;
const verdictStart = /\{\s*"(?:task|ask)"\s*:/g;

const evidence = z.string().transform((text) => cutToBytes(text, limits.evidenceBytes));
const verdict = z.union([
  z.object({
    task: z.object({ status: z.literal('done'), evidence: evidence.refine((text) => text.trim()) }),
  }),
  z.object({
    task: z.object({ status: z.enum(['open', 'dropped']), reason: evidence.refine((text) => text.trim()) }),
  }),
  z.object({ ask: z.array(z.object({ to: z.coerce.string(), text: z.string() })).min(1) }),
]);

/** Prose stays a `reply`: as a plan it is delivered, and on a task it is no progress. */
export function readProjectAnswer(job: JobFacts, result: HandlerResult): HandlerResult {
  if (!job.planning && !job.task) return result;
  const { reply, replyParts, ...rest } = result;
  const answer = reply ?? replyParts?.join('') ?? '';
  const start = [...answer.matchAll(job.planning ? planStart : verdictStart)].at(-1)?.index;
  if (start === undefined) return result;
  const value = objectAt(answer.slice(start));

  if (job.planning) {
    if (!value)
      throw new HandlerError('invalid_plan', "The program's plan is not valid JSON", { usage: rest.usage });
    // The worker validates it, as it does any handler's plan.
    return { ...rest, plan: ('plan' in value ? value.plan : value) as HandlerResult['plan'] };
  }
  const said = verdict.safeParse(value).data;
  if (!said) return result;
  if ('task' in said) return { ...rest, task: said.task };
  const questions = said.ask.map(({ text }) => text);
  return { ...rest, ask: said.ask, state: stateForAsking(job, questions) };
}

/** The object at the start of the text, whatever follows it. Models write null for what they leave out. */
function objectAt(text: string): object | undefined {
  try {
    const json = text.slice(0, jsonc.parseTree(text)?.length);
    return JSON.parse(json, (_, value: unknown) => value ?? undefined) as object;
  } catch {
    return undefined;
  }
}
