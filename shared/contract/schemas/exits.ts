import { z } from 'zod';
import { limits } from '../limits.js';
import { strict } from '../validate.js';
import { message } from './messages.js';
import { id, key, text } from './primitives.js';

export const exitEndpoints = {
  'exits.post': {
    summary: "Post a background command's exit to the caller's own room, once for each `sessionId`",
    input: strict({
      sessionId: z.string().regex(/^[\w-]{1,64}$/),
      name: key,
      status: z.enum(['completed', 'failed']),
      exitCode: z.int().nullable(),
      signal: z
        .string()
        .regex(/^SIG[A-Z\d]{1,12}$/)
        .optional(),
      reason: z.enum(['timeout', 'killed']).optional(),
      // A character as JavaScript counts them takes at most three bytes.
      tail: text(limits.exitTailChars * 3).optional(),
      chain: id.optional().describe('The `chain` of the job that started the command'),
    }),
    output: message,
  },
};
