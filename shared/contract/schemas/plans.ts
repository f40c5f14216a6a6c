// A plan, and what passes between a project and the handler that works on it.
import { z } from 'zod';
import { limits } from '../limits.js';
import { list, strict } from '../validate.js';
import { count, id, line, text } from './primitives.js';

export const priorities = ['critical', 'high', 'medium', 'low'] as const;

const title = line(limits.titleChars);

/** Text that must say something: blanks alone are neither a criterion nor evidence. */
const statement = (maxBytes: number) =>
  z
    .string()
    .trim()
    .pipe(text(maxBytes))
    .refine((value) => value === '' || /[^\s\p{C}]/u.test(value), 'is empty')
    .describe(`1 to ${maxBytes} UTF-8 bytes`);

export const evidence = statement(limits.evidenceBytes);
export const checkName = line(limits.nameChars);

// People and models also write "High" and "2".
const priority = z.preprocess(
  (value: (typeof priorities)[number]) => (typeof value === 'string' ? value.trim().toLowerCase() : value),
  z.enum(priorities),
);
const position = z.preprocess(
  (value: number) => (typeof value === 'string' && /^\d{1,9}$/.test(value) ? Number(value) : value),
  z.int('must hold positions in the plan, such as [1, 3]'),
);

export const taskFields = {
  title,
  acceptance: statement(limits.acceptanceBytes).describe('How anyone can tell that the task is done'),
  priority: priority.describe('Among ready tasks the highest goes first; `medium` if left out'),
  dependsOn: list(position, limits.planTasks).describe('Positions in the plan, counted from 1'),
  check: checkName.describe("The name of one of the operator's checks, which must pass"),
};

export const plannedTask = strict(taskFields).partial({ priority: true, dependsOn: true, check: true });
export type PlannedTask = z.output<typeof plannedTask>;

export const plan = strict({ title, tasks: list(plannedTask, limits.planTasks, 1) });
export type Plan = z.output<typeof plan>;

export const taskResult = z.discriminatedUnion(
  'status',
  [
    strict({ status: z.literal('done'), evidence }),
    strict({ status: z.enum(['open', 'dropped']), reason: evidence }),
  ],
  'must be "done" with evidence, or "open" or "dropped" with a reason',
);
export type TaskResult = z.output<typeof taskResult>;

/** What the worker saw when it ran a check. It travels beside the handler's result, never inside it. */
export const checkRun = strict({
  name: checkName,
  command: text(limits.checkCommandBytes),
  exitCode: z.int().nullable().describe('Null if it timed out, was killed or could not start'),
  timedOut: z.boolean(),
  durationMs: count,
  outputSha256: z.string().regex(/^[0-9a-f]{64}$/),
  tail: text(limits.checkTailBytes).optional().describe('The end of its output, for the agent alone'),
  tampered: strict({ paths: list(text(limits.pathBytes), limits.tamperedPaths, 1), count })
    .optional()
    .describe('The protected files that were changed or removed. The command was then not run.'),
});
export type CheckRun = z.output<typeof checkRun>;

/** What a handler is told on a planning or a task turn, beside the request's `message`. */
export const turnFacts = {
  planning: z
    .object({ checks: z.array(z.string()).describe('The names of the checks on offer') })
    .optional()
    .describe('Only on a planning turn: return `plan`, or `reply` for a plan in prose'),
  project: z
    .object({ id, title: z.string(), requester: z.string().describe('The number to `ask` for a decision') })
    .optional()
    .describe('Only on a task turn'),
  task: z
    .object({
      id,
      position: z.int(),
      title: z.string(),
      acceptance: z.string(),
      check: z.string().optional(),
      lastFailure: z.string().optional().describe('Why the last turn on this task made no progress'),
    })
    .optional()
    .describe('Only on a task turn: return `task`'),
  dependencies: z
    .array(
      z.object({
        position: z.int(),
        title: z.string(),
        evidence: z.string(),
        verified: z.boolean(),
        truncated: z.literal(true).optional(),
      }),
    )
    .optional()
    .describe('Only on a task turn: the tasks that it depends on'),
  recheck: z
    .object({ checks: z.array(z.string()) })
    .optional()
    .describe('For the worker alone: run these checks, call no handler, and finish with `rechecked`'),
};
export type TurnFacts = z.output<z.ZodObject<typeof turnFacts>>;
