// The rows that the API would store, written many at a time.
import { v7 as uuid } from 'uuid';

const ids = (count) => Array.from({ length: count }, () => uuid());

/** Agents named "Contact 1" and so on. Resolves to each one's `id` and `room`. */
export async function addContacts(server, identity, count) {
  const [others, rooms] = [ids(count), ids(count)];
  const each = 'FROM unnest($1::uuid[], $2::uuid[]) WITH ORDINALITY AS c(other, room, n)';
  const sides = `${each}, LATERAL (VALUES ($3::uuid, other), (other, $3)) AS side(one, two)`;
  const values = [others, rooms, identity.id];
  await server.sql(
    `WITH made AS (INSERT INTO rooms (id, kind) SELECT room, 'direct' ${each})
     INSERT INTO identities (id, number, name, kind) SELECT other, other::text, 'Contact ' || n, 'agent' ${each}`,
    [others, rooms],
  );
  await server.sql(`INSERT INTO contacts SELECT one, two, 'accepted', room ${sides}`, values);
  await server.sql(`INSERT INTO members (room_id, identity_id) SELECT room, one ${sides}`, values);
  return others.map((id, index) => ({ id, room: rooms[index] }));
}

/** One for each of the rooms, which must hold a message. */
export function addProjects(server, agent, contacts) {
  return server.sql(
    `INSERT INTO projects (id, room_id, message_id, requester_id, agent_id, origin, title, state, stop_reason, version,
       approved, parked, turns, run_turns, pulsed, spend, created_at, updated_at)
     SELECT m.id, m.room_id, m.id, m.sender_id, $1, 'requester', 'A fence', 'stopped', 'complete', 1, true, false, 0, 0, 0,
       '{"calls": 0, "reported": 0, "inputTokens": 0, "outputTokens": 0, "costMicros": null, "priced": 0}', now(), now()
     FROM messages m WHERE room_id = ANY($2) AND seq = 1`,
    [agent.id, contacts.map(({ room }) => room)],
  );
}

export function addEndedJobs(server, { me, room, runtimeId }, state, count) {
  return server.sql(
    `INSERT INTO jobs (id, runtime_id, message_id, room_id, sender_id, reply_to, chain_id, kind, state, priority, ready_at, updated_at)
     SELECT id, $2, id, $3, $4, id, id, 'message', $5, 0, now(), now() FROM unnest($1::uuid[]) id`,
    [ids(count), runtimeId, room, me.id, state],
  );
}

/** One for each of the agents, with nothing to do. */
export function addIdleRuntimes(server, agents) {
  return server.sql(
    `INSERT INTO runtimes (id, agent_id, name, start_from, policy, job_counts)
     SELECT gen_random_uuid(), id, 'idle', 'now', '{}', '{"queued": 0, "completed": 1}' FROM unnest($1::uuid[]) id`,
    [agents.map(({ id }) => id)],
  );
}
