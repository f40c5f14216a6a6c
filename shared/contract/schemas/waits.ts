import { z } from 'zod';
import { time } from './primitives.js';

/** In the order in which they are shown. */
export const waitCause = z.enum([
  'paused',
  'quota',
  'outside_hours',
  'cost_per_day',
  'tokens_per_day',
  'calls_per_hour',
  'concurrency',
  'no_dispatcher',
  'no_scanner',
  'no_worker',
  'sender_share',
  'model_call',
  'retrying',
  'person',
  'delegated',
  'approval',
  'executor_off',
]);
export type WaitCause = z.output<typeof waitCause>;

export const wait = z.object({
  cause: waitCause,
  until: time.optional().describe('When it lifts by itself'),
  used: z.number().optional().describe('Of a ceiling, with what is reserved; dollars for `cost_per_day`'),
  ceiling: z.number().optional(),
  needs: z.number().optional().describe('The room that the next attempt must find'),
  note: z.string().optional().describe('What the handler said when it paused the runtime'),
});
export type Wait = z.output<typeof wait>;
