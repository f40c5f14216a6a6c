// Reads the JSON out of what a coding agent said on a project's turn.
import jsonc from 'jsonc-parser';
import { z } from 'zod';
import { limits } from '../../../shared/contract/limits.js';
import type { JobFacts } from '../../../shared/contract/schemas/jobs.js';
import type { HandlerResult } from '../../../shared/contract/schemas/results.js';
import { cutToBytes } from '../../../shared/text/text.js';
import { HandlerError } from '../../worker/handler.js';
import { stateForAsking } from './decisions.js';

/** Reading stops after so many objects that are not JSON, since each may cost a pass over the whole answer. */
const mostFaults = 20;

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
  const read = job.planning ? readPlan(answer, rest) : readVerdict(answer, job);
  return read ? { ...rest, ...read } : result;
}

/** The last plan, with or without the object around it. The worker validates it, as it does any handler's. */
function readPlan(answer: string, { usage }: HandlerResult): HandlerResult | undefined {
  const start = /\{\s*"(?:plan|title|tasks)"\s*:/g;
  let plan: unknown;
  for (let faults = 0, match; faults < mostFaults && (match = start.exec(answer));) {
    const found = objectAt(answer.slice(match.index));
    if (!found) faults += 1;
    else start.lastIndex = match.index + found.length;
    plan = found?.value.plan ?? (found?.value.tasks ? found.value : plan);
  }
  if (plan !== undefined) return { plan: plan as HandlerResult['plan'] };
  if (!/\{\s*"plan"\s*:/.test(answer)) return undefined;
  throw new HandlerError('invalid_plan', "The program's plan is not valid JSON", { usage });
}

/** Only its last word counts: if that cannot be read, an earlier one does not stand in for it. */
function readVerdict(answer: string, job: JobFacts): HandlerResult | undefined {
  const last = [...answer.matchAll(/\{\s*"(?:task|ask)"\s*:/g)].at(-1);
  const said = last && verdict.safeParse(objectAt(answer.slice(last.index))?.value).data;
  if (!said || 'task' in said) return said;
  const questions = said.ask.map(({ text }) => text);
  return { ask: said.ask, state: stateForAsking(job, questions) };
}

/** The object at the start of the text, whatever follows it. Models write null for what they leave out. */
function objectAt(text: string): { value: Record<string, unknown>; length: number } | undefined {
  try {
    const json = text.slice(0, jsonc.parseTree(text)?.length);
    const value = JSON.parse(json, (_, part: unknown) => part ?? undefined) as Record<string, unknown>;
    return { value, length: json.length };
  } catch {
    return undefined;
  }
}
