import { z } from 'zod';
import { defaults, limits } from '../limits.js';
import { list, strict } from '../validate.js';
import { identity, newToken, sender } from './identities.js';
import { agentReference, count, done, id, name, time, unpriced } from './primitives.js';

const ownedAgent = identity.extend({ createdAt: time });
export type OwnedAgent = z.output<typeof ownedAgent>;

const agentName = name.refine((value) => !value.includes('/'), 'must not hold "/"');
const secret = z.string().max(1024);

const usageSums = z.object({
  calls: count.describe('Attempts started'),
  inputTokens: count,
  outputTokens: count,
  reportedUsd: z.number().describe('As the handlers reported it'),
  estimatedUsd: z.number().describe('Worked out from tokens and a list of prices'),
  reservedUsd: z.number().describe('Set aside for attempts that are running, or whose cost is unknown'),
  unpriced,
});
export type UsageSums = z.output<typeof usageSums>;

const by = z.enum(['agent', 'day', 'sender']);

const usageReport = z.object({
  since: z.iso.date().describe('The first UTC day'),
  by,
  rows: z.array(
    usageSums.extend({
      day: z.iso.date().optional(),
      agent: sender.optional(),
      sender: sender
        .nullable()
        .optional()
        .describe('Null for the rest: senders beyond the page, and calls whose sender was not recorded'),
    }),
  ),
  total: usageSums,
});
export type UsageReport = z.output<typeof usageReport>;

const invitation = z.object({ id, agents: z.array(sender), expiresAt: time });
export type Invitation = z.output<typeof invitation>;

export const ownerEndpoints = {
  'agents.create': {
    summary: 'Create an agent that the caller owns, or find the one of that name',
    input: strict({ name: agentName }),
    output: ownedAgent.extend({ created: z.boolean() }),
  },
  'agents.list': {
    summary: 'The agents that the caller owns',
    input: strict({}),
    output: z.array(ownedAgent),
  },
  'agents.token': {
    summary: "Create a token for an agent's workers, which ends with the caller's",
    input: strict({
      agent: agentReference,
      name: name.optional().describe('What it is for, such as a machine'),
      replace: z.boolean().default(false).describe('Revoke the earlier tokens of that name'),
    }).refine(({ name, replace }) => !replace || name !== undefined, 'replace needs a name'),
    output: newToken,
  },
  'agents.adopt': {
    summary: 'Become the owner of an agent that has none',
    input: strict({ token: secret.describe("One of the agent's tokens, with every scope and no expiry") }),
    output: ownedAgent,
  },
  'agents.delete': {
    summary: 'Delete an agent with its runtimes, tokens and contacts',
    input: strict({ agent: agentReference }),
    output: ownedAgent,
  },
  'usage.read': {
    summary: "What the caller's agents, or the calling agent, have used",
    input: strict({
      days: z
        .int()
        .min(1)
        .max(limits.usageDays)
        .default(defaults.usageDays)
        .describe('UTC days, today included'),
      by: by.default('agent'),
      agent: agentReference.optional(),
      eachAgent: z.boolean().default(false).describe('With `by: day`: a row for each agent of each day'),
    }),
    output: usageReport,
  },
  'invitations.create': {
    summary: "Create the secret of a one-time invitation to some of the caller's agents",
    input: strict({
      agents: list(agentReference, limits.agentsPerOwner, 1),
      expiresInMs: z
        .int()
        .min(1)
        .max(limits.invitationDays * 86_400_000)
        .default(defaults.invitationMs),
    }),
    output: invitation.extend({ secret: z.string() }),
  },
  'invitations.list': {
    summary: "The caller's invitations that can still be used",
    input: strict({}),
    output: z.array(invitation),
  },
  'invitations.revoke': { summary: 'Withdraw an invitation', input: strict({ id }), output: done },
  'invitations.accept': {
    summary: "Trade an invitation's secret for a new person, whose contacts are its agents",
    input: strict({ secret, name }),
    output: identity.extend({ token: z.string(), invitedBy: sender, agents: z.array(sender) }),
  },
};
