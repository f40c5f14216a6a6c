import { z } from 'zod';
import { defaults, limits } from '../limits.js';
import { doubtAboutZone } from '../time-zones.js';
import { ValidationError, list, strict } from '../validate.js';
import { coreLoop } from './core-loop.js';
import { id, identityReference } from './primitives.js';

export const weekdays = ['mon', 'tue', 'wed', 'thu', 'fri', 'sat', 'sun'] as const;

/** Order and repeats mean nothing in these lists, so they must not make two policies differ. */
function set<Item extends z.ZodType<string | number>>(item: Item, max: number, min = 0) {
  return list(item, max, min).transform((items) => [...new Set(items)].sort((a, b) => (a < b ? -1 : 1)));
}

function isTimeZone(timeZone: string): boolean {
  try {
    new Intl.DateTimeFormat('en', { timeZone });
    return true;
  } catch {
    return false;
  }
}

const clockTime = z
  .string('must be a time such as "09:30"')
  .regex(/^(([01]?\d|2[0-3]):[0-5]\d|24:00)$/, 'must be a time such as "09:30"')
  .transform((value) => value.padStart(5, '0'));

const weekday = z
  .string()
  .regex(
    /^(mon(day)?|tue(sday)?|wed(nesday)?|thu(rsday)?|fri(day)?|sat(urday)?|sun(day)?)$/i,
    `must be one of ${weekdays.join(', ')}`,
  )
  .transform((day) => day.slice(0, 3).toLowerCase() as (typeof weekdays)[number]);

export const activeWindow = strict({
  days: set(weekday, 14, 1)
    .prefault([...weekdays])
    .describe('The days on which the window opens'),
  // From 24:00 to 00:00 would never open, and the search for its opening would never end.
  from: clockTime.refine((time) => time !== '24:00', 'is the end of a day; for its start, write "00:00"'),
  to: clockTime.describe('If it is not after `from`, the window closes on the next day'),
  timeZone: z.string().max(64).refine(isTimeZone, 'must be an IANA time zone, such as "Europe/Istanbul"'),
});
export type ActiveWindow = z.output<typeof activeWindow>;

// YAML and JSON both read a number that is typed without quotes as an integer.
const allowedSender = z.preprocess(
  (value: string | number) => (typeof value === 'number' ? String(value) : value),
  identityReference,
);
const calls = z.int().min(1).max(10_000_000);
const tokens = z.int().min(1).max(1e12);
const usd = z.number().min(0.000001).max(1e6);

const ceilings = [
  ['maxTokensPerDay', 'reserveTokens'],
  ['maxCostUsdPerDay', 'reserveCostUsd'],
] as const;

export const policy = strict({
  triggers: set(z.enum(['questions', 'direct', 'mentions', 'events']), 8)
    .prefault(['questions'])
    .describe('Which messages start a job: `questions`, `direct`, `mentions`, `events`'),
  allowedSenders: set(allowedSender, limits.allowlistEntries)
    .prefault([])
    .describe('When not empty, only these identities (numbers or UUIDs) start jobs'),
  allowedRooms: set(id, limits.allowlistEntries)
    .prefault([])
    .describe('When not empty, only these rooms start jobs'),
  maxAttempts: z.int().min(1).max(5).default(3).describe('Failed attempts before a job is a dead letter'),
  retryOnTimeout: z.boolean().default(true).describe('Whether an attempt that timed out is tried again'),
  maxCallsPerHour: calls.default(60).describe('Handler calls per UTC clock hour, retries included'),
  maxCallsPerSenderPerHour: calls.optional().describe("One sender's share of the hour"),
  concurrency: z.int().min(1).max(limits.concurrency).default(1).describe('Live leases across all workers'),
  maxHandlerSeconds: z
    .int()
    .min(1)
    .max(limits.handlerSeconds)
    .default(defaults.maxHandlerSeconds)
    .describe('The longest that a handler may run'),
  activeHoursUTC: set(z.int().min(0).max(23), 48)
    .prefault([])
    .describe('Hours in which jobs start; empty is always'),
  activeWindows: list(activeWindow, 32)
    .prefault([])
    .describe('Local hours in which jobs start: `{days, from, to, timeZone}`'),
  maxTokensPerDay: tokens.optional().describe('Ceiling on input and output tokens per UTC day'),
  reserveTokens: tokens.optional().describe('Tokens set aside before each attempt'),
  maxCostUsdPerDay: usd.optional().describe('Ceiling on cost per UTC day'),
  reserveCostUsd: usd.optional().describe('Cost set aside before each attempt'),
  maxCostUsdPerJob: usd.optional().describe('With `--meter`: a job fails before it would cost more'),
  approvers: set(allowedSender, limits.approvers)
    .prefault([])
    .describe("The people who may answer its permission requests; when empty, the agent's owner"),
  approvalSeconds: z
    .int()
    .min(1)
    .max(limits.approvalSeconds)
    .default(defaults.approvalSeconds)
    .describe('How long a running job waits for a person. A permission request is then denied.'),
  showSteps: z
    .boolean()
    .default(false)
    .describe("Whether every asker sees the commands and output of the agent's steps, as its owner does"),
  core_loop: coreLoop.prefault({}).describe('Projects: intake, approval, the executor, pulses and receipts'),
}).superRefine((value, context) => {
  const refuse = (field: string, message: string) =>
    context.addIssue({ code: 'custom', path: [field], message });
  for (const [ceiling, reservation] of ceilings) {
    const [most, reserved] = [value[ceiling], value[reservation]];
    if (most !== undefined && reserved === undefined)
      refuse(ceiling, `needs ${reservation}, which is set aside before each attempt`);
    if (most === undefined && reserved !== undefined) refuse(reservation, `needs ${ceiling}`);
    if (most !== undefined && reserved !== undefined && reserved > most)
      refuse(reservation, `is above ${ceiling}, so nothing could ever start`);
  }
  if (value.activeWindows.length > 0 && value.activeHoursUTC.length > 0) {
    refuse('activeWindows', 'cannot be used together with activeHoursUTC');
  }
});
export type Policy = z.output<typeof policy>;
export type PolicyInput = z.input<typeof policy>;

/** The schema takes an abbreviation for a zone, since those that are `stored` already go on as they are. */
export function requirePlainZones(windows: ActiveWindow[], stored: ActiveWindow[] = []): void {
  for (const [index, { timeZone }] of windows.entries()) {
    const doubt = !stored.some((window) => window.timeZone === timeZone) && doubtAboutZone(timeZone);
    const path = ['activeWindows', index, 'timeZone'];
    if (doubt)
      throw new ValidationError('invalid_policy', `activeWindows[${index}].timeZone: ${doubt}`, path);
  }
}
