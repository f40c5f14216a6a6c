import { z } from 'zod';
import { type ErrorCode, messageOf } from '../errors.js';
import { limits } from '../limits.js';
import { isUuid, looksLikeNumber, parseIdentityReference, parseRoomReference } from '../references.js';
import { byteLength, isStorable, stripControls } from '../../text/text.js';

const withCode = (code: ErrorCode, message: string) => ({ message, params: { code } });

export const id = z.guid('must be a UUID').toLowerCase();

export const time = z.iso
  .datetime('must be an ISO time in UTC, such as 2030-01-31T09:00:00Z')
  .refine((value) => !value.startsWith('0000'), 'must be in the year 1 or later');

const int64Max = 2n ** 63n - 1n;

/** A 64-bit counter. It stays a string, since a JavaScript number would round it. */
export const decimal = z
  .string()
  .regex(/^(0|[1-9]\d{0,18})$/, { message: 'must be a whole number, written as a string', abort: true })
  .refine((value) => BigInt(value) <= int64Max, `must be at most ${int64Max}`);

export const emptyText = withCode('invalid_text', 'is empty');

export function text(maxBytes: number) {
  return textOrNone(maxBytes)
    .refine((value) => value !== '', emptyText)
    .describe(`1 to ${maxBytes} UTF-8 bytes`);
}

export function textOrNone(maxBytes: number) {
  return z
    .string()
    .refine(
      (value) => value.length <= maxBytes && byteLength(value) <= maxBytes,
      withCode('invalid_text', `is longer than the limit of ${maxBytes} UTF-8 bytes`),
    )
    .refine(
      isStorable,
      withCode('invalid_text', 'holds NUL or half a surrogate pair, which cannot be stored'),
    );
}

const isPlainLine = (value: string) =>
  isStorable(value) && !/[\t\n]/.test(value) && stripControls(value) === value;

export function line(maxChars: number) {
  return z
    .string()
    .trim()
    .min(1, 'is empty')
    .max(maxChars, { message: `is longer than the limit of ${maxChars} characters`, abort: true })
    .refine(isPlainLine, withCode('invalid_text', 'holds a control character'));
}

export const key = line(limits.keyChars);

export const name = line(limits.nameChars).refine(
  (value) => !isUuid(value) && !looksLikeNumber(value),
  'must not look like a number or a UUID',
);

function reference(parse: (text: string) => string) {
  return key.transform((value, context) => {
    try {
      return parse(value);
    } catch (error) {
      context.addIssue({ code: 'custom', ...withCode('invalid_number', messageOf(error)) });
      return z.NEVER;
    }
  });
}

export const identityReference = reference(parseIdentityReference).describe("An identity's number or UUID");
export const roomReference = reference(parseRoomReference).describe(
  "A room's UUID, a group's name, or a contact's number, UUID or name",
);
export const agentReference = key.describe('The name, number or UUID of an agent that the caller owns');
export const runtimeReference = line(2 * limits.nameChars + 1).describe(
  "A runtime's name or UUID. An owner gives its UUID, `AGENT/RUNTIME`, or `AGENT` if that has only one.",
);

export const count = z.int().min(0);

export const unpriced = count.describe('Attempts whose cost is unknown, and so is not in the sum');

export function pageSize(byDefault: number, max: number = limits.pageItems) {
  return z.int().min(1).max(max).default(byDefault);
}

/** Lists are arrays in id order: pass the last item's id as `after` for the next page. */
export const listPaging = { after: id.optional(), limit: pageSize(limits.pageItems) };

export const waitMs = z.int().min(0).max(limits.longPollMs).default(0).describe('How long to wait for news');

export const done = z.object({ ok: z.literal(true) });
