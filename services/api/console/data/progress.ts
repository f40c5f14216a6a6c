// Events of progress, folded into what a person reads. An entry that has not changed stays the same object.
import type { ProgressBatch, StoredEvent } from '../../../../shared/contract/schemas/progress.js';
import { splitMarkdown } from '../../../../shared/text/split-markdown.js';

type StepEvent = Extract<StoredEvent, { type: 'step' }>;
export type Entry = Extract<StoredEvent, { type: 'text' | 'note' | 'step' }>;

export interface AttemptProgress extends Omit<ProgressBatch, 'position' | 'events'> {
  key: string;
  /** A step that has ended has taken the place of its start. */
  entries: Entry[];
  dropped: number;
}

/** Text that grows is drawn again from its start, so it is kept in parts. */
const partChars = 4000;
/** How far back a step's end looks for its start. */
const openEntries = 500;

export function addBatch(attempts: AttemptProgress[], batch: ProgressBatch): AttemptProgress[] {
  const { events, messageId, agent, runtimeId, step, attempt, at } = batch;
  const key = [runtimeId, step, attempt].join();
  // A retried dead letter counts its attempts from 1 again.
  const index = events[0]?.type === 'attempt' ? -1 : attempts.findLastIndex((each) => each.key === key);
  const before = attempts[index] ?? {
    key,
    messageId,
    agent,
    runtimeId,
    step,
    attempt,
    at,
    entries: [],
    dropped: 0,
  };
  const after = { ...before, entries: [...before.entries] };
  for (const event of events) {
    if (event.type === 'dropped') after.dropped = event.count;
    if (event.type === 'note') after.entries.push(event);
    if (event.type === 'text') addText(after.entries, event.text);
    if (event.type === 'step') addStep(after.entries, event);
  }
  return index < 0 ? [...attempts, after] : attempts.with(index, after);
}

function addText(entries: Entry[], piece: string): void {
  const last = entries.at(-1);
  if (last?.type === 'text') entries.pop();
  const whole = (last?.type === 'text' ? last.text : '') + piece;
  for (const text of splitMarkdown(whole, partChars)) entries.push({ type: 'text', text });
}

function addStep(entries: Entry[], step: StepEvent): void {
  const isItsStart = (entry: Entry): entry is StepEvent =>
    entry.type === 'step' &&
    entry.phase === 'start' &&
    entry.id === step.id &&
    (step.id !== undefined || step.title === undefined || entry.title === step.title);
  const start = step.phase === 'end' ? entries.slice(-openEntries).findLast(isItsStart) : undefined;
  if (start) entries[entries.lastIndexOf(start)] = { ...start, ...step };
  else entries.push(step);
}
