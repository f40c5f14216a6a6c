// The rows that answered questions leave behind, written in bulk: through the API a million take too long.

/** Ids that grow with time, as the product's do, and lie before all of its own. */
const id = (kind) => `(lpad(to_hex(n), 12, '0') || '7000800${kind}' || left(md5(n::text), 12))::uuid`;
const [question, reply, job] = [id(1), id(2), id(3)];
const each = 'FROM generate_series(1, $1::int) n';

/** Fills the empty room of a person and an agent with that many messages, and marks all but a page as read. */
export async function writeHistory(server, { me, bot, room, runtimeId }, messages) {
  const count = messages / 2;
  const write = (statement, ...values) => server.sql(statement, [count, ...values]);
  await write(
    `INSERT INTO messages (id, room_id, seq, sender_id, thread_id, reply_to, created_at, attention, text, send_key)
     SELECT id, $2, seq, sender, ${question}, reply_to, now(), attention, 'Message ' || seq, send_key ${each}, LATERAL (VALUES
       (${question}, 2 * n - 1, $3::uuid, NULL::uuid, 'question', md5(n::text)),
       (${reply}, 2 * n, $4::uuid, ${question}, 'response', NULL)) m(id, seq, sender, reply_to, attention, send_key)`,
    room,
    me.id,
    bot.id,
  );
  await Promise.all([
    write(
      `INSERT INTO questions (message_id, room_id, seq, asker_id, addressees, state, answer_id, answer_parts, ended_at)
       SELECT ${question}, $2, 2 * n - 1, $3, ARRAY[$4::uuid], 'answered', ${reply}, 1, now() ${each}`,
      room,
      me.id,
      bot.id,
    ),
    write(
      `INSERT INTO jobs (id, runtime_id, message_id, room_id, sender_id, reply_to, chain_id, kind, state, attempt, calls, priority, ready_at, updated_at)
       SELECT ${job}, $2, ${question}, $3, $4, ${question}, ${question}, 'message', 'completed', 1, 1, 0, now(), now() ${each}`,
      runtimeId,
      room,
      me.id,
    ),
    write(
      `INSERT INTO attempts (runtime_id, version, owner, job_id, claimed_at, expires_at, reserved_tokens, reserved_cost_micros, ended_at)
       SELECT $2, n, ${job}, ${job}, now(), now(), 0, 0, now() ${each}`,
      runtimeId,
    ),
  ]);
  await write(
    `UPDATE runtimes SET last_lease = $1::int, job_counts = jsonb_build_object('completed', $1::int) WHERE id = $2`,
    runtimeId,
  );
  await write('INSERT INTO cursors VALUES ($2, $3, 2 * $1)', runtimeId, room);
  await write('UPDATE rooms SET last_seq = 2 * $1, last_at = now() WHERE id = $2', room);
  await write('UPDATE members SET read_seq = 2 * $1 - 100 WHERE room_id = $2', room);
  // Now, as it would long since have run, and not in the middle of what is timed.
  await server.sql('VACUUM ANALYZE');
}
