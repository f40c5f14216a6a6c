// A running attempt asks a person. It keeps its lease, and no runtime's lock is taken.
import { v7 as uuid } from 'uuid';
import type { Checked } from '../../../shared/contract/endpoints.js';
import { defaults, limits } from '../../../shared/contract/limits.js';
import type { Sender } from '../../../shared/contract/schemas/identities.js';
import type { RequestOutcome } from '../../../shared/contract/schemas/requests.js';
import type { Transaction } from '../../../shared/db/database.js';
import { type LoadedJob, isCancelled, loadJobs } from '../../../shared/jobs/job-row.js';
import { lineageUnder } from '../../../shared/messages/lineage.js';
import { type Draft, postMessages } from '../../../shared/messages/post.js';
import { earliest, later } from '../../../shared/async/time.js';
import { endIfLapsed, requestStateNow } from '../../../shared/requests/lapse.js';
import { byteLength, cutToBytes } from '../../../shared/text/text.js';
import { describePermission, permissionChoices } from '../../../shared/words/requests.js';
import type { Call } from '../call.js';
import { senderOf } from '../identities/sender.js';
import { type HeldLease, heldLease, refuseLease } from '../jobs/held-lease.js';
import { holdUntil } from '../signals/hold.js';
import { approverIds } from './approvers.js';
import { scopeDigest } from './scope.js';

type Ask = Checked<'jobs.ask'>;

interface Standing {
  now: Date;
  requestId: string | null;
  approvalSeconds: number | null;
  askerIsPerson: boolean;
  approverIds: string[];
  approvers: { id: string; roomId: string }[];
  allowedBy: Sender | null;
}

const byNumber = 'SELECT id FROM requests WHERE runtime_id = $1 AND version = $2 AND number = $3';

const standing = `
  SELECT tm_now() AS now, (${byNumber}) AS request_id, (r.policy -> 'approvalSeconds')::int AS approval_seconds,
    (SELECT kind = 'human' FROM identities WHERE id = $4) AS asker_is_person, to_json(named.ids) AS approver_ids,
    ARRAY(SELECT json_build_object('id', other_id, 'roomId', room_id) FROM contacts c
      WHERE identity_id = r.agent_id AND other_id = ANY(named.ids)
        AND (SELECT open FROM members WHERE room_id = c.room_id AND identity_id = r.agent_id)) AS approvers,
    (SELECT ${senderOf('approver_id')} FROM standing_permissions
      WHERE runtime_id = r.id AND thread_id = $5 AND scope_digest = $6 AND approver_id = ANY(named.ids) LIMIT 1) AS allowed_by
  FROM runtimes r CROSS JOIN LATERAL (SELECT ${approverIds} AS ids OFFSET 0) named WHERE r.id = $1`;

const insert = `
  WITH asked AS (
    INSERT INTO requests (runtime_id, version, number, id, job_id, about_id, thread_id, for_approvers, text, choices,
      allow_text, action, expires_at)
    VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13) ON CONFLICT DO NOTHING RETURNING id)
  INSERT INTO request_copies (message_id, request_id, person_id)
  SELECT copy.id, asked.id, copy.person FROM asked, unnest($14::uuid[], $15::uuid[]) copy (id, person) RETURNING 1`;

const outcome = `
  SELECT state AS stored, ${requestStateNow} AS state, choice, answer_text AS text, ${senderOf('answered_by')} AS by
  FROM requests asked WHERE id = $1`;

const mend = `Name a person who is the agent's contact under "approvers" in its policy, or give it an owner with "tm agents adopt".`;

export async function askPerson(input: Ask, call: Call): Promise<RequestOutcome> {
  const opened = await call.db.transaction((tx) => open(tx, input, call));
  const found =
    typeof opened === 'string'
      ? await holdUntil(call, {
          topics: [`question:${opened}`],
          waitMs: input.waitMs,
          look: () => readOutcome(call, opened),
          isNews: ({ state }) => state !== 'waiting',
        })
      : opened;
  return input.question.action && found.state !== 'waiting'
    ? { ...found, choice: found.choice ?? 'deny' }
    : found;
}

