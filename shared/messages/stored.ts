import type { Sender } from '../contract/schemas/identities.js';
import type { Attention, Message, Payload } from '../contract/schemas/messages.js';
import { type StoredFile, toAttachment } from '../files/uploads.js';
import type { Lineage } from './lineage.js';

export type EventFields = { kind: NonNullable<Payload['kind']> } & Record<string, unknown>;

/** A message as the server holds it. Times are in epoch milliseconds. */
export interface StoredMessage {
  id: string;
  roomId: string;
  seq: string;
  sender: Sender;
  threadId: string;
  text: string;
  files?: StoredFile[] | null;
  changes?: Payload['changes'] | null;
  erased?: boolean;
  createdAt: number;
  replyTo?: string | null;
  attention?: Attention['kind'] | null;
  deadline?: number | null;
  mentions?: string[] | null;
  event?: EventFields | null;
  lineage?: Lineage | null;
}

const epochMs = (column: string) => `floor(extract(epoch FROM ${column}) * 1000)`;

/** The SQL expression for a `StoredMessage`, given a row of `messages` named `m`. */
export const storedMessage = `json_build_object(
  'id', m.id, 'roomId', m.room_id, 'seq', m.seq::text, 'threadId', m.thread_id, 'text', m.text,
  'files', m.files, 'changes', m.changes, 'erased', m.erased_at IS NOT NULL,
  'sender', (SELECT json_build_object('id', s.id, 'number', s.number, 'name', s.name) FROM identities s WHERE s.id = m.sender_id),
  'createdAt', ${epochMs('m.created_at')}, 'deadline', ${epochMs('m.deadline')}, 'replyTo', m.reply_to,
  'attention', m.attention, 'mentions', m.mentions, 'event', m.event, 'lineage', m.lineage)`;

export function fileFields(files?: StoredFile[] | null): Pick<Payload, 'files' | 'wholeText'> {
  if (!files) return {};
  const whole = files.find(({ wholeText }) => wholeText);
  return { files: files.map(toAttachment), ...(whole && { wholeText: whole.id }) };
}

export function toMessage(stored: StoredMessage): Message {
  const attention: Attention = {
    ...(stored.attention && { kind: stored.attention }),
    ...(stored.deadline != null && { deadline: new Date(stored.deadline).toISOString() }),
    ...(stored.mentions?.length && { mentions: stored.mentions }),
  };
  return {
    messageId: stored.id,
    conversationId: stored.roomId,
    seq: stored.seq,
    sender: stored.sender,
    type: stored.event ? 'event' : 'text',
    payload: {
      text: stored.text,
      ...(stored.erased && { erased: true as const }),
      ...fileFields(stored.files),
      ...(stored.changes && { changes: stored.changes }),
      ...stored.event,
      ...(stored.lineage?.request && { request: stored.lineage.request }),
      ...(stored.lineage?.hook && { hook: stored.lineage.hook }),
    },
    ...(Object.keys(attention).length > 0 && { attention }),
    ...(stored.replyTo && { replyTo: stored.replyTo }),
    createdAt: new Date(stored.createdAt).toISOString(),
  };
}
