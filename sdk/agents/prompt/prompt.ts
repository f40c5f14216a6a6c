import { filesBesideChanges } from '../../../shared/contract/change-files.js';
import { toDiskName } from '../../../shared/contract/file-names.js';
import { limits } from '../../../shared/contract/limits.js';
import type { Message } from '../../../shared/contract/schemas/messages.js';
import { describeUnknown } from '../../../shared/contract/validate.js';
import type { Job } from '../../worker/handler.js';
import { projectPrompt } from '../projects/prompts.js';
import { type Syntax, escapeMentions, escapeNote, startsLikeCommand } from './inert-text.js';

const placeholder = /\{(\w+)\}/g;
const placeholders = ['text', 'sender', 'thread', 'notes'];

const headings = {
  thread: 'The thread so far, oldest first:\n\n{thread}\n\n',
  unseen: 'What has been said in the thread since, oldest first:\n\n{thread}\n\n',
  message: 'The message to answer, from {sender}:\n\n',
  wake: 'You were working on it, and are woken by this event. Your answer goes to the thread.\n\n',
};

const filesResetNote =
  'Changes that you made to the files earlier may have been undone since. Look before you rely on them.';

export interface PromptOptions {
  /** The operator's. */
  template?: string;
  /** The earlier messages to give. */
  thread: Message[];
  /** Whether they are the rest of a thread that the agent already knows. */
  resumes?: boolean;
  /** What the program would take for its own syntax. */
  actsOn: Syntax;
  /** What is to follow the message, such as the fault in an earlier answer. */
  postscript?: string;
  /** What it is told of its files, and of whom it may ask. */
  means?: string;
}

const nameOf = ({ sender }: Message) => `${sender.name} (${sender.number})`;

const textOf = ({ payload }: Message) =>
  [
    payload.erased ? '(erased)' : payload.text,
    ...filesBesideChanges(payload).map(({ name }) => `(attached: ${toDiskName(name)})`),
  ]
    .filter(Boolean)
    .join('\n');

export function isFirstQuestion({ replyTo, payload }: Message): boolean {
  return !replyTo && !payload.origin;
}

/** The thread before a follow-up, or all of the thread that an event belongs to. */
export async function earlierMessages({ message, context }: Job): Promise<Message[]> {
  if (isFirstQuestion(message)) return [];
  const thread = await context.thread(limits.pageItems);
  return thread.filter(
    ({ seq }) => message.payload.origin !== undefined || BigInt(seq) < BigInt(message.seq),
  );
}

/** The message, with the thread before it. */
export function usualTemplate(
  message: Message,
  { thread, resumes }: Pick<PromptOptions, 'thread' | 'resumes'>,
): string {
  if (isFirstQuestion(message)) return '{text}';
  const before = resumes ? (thread.length > 0 ? headings.unseen : '') : headings.thread;
  return `${before}${message.payload.origin ? headings.wake : headings.message}{text}`;
}

/** What a coding agent is asked. The template is filled in one pass, so braces in a message stay text. */
export async function buildPrompt(job: Job, options: PromptOptions): Promise<string> {
  const { template = usualTemplate(job.message, options), thread, actsOn, postscript } = options;
  const notes = template.includes('{notes}') ? await job.context.notes() : [];
  const reset = options.resumes && job.filesWereReset && filesResetNote;
  const values = new Map([
    [
      'text',
      [projectPrompt(job) ?? job.message.payload.text, options.means, reset, postscript]
        .filter(Boolean)
        .join('\n\n'),
    ],
    ['sender', nameOf(job.message)],
    ['thread', thread.map((earlier) => `${nameOf(earlier)}:\n${textOf(earlier)}`).join('\n\n')],
    ['notes', notes.map(({ key, text }) => `${key}: ${text}`).join('\n')],
  ]);
  const fill = (text: string, guard = (value: string) => value) =>
    text.replace(placeholder, (whole, name: string) =>
      values.has(name) ? guard(values.get(name) ?? '') : whole,
    );

  // A command with which the operator's own template begins is meant as one.
  const needsHeading = actsOn.commands && startsLikeCommand(fill(template)) && !startsLikeCommand(template);
  const headed = needsHeading ? headings.message + template : template;
  const [plain, guarded] = [fill(headed), fill(headed, (value) => escapeMentions(value, actsOn))];
  return guarded === plain ? plain : `${guarded}\n\n${escapeNote}`;
}

/** Other words in braces may be meant as text, as in a code sample, so they are no error. */
export function templateWarnings(template: string): string[] {
  const names = new Set(Array.from(template.matchAll(placeholder), ([, name = '']) => name));
  return [...names]
    .filter((name) => !placeholders.includes(name))
    .map(
      (name) =>
        `The prompt has an ${describeUnknown('placeholder', name, placeholders)}, which is left as it is`,
    );
}
