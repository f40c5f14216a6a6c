import { TmError } from '../../../shared/contract/errors.js';
import { limits } from '../../../shared/contract/limits.js';
import type { Sender } from '../../../shared/contract/schemas/identities.js';
import type { ProgressBatch, ProgressPage } from '../../../shared/contract/schemas/progress.js';
import type { Call, Operations } from '../call.js';
import { findAgent } from '../identities/find-agent.js';
import { senderOf } from '../identities/sender.js';
import { requireAgent } from '../runtimes/find.js';
import { holdUntil } from '../signals/hold.js';
import { type Sight, isMember, outlineOf, sightOf } from './sight.js';
import { storeProgress } from './store.js';

interface Row extends Omit<ProgressBatch, 'at'> {
  at: Date;
  sight: Sight;
  opening: { from: Sender; text: string } | null;
  more: boolean;
}

const pageBy = (column: string) => `
  SELECT p.position, p.message_id, p.runtime_id, p.step, p.attempt, p.created_at AS at, p.events,
    ${senderOf('p.agent_id')} AS agent, ${sightOf('m.room_id', '$3')} AS sight,
    CASE WHEN p.batch = 1 THEN json_build_object('from', ${senderOf('m.sender_id')}, 'text',
      CASE WHEN ${isMember('m.room_id', '$3')} THEN left(m.text, 200) ELSE '' END) END AS opening,
    p.place = ${limits.pageItems} OR p.bytes_before + p.bytes >= ${limits.progressBatchBytes} AS more
  FROM (
    SELECT *, row_number() OVER in_order AS place, sum(bytes) OVER in_order - bytes AS bytes_before
    FROM (SELECT * FROM progress WHERE ${column} = $1 AND position > $2 ORDER BY position LIMIT ${limits.pageItems}) page
    WINDOW in_order AS (ORDER BY position)) p
  CROSS JOIN LATERAL (SELECT room_id, sender_id, text FROM messages WHERE id = p.message_id OFFSET 0) m
  CROSS JOIN LATERAL (SELECT agent_id, policy FROM runtimes WHERE id = p.runtime_id OFFSET 0) r
  WHERE p.bytes_before < ${limits.progressBatchBytes} ORDER BY p.position`;

const [ofMessage, ofAgent] = [pageBy('message_id'), pageBy('agent_id')];

// Where no runtime has a job yet, an open question or a scan that is still to come may bring one.
const standing = `
  SELECT
    ${isMember('m.room_id', '$2')} OR EXISTS (
      SELECT FROM jobs j JOIN runtimes r ON r.id = j.runtime_id
      WHERE j.message_id = m.id AND ${sightOf('m.room_id', '$2')} IS NOT NULL OFFSET 0) AS visible,
    EXISTS (SELECT FROM jobs WHERE message_id = m.id AND state IN ('queued', 'running', 'suspended'))
      OR coalesce((SELECT state = 'open' FROM questions WHERE message_id = m.id), EXISTS (
        SELECT FROM members JOIN runtimes r ON r.agent_id = identity_id JOIN scan_requests s ON s.runtime_id = r.id
        WHERE members.room_id = m.room_id AND s.room_id = m.room_id OFFSET 0)) AS open
  FROM messages m WHERE m.id = $1`;

const startOfLatestJob = `
  SELECT coalesce(min(position) - 1, 0) AS after FROM progress
  WHERE message_id = (SELECT message_id FROM progress WHERE agent_id = $1 ORDER BY position DESC LIMIT 1)`;

const isNews = ({ batches, more, ended }: ProgressPage) => batches.length > 0 || more || ended;

export const progressOperations = {
  'jobs.progress'(input, call) {
    requireAgent(call.caller);
    return storeProgress(input, call);
  },

  'progress.ofMessage': ({ messageId, after, waitMs }, call) =>
    holdUntil(call, {
      topics: [`progress:${messageId}`, `question:${messageId}`],
      waitMs,
      isNews,
      async look() {
        // In this order, so that nothing can have been stored between the last page and the end.
        const { open } = await findWork(call, messageId);
        const page = await readPage(call, ofMessage, messageId, after);
        return { ...page, ended: !open && !page.more };
      },
    }),

  async 'progress.ofAgent'({ agent, after, waitMs }, call) {
    const agentId = await findOperated(call, agent);
    const [start] = after ? [{ after }] : await call.db.query<{ after: string }>(startOfLatestJob, [agentId]);
    const look = () => readPage(call, ofAgent, agentId, start?.after ?? '0');
    return holdUntil(call, { topics: [`progress:${agentId}`], waitMs, isNews, look });
  },
} satisfies Partial<Operations>;

/** The id that the progress of a message or an agent is announced under, if the caller may follow it. */
export async function findFollowed(
  call: Call,
  what: { messageId: string } | { agent: string },
): Promise<string> {
  if ('agent' in what) return findOperated(call, what.agent);
  await findWork(call, what.messageId);
  return what.messageId;
}

async function findWork({ db, caller }: Call, messageId: string): Promise<{ open: boolean }> {
  const [work] = await db.query<{ visible: boolean; open: boolean }>(standing, [messageId, caller.id]);
  if (work?.visible) return work;
  throw new TmError('message_not_found', `No room or agent of yours has a message ${messageId}.`);
}

async function findOperated({ db, caller }: Call, agent: string): Promise<string> {
  if (caller.kind === 'agent' && [caller.id, caller.number, caller.name].includes(agent)) return caller.id;
  return (await findAgent(db, caller, agent)).id;
}

async function readPage({ db, caller }: Call, statement: string, id: string, after: string) {
  const rows = await db.query<Row>(statement, [id, after, caller.id]);
  const batches = rows.flatMap(({ sight, opening, more, at, events, ...batch }): ProgressBatch[] => {
    if (!sight) return [];
    const seen = sight === 'all' ? events : events.map(outlineOf);
    return [
      { ...batch, at: at.toISOString(), events: opening ? [{ type: 'attempt', ...opening }, ...seen] : seen },
    ];
  });
  return { batches, next: rows.at(-1)?.position ?? after, more: rows.at(-1)?.more ?? false, ended: false };
}
