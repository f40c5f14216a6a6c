import { v7 as uuid } from 'uuid';
import type { Checked } from '../../../shared/contract/endpoints.js';
import { TmError } from '../../../shared/contract/errors.js';
import type { Identity } from '../../../shared/contract/schemas/identities.js';
import type { Message } from '../../../shared/contract/schemas/messages.js';
import { readClock } from '../../../shared/db/clock.js';
import { type Database, type Queryable, violates } from '../../../shared/db/database.js';
import { dropUploads, findUploads, requireFewFiles } from '../../../shared/files/uploads.js';
import { type JobSource, type LoadedJob, isCancelled, loadJobs } from '../../../shared/jobs/job-row.js';
import {
  type Lineage,
  callsForMentions,
  firstLineage,
  lineageUnder,
} from '../../../shared/messages/lineage.js';
import { type Draft, type Posted, postMessages } from '../../../shared/messages/post.js';
import { type StoredMessage, storedMessage, toMessage } from '../../../shared/messages/stored.js';
import { earliest, later } from '../../../shared/async/time.js';
import type { QuestionChanges } from '../../../shared/questions/settle.js';
import { resolveAddressee, resolveRecipient } from '../../../shared/rooms/resolve.js';
import type { Operations } from '../call.js';
import { digestOf } from '../digest.js';
import type { Caller } from '../authenticate.js';
import { isRequestTo, replyToRequest } from './reply-to-request.js';
import { readMessage } from './read.js';

type Send = Checked<'messages.send'>;
type Member = Pick<Identity, 'id' | 'number' | 'kind'>;

const byKey = `SELECT ${storedMessage} AS message, send_digest FROM messages m WHERE sender_id = $1 AND send_key = $2`;

const openMembers = `
  SELECT i.id, i.number, i.kind FROM members m JOIN identities i ON i.id = m.identity_id WHERE m.room_id = $1 AND m.open`;

export const sendOperations = {
  async 'messages.send'(input, call) {
    const { db, caller } = call;
    requireFewFiles(input.files, call.settings);
    const job = input.chain === undefined ? undefined : await jobToJoin(call, input.chain);
    const draft = await toDraft(db, caller, input, job);
    if (draft.answersRequest) return replyToRequest(call, draft);
    const cancelled = isCancelled(job);
    return postOnce(
      db,
      caller,
      draft,
      cancelled ? { ends: [{ questionId: draft.id, state: 'cancelled' }] } : {},
    );
  },
} satisfies Partial<Operations>;

/** Stores the caller's message, or returns the one that its key has stored before. */
export async function postOnce(
  db: Database,
  caller: Caller,
  draft: Draft,
  changes?: QuestionChanges,
): Promise<Message> {
  try {
    const stored = await db.transaction((tx) => postMessages(tx, [draft], changes));
    const [posted] = (await stored.posted) as [Posted];
    const sender = { id: caller.id, number: caller.number, name: caller.name };
    return toMessage({
      ...draft,
      ...posted,
      sender,
      createdAt: posted.createdAt.getTime(),
      deadline: draft.deadline?.getTime(),
    });
  } catch (error) {
    if (!violates(error, 'messages_by_key')) throw error;
    if (draft.files) await dropUploads(db, draft.files);
    return sentBefore(db, caller, draft);
  }
}

/** The message that the draft's key has stored, if it is the same one. */
export async function sentBefore(db: Queryable, caller: Caller, draft: Draft): Promise<Message> {
  const [first] = await db.query<{ message: StoredMessage; sendDigest: string | null }>(byKey, [
    caller.id,
    draft.sendKey,
  ]);
  if (first && (first.message.erased || first.sendDigest === (draft.sendDigest ?? null)))
    return toMessage(first.message);
  throw keyConflict();
}

export function keyConflict(): TmError {
  return new TmError(
    'idempotency_conflict',
    'That key was used for a different message. Give this one a key of its own.',
  );
}

export async function toDraft(db: Queryable, caller: Caller, input: Send, job?: LoadedJob): Promise<Draft> {
  const { text, kind, replyTo, notify, maxHops, maxCalls, key } = input;
  const isQuestion = kind === 'question';
  const { id: roomId } = await (isQuestion ? resolveAddressee : resolveRecipient)(db, caller.id, input.room);
  const parent = replyTo ? await readMessage(db, roomId, replyTo) : undefined;
  const mentioned = input.mentions?.length ? await findMentioned(db, roomId, input.mentions) : undefined;
  const mentions = mentioned?.map(({ id }) => id);
  const called =
    kind === 'information'
      ? []
      : (mentioned ?? []).filter((it) => it.kind === 'agent' && it.id !== caller.id);
  const ownDeadline =
    input.deadlineInMs === undefined
      ? input.deadline && new Date(input.deadline)
      : later(await readClock(db), input.deadlineInMs);
  const files = input.files?.length ? await findUploads(db, caller.id, input.files) : undefined;

  const id = uuid();
  return {
    id,
    roomId,
    senderId: caller.id,
    text,
    files,
    attention: kind,
    replyTo,
    mentions,
    notify,
    deadline: isQuestion ? earliest(ownDeadline || null, job?.deadline) : null,
    lineage: placeInChain(id, input, called.length, job),
    byHand: !job,
    answersRequest: kind === undefined && isRequestTo(caller, parent) ? true : undefined,
    sendKey: key,
    sendDigest:
      key &&
      digestOf([
        roomId,
        text,
        kind,
        replyTo,
        mentions,
        notify === true,
        input.deadlineInMs ?? ownDeadline,
        maxHops,
        maxCalls,
        ...(files ?? []).map(({ name, type, sha256 }) => [name, type, sha256]),
      ]),
  };
}

/** Unless the sender sets a limit of their own, there is a call for each agent that they mention, or a refusal. */
function placeInChain(id: string, input: Send, agents: number, job?: LoadedJob): Lineage | undefined {
  if (!job) {
    const { maxHops, maxCalls = callsForMentions(agents) } = input;
    return (maxHops ?? maxCalls) === undefined ? undefined : firstLineage(id, { maxHops, maxCalls });
  }
  const lineage = lineageUnder(job, input);
  // From what never changes, so that a repeat of a send that was stored is not refused.
  const atMost = Math.max(0, lineage.maxCalls - lineage.ancestors.length);
  if (input.maxCalls !== undefined || agents <= Math.max(1, atMost)) return lineage;
  throw new TmError(
    'invalid_mention',
    `It mentions ${agents} agents, and its chain has at most ${atMost} calls left. Mention fewer, or have the first asker raise --max-calls.`,
  );
}

export async function jobToJoin(source: JobSource, chain: string): Promise<LoadedJob> {
  const [job] = await loadJobs(source, [chain]);
  if (!job)
    throw new TmError(
      'chain_not_found',
      'The chain to join is not on this server. Unset TM_CHAIN to start a new one.',
    );
  return job;
}

async function findMentioned(db: Queryable, roomId: string, references: string[]): Promise<Member[]> {
  const members = await db.query<Member>(openMembers, [roomId]);
  const found = references.map((reference) => {
    const member = members.find(({ id, number }) => reference === id || reference === number);
    if (!member)
      throw new TmError('invalid_mention', `${reference} is not in this room, and so cannot be mentioned.`);
    return member;
  });
  return [...new Set(found)];
}
