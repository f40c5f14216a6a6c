import { z } from 'zod';
import { limits } from '../limits.js';
import { list, strict } from '../validate.js';
import { sender } from './identities.js';
import { agentReference, done, id, key, name, pageSize, text, textOrNone, time } from './primitives.js';

/** The source of a regular expression for a field's place in a body, such as `commits.0.id`. */
export const fieldPath = String.raw`[\w-]+(?:\.[\w-]+)*`;

const condition = strict({
  field: key.regex(
    new RegExp(`^${fieldPath}$`),
    'must be names with dots between them, as in workflow_run.conclusion',
  ),
  value: textOrNone(limits.keyChars),
});
export type HookCondition = z.output<typeof condition>;

const hook = z.object({
  id,
  name: z.string(),
  agent: sender,
  path: z.string().describe("What follows the server's address in its URL"),
  github: z.boolean(),
  when: z.array(z.object({ field: z.string(), value: z.string() })),
  template: z.string().optional(),
  createdAt: time,
});
export type Hook = z.output<typeof hook>;

const outcome = z.enum([
  'asked',
  'repeated',
  'filtered',
  'ping',
  'unproven',
  'too_large',
  'malformed',
  'rate_limited',
  'failed',
]);
export type HookOutcome = z.output<typeof outcome>;

const delivery = z.object({
  at: time,
  outcome,
  event: z.string().optional().describe("GitHub's name for it"),
  deliveryId: z.string().optional(),
  detail: z.string().optional().describe('Why it asked nothing'),
  messageId: id.optional(),
  question: z
    .enum(['open', 'answered', 'unanswered', 'failed', 'expired', 'cancelled'])
    .optional()
    .describe('How its question stands'),
});
export type HookDelivery = z.output<typeof delivery>;

export const hookEndpoints = {
  'hooks.add': {
    summary:
      "Make an address at which another system asks the caller's agent, for as long as this token lives",
    input: strict({
      agent: agentReference,
      name,
      github: z.boolean().default(false).describe("The proof is GitHub's signature, and not a bearer token"),
      when: list(condition, limits.hookConditions)
        .default([])
        .describe('Each field named must have one of its values'),
      template: text(limits.hookTemplateBytes)
        .optional()
        .describe('The question, in which `{a.b.c}` stands for a field'),
    }),
    output: hook.extend({ secret: z.string().describe('Shown only this once') }),
  },
  'hooks.list': { summary: "The caller's webhooks", input: strict({}), output: z.array(hook) },
  'hooks.log': {
    summary: "What became of a webhook's latest deliveries, newest first",
    input: strict({ name, limit: pageSize(limits.pageItems) }),
    output: z.array(delivery),
  },
  'hooks.remove': { summary: 'End a webhook', input: strict({ name }), output: done },
  'hooks.deliver': {
    summary: "Ask a webhook's agent. The proof is its secret as a bearer token, or `X-Hub-Signature-256`.",
    // A sender may add a query of its own.
    input: z.object({ hookId: id }),
    output: z.object({ outcome: outcome.extract(['asked', 'repeated', 'filtered', 'ping']) }),
  },
};
