// A delivery is a send with a key, in the owner's name. It is never a reply, so it can answer no request.
import { hash } from 'node:crypto';
import type { IncomingHttpHeaders } from 'node:http';
import { v7 as uuid } from 'uuid';
import type { Output } from '../../../shared/contract/endpoints.js';
import { type ErrorCode, TmError } from '../../../shared/contract/errors.js';
import { limits } from '../../../shared/contract/limits.js';
import type { HookCondition, HookOutcome } from '../../../shared/contract/schemas/hooks.js';
import { type Queryable, violates } from '../../../shared/db/database.js';
import { storeFile } from '../../../shared/files/store.js';
import { dropUploads } from '../../../shared/files/uploads.js';
import { firstLineage } from '../../../shared/messages/lineage.js';
import { type Draft, postMessages } from '../../../shared/messages/post.js';
import { resolveAddressee } from '../../../shared/rooms/resolve.js';
import { quote } from '../../../shared/text/text.js';
import { tokenIsLive } from '../authenticate.js';
import type { Operations, PublicCall } from '../call.js';
import { type LogEntry, logDelivery } from './log.js';
import { type Payload, readPayload } from './payload.js';
import { provenBody } from './proof.js';
import { unmetField, wordQuestion } from './question.js';

interface HookRow {
  id: string;
  ownerId: string;
  agentId: string;
  name: string;
  github: boolean;
  proof: Buffer;
  conditions: HookCondition[];
  template: string | null;
}

type Labels = Pick<LogEntry, 'event' | 'deliveryId'>;
type Taken = LogEntry & Output<'hooks.deliver'>;
type Body = NonNullable<PublicCall['body']>;

const byId = `
  SELECT id, owner_id, agent_id, name, github, proof, conditions, template FROM hooks
  WHERE id = $1 AND (SELECT ${tokenIsLive} FROM tokens t WHERE t.id = token_id)`;

const refusals: Partial<Record<ErrorCode, HookOutcome>> = {
  hook_refused: 'unproven',
  request_too_large: 'too_large',
  invalid_json: 'malformed',
  json_too_deep: 'malformed',
  rate_limited: 'rate_limited',
};

const hookGone = () =>
  new TmError('hook_not_found', 'There is no such webhook. Its owner sees theirs with "tm hooks list".');

export const deliveryOperations = {
  async 'hooks.deliver'({ hookId }, call) {
    const { db, rates, headers } = call;
    const body = call.body as Body;
    await requireRate(call, hookId);
    const [hook] = await rates.authentications.pass(hookId, () => db.query<HookRow>(byId, [hookId]));
    // Only of a delivery that has been proven, so that no stranger writes in the log.
    let labels: Labels = {};
    try {
      body.requireDeclaredToFit();
      if (!hook) throw hookGone();
      const bytes = await provenBody(hook, headers, () => body.read());
      labels = labelsOf(hook, headers);
      const taken = await take(
        call,
        hook,
        readPayload(bytes, headers['content-type'] ?? '', hook.github),
        labels,
      );
      if (taken.outcome !== 'asked') await logWithinRate(call, hook, { ...labels, ...taken });
      return { outcome: taken.outcome };
    } catch (error) {
      if (hook && error instanceof TmError)
        await logWithinRate(call, hook, {
          ...labels,
          outcome: refusals[error.code] ?? 'failed',
          detail: error.message,
        });
      if (!(error instanceof TmError) || error.code in refusals || error.code === 'hook_not_found')
        throw error;
      // What stands in the way is the owner's affair.
      throw new TmError(
        'unavailable',
        'The delivery could not be stored. "tm hooks log" tells its owner why.',
      );
    }
  },
} satisfies Partial<Operations>;

const deliveryIdIn = (headers: IncomingHttpHeaders) =>
  (headers['x-github-delivery'] || headers['idempotency-key'] || undefined) as string | undefined;

