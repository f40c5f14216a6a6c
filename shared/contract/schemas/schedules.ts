import { z } from 'zod';
import { strict } from '../validate.js';
import { checkSend, sendFields } from './messages.js';
import { done, id, key, listPaging, time } from './primitives.js';

const schedule = z.object({
  id,
  conversationId: id,
  text: z.string(),
  kind: sendFields.kind,
  at: time.optional(),
  cron: z.string().optional(),
  timeZone: z.string().optional(),
  nextAt: time.nullable().describe('Null once a single send is over'),
  lastRunAt: time.optional(),
  lastMessageId: id.optional(),
  lastError: z.string().optional().describe('Why the last run sent nothing'),
  createdAt: time,
});
export type Schedule = z.output<typeof schedule>;

export const scheduleFields = {
  ...sendFields,
  at: time.optional().describe('Send once, at this time'),
  inMs: z.int().min(0).max(1e12).optional().describe('Send once, this many milliseconds from now'),
  cron: key.optional().describe('Send again and again: minute, hour, day of month, month, day of week'),
  timeZone: key.optional().describe('For cron: a zone such as Europe/Istanbul; by default UTC'),
  deadlineInMs: sendFields.deadlineInMs.describe('A deadline counted from each send'),
};

const add = strict(scheduleFields)
  .superRefine(checkSend)
  .superRefine(({ at, inMs, cron, timeZone, deadline }, context) => {
    const refuse = (field: string, message: string) =>
      context.addIssue({ code: 'custom', path: [field], message });
    if ([at, inMs, cron].filter((when) => when !== undefined).length !== 1)
      context.addIssue('give exactly one of at, inMs and cron');
    if (timeZone !== undefined && cron === undefined) refuse('timeZone', 'is only for cron');
    if (deadline !== undefined && cron !== undefined)
      refuse('deadline', 'would be the same for every run; give a duration (deadlineInMs)');
  });

export const scheduleEndpoints = {
  'schedules.add': {
    summary: 'Send a message later, once or by cron, for as long as this token lives',
    input: add,
    output: schedule,
  },
  'schedules.list': {
    summary: "The identity's schedules that have yet to send, or could not",
    input: strict(listPaging),
    output: z.array(schedule),
  },
  'schedules.remove': { summary: 'End a schedule', input: strict({ id }), output: done },
};
