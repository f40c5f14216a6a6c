// A request as the person whom it was put to sees it.
import { TmError } from '../../../shared/contract/errors.js';
import type { Sender } from '../../../shared/contract/schemas/identities.js';
import type { PersonRequest, RequestedAction } from '../../../shared/contract/schemas/requests.js';
import type { Queryable } from '../../../shared/db/database.js';
import { requestStateNow } from '../../../shared/requests/lapse.js';
import { senderOf } from '../identities/sender.js';
import { approverIds } from './approvers.js';

type Shown = 'messageId' | 'conversationId' | 'agent' | 'text' | 'choices' | 'allowText' | 'about' | 'state';

export interface RequestRow extends Pick<PersonRequest, Shown> {
  id: string;
  runtimeId: string;
  threadId: string;
  action: RequestedAction | null;
  createdAt: Date;
  expiresAt: Date;
  choice: string | null;
  answerText: string | null;
  answerId: string | null;
  answeredBy: Sender | null;
  mayAnswer: boolean;
}

const select = `
  SELECT asked.id, asked.runtime_id, asked.thread_id, c.message_id, m.room_id AS conversation_id, ${senderOf('r.agent_id')} AS agent,
    asked.text, asked.choices, asked.allow_text, asked.action, m.created_at, asked.expires_at, ${requestStateNow} AS state,
    json_strip_nulls(json_build_object('messageId', asked.about_id, 'from', ${senderOf('j.sender_id')},
      'hook', (SELECT lineage -> 'hook' -> 'name' FROM messages WHERE id = asked.about_id))) AS about, j.chain_id,
    asked.choice, asked.answer_text, asked.answer_id, ${senderOf('asked.answered_by')} AS answered_by,
    c.person_id = $1 AND (NOT asked.for_approvers OR c.person_id = ANY(${approverIds})) AS may_answer
  FROM request_copies c
  CROSS JOIN LATERAL (SELECT * FROM requests WHERE id = c.request_id OFFSET 0) asked
  CROSS JOIN LATERAL (SELECT room_id, created_at FROM messages WHERE id = c.message_id OFFSET 0) m
  CROSS JOIN LATERAL (SELECT agent_id, policy FROM runtimes WHERE id = asked.runtime_id OFFSET 0) r
  CROSS JOIN LATERAL (SELECT sender_id, chain_id FROM jobs WHERE id = asked.job_id OFFSET 0) j
  WHERE (SELECT open FROM members WHERE room_id = m.room_id AND identity_id = $1)`;

const one = `${select} AND c.message_id = $2`;

const waiting = `
  SELECT * FROM (${select} AND c.person_id = $1 AND c.open AND c.message_id > $2 ORDER BY c.message_id OFFSET 0) mine
  WHERE state = 'waiting' AND may_answer AND ($3::uuid IS NULL OR $3 IN (chain_id, (about ->> 'messageId')::uuid))
  ORDER BY message_id LIMIT $4`;

export async function findRequest(db: Queryable, readerId: string, messageId: string): Promise<RequestRow> {
  const [row] = await db.query<RequestRow>(one, [readerId, messageId]);
  if (row) return row;
  throw new TmError(
    'request_not_found',
    `No request ${messageId} was put to you, or it ended long ago. "tm approvals" lists those that wait for you.`,
  );
}

export function waitingFor(
  db: Queryable,
  personId: string,
  {
    after = '00000000-0000-0000-0000-000000000000',
    about,
    limit,
  }: { after?: string; about?: string; limit: number },
): Promise<RequestRow[]> {
  return db.query<RequestRow>(waiting, [personId, after, about, limit]);
}

export function toRequestView(row: RequestRow): PersonRequest {
  const { messageId, conversationId, agent, text, choices, allowText, action, about, state, answeredBy } =
    row;
  return {
    messageId,
    conversationId,
    kind: action ? 'permission' : 'question',
    agent,
    text,
    choices,
    allowText,
    action: action ?? undefined,
    about,
    createdAt: row.createdAt.toISOString(),
    expiresAt: row.expiresAt.toISOString(),
    state,
    answer: answeredBy
      ? { choice: row.choice ?? undefined, text: row.answerText ?? undefined, by: answeredBy }
      : undefined,
  };
}
