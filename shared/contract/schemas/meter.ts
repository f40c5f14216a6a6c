import { z } from 'zod';
import { strict } from '../validate.js';
import { lease } from './jobs.js';
import { count, done, id } from './primitives.js';
import { usage } from './results.js';

const ofAttempt = { runtimeId: id, lease };
const call = z.int().min(1).max(1e9).describe('The number of the model call within its attempt');
const outputTokens = z.int().min(1).max(1e9);

const worstCase = strict({
  inputTokens: count.max(1e11),
  inputCostUsd: z.number().min(0).max(1e6),
  outputTokens: outputTokens.describe('The output limit that the call asks for'),
  leastOutputTokens: outputTokens.describe('The lowest limit with which it is still worth making'),
  usdPerOutputToken: z.number().min(0).max(100),
});
export type WorstCase = z.output<typeof worstCase>;

const reservation = z.discriminatedUnion('verdict', [
  z.object({ verdict: z.literal('granted'), outputTokens }),
  z.object({ verdict: z.literal('wait').describe('It fits once other calls have been settled') }),
  z.object({
    verdict: z.enum(['day_spent', 'job_failed']),
    message: z.string(),
  }),
]);
export type Reservation = z.output<typeof reservation>;

export const meterEndpoints = {
  'meter.open': {
    summary: "Give an attempt's reservation back, and charge it for each model call instead",
    input: strict(ofAttempt),
    output: done,
  },
  'meter.reserve': {
    summary: "Set a model call's worst case aside, with its output limit lowered if need be",
    input: strict({
      ...ofAttempt,
      call,
      worstCase,
      rough: z
        .boolean()
        .default(false)
        .describe('A tighter bound will follow a refusal, which therefore holds no job back'),
    }),
    output: reservation,
  },
  'meter.settle': {
    summary: "Replace a model call's reservation with what it used, also after its attempt has ended",
    input: strict({ ...ofAttempt, call, usage: usage.describe('What is left out stays as reserved') }),
    output: done,
  },
};
