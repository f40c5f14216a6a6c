import type { Sql } from '../db/combine.js';
import type { Transaction } from '../db/database.js';
import { type Outcome, outcomeOfJobs } from './outcome.js';

export interface QuestionChanges {
  /** Replies that answer their question if they come from an addressee. */
  answers?: { questionId: string; id: string; senderId: string; parts: number; byHand?: boolean }[];
  ends?: (Outcome & { questionId: string })[];
  /** Questions that one runtime has done with. They end if no other still may answer. */
  doneWith?: string[];
  /** Jobs whose open questions are cancelled with them. */
  cancelledJobIds?: string[];
  /** Questions whose dead letter a person has revived. */
  reopened?: string[];
  /** Questions that were judged to want their answer before their locks were held. */
  takenAsWanted?: WantedQuestion[];
}

export interface WantedQuestion {
  questionId: string;
  askerId: string;
  /** A job asked it, which must hear of its end. */
  hasParent: boolean;
}

export function mergeChanges(all: QuestionChanges[]): QuestionChanges {
  const merged: Record<string, unknown[]> = {};
  for (const changes of all)
    for (const [name, items] of Object.entries<unknown[]>({ ...changes }))
      for (const item of items) (merged[name] ??= []).push(item);
  return merged;
}

/** A deadline, a cancel or another answer came first after all. The transaction must be made again, and will then see it. */
export class QuestionOvertaken extends Error {}

interface LockedQuestion {
  messageId: string;
  state: 'open' | 'expired' | 'cancelled';
  askerId: string;
  addressees: string[];
  parentJobId: string | null;
  overdue: boolean | null;
}

type Settled = Outcome & { messageId: string; answerId?: string; answerParts?: number; byHand?: string };

const lock = `
  SELECT message_id, state, asker_id, to_json(addressees) AS addressees, parent_job_id, deadline <= tm_now() AS overdue
  FROM questions WHERE message_id = ANY($1) AND state IN ('open', 'expired', 'cancelled')
  ORDER BY message_id FOR NO KEY UPDATE`;

// A delegated question's failure has been handed to the job that asked it, and so must stand.
const reopen = `
  UPDATE questions SET state = 'open', reason = NULL, ended_at = NULL, notice = CASE notice WHEN 'due' THEN 'wanted' ELSE notice END
  WHERE message_id = ANY(ARRAY(
    SELECT message_id FROM questions WHERE message_id = ANY($1) AND state = 'failed' AND parent_job_id IS NULL
    ORDER BY message_id FOR NO KEY UPDATE))`;

const askedBy = `SELECT message_id FROM questions WHERE parent_job_id = ANY($1) AND state = 'open'`;

// It runs after the locks are held, so of two runtimes that end together the second sees the first.
// A runtime to which the room is closed may never scan it, and is not waited for.
const scannedByAll = `
  SELECT q.message_id,
    ARRAY(SELECT json_build_object('state', state, 'endReason', end_reason) FROM jobs WHERE message_id = q.message_id) AS jobs
  FROM questions q
  WHERE q.message_id = ANY($1) AND q.addressees <> '{}' AND NOT EXISTS (
    SELECT FROM unnest(q.addressees) addressee
    LEFT JOIN runtimes r ON r.agent_id = addressee
    LEFT JOIN cursors c ON c.runtime_id = r.id AND c.room_id = q.room_id
    WHERE coalesce(c.seq, 0) < q.seq
      AND (r.id IS NULL OR (SELECT open FROM members WHERE room_id = q.room_id AND identity_id = addressee)))`;

// A reader hears only of messages, so whoever has one is told of a failure as if they had asked for that.
const write = `
  UPDATE questions q SET state = s.state, reason = s.reason, answer_id = s."answerId", answer_parts = s."answerParts",
    answered_by_hand = s."byHand", ended_at = tm_now(),
    notice = CASE WHEN q.notice = 'wanted' AND s.state <> 'answered' THEN 'due'
      WHEN q.notice IS NULL AND s.state NOT IN ('answered', 'cancelled') AND q.parent_job_id IS NULL
        AND EXISTS (SELECT FROM readers WHERE identity_id = q.asker_id OFFSET 0) THEN 'due'
      ELSE q.notice END
  FROM json_to_recordset($1) AS s("messageId" uuid, state text, reason text, "answerId" uuid, "answerParts" int, "byHand" uuid)
  WHERE q.message_id = s."messageId"`;

// A parent is reviewed whatever its state looks like from here: it may be suspending at this moment.
const requestReviews = `
  WITH job AS (
    SELECT runtime_id, id, false AS cancelled FROM jobs WHERE id = ANY($1)
    UNION ALL SELECT runtime_id, id, true FROM jobs WHERE message_id = ANY($2)
  ), requested AS (INSERT INTO job_reviews (runtime_id, job_id) SELECT runtime_id, id FROM job)
  SELECT runtime_id, cancelled FROM job`;

const answerIfWanted = `
  UPDATE questions q SET answer_id = a.id, answer_parts = a.parts, ended_at = tm_now(), state = CASE WHEN tm_require(
    q.state = 'open' AND (q.deadline IS NULL OR q.deadline > tm_now()), 'question_is_wanted') THEN 'answered' END
  FROM (
    SELECT a.* FROM json_to_recordset($1) AS a("questionId" uuid, id uuid, parts int)
    JOIN questions held ON held.message_id = a."questionId" ORDER BY 1 FOR NO KEY UPDATE OF held) a
  WHERE q.message_id = a."questionId"`;

