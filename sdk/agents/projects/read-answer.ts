// Reads a plan, or a task's result, out of what a coding agent said on a project's turn.
import { z } from 'zod';
import { TmError } from '../../../shared/contract/errors.js';
import { limits } from '../../../shared/contract/limits.js';
import type { JobFacts } from '../../../shared/contract/schemas/jobs.js';
import { plan, taskFields, taskResult } from '../../../shared/contract/schemas/plans.js';
import type { HandlerResult } from '../../../shared/contract/schemas/results.js';
import { validate } from '../../../shared/contract/validate.js';
import { checkPlan } from '../../../shared/plans/graph.js';
import { cutToBytes } from '../../../shared/text/text.js';
import { stateForAsking } from './decisions.js';
import { type Found, lastObjectWith } from './find-json.js';

/** `fault` is for the agent, which may try again. */
export type Reading = { result: HandlerResult } | { fault: string };

/** Undefined for an ordinary job, and for prose: as a plan it is delivered, and on a task it is no progress. */
export function readProjectAnswer(job: JobFacts, answer: string): Reading | undefined {
  if (!job.planning && !job.task) return undefined;
  const found = job.planning ? lastObjectWith(['plan', 'tasks'], answer) : lastVerdict(answer);
  if (!found || 'fault' in found) return found;
  try {
    return {
      result: job.planning ? readPlan(found.value, job.planning.checks) : readVerdict(found.value, job),
    };
  } catch (error) {
    if (error instanceof TmError) return { fault: error.message };
    throw error;
  }
}

/** With or without the object around it. */
function lastVerdict(answer: string): Found | undefined {
  const whole = lastObjectWith(['task', 'ask'], answer);
  const bare = whole ? undefined : lastObjectWith(['evidence'], answer);
  return bare && 'value' in bare ? { value: { task: bare.value } } : (whole ?? bare);
}

/** Without the keys that mean nothing. What is no object is left for the schema to refuse. */
function only(keys: string[], value: unknown): Record<string, unknown> {
  if (typeof value !== 'object' || value === null) return value as never;
  return Object.fromEntries(Object.entries(value).filter(([key]) => keys.includes(key)));
}

/** With or without the object around it. */
function readPlan(said: Record<string, unknown>, checks: string[]): HandlerResult {
  const given = only(Object.keys(plan.shape), said.plan ?? said);
  if (Array.isArray(given.tasks))
    given.tasks = given.tasks.map((task) => only(Object.keys(taskFields), task));
  const read = validate(z.object({ plan }), { plan: given });
  checkPlan(read.plan.tasks, checks);
  return read;
}

const questions = z.object({
  ask: z
    .array(z.object({ to: z.union([z.string(), z.number()]).transform(String), text: z.string().min(1) }))
    .min(1)
    .max(limits.askQuestions),
});

function readVerdict({ task, ask }: Record<string, unknown>, job: JobFacts): HandlerResult {
  if (task === undefined || (Array.isArray(ask) && ask.length > 0)) {
    const read = validate(questions, { ask });
    return {
      ...read,
      state: stateForAsking(
        job,
        read.ask.map(({ text }) => text),
      ),
    };
  }
  const { status, ...texts } = only(['status', 'evidence', 'reason'], task);
  const field = status === 'done' ? 'evidence' : 'reason';
  const text =
    typeof texts[field] === 'string' ? cutToBytes(texts[field], limits.evidenceBytes) : texts[field];
  return validate(z.object({ task: taskResult }), { task: { status, [field]: text } });
}
