// Which entries of the feed a person is told of, and in which words.
import { places } from '../../../shared/contract/console-places.js';
import type { NewsKind } from '../../../shared/contract/news-kinds.js';
import type { Sender } from '../../../shared/contract/schemas/identities.js';
import type { QuestionProgress } from '../../../shared/contract/schemas/questions.js';
import type { FeedEntry } from '../../../shared/contract/schemas/readers.js';
import { counted, cutToBytes, stripControls } from '../../../shared/text/text.js';
import { explainQuestion } from '../../../shared/words/questions.js';
import { describeSpan } from '../../output/format.js';

export interface Notification {
  /** Its message's, so that a receiver can tell a repeat. */
  id: string;
  kind: NewsKind | 'summary' | 'test';
  time: string;
  title: string;
  body: string;
  link: string;
  /** Work stands still until the person acts. */
  urgent: boolean;
  /** For a program. */
  data?: object;
}

type Words = Pick<Notification, 'title' | 'body' | 'urgent'> & { place: string };

/** Whoever got an answer sooner was most likely still looking. */
const quickAnswerMs = 60_000;
const textBytes = 1500;
const linesInSummary = 10;

export function isWanted({ kind, question }: FeedEntry, on?: NewsKind[]): boolean {
  if (kind === 'message') return false;
  if (on) return on.includes(kind);
  return kind !== 'answered' || question?.hook !== undefined || (question?.tookMs ?? 0) > quickAnswerMs;
}

export function toNotification(entry: FeedEntry, base: string, withText: boolean): Notification {
  const { kind, message, question, projectId } = entry;
  const { messageId, conversationId, type, sender, createdAt } = message;
  const { text: whole, kind: _kind, ...fields } = message.payload;
  const { title, body, urgent, place } = wordsOf(entry);
  // An event's text is the server's own, and is the body already.
  const text = withText && type === 'text' ? shortened(whole) : '';
  const about = type === 'event' ? fields : { agent: sender };
  return {
    id: messageId,
    kind: kind as NewsKind,
    time: createdAt,
    title,
    body: text || body,
    link: `${base}/${place}`,
    urgent,
    data: { conversationId, messageId, ...about, question, projectId },
  };
}

export function toSummary(all: Notification[], base: string): Notification {
  const last = all.at(-1) as Notification;
  const counts = new Map<string, number>();
  for (const { title } of all) counts.set(title, (counts.get(title) ?? 0) + 1);
  const shown = [...counts].slice(0, linesInSummary);
  const others = all.length - shown.reduce((sum, [, count]) => sum + count, 0);
  const waiting = all.filter(({ kind, urgent }) => kind === 'approval' && urgent).length;
  return {
    id: last.id,
    kind: 'summary',
    time: last.time,
    title: `${counted(all.length, 'notification')}${waiting > 0 ? `, ${waiting} waiting for you` : ''}`,
    body: [
      ...shown.map(([title, count]) => (count > 1 ? `${title} (${count} times)` : title)),
      ...(others > 0 ? [`and ${others} more`] : []),
    ].join('\n'),
    link: `${base}/${places.home()}`,
    urgent: all.some(({ urgent }) => urgent),
  };
}

function shortened(text: string): string {
  const plain = stripControls(text).trim();
  const cut = cutToBytes(plain, textBytes);
  return cut === plain ? plain : `${cut}…`;
}

function wordsOf(entry: FeedEntry): Words {
  const { kind, message, question, projectId } = entry;
  const { payload, sender, conversationId, messageId } = message;
  const here = places.message(conversationId, messageId);
  const asker = question?.hook === undefined ? 'your question' : `the webhook ${question.hook}`;
  switch (kind) {
    case 'approval':
      return projectId
        ? {
            title: `${sender.name} has a plan for you to approve`,
            body: 'Nothing runs until you do.',
            urgent: true,
            place: places.project(projectId),
          }
        : { ...wordsOfRequest(entry), place: here };
    case 'receipt':
      return {
        title: `${sender.name} has ended a project`,
        body: 'Its receipt says what was done and proven.',
        urgent: false,
        place: places.project(projectId ?? ''),
      };
    case 'answered':
      return {
        title: `${sender.name} has answered ${asker}`,
        body: `It took ${describeSpan(question?.tookMs ?? 0, { whole: true })}.`,
        urgent: false,
        place: here,
      };
    case 'failed': {
      const why = explainQuestion(payload as unknown as QuestionProgress);
      const title = `${question?.askedOf ?? 'The group'} has not answered ${asker}`;
      return {
        title,
        body: `It ended: ${why}.`,
        urgent: false,
        place: places.job(payload.messageId as string),
      };
    }
    default:
      return wordsOfEvent(entry);
  }
}

function wordsOfRequest({ message: { sender, payload }, question }: FeedEntry): Omit<Words, 'place'> {
  const what = payload.request?.kind === 'permission' ? 'for permission' : 'you a question';
  return question?.open
    ? {
        title: `${sender.name} asks ${what}`,
        body: 'Its job waits for your answer: tm answer',
        urgent: true,
      }
    : { title: `${sender.name} asked ${what}`, body: 'It no longer waits for your answer.', urgent: false };
}

function wordsOfEvent({ kind, message: { payload } }: FeedEntry): Words {
  const { agent, runtimeId, messageId, holds, cause } = payload as unknown as {
    agent: Sender;
    runtimeId: string;
    messageId?: string;
    holds?: boolean;
    cause: string;
  };
  const says: Partial<Record<FeedEntry['kind'], string>> = {
    budget: holds ? 'is held back by its budget' : 'is near the end of its budget',
    paused: 'is paused',
    dead_letter: 'has given up on a job',
    no_worker: 'has no worker',
  };
  return {
    title: `${agent.name} ${says[kind] ?? kind}`,
    body: shortened(payload.text),
    urgent: kind === 'no_worker' || holds === true || (kind === 'paused' && cause !== 'quota'),
    place: kind === 'dead_letter' && messageId ? places.job(messageId, runtimeId) : places.runtime(runtimeId),
  };
}
