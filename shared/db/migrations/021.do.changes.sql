-- What a runtime has committed for a thread or a project. Its runtime's lock guards it, and it outlives that runtime.
CREATE TABLE changes (
  -- The project's id, or that of the thread's first message.
  id uuid NOT NULL,
  runtime_id uuid NOT NULL,
  kind text NOT NULL CHECK (kind IN ('thread', 'project')),
  room_id uuid NOT NULL,
  -- The request that began it, and its sender.
  message_id uuid NOT NULL,
  requester_id uuid NOT NULL,
  agent_id uuid NOT NULL,
  -- Grows when the commit moves or is discarded. An attempt that began before that is refused.
  version int NOT NULL,
  work jsonb NOT NULL,
  updated_at timestamptz NOT NULL,
  PRIMARY KEY (id, runtime_id)
);
CREATE INDEX changes_by_short_id ON changes (right(id::text, 8));
CREATE INDEX open_changes_of_room ON changes (room_id, id) WHERE work ->> 'state' = 'open';

-- The branch, commits and counts that a reply or a receipt tells of.
ALTER TABLE messages ADD COLUMN changes jsonb;

-- Whether its latest worker has --worktree, and so undoes what a failed attempt did to the files.
ALTER TABLE runtimes ADD COLUMN in_worktrees boolean NOT NULL DEFAULT false;
