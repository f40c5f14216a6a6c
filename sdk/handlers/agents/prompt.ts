import { limits } from '../../../shared/contract/limits.js';
import type { Message } from '../../../shared/contract/schemas/messages.js';
import { describeUnknown } from '../../../shared/contract/validate.js';
import { projectPrompt } from '../../agents/projects/prompts.js';
import type { Job } from '../../worker/handler.js';

const placeholder = /\{(\w+)\}/g;

const followUpTemplate = `The thread so far, oldest first:

{thread}

The message to answer, from {sender}:

{text}`;

const wakeTemplate = `The thread so far, oldest first:

{thread}

You were working on it, and are woken by this event. Your answer goes to the thread.

{text}`;

const nameOf = ({ sender }: Message) => `${sender.name} (${sender.number})`;

async function earlierMessages({ message, context }: Job): Promise<string> {
  const { origin } = message.payload;
  if (!message.replyTo && !origin) return '';
  const thread = await context.thread(limits.pageItems);
  return thread
    .filter(({ seq }) => origin !== undefined || BigInt(seq) < BigInt(message.seq))
    .map((earlier) => `${nameOf(earlier)}:\n${earlier.payload.text}`)
    .join('\n\n');
}

async function roomNotes({ context }: Job): Promise<string> {
  return (await context.notes()).map(({ key, text }) => `${key}: ${text}`).join('\n');
}

const fillers: Record<string, (job: Job) => string | Promise<string>> = {
  text: (job) => projectPrompt(job) ?? job.message.payload.text,
  sender: ({ message }) => nameOf(message),
  thread: earlierMessages,
  notes: roomNotes,
};

function usualTemplate({ payload, replyTo }: Message): string {
  if (payload.origin) return wakeTemplate;
  return replyTo ? followUpTemplate : '{text}';
}

/** What a coding agent is asked. The template is filled in one pass, so braces in a message stay text. */
export async function buildPrompt(job: Job, template?: string): Promise<string> {
  const chosen = template ?? usualTemplate(job.message);
  const values = new Map<string, string>();
  for (const [name, fill] of Object.entries(fillers)) {
    if (chosen.includes(`{${name}}`)) values.set(name, await fill(job));
  }
  return chosen.replace(placeholder, (whole, name: string) => values.get(name) ?? whole);
}

/** Other words in braces may be meant as text, as in a code sample, so they are no error. */
export function templateWarnings(template: string): string[] {
  const known = Object.keys(fillers);
  const names = new Set(Array.from(template.matchAll(placeholder), ([, name = '']) => name));
  return [...names]
    .filter((name) => !known.includes(name))
    .map(
      (name) => `The prompt has an ${describeUnknown('placeholder', name, known)}, which is left as it is`,
    );
}
