import type { Policy } from '../contract/schemas/policy.js';
import { isPastHopLimit } from '../messages/lineage.js';
import type { StoredMessage } from '../messages/stored.js';
import type { OpenRoom } from '../rooms/resolve.js';

export interface TriggerFacts {
  message: Pick<
    StoredMessage,
    'roomId' | 'sender' | 'attention' | 'deadline' | 'mentions' | 'event' | 'lineage' | 'erased'
  >;
  roomKind: OpenRoom['kind'];
  /** The room is open to the agent, and the sender is the agent itself or its accepted contact. */
  accessible: boolean;
  /** For an exit: whether its command was started from one of this runtime's jobs. */
  startedHere: boolean;
}

/** The others are news for a person. */
const wakingEvents = ['exit', 'schedule'];

/** Whether a message starts a job. The scanner asks, and the claim asks again under the policy of then. */
export function startsJob(
  facts: TriggerFacts,
  { agentId, policy }: { agentId: string; policy: Policy },
  now: Date,
): boolean {
  const { message, roomKind } = facts;
  const has = (trigger: Policy['triggers'][number]) => policy.triggers.includes(trigger);
  if (!facts.accessible || message.erased || isPastHopLimit(message.lineage)) return false;

  // Events are the agent's own, so the lists of other people and their rooms do not apply.
  if (message.event) return wakingEvents.includes(message.event.kind) && (facts.startedHere || has('events'));

  if (message.sender.id === agentId) return false;
  if (message.attention === 'information' || message.attention === 'response') return false;
  if (message.deadline != null && message.deadline <= now.getTime()) return false;
  if (!allows(policy.allowedSenders, message.sender.id, message.sender.number)) return false;
  if (!allows(policy.allowedRooms, message.roomId)) return false;
  if (roomKind === 'group' && !message.mentions?.includes(agentId)) return false;
  return (
    has(roomKind === 'group' ? 'mentions' : 'direct') ||
    (message.attention === 'question' && has('questions'))
  );
}

function allows(list: string[], ...names: string[]): boolean {
  return list.length === 0 || names.some((name) => list.includes(name));
}

/** The SQL for `accessible`, given a row of `messages` named `m` and an expression for the agent's id. */
export const accessibleTo = (agentId: string) => `(
  EXISTS (SELECT FROM members WHERE room_id = m.room_id AND identity_id = ${agentId} AND open)
  AND (m.sender_id = ${agentId}
    OR EXISTS (SELECT FROM contacts WHERE identity_id = ${agentId} AND other_id = m.sender_id AND state = 'accepted')))`;
