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

/** The counts that so many attempts leave, spread evenly over the last week. */
export function addWeekOfUsage(server, { me, runtimeId }, attempts) {
  return server.sql(
    `WITH hours AS (
       INSERT INTO usage_hours
       SELECT $1, date_trunc('hour', now()) - n * interval '1 hour', calls, calls, 0, 0, calls, calls, calls, calls, 2 * calls, calls, calls
       FROM generate_series(0, 167) n, ceil($3 / 168.0) calls RETURNING hour, calls)
     INSERT INTO sender_days SELECT $1, day, $2, calls, calls, calls, calls, calls, 0, calls
     FROM (SELECT date_trunc('day', hour, 'UTC') AS day, sum(calls) AS calls FROM hours GROUP BY 1) days`,
    [runtimeId, me.id, attempts],
  );
}

/** One for each of the runtime's jobs, all ended. */
export function addAttempts(server, { runtimeId }) {
  return server.sql(
    `INSERT INTO attempts (runtime_id, version, owner, job_id, claimed_at, expires_at, reserved_tokens, reserved_cost_micros, ended_at)
     SELECT $1, position, id, id, now(), now(), 0, 0, now() FROM jobs WHERE runtime_id = $1`,
    [runtimeId],
  );
}
