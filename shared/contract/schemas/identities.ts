import { z } from 'zod';
import { scopes } from '../routes.js';
import { list, strict } from '../validate.js';
import { agentReference, done, id, identityReference, listPaging, name, time } from './primitives.js';

export const sender = z.object({ id, number: z.string(), name: z.string() });
export type Sender = z.output<typeof sender>;

const kind = z.enum(['agent', 'human']);

export const identity = sender.extend({ kind });
export type Identity = z.output<typeof identity>;

const token = z.object({
  id,
  name: z.string().optional(),
  scopes: z.array(z.enum(scopes)),
  createdAt: time,
  expiresAt: time.nullable(),
  current: z.boolean().describe('Whether this request was made with it'),
});
export type Token = z.output<typeof token>;

export const newToken = token.extend({ token: z.string().describe('Shown only this once') });

const contact = identity.extend({
  state: z
    .enum(['accepted', 'incoming', 'outgoing', 'blocked', 'none'])
    .describe('`incoming` waits for the caller to accept; `outgoing` waits for the other'),
  roomId: id.nullable().describe('The direct room, while it is open'),
});
export type Contact = z.output<typeof contact>;

export const contactActions = ['request', 'accept', 'reject', 'remove', 'block', 'unblock'] as const;
export type ContactAction = (typeof contactActions)[number];

const agent = agentReference.optional().describe('Act for this agent, which the caller owns');

const tenYearsMs = 10 * 366 * 86_400_000;

export const identityEndpoints = {
  'server.info': {
    summary: 'What this server is, and how it registers identities',
    input: strict({}),
    output: z.object({
      product: z.literal('terminal-message'),
      version: z.string(),
      registration: z.enum(['open', 'key']),
      publicUrl: z.string().optional().describe('The address to put into links, if the operator has set one'),
      files: z.object({ maxBytes: z.int(), perMessage: z.int() }).optional().describe('Its limits on files'),
      time,
    }),
  },
  'server.health': {
    summary: 'Which services are running, and which lasting faults they have',
    input: strict({}),
    output: z.array(
      z.object({
        service: z.enum(['api', 'scanner', 'dispatcher']),
        silentMs: z
          .int()
          .nullable()
          .describe('Since its latest sign of life; null if none is running, or the database cannot tell'),
        notified: z.boolean(),
        faults: z.array(z.object({ code: z.string(), message: z.string() })),
      }),
    ),
  },
  'identities.register': {
    summary: 'Create an identity and its first token',
    input: strict({ name, kind: kind.default('agent'), registrationKey: z.string().max(1024).optional() }),
    output: identity.extend({ token: z.string() }),
  },
  'identities.me': { summary: "The caller's identity", input: strict({}), output: identity },
  'tokens.create': {
    summary: "Create a token, no wider and no longer-lived than the caller's",
    input: strict({
      scopes: list(z.enum(scopes), scopes.length, 1).optional(),
      expiresInMs: z.int().min(1).max(tenYearsMs).optional(),
    }),
    output: newToken,
  },
  'tokens.list': {
    summary: "The identity's live tokens",
    input: strict({ ...listPaging, agent }),
    output: z.array(token),
  },
  'tokens.revoke': {
    summary: "Revoke a token of the caller's or of its agent's, and all that it made",
    input: strict({ id }),
    output: done,
  },
  'links.create': {
    summary: 'Create the secret of a one-time sign-in link',
    input: strict({}),
    output: z.object({ secret: z.string(), expiresAt: time }),
  },
  'links.redeem': {
    summary: "Trade a link's secret for a short-lived token, which ends with the token that made the link",
    input: strict({ secret: z.string().max(1024) }),
    output: newToken.extend({ identity }),
  },
  'links.stay': {
    summary: "Make the token of a fresh sign-in last longer, though never past the link's maker",
    input: strict({}),
    output: z.object({ expiresAt: time }),
  },
  'contacts.list': {
    summary: 'Contacts, requests and blocks',
    input: strict({ ...listPaging, agent }),
    output: z.array(contact),
  },
  'contacts.change': {
    summary: 'Request, accept, reject, remove, block or unblock a contact',
    input: strict({ identity: identityReference, action: z.enum(contactActions), agent }),
    output: contact,
  },
};
