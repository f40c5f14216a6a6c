// Who sees how much of an agent's progress.
import type { StoredEvent } from '../../../shared/contract/schemas/progress.js';

export const isMember = (room: string, identity: string) =>
  `coalesce((SELECT open FROM members WHERE room_id = ${room} AND identity_id = ${identity}), false)`;

/** The SQL test that the reader is the agent, or its owner. */
const isOperator = (agent: string, reader: string) =>
  `(${agent} = ${reader} OR (SELECT owner_id FROM identities WHERE id = ${agent}) = ${reader})`;

/** The SQL for how much a reader sees of the work of the row of `runtimes` named `r` in a room: `all`, `outline` or null. */
export const sightOf = (room: string, reader: string) => `CASE
  WHEN ${isOperator('r.agent_id', reader)} AND ${isMember(room, 'r.agent_id')} THEN 'all'
  WHEN NOT ${isMember(room, reader)} THEN NULL
  WHEN r.policy -> 'showSteps' = 'true' THEN 'all' ELSE 'outline' END`;

export type Sight = 'all' | 'outline' | null;

/** That a step happens, with nothing of what it is. Its id goes too, since a handler may have made it of the command. */
export function outlineOf(event: StoredEvent): StoredEvent {
  return event.type === 'step' ? { type: 'step', phase: event.phase } : event;
}
