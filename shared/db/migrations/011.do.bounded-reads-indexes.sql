-- A plan is made once, often while the tables are empty and any index looks as good as another. So each
-- of these has an expression or a condition that only the statements it is meant for repeat.

-- An event is news to every member, its sender too, so it is filed under no author. A search that
-- named the room plainly could be planned to go through all of that room's messages.
CREATE INDEX CONCURRENTLY messages_by_author ON messages ((CASE WHEN event IS NULL THEN sender_id END), uuid_send(room_id), seq);

CREATE INDEX CONCURRENTLY questions_addressed ON questions (room_id, seq) WHERE state = 'open' AND addressees <> '{}';

CREATE INDEX CONCURRENTLY jobs_by_state ON jobs (runtime_id, state COLLATE "C", position);

CREATE INDEX CONCURRENTLY scan_requests_of_room ON scan_requests ((ARRAY[runtime_id, room_id]));