function labelsOf({ github }: HookRow, headers: IncomingHttpHeaders): Labels {
  const label = (value?: string | string[]) => (value ? quote(String(value), limits.keyChars) : undefined);
  return {
    event: github ? label(headers['x-github-event']) : undefined,
    deliveryId: label(deliveryIdIn(headers)),
  };
}

const hasRoom = (counted: Promise<unknown>) =>
  counted.then(
    () => true,
    () => false,
  );

/** Anybody can flood the address, so that is logged too seldom to push out the refusals of true deliveries. */
async function requireRate({ db, rates }: PublicCall, id: string): Promise<void> {
  try {
    await rates.ofToken(id);
  } catch (error) {
    const detail =
      'More requests came in a second than TM_REQUESTS_PER_SECOND. Those past it were refused unread.';
    if (await hasRoom(rates.hookFloods(id))) await logDelivery(db, id, { outcome: 'rate_limited', detail });
    throw error;
  }
}

async function logWithinRate({ db, rates }: PublicCall, { id }: HookRow, entry: LogEntry): Promise<void> {
  if (await hasRoom(rates.hookLogs(`${id} ${entry.outcome}`)))
    await rates.authentications.pass(id, () => logDelivery(db, id, entry));
}

async function take(
  call: PublicCall,
  hook: HookRow,
  { fields, file }: Payload,
  labels: Labels,
): Promise<Taken> {
  const { db, rates, headers } = call;
  if (labels.event === 'ping') return { outcome: 'ping' };
  const delivered = { fields, event: labels.event };
  const unmet = unmetField(hook.conditions, delivered);
  if (unmet !== undefined)
    return { outcome: 'filtered', detail: `${unmet} has none of the values that were asked for.` };

  const deliveryId = deliveryIdIn(headers);
  const sendKey = deliveryId && `hook ${hook.id} ${hash('sha256', deliveryId, 'base64url')}`;
  // One at a time, so that a burst takes one connection, and a repeat finds the first before it stores a file.
  return rates.deliveries.pass(hook.id, async () => {
    const repeated = sendKey && (await findRepeat(db, hook, sendKey));
    if (repeated) return repeated;
    await rates.hookQuestions(hook.id);
    return ask(call, hook, { text: wordQuestion(hook, delivered), sendKey }, file, labels);
  });
}

async function findRepeat(db: Queryable, { ownerId }: HookRow, sendKey?: string): Promise<Taken | undefined> {
  const [first] = await db.query<{ id: string }>(
    'SELECT id FROM messages WHERE sender_id = $1 AND send_key = $2',
    [ownerId, sendKey],
  );
  return first && { outcome: 'repeated', messageId: first.id };
}

async function ask(
  { db, settings }: PublicCall,
  hook: HookRow,
  said: Pick<Draft, 'text' | 'sendKey'>,
  file: Payload['file'],
  labels: Labels,
): Promise<Taken> {
  const { ownerId, agentId, name } = hook;
  const { id: roomId } = await resolveAddressee(db, ownerId, agentId);
  const files = file && [
    await storeFile(db, settings, { ...file, ownerId, bytes: file.bytes.length }, [file.bytes]),
  ];
  const id = uuid();
  const lineage = { ...firstLineage(id), hook: { name } };
  const taken = { ...labels, outcome: 'asked', messageId: id } as const;
  try {
    await db.transaction(async (tx) => {
      if (!(await logDelivery(tx, hook.id, taken))) throw hookGone();
      await postMessages(tx, [
        { ...said, id, roomId, senderId: ownerId, attention: 'question', files, lineage },
      ]);
    });
    return taken;
  } catch (error) {
    // If the database is what failed, the dispatcher prunes it later.
    if (files) await dropUploads(db, files).catch(() => undefined);
    if (!violates(error, 'messages_by_key')) throw error;
    return (await findRepeat(db, hook, said.sendKey)) as Taken;
  }
}