async function readOutcome(call: Call, requestId: string): Promise<RequestOutcome> {
  type Row = Pick<RequestOutcome, 'state'> & {
    stored: string;
    choice: string | null;
    text: string | null;
    by: Sender | null;
  };
  const [row] = await call.db.query<Row>(outcome, [requestId]);
  if (!row) return { state: 'cancelled' };
  const { state, stored, choice, text, by } = row;
  if (state === stored)
    return { state, choice: choice ?? undefined, text: text ?? undefined, by: by ?? undefined };
  await endIfLapsed(call.db, requestId);
  return readOutcome(call, requestId);
}

/** Resolves to the request's id, or to the outcome if nobody is to be asked. */
async function open(tx: Transaction, input: Ask, { caller, kinds }: Call): Promise<string | RequestOutcome> {
  const { runtimeId, lease, number, question } = input;
  const { action } = question;
  const [held] = await tx.query<HeldLease>(heldLease, [runtimeId, lease.version, lease.owner, caller.id]);
  const [job] = await loadJobs({ db: tx, kinds }, held ? [held.jobId] : []);
  if (!job) throw await refuseLease({ db: tx, caller }, runtimeId);
  if (!job.accessible || isCancelled(job)) return { state: 'cancelled' };

  const key = [runtimeId, lease.version, number];
  const about = [job.senderId, job.replyThreadId, action && scopeDigest(action)];
  const [known] = (await tx.query<Standing>(standing, [...key, ...about])) as [Standing];
  if (known.requestId) return known.requestId;
  if (known.allowedBy) return { state: 'answered', choice: 'always', by: known.allowedBy };

  // What no person has asked for is the approvers' affair.
  const forApprovers = action !== undefined || question.to === 'approver' || !known.askerIsPerson;
  const people = forApprovers ? known.approvers : [{ id: job.senderId, roomId: job.replyRoomId }];
  if (people.length === 0) {
    const cause =
      known.approverIds.length > 0
        ? 'No approver is a contact of the agent.'
        : 'No person can approve for the agent.';
    return { state: 'unanswered', reason: `${cause} ${mend}` };
  }

  const asker = { from: job.message.sender, hook: job.message.lineage?.hook?.name };
  const text = action ? describePermission(caller, asker, action) : (question.text ?? '');
  const choices = action ? permissionChoices : (question.choices ?? []);
  const allowText = question.allowText === true || choices.length === 0;
  const waitsUntil = later(known.now, (known.approvalSeconds ?? defaults.approvalSeconds) * 1000);
  const deadline = earliest(job.deadline, waitsUntil);
  const request = { kind: action ? ('permission' as const) : ('question' as const), choices, allowText };
  const drafts = people.map((person): Draft => {
    const id = uuid();
    return {
      id,
      roomId: person.roomId,
      senderId: caller.id,
      text: action ? fitted(text, id) : text,
      attention: 'question',
      deadline,
      ...(!forApprovers && placeInThread(job, person.id)),
      lineage: {
        ...lineageUnder(job, { hops: 0 }),
        awaited: true,
        request: { ...request, about: job.messageId },
      },
    };
  });

  const requestId = uuid();
  const place = [requestId, job.id, job.messageId, job.replyThreadId, forApprovers];
  const content = [text, JSON.stringify(choices), allowText, action && JSON.stringify(action), deadline];
  const copies = [drafts.map(({ id }) => id), people.map(({ id }) => id)];
  if ((await tx.query(insert, [...key, ...place, ...content, ...copies])).length === 0)
    return ((await tx.query<{ id: string }>(byNumber, key)) as [{ id: string }])[0].id;
  tx.notify('tm_api', `question:${job.messageId}`);
  await postMessages(tx, drafts);
  return requestId;
}

/** Only a question to the asker belongs there. Requests for permission would crowd out what a thread is about. */
function placeInThread(job: LoadedJob, askerId: string): Partial<Draft> {
  return { replyTo: job.replyTo, mentions: job.roomKind === 'group' ? [askerId] : undefined };
}

/** The request keeps the whole text, which a message may not have room for. */
function fitted(text: string, messageId: string): string {
  if (byteLength(text) <= limits.textBytes) return text;
  const notice = `\n\nThis is only its start. Read it all with "tm approvals ${messageId}" before you answer.`;
  return cutToBytes(text, limits.textBytes - notice.length) + notice;
}
