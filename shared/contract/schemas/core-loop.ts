import { z } from 'zod';
import { limits } from '../limits.js';
import { defaultPhrases } from './intake-phrases.js';
import { list, strict } from '../validate.js';
import { key } from './primitives.js';

const phrases = list(
  key.refine((phrase) => /[\p{L}\p{N}]/u.test(phrase), 'holds no word'),
  limits.intakePhrases,
);

/** The policy's settings for projects. */
export const coreLoop = strict({
  intake_enabled: z.boolean().default(false).describe('Sort incoming messages into chat and work'),
  intake_work_phrases: phrases
    .prefault(defaultPhrases.intake_work_phrases)
    .describe('A message that holds one of these is work'),
  intake_chat_phrases: phrases
    .prefault(defaultPhrases.intake_chat_phrases)
    .describe('A message that holds one of these is chat, whatever else it holds'),
  plan_approval: z.boolean().default(false).describe("A new plan waits for its requester's approval"),
  executor_enabled: z.boolean().default(false).describe('Give the tasks of active projects their turns'),
  executor_max_iterations: z.int().min(1).max(10_000).default(20).describe('Task turns in one run'),
  executor_max_task_attempts: z
    .int()
    .min(1)
    .max(100)
    .default(3)
    .describe('Turns without progress before a task is dropped'),
  executor_stop_on_budget: z
    .boolean()
    .default(true)
    .describe('End a run at the token or cost ceiling, in place of waiting for the next day'),
  pulse_enabled: z.boolean().default(true).describe('Post progress messages'),
  pulse_every_n_tasks: z
    .int()
    .min(1)
    .max(limits.planTasks)
    .default(3)
    .describe('Newly done tasks for each progress message'),
  receipt_enabled: z.boolean().default(true).describe('Post a receipt when a run ends'),
});
export type CoreLoop = z.output<typeof coreLoop>;
