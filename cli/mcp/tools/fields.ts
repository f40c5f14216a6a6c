// What several tools take.
import { z } from 'zod';
import { sendFields } from '../../../shared/contract/schemas/messages.js';
import { mcpLimits } from '../limits.js';

export const messageFields = {
  to: sendFields.room.describe("A contact's number or name, a group's name, or a room's id"),
  text: sendFields.text,
  replyTo: sendFields.replyTo.describe(
    'The id of the message that this answers or follows up, in the same room',
  ),
  mentions: sendFields.mentions.describe('In a group: the numbers of the members that it is meant for'),
  key: sendFields.key.describe('Any text. A call repeated with the same key sends nothing twice.'),
};

/** A longer wait is shortened, not refused: the result says how to go on. */
export const waitMs = z
  .int()
  .min(0)
  .overwrite((ms) => Math.min(ms, mcpLimits.waitMs))
  .describe(`Milliseconds to wait, up to ${mcpLimits.waitMs}`);