/**
 * The usual case, in which jobs answer their own questions and nothing else changes, needs no look at
 * the questions. Returns the statement that settles them, or fails if one was overtaken. Else nothing.
 */
export function settlingAtOnce(tx: Transaction, changes: QuestionChanges): Sql | undefined {
  const { answers = [], doneWith = [], takenAsWanted = [], ...others } = changes;
  const wanted = new Set(
    takenAsWanted.filter(({ hasParent }) => !hasParent).map(({ questionId }) => questionId),
  );
  const ids = [...answers.map(({ questionId }) => questionId), ...doneWith];
  const firstParts = [...wanted].flatMap((id) => answers.find(({ questionId }) => questionId === id) ?? []);
  const isUsual =
    ids.every((id) => wanted.has(id)) && Object.values(others).every(({ length }) => length === 0);
  if (!isUsual || wanted.size === 0 || firstParts.length < takenAsWanted.length) return undefined;
  for (const { questionId, askerId } of takenAsWanted) announceEnd(tx, questionId, askerId);
  tx.refuseWith('question_is_wanted', () => new QuestionOvertaken());
  return { text: answerIfWanted, values: [JSON.stringify(firstParts)] };
}

/** Questions end here or by `settlingAtOnce`: each once, under its row's lock. */
export async function settleQuestions(tx: Transaction, changes: QuestionChanges): Promise<void> {
  const { answers = [], doneWith = [], cancelledJobIds = [], reopened = [], takenAsWanted = [] } = changes;
  if (reopened.length > 0) await tx.query(reopen, [reopened]);
  const children =
    cancelledJobIds.length > 0 ? await tx.query<{ messageId: string }>(askedBy, [cancelledJobIds]) : [];
  const ends = [
    ...(changes.ends ?? []),
    ...children.map(({ messageId }) => ({ questionId: messageId, state: 'cancelled' as const })),
  ];
  const ids = [...answers, ...ends].map(({ questionId }) => questionId).concat(doneWith);
  if (ids.length === 0) return;

  const rows = await tx.query<LockedQuestion>(lock, [ids]);
  const unwanted = rows.filter(({ state, overdue }) => state !== 'open' || overdue);
  if (unwanted.some(({ messageId }) => takenAsWanted.some(({ questionId }) => questionId === messageId)))
    throw new QuestionOvertaken();
  const locked = rows.filter(({ state }) => state === 'open');
  const open = new Map(locked.map((question) => [question.messageId, question]));
  const settled: Settled[] = [];
  const settle = (messageId: string, outcome: Omit<Settled, 'messageId'>) => {
    if (open.delete(messageId)) settled.push({ ...outcome, messageId });
  };

  for (const { messageId, overdue } of locked) if (overdue) settle(messageId, { state: 'expired' });
  for (const { questionId, id, senderId, parts, byHand } of answers) {
    const question = open.get(questionId);
    if (question && mayAnswer(question, senderId))
      settle(questionId, {
        state: 'answered',
        answerId: id,
        answerParts: parts,
        byHand: byHand ? senderId : undefined,
      });
  }
  for (const { questionId, ...outcome } of ends) settle(questionId, outcome);
  const undecided = doneWith.filter((id) => open.has(id));
  if (undecided.length > 0) {
    const scanned = await tx.query<{ messageId: string; jobs: Parameters<typeof outcomeOfJobs>[0] }>(
      scannedByAll,
      [undecided],
    );
    for (const { messageId, jobs } of scanned) {
      const outcome = outcomeOfJobs(jobs);
      if (outcome) settle(messageId, outcome);
    }
  }
  await record(
    tx,
    settled,
    locked.filter(({ messageId }) => !open.has(messageId)),
  );
}

function mayAnswer({ addressees, askerId }: LockedQuestion, senderId: string): boolean {
  return addressees.length > 0 ? addressees.includes(senderId) : senderId !== askerId;
}

function announceEnd(tx: Transaction, questionId: string, askerId: string): void {
  tx.notify('tm_api', `question:${questionId}`);
  tx.notify('tm_api', `identity:${askerId}`);
}

async function record(tx: Transaction, settled: Settled[], questions: LockedQuestion[]): Promise<void> {
  if (settled.length === 0) return;
  const parentJobIds = questions.flatMap(({ parentJobId }) => parentJobId ?? []);
  const cancelledIds = settled.filter(({ state }) => state === 'cancelled').map(({ messageId }) => messageId);
  tx.write(write, [JSON.stringify(settled)]);
  const reviews =
    parentJobIds.length + cancelledIds.length > 0
      ? await tx.query<{ runtimeId: string; cancelled: boolean }>(requestReviews, [
          parentJobIds,
          cancelledIds,
        ])
      : [];
  for (const { messageId, askerId } of questions) announceEnd(tx, messageId, askerId);
  for (const { runtimeId, cancelled } of reviews) {
    tx.notify('tm_dispatcher', runtimeId);
    if (cancelled) tx.notify('tm_api', `check:${runtimeId}`);
  }
}
