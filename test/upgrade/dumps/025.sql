
-- Dumped from database version 15.18 (Debian 15.18-0+deb12u1)
-- Dumped by pg_dump version 15.18 (Debian 15.18-0+deb12u1)

SET statement_timeout = 0;
SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;
CREATE SCHEMA pgboss;
CREATE TYPE pgboss.job_state AS ENUM (
    'created',
    'retry',
    'active',
    'completed',
    'cancelled',
    'failed'
);
CREATE FUNCTION pgboss.create_queue(queue_name text, options jsonb) RETURNS void
    LANGUAGE plpgsql
    AS $_$
    DECLARE
      tablename varchar := CASE WHEN options->>'partition' = 'true'
                            THEN 'j' || encode(sha224(queue_name::bytea), 'hex')
                            ELSE 'job_common'
                            END;
      queue_created_on timestamptz;
    BEGIN

      WITH q as (
        INSERT INTO pgboss.queue (
          name,
          policy,
          retry_limit,
          retry_delay,
          retry_backoff,
          retry_delay_max,
          expire_seconds,
          retention_seconds,
          deletion_seconds,
          warning_queued,
          dead_letter,
          partition,
          table_name,
          heartbeat_seconds,
          notify,
          created_on,
          updated_on
        )
        VALUES (
          queue_name,
          options->>'policy',
          COALESCE((options->>'retryLimit')::int, 2),
          COALESCE((options->>'retryDelay')::int, 0),
          COALESCE((options->>'retryBackoff')::bool, false),
          (options->>'retryDelayMax')::int,
          COALESCE((options->>'expireInSeconds')::int, 900),
          COALESCE((options->>'retentionSeconds')::int, 1209600),
          COALESCE((options->>'deleteAfterSeconds')::int, 604800),
          COALESCE((options->>'warningQueueSize')::int, 0),
          options->>'deadLetter',
          COALESCE((options->>'partition')::bool, false),
          tablename,
          (options->>'heartbeatSeconds')::int,
          COALESCE((options->>'notify')::bool, false),
          pgboss.job_now(),
          pgboss.job_now()
        )
        ON CONFLICT DO NOTHING
        RETURNING created_on
      )
      SELECT created_on into queue_created_on from q;

      IF queue_created_on IS NULL OR options->>'partition' IS DISTINCT FROM 'true' THEN
        RETURN;
      END IF;

      EXECUTE format('CREATE TABLE pgboss.%I (LIKE pgboss.job INCLUDING DEFAULTS)', tablename);

      EXECUTE pgboss.job_table_format($cmd$ALTER TABLE pgboss.job ADD PRIMARY KEY (name, id)$cmd$, tablename);
      EXECUTE pgboss.job_table_format($cmd$ALTER TABLE pgboss.job ADD CONSTRAINT q_fkey FOREIGN KEY (name) REFERENCES pgboss.queue (name) ON DELETE RESTRICT DEFERRABLE INITIALLY DEFERRED$cmd$, tablename);
      EXECUTE pgboss.job_table_format($cmd$ALTER TABLE pgboss.job ADD CONSTRAINT dlq_fkey FOREIGN KEY (dead_letter) REFERENCES pgboss.queue (name) ON DELETE RESTRICT DEFERRABLE INITIALLY DEFERRED$cmd$, tablename);

      EXECUTE pgboss.job_table_format($cmd$CREATE INDEX job_i11 ON pgboss.job (name, priority DESC, created_on, start_after) WHERE state < 'active' AND NOT blocked$cmd$, tablename);
      EXECUTE pgboss.job_table_format($cmd$CREATE UNIQUE INDEX job_i4 ON pgboss.job (name, singleton_on, COALESCE(singleton_key, '')) WHERE state <> 'cancelled' AND singleton_on IS NOT NULL$cmd$, tablename);
      EXECUTE pgboss.job_table_format($cmd$CREATE INDEX job_i7 ON pgboss.job (name, group_id) WHERE state = 'active' AND group_id IS NOT NULL$cmd$, tablename);
      EXECUTE pgboss.job_table_format($cmd$CREATE INDEX job_i9 ON pgboss.job (name, id) WHERE blocking AND state = 'completed'$cmd$, tablename);
      EXECUTE pgboss.job_table_format($cmd$CREATE INDEX job_i12 ON pgboss.job (source_root_id) WHERE source_root_id IS NOT NULL$cmd$, tablename);
      EXECUTE pgboss.job_table_format($cmd$CREATE UNIQUE INDEX job_i13 ON pgboss.job (name, singleton_key) WHERE state = 'created' AND upsert_by_key$cmd$, tablename);
      EXECUTE pgboss.job_table_format($cmd$CREATE INDEX job_i14 ON pgboss.job (name, state, blocked, start_after) WHERE state IN ('created', 'retry', 'active', 'failed')$cmd$, tablename);
      EXECUTE pgboss.job_table_format($cmd$CREATE INDEX job_i15 ON pgboss.job (name, created_on)$cmd$, tablename);
      EXECUTE pgboss.job_table_format($cmd$CREATE INDEX job_i16 ON pgboss.job (name, completed_on) WHERE completed_on IS NOT NULL$cmd$, tablename);
      EXECUTE pgboss.job_table_format($cmd$CREATE INDEX job_i17 ON pgboss.job (name, singleton_key, created_on) WHERE state < 'active' AND singleton_key IS NOT NULL$cmd$, tablename);

      IF options->>'policy' = 'short' THEN
        EXECUTE pgboss.job_table_format($cmd$CREATE UNIQUE INDEX job_i1 ON pgboss.job (name, COALESCE(singleton_key, '')) WHERE state = 'created' AND policy = 'short'$cmd$, tablename);
      ELSIF options->>'policy' = 'singleton' THEN
        EXECUTE pgboss.job_table_format($cmd$CREATE UNIQUE INDEX job_i2 ON pgboss.job (name, COALESCE(singleton_key, '')) WHERE state = 'active' AND policy = 'singleton'$cmd$, tablename);
      ELSIF options->>'policy' = 'stately' THEN
        EXECUTE pgboss.job_table_format($cmd$CREATE UNIQUE INDEX job_i3 ON pgboss.job (name, state, COALESCE(singleton_key, '')) WHERE state <= 'active' AND policy = 'stately'$cmd$, tablename);
      ELSIF options->>'policy' = 'exclusive' THEN
        EXECUTE pgboss.job_table_format($cmd$CREATE UNIQUE INDEX job_i6 ON pgboss.job (name, COALESCE(singleton_key, '')) WHERE state <= 'active' AND policy = 'exclusive'$cmd$, tablename);
      ELSIF options->>'policy' = 'key_strict_fifo' THEN
        EXECUTE pgboss.job_table_format($cmd$CREATE UNIQUE INDEX job_i8 ON pgboss.job (name, singleton_key) WHERE state IN ('active', 'retry', 'failed') AND policy = 'key_strict_fifo'$cmd$, tablename);
        EXECUTE pgboss.job_table_format($cmd$CREATE INDEX job_i10 ON pgboss.job (name, singleton_key, state DESC, created_on, id) INCLUDE (start_after) WHERE state < 'active' AND NOT blocked AND policy = 'key_strict_fifo'$cmd$, tablename);
        EXECUTE pgboss.job_table_format($cmd$ALTER TABLE pgboss.job ADD CONSTRAINT job_key_strict_fifo_singleton_key_check CHECK (NOT (policy = 'key_strict_fifo' AND singleton_key IS NULL))$cmd$, tablename);
      END IF;

      EXECUTE format('ALTER TABLE pgboss.%I ADD CONSTRAINT cjc CHECK (name=%L)', tablename, queue_name);
      EXECUTE format('ALTER TABLE pgboss.job ATTACH PARTITION pgboss.%I FOR VALUES IN (%L)', tablename, queue_name);
    END;
    $_$;
CREATE FUNCTION pgboss.delete_queue(queue_name text) RETURNS void
    LANGUAGE plpgsql
    AS $$
    DECLARE
      v_table varchar;
      v_partition bool;
    BEGIN
      
      SELECT table_name, partition
      FROM pgboss.queue
      WHERE name = queue_name
      INTO v_table, v_partition;

      IF v_partition THEN
        EXECUTE format('DROP TABLE IF EXISTS pgboss.%I', v_table);
      ELSE
        EXECUTE format('DELETE FROM pgboss.%I WHERE name = %L', v_table, queue_name);
      END IF;
    
      DELETE FROM pgboss.queue WHERE name = queue_name;
    END;
    $$;
CREATE FUNCTION pgboss.job_now() RETURNS timestamp with time zone
    LANGUAGE sql STABLE
    AS $$
      SELECT pg_catalog.now();
    $$;
CREATE FUNCTION pgboss.job_table_format(command text, table_name text) RETURNS text
    LANGUAGE sql IMMUTABLE
    AS $_$
      SELECT format(
        regexp_replace(
          regexp_replace(command, '\.job\y', '.%1$I', 'g'),
          '\yjob_i(\d+)', '%1$s_i\1', 'g'
        ),
        table_name
      );
    $_$;
CREATE FUNCTION pgboss.job_table_run(command text, tbl_name text DEFAULT NULL::text, queue_name text DEFAULT NULL::text) RETURNS void
    LANGUAGE plpgsql
    AS $$
    DECLARE
      tbl RECORD;
    BEGIN
      IF queue_name IS NOT NULL THEN
        SELECT table_name INTO tbl_name FROM pgboss.queue WHERE name = queue_name;
      END IF;

      IF tbl_name IS NOT NULL THEN
        EXECUTE pgboss.job_table_format(command, tbl_name);
        RETURN;
      END IF;

      EXECUTE pgboss.job_table_format(command, 'job_common');

      FOR tbl IN SELECT table_name FROM pgboss.queue WHERE partition = true
      LOOP
        EXECUTE pgboss.job_table_format(command, tbl.table_name);
      END LOOP;
    END;
    $$;
CREATE FUNCTION pgboss.job_table_run_async(command_name text, version integer, command text, tbl_name text DEFAULT NULL::text, queue_name text DEFAULT NULL::text) RETURNS void
    LANGUAGE plpgsql
    AS $$
    BEGIN
      IF queue_name IS NOT NULL THEN
        SELECT table_name INTO tbl_name FROM pgboss.queue WHERE name = queue_name;
      END IF;

      IF tbl_name IS NOT NULL THEN
        INSERT INTO pgboss.bam (name, version, status, queue, table_name, command)
        VALUES (
          command_name,
          version,
          'pending',
          queue_name,
          tbl_name,
          pgboss.job_table_format(command, tbl_name)
        );
        RETURN;
      END IF;

      INSERT INTO pgboss.bam (name, version, status, queue, table_name, command)
      SELECT
        command_name,
        version,
        'pending',
        NULL,
        'job_common',
        pgboss.job_table_format(command, 'job_common')
      UNION ALL
      SELECT
        command_name,
        version,
        'pending',
        queue.name,
        queue.table_name,
        pgboss.job_table_format(command, queue.table_name)
      FROM pgboss.queue
      WHERE partition = true;
    END;
    $$;
CREATE FUNCTION public.count_revocation() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
BEGIN
  UPDATE watermarks SET revocations = revocations + 1 WHERE only_row;
  RETURN NULL;
END $$;
CREATE FUNCTION public.find_root_job() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
BEGIN
  NEW.root_job_id := (SELECT (lineage -> 'ancestors' ->> 0)::uuid FROM messages WHERE id = NEW.message_id);
  RETURN NEW;
END $$;
CREATE FUNCTION public.list_project_readers() RETURNS trigger
    LANGUAGE plpgsql
    SET enable_seqscan TO 'off'
    SET enable_hashjoin TO 'off'
    AS $$
BEGIN
  IF TG_TABLE_NAME = 'members' THEN
    PERFORM pg_advisory_xact_lock(868605, 0);
    INSERT INTO project_readers SELECT NEW.identity_id, id FROM projects WHERE room_id = NEW.room_id ON CONFLICT DO NOTHING;
    RETURN NULL;
  END IF;
  PERFORM pg_advisory_xact_lock_shared(868605, 0);
  IF TG_OP = 'INSERT' THEN
    INSERT INTO project_readers SELECT identity_id, NEW.id FROM members WHERE room_id = NEW.room_id ON CONFLICT DO NOTHING;
  ELSE
    DELETE FROM project_readers
    WHERE project_id = OLD.id AND identity_id = ANY(ARRAY(SELECT identity_id FROM members WHERE room_id = OLD.room_id));
  END IF;
  RETURN NULL;
END $$;
CREATE FUNCTION public.mark_member() RETURNS trigger
    LANGUAGE plpgsql
    SET enable_seqscan TO 'off'
    SET enable_hashjoin TO 'off'
    SET enable_mergejoin TO 'off'
    SET plan_cache_mode TO 'force_generic_plan'
    AS $$
BEGIN
  IF TG_OP = 'INSERT' THEN NEW.group_name := (SELECT lower(name) FROM rooms WHERE id = NEW.room_id); END IF;
  IF NOT NEW.open THEN
    NEW.unread_at := NULL;
    RETURN NEW;
  END IF;
  IF OLD.open IS NOT true THEN NEW.changed_at := date_trunc('second', tm_now()); END IF;
  -- Release 0.1.0 acknowledges without the room's lock. If a send holds it, that send has a message
  -- that cannot be seen from here and may count on the mark, which therefore stays.
  PERFORM FROM rooms WHERE id = NEW.room_id FOR SHARE SKIP LOCKED;
  NEW.unread_at := coalesce(
    (SELECT created_at FROM messages_for(NEW.identity_id, NEW.room_id, NEW.read_seq, 1)),
    CASE WHEN NOT FOUND THEN OLD.unread_at END);
  RETURN NEW;
END $$;
CREATE FUNCTION public.mark_new_messages() RETURNS trigger
    LANGUAGE plpgsql
    SET enable_seqscan TO 'off'
    SET enable_hashjoin TO 'off'
    SET enable_mergejoin TO 'off'
    SET plan_cache_mode TO 'force_generic_plan'
    AS $$
DECLARE
  this_second timestamptz := date_trunc('second', tm_now());
  posted record;
BEGIN
  FOR posted IN
    SELECT room_id, CASE WHEN event IS NULL THEN sender_id END AS author, min(created_at) AS first_at
    FROM added GROUP BY 1, 2 ORDER BY min(seq)
  LOOP
    UPDATE members SET changed_at = this_second,
      unread_at = coalesce(unread_at, CASE WHEN identity_id IS DISTINCT FROM posted.author THEN posted.first_at END)
    WHERE room_id = posted.room_id AND open
      AND (changed_at IS DISTINCT FROM this_second OR unread_at IS NULL AND identity_id IS DISTINCT FROM posted.author);
  END LOOP;
  RETURN NULL;
END $$;
CREATE FUNCTION public.messages_for(reader uuid, room uuid, after_seq bigint, wanted bigint) RETURNS TABLE(seq bigint, created_at timestamp with time zone)
    LANGUAGE sql STABLE
    AS $$
  (SELECT seq, created_at FROM messages
   WHERE room_id = room AND seq > after_seq AND seq <= after_seq + 2 * wanted AND (sender_id <> reader OR event IS NOT NULL)
   ORDER BY seq)
  UNION ALL
  (SELECT * FROM (
     SELECT theirs.* FROM members author CROSS JOIN LATERAL (
       SELECT seq, created_at FROM messages
       WHERE CASE WHEN event IS NULL THEN sender_id END = author.identity_id
         AND uuid_send(room_id) = uuid_send(room) AND seq > after_seq + 2 * wanted
       ORDER BY seq LIMIT wanted) theirs
     WHERE author.room_id = room AND author.identity_id <> reader
     UNION ALL
     (SELECT seq, created_at FROM messages
      WHERE CASE WHEN event IS NULL THEN sender_id END IS NULL
        AND uuid_send(room_id) = uuid_send(room) AND seq > after_seq + 2 * wanted
      ORDER BY CASE WHEN event IS NULL THEN sender_id END, seq LIMIT wanted)) later
   WHERE (SELECT last_seq FROM rooms WHERE id = room) > after_seq + 2 * wanted ORDER BY seq)
  LIMIT wanted
$$;
CREATE FUNCTION public.name_contact() RETURNS trigger
    LANGUAGE plpgsql
    SET enable_seqscan TO 'off'
    AS $$
BEGIN
  NEW.other_name := (SELECT lower(name) FROM identities WHERE id = NEW.other_id);
  RETURN NEW;
END $$;
CREATE FUNCTION public.search_lexemes(room uuid, sender uuid, words text) RETURNS tsvector
    LANGUAGE sql IMMUTABLE PARALLEL SAFE
    RETURN array_to_tsvector((string_to_array(TRIM(BOTH FROM words), ' '::text) || ARRAY[('#'::text || (room)::text), ('@'::text || (sender)::text)]));
CREATE FUNCTION public.tm_now() RETURNS timestamp with time zone
    LANGUAGE sql
    AS $$SELECT clock_timestamp()$$;
CREATE FUNCTION public.tm_require(holds boolean, name text) RETURNS boolean
    LANGUAGE plpgsql
    AS $$
BEGIN
  IF holds THEN RETURN true; END IF;
  RAISE check_violation USING CONSTRAINT = name, MESSAGE = name || ' no longer holds';
END $$;


SET default_tablespace = '';

SET default_table_access_method = heap;
CREATE TABLE pgboss.bam (
    id uuid DEFAULT gen_random_uuid() NOT NULL,
    name text NOT NULL,
    version integer NOT NULL,
    status text DEFAULT 'pending'::text NOT NULL,
    queue text,
    table_name text NOT NULL,
    command text NOT NULL,
    error text,
    created_on timestamp with time zone DEFAULT clock_timestamp() NOT NULL,
    started_on timestamp with time zone,
    completed_on timestamp with time zone
);
CREATE TABLE pgboss.instance (
    id uuid NOT NULL,
    name text,
    host text NOT NULL,
    pid integer NOT NULL,
    version text NOT NULL,
    node_version text NOT NULL,
    application_name text,
    heartbeat_seconds integer NOT NULL,
    supervise boolean NOT NULL,
    schedule boolean NOT NULL,
    migrate boolean NOT NULL,
    persist_queue_stats boolean NOT NULL,
    persist_warnings boolean NOT NULL,
    pool_max integer,
    pool_total integer,
    pool_idle integer,
    pool_waiting integer,
    workers jsonb DEFAULT '[]'::jsonb NOT NULL,
    metrics jsonb,
    config jsonb DEFAULT '{}'::jsonb NOT NULL,
    crash_restarts integer DEFAULT 0 NOT NULL,
    crash_restarts_since timestamp with time zone,
    started_on timestamp with time zone DEFAULT now() NOT NULL,
    heartbeat_on timestamp with time zone DEFAULT now() NOT NULL,
    stopped_on timestamp with time zone
);
CREATE TABLE pgboss.job (
    id uuid DEFAULT gen_random_uuid() NOT NULL,
    name text NOT NULL,
    priority integer DEFAULT 0 NOT NULL,
    data jsonb,
    state pgboss.job_state DEFAULT 'created'::pgboss.job_state NOT NULL,
    retry_limit integer DEFAULT 2 NOT NULL,
    retry_count integer DEFAULT 0 NOT NULL,
    retry_delay integer DEFAULT 0 NOT NULL,
    retry_backoff boolean DEFAULT false NOT NULL,
    retry_delay_max integer,
    expire_seconds integer DEFAULT 900 NOT NULL,
    deletion_seconds integer DEFAULT 604800 NOT NULL,
    singleton_key text,
    singleton_on timestamp without time zone,
    group_id text,
    group_tier text,
    start_after timestamp with time zone DEFAULT now() NOT NULL,
    created_on timestamp with time zone DEFAULT now() NOT NULL,
    started_on timestamp with time zone,
    completed_on timestamp with time zone,
    keep_until timestamp with time zone DEFAULT (now() + '336:00:00'::interval) NOT NULL,
    output jsonb,
    dead_letter text,
    policy text,
    heartbeat_on timestamp with time zone,
    heartbeat_seconds integer,
    blocked boolean DEFAULT false NOT NULL,
    blocking boolean DEFAULT false NOT NULL,
    pending_dependencies integer DEFAULT 0 NOT NULL,
    source_name text,
    source_id uuid,
    source_created_on timestamp with time zone,
    source_retry_count integer,
    source_output jsonb,
    source_root_id uuid,
    trace_context jsonb,
    upsert_by_key boolean
)
PARTITION BY LIST (name);
CREATE TABLE pgboss.job_common (
    id uuid DEFAULT gen_random_uuid() NOT NULL,
    name text NOT NULL,
    priority integer DEFAULT 0 NOT NULL,
    data jsonb,
    state pgboss.job_state DEFAULT 'created'::pgboss.job_state NOT NULL,
    retry_limit integer DEFAULT 2 NOT NULL,
    retry_count integer DEFAULT 0 NOT NULL,
    retry_delay integer DEFAULT 0 NOT NULL,
    retry_backoff boolean DEFAULT false NOT NULL,
    retry_delay_max integer,
    expire_seconds integer DEFAULT 900 NOT NULL,
    deletion_seconds integer DEFAULT 604800 NOT NULL,
    singleton_key text,
    singleton_on timestamp without time zone,
    group_id text,
    group_tier text,
    start_after timestamp with time zone DEFAULT now() NOT NULL,
    created_on timestamp with time zone DEFAULT now() NOT NULL,
    started_on timestamp with time zone,
    completed_on timestamp with time zone,
    keep_until timestamp with time zone DEFAULT (now() + '336:00:00'::interval) NOT NULL,
    output jsonb,
    dead_letter text,
    policy text,
    heartbeat_on timestamp with time zone,
    heartbeat_seconds integer,
    blocked boolean DEFAULT false NOT NULL,
    blocking boolean DEFAULT false NOT NULL,
    pending_dependencies integer DEFAULT 0 NOT NULL,
    source_name text,
    source_id uuid,
    source_created_on timestamp with time zone,
    source_retry_count integer,
    source_output jsonb,
    source_root_id uuid,
    trace_context jsonb,
    upsert_by_key boolean,
    CONSTRAINT job_key_strict_fifo_singleton_key_check CHECK ((NOT ((policy = 'key_strict_fifo'::text) AND (singleton_key IS NULL))))
);
CREATE TABLE pgboss.job_dependency (
    child_name text NOT NULL,
    child_id uuid NOT NULL,
    parent_name text NOT NULL,
    parent_id uuid NOT NULL
);
CREATE TABLE pgboss.queue (
    name text NOT NULL,
    policy text NOT NULL,
    retry_limit integer NOT NULL,
    retry_delay integer NOT NULL,
    retry_backoff boolean NOT NULL,
    retry_delay_max integer,
    expire_seconds integer NOT NULL,
    retention_seconds integer NOT NULL,
    deletion_seconds integer NOT NULL,
    dead_letter text,
    partition boolean NOT NULL,
    table_name text NOT NULL,
    deferred_count integer DEFAULT 0 NOT NULL,
    blocked_count integer DEFAULT 0 NOT NULL,
    queued_count integer DEFAULT 0 NOT NULL,
    ready_count integer DEFAULT 0 NOT NULL,
    warning_queued integer DEFAULT 0 NOT NULL,
    active_count integer DEFAULT 0 NOT NULL,
    failed_count integer DEFAULT 0 NOT NULL,
    total_count integer DEFAULT 0 NOT NULL,
    retained_count integer,
    retained_on timestamp with time zone,
    created_delta integer DEFAULT 0 NOT NULL,
    completed_delta integer DEFAULT 0 NOT NULL,
    failed_delta integer DEFAULT 0 NOT NULL,
    delta_on timestamp with time zone,
    delta_seconds integer,
    wait_bins integer[],
    run_bins integer[],
    ready_oldest_seconds integer,
    ready_history integer[] DEFAULT '{}'::integer[] NOT NULL,
    heartbeat_seconds integer,
    notify boolean DEFAULT false NOT NULL,
    paused_on timestamp with time zone,
    singletons_active text[],
    monitor_claim_on timestamp with time zone,
    monitor_on timestamp with time zone,
    maintain_on timestamp with time zone,
    created_on timestamp with time zone DEFAULT now() NOT NULL,
    updated_on timestamp with time zone DEFAULT now() NOT NULL,
    CONSTRAINT queue_check CHECK ((dead_letter IS DISTINCT FROM name))
);
CREATE TABLE pgboss.queue_stats (
    id uuid DEFAULT gen_random_uuid() NOT NULL,
    name text NOT NULL,
    deferred_count integer DEFAULT 0 NOT NULL,
    queued_count integer DEFAULT 0 NOT NULL,
    ready_count integer DEFAULT 0 NOT NULL,
    active_count integer DEFAULT 0 NOT NULL,
    failed_count integer DEFAULT 0 NOT NULL,
    total_count integer DEFAULT 0 NOT NULL,
    created_delta integer,
    completed_delta integer,
    failed_delta integer,
    delta_seconds integer,
    delta_on timestamp with time zone,
    wait_bins integer[],
    run_bins integer[],
    ready_oldest_seconds integer,
    captured_on timestamp with time zone DEFAULT now() NOT NULL
)
PARTITION BY RANGE (captured_on);
CREATE TABLE pgboss.queue_stats_20261229 (
    id uuid DEFAULT gen_random_uuid() NOT NULL,
    name text NOT NULL,
    deferred_count integer DEFAULT 0 NOT NULL,
    queued_count integer DEFAULT 0 NOT NULL,
    ready_count integer DEFAULT 0 NOT NULL,
    active_count integer DEFAULT 0 NOT NULL,
    failed_count integer DEFAULT 0 NOT NULL,
    total_count integer DEFAULT 0 NOT NULL,
    created_delta integer,
    completed_delta integer,
    failed_delta integer,
    delta_seconds integer,
    delta_on timestamp with time zone,
    wait_bins integer[],
    run_bins integer[],
    ready_oldest_seconds integer,
    captured_on timestamp with time zone DEFAULT now() NOT NULL
);
CREATE TABLE pgboss.queue_stats_20261230 (
    id uuid DEFAULT gen_random_uuid() NOT NULL,
    name text NOT NULL,
    deferred_count integer DEFAULT 0 NOT NULL,
    queued_count integer DEFAULT 0 NOT NULL,
    ready_count integer DEFAULT 0 NOT NULL,
    active_count integer DEFAULT 0 NOT NULL,
    failed_count integer DEFAULT 0 NOT NULL,
    total_count integer DEFAULT 0 NOT NULL,
    created_delta integer,
    completed_delta integer,
    failed_delta integer,
    delta_seconds integer,
    delta_on timestamp with time zone,
    wait_bins integer[],
    run_bins integer[],
    ready_oldest_seconds integer,
    captured_on timestamp with time zone DEFAULT now() NOT NULL
);
CREATE TABLE pgboss.schedule (
    name text NOT NULL,
    key text DEFAULT ''::text NOT NULL,
    kind text DEFAULT 'cron'::text NOT NULL,
    cron text NOT NULL,
    timezone text DEFAULT 'UTC'::text,
    data jsonb,
    options jsonb,
    created_on timestamp with time zone DEFAULT now() NOT NULL,
    updated_on timestamp with time zone DEFAULT now() NOT NULL,
    last_job_id uuid,
    sent_on timestamp with time zone,
    CONSTRAINT schedule_kind_check CHECK ((kind = ANY (ARRAY['cron'::text, 'rrule'::text])))
);
CREATE TABLE pgboss.subscription (
    event text NOT NULL,
    name text NOT NULL,
    created_on timestamp with time zone DEFAULT now() NOT NULL,
    updated_on timestamp with time zone DEFAULT now() NOT NULL
);
CREATE TABLE pgboss.version (
    version integer NOT NULL,
    cron_on timestamp with time zone,
    bam_on timestamp with time zone,
    flow_on timestamp with time zone,
    reindex_on timestamp with time zone,
    monitor_backoff_on timestamp with time zone
);
CREATE TABLE pgboss.warning (
    id uuid DEFAULT gen_random_uuid() NOT NULL,
    type text NOT NULL,
    message text NOT NULL,
    data jsonb,
    created_on timestamp with time zone DEFAULT now() NOT NULL
);
CREATE TABLE public.attempts (
    runtime_id uuid NOT NULL,
    version bigint NOT NULL,
    owner uuid NOT NULL,
    job_id uuid NOT NULL,
    claimed_at timestamp with time zone NOT NULL,
    expires_at timestamp with time zone NOT NULL,
    reserved_tokens bigint NOT NULL,
    reserved_cost_micros bigint NOT NULL,
    ended_at timestamp with time zone,
    finish_digest text,
    finish_answer jsonb,
    holder uuid,
    progress_batch integer DEFAULT 0 NOT NULL,
    progress_bytes bigint DEFAULT 0 NOT NULL,
    progress_dropped bigint DEFAULT 0 NOT NULL,
    progress_step integer,
    metered boolean DEFAULT false NOT NULL,
    report jsonb
);
CREATE TABLE public.changes (
    id uuid NOT NULL,
    runtime_id uuid NOT NULL,
    kind text NOT NULL,
    room_id uuid NOT NULL,
    message_id uuid NOT NULL,
    requester_id uuid NOT NULL,
    agent_id uuid NOT NULL,
    version integer NOT NULL,
    work jsonb NOT NULL,
    updated_at timestamp with time zone NOT NULL,
    CONSTRAINT changes_kind_check CHECK ((kind = ANY (ARRAY['thread'::text, 'project'::text])))
);
CREATE TABLE public.contacts (
    identity_id uuid NOT NULL,
    other_id uuid NOT NULL,
    state text NOT NULL,
    room_id uuid,
    other_name text,
    CONSTRAINT contacts_state_check CHECK ((state = ANY (ARRAY['accepted'::text, 'incoming'::text, 'outgoing'::text, 'blocked'::text, 'none'::text])))
);
CREATE TABLE public.cursors (
    runtime_id uuid NOT NULL,
    room_id uuid NOT NULL,
    seq bigint NOT NULL
)
WITH (fillfactor='50');
CREATE TABLE public.file_chunks (
    file_id uuid NOT NULL,
    start bigint NOT NULL,
    data bytea NOT NULL
);
ALTER TABLE ONLY public.file_chunks ALTER COLUMN data SET STORAGE EXTERNAL;
CREATE TABLE public.file_usage (
    identity_id uuid NOT NULL,
    bytes bigint NOT NULL
);
CREATE TABLE public.files (
    id uuid NOT NULL,
    owner_id uuid NOT NULL,
    name text NOT NULL,
    type text,
    bytes bigint DEFAULT 0 NOT NULL,
    sha256 text,
    upload_key text,
    message_id uuid,
    room_id uuid,
    touched_at timestamp with time zone DEFAULT public.tm_now() NOT NULL
);
CREATE TABLE public.hook_deliveries (
    hook_id uuid NOT NULL,
    outcome text NOT NULL,
    "position" bigint NOT NULL,
    at timestamp with time zone DEFAULT public.tm_now() NOT NULL,
    event text,
    delivery_id text,
    message_id uuid,
    detail text
);
ALTER TABLE public.hook_deliveries ALTER COLUMN "position" ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.hook_deliveries_position_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.hooks (
    id uuid NOT NULL,
    owner_id uuid NOT NULL,
    token_id uuid NOT NULL,
    agent_id uuid NOT NULL,
    name text NOT NULL,
    github boolean NOT NULL,
    proof bytea NOT NULL,
    conditions jsonb NOT NULL,
    template text,
    created_at timestamp with time zone DEFAULT public.tm_now() NOT NULL
);
CREATE TABLE public.identities (
    id uuid NOT NULL,
    number text NOT NULL,
    name text NOT NULL,
    kind text NOT NULL,
    created_at timestamp with time zone DEFAULT public.tm_now() NOT NULL,
    owner_id uuid,
    deleted_at timestamp with time zone,
    former_owner_id uuid,
    CONSTRAINT identities_kind_check CHECK ((kind = ANY (ARRAY['agent'::text, 'human'::text])))
);
CREATE TABLE public.invitations (
    hash bytea NOT NULL,
    id uuid NOT NULL,
    identity_id uuid NOT NULL,
    token_id uuid NOT NULL,
    agent_ids uuid[] NOT NULL,
    expires_at timestamp with time zone NOT NULL
);
CREATE TABLE public.job_reviews (
    runtime_id uuid NOT NULL,
    id bigint NOT NULL,
    job_id uuid NOT NULL
);
ALTER TABLE public.job_reviews ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.job_reviews_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.jobs (
    id uuid NOT NULL,
    runtime_id uuid NOT NULL,
    "position" bigint NOT NULL,
    message_id uuid NOT NULL,
    room_id uuid NOT NULL,
    sender_id uuid NOT NULL,
    reply_to uuid NOT NULL,
    chain_id uuid NOT NULL,
    deadline timestamp with time zone,
    kind text NOT NULL,
    state text NOT NULL,
    step integer DEFAULT 1 NOT NULL,
    attempt integer DEFAULT 0 NOT NULL,
    failures integer DEFAULT 0 NOT NULL,
    calls integer DEFAULT 0 NOT NULL,
    excused integer DEFAULT 0 NOT NULL,
    priority integer NOT NULL,
    ticket_id uuid,
    ticket_retry integer DEFAULT 0 NOT NULL,
    ready_at timestamp with time zone NOT NULL,
    deferred boolean DEFAULT false NOT NULL,
    last_error text,
    end_reason text,
    asked jsonb,
    handler_state text,
    usage jsonb,
    updated_at timestamp with time zone NOT NULL,
    start_pauses integer DEFAULT 0 NOT NULL,
    root_job_id uuid,
    ran_at timestamp with time zone,
    wanted jsonb,
    CONSTRAINT jobs_state_check CHECK ((state = ANY (ARRAY['queued'::text, 'running'::text, 'suspended'::text, 'completed'::text, 'skipped'::text, 'failed'::text, 'dead_letter'::text, 'expired'::text, 'cancelled'::text])))
);
ALTER TABLE public.jobs ALTER COLUMN "position" ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.jobs_position_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.members (
    room_id uuid NOT NULL,
    identity_id uuid NOT NULL,
    open boolean DEFAULT true NOT NULL,
    read_seq bigint DEFAULT 0 NOT NULL,
    unread_at timestamp with time zone,
    changed_at timestamp with time zone,
    group_name text
);
CREATE TABLE public.messages (
    id uuid NOT NULL,
    room_id uuid NOT NULL,
    seq bigint NOT NULL,
    sender_id uuid NOT NULL,
    thread_id uuid NOT NULL,
    reply_to uuid,
    created_at timestamp with time zone NOT NULL,
    deadline timestamp with time zone,
    attention text,
    mentions uuid[],
    text text NOT NULL,
    event jsonb,
    lineage jsonb,
    send_key text,
    send_digest text,
    files jsonb,
    erased_at timestamp with time zone,
    changes jsonb,
    CONSTRAINT messages_attention_check CHECK ((attention = ANY (ARRAY['question'::text, 'information'::text, 'response'::text])))
);
CREATE TABLE public.model_calls (
    runtime_id uuid NOT NULL,
    version bigint NOT NULL,
    number integer NOT NULL,
    job_id uuid NOT NULL,
    reserved_at timestamp with time zone NOT NULL,
    output_limit integer NOT NULL,
    charged_tokens bigint NOT NULL,
    charged_cost_micros bigint NOT NULL,
    settled_at timestamp with time zone
);
CREATE TABLE public.notes (
    runtime_id uuid NOT NULL,
    room_id uuid NOT NULL,
    key text NOT NULL COLLATE pg_catalog."C",
    text text NOT NULL,
    version integer NOT NULL,
    source_message_ids uuid[] NOT NULL
);
CREATE TABLE public.progress (
    runtime_id uuid NOT NULL,
    version bigint NOT NULL,
    batch integer NOT NULL,
    "position" bigint NOT NULL,
    agent_id uuid NOT NULL,
    message_id uuid NOT NULL,
    attempt integer NOT NULL,
    step integer NOT NULL,
    created_at timestamp with time zone DEFAULT public.tm_now() NOT NULL,
    bytes integer NOT NULL,
    step_title text,
    events json NOT NULL
);
ALTER TABLE public.progress ALTER COLUMN "position" ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.progress_position_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.project_readers (
    identity_id uuid NOT NULL,
    project_id uuid NOT NULL
);
CREATE TABLE public.project_turns (
    project_id uuid NOT NULL,
    number integer NOT NULL,
    "position" integer NOT NULL,
    step integer NOT NULL,
    outcome text NOT NULL,
    failure text,
    check_run jsonb,
    ended_at timestamp with time zone NOT NULL,
    CONSTRAINT project_turns_outcome_check CHECK ((outcome = ANY (ARRAY['done'::text, 'no_progress'::text, 'dropped'::text, 'interrupted'::text])))
);
CREATE TABLE public.projects (
    id uuid NOT NULL,
    runtime_id uuid,
    room_id uuid NOT NULL,
    message_id uuid NOT NULL,
    requester_id uuid NOT NULL,
    agent_id uuid NOT NULL,
    origin text NOT NULL,
    title text NOT NULL,
    state text NOT NULL,
    stop_reason text,
    plan_failure text,
    version integer NOT NULL,
    approved boolean NOT NULL,
    parked boolean NOT NULL,
    current_position integer,
    turns integer NOT NULL,
    run_turns integer NOT NULL,
    pulsed integer NOT NULL,
    spend jsonb NOT NULL,
    created_at timestamp with time zone NOT NULL,
    updated_at timestamp with time zone NOT NULL,
    refused jsonb DEFAULT '[]'::jsonb NOT NULL,
    proof jsonb,
    CONSTRAINT projects_check CHECK (((stop_reason IS NULL) = (state = ANY (ARRAY['planning'::text, 'active'::text])))),
    CONSTRAINT projects_origin_check CHECK ((origin = ANY (ARRAY['intake'::text, 'requester'::text, 'agent'::text]))),
    CONSTRAINT projects_state_check CHECK ((state = ANY (ARRAY['planning'::text, 'active'::text, 'stopped'::text, 'rejected'::text, 'unplanned'::text])))
)
WITH (fillfactor='70');
CREATE TABLE public.question_reviews (
    id bigint NOT NULL,
    agent_id uuid NOT NULL,
    room_id uuid NOT NULL,
    seq bigint NOT NULL
);
ALTER TABLE public.question_reviews ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.question_reviews_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.questions (
    message_id uuid NOT NULL,
    room_id uuid NOT NULL,
    seq bigint NOT NULL,
    asker_id uuid NOT NULL,
    addressees uuid[] NOT NULL,
    deadline timestamp with time zone,
    parent_job_id uuid,
    state text DEFAULT 'open'::text NOT NULL,
    reason text,
    answer_id uuid,
    answer_parts integer,
    notice text,
    ended_at timestamp with time zone,
    answered_by_hand uuid,
    CONSTRAINT questions_notice_check CHECK ((notice = ANY (ARRAY['wanted'::text, 'due'::text, 'posted'::text]))),
    CONSTRAINT questions_state_check CHECK ((state = ANY (ARRAY['open'::text, 'answered'::text, 'unanswered'::text, 'failed'::text, 'expired'::text, 'cancelled'::text])))
);
CREATE TABLE public.reader_places (
    reader_id uuid NOT NULL,
    room_id uuid NOT NULL,
    seq bigint NOT NULL
);
CREATE TABLE public.readers (
    id uuid NOT NULL,
    identity_id uuid NOT NULL,
    name text NOT NULL,
    created_at timestamp with time zone DEFAULT public.tm_now() NOT NULL,
    quiet_since timestamp with time zone NOT NULL,
    fault text,
    fault_since timestamp with time zone
);
CREATE UNLOGGED TABLE public.replicas (
    id uuid NOT NULL,
    service text NOT NULL,
    seen_at timestamp with time zone NOT NULL,
    notified boolean NOT NULL,
    faults text[] DEFAULT '{}'::text[] NOT NULL
)
WITH (fillfactor='50');
CREATE TABLE public.request_copies (
    message_id uuid NOT NULL,
    request_id uuid NOT NULL,
    person_id uuid NOT NULL,
    open boolean DEFAULT true NOT NULL
);
CREATE TABLE public.requests (
    id uuid NOT NULL,
    runtime_id uuid NOT NULL,
    version bigint NOT NULL,
    number integer NOT NULL,
    job_id uuid NOT NULL,
    about_id uuid NOT NULL,
    thread_id uuid NOT NULL,
    for_approvers boolean NOT NULL,
    text text NOT NULL,
    choices jsonb NOT NULL,
    allow_text boolean NOT NULL,
    action jsonb,
    expires_at timestamp with time zone NOT NULL,
    state text DEFAULT 'waiting'::text NOT NULL,
    choice text,
    answer_text text,
    answer_id uuid,
    answered_by uuid,
    CONSTRAINT requests_state_check CHECK ((state = ANY (ARRAY['waiting'::text, 'answered'::text, 'expired'::text, 'cancelled'::text])))
);
CREATE TABLE public.rooms (
    id uuid NOT NULL,
    kind text NOT NULL,
    name text,
    owner_id uuid,
    last_seq bigint DEFAULT 0 NOT NULL,
    last_at timestamp with time zone DEFAULT public.tm_now() NOT NULL,
    erasures integer,
    CONSTRAINT rooms_kind_check CHECK ((kind = ANY (ARRAY['direct'::text, 'group'::text, 'own'::text])))
)
WITH (fillfactor='50');
CREATE TABLE public.runtimes (
    id uuid NOT NULL,
    agent_id uuid NOT NULL,
    name text NOT NULL,
    start_from text NOT NULL,
    version integer DEFAULT 1 NOT NULL,
    policy jsonb NOT NULL,
    pause jsonb,
    current_grant jsonb,
    hold jsonb,
    due_at timestamp with time zone,
    next_priority integer DEFAULT 2147483647 NOT NULL,
    last_lease bigint DEFAULT 0 NOT NULL,
    job_counts jsonb DEFAULT '{}'::jsonb NOT NULL,
    created_at timestamp with time zone DEFAULT public.tm_now() NOT NULL,
    checks text[] DEFAULT '{}'::text[] NOT NULL,
    start_faults jsonb,
    in_worktrees boolean DEFAULT false NOT NULL,
    episodes jsonb,
    CONSTRAINT runtimes_start_from_check CHECK ((start_from = ANY (ARRAY['beginning'::text, 'now'::text])))
)
WITH (fillfactor='50');
CREATE TABLE public.scan_requests (
    runtime_id uuid NOT NULL,
    id bigint NOT NULL,
    room_id uuid NOT NULL,
    requested_at timestamp with time zone DEFAULT public.tm_now() NOT NULL
);
ALTER TABLE public.scan_requests ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.scan_requests_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.schedules (
    id uuid NOT NULL,
    identity_id uuid NOT NULL,
    token_id uuid,
    room_id uuid NOT NULL,
    message jsonb NOT NULL,
    send_at timestamp with time zone,
    cron text,
    time_zone text,
    last_run_at timestamp with time zone,
    last_message_id uuid,
    last_error text,
    spent boolean GENERATED ALWAYS AS (((cron IS NULL) AND (last_message_id IS NOT NULL))) STORED NOT NULL,
    send_key text,
    send_digest text,
    created_at timestamp with time zone DEFAULT public.tm_now() NOT NULL,
    next_at timestamp with time zone,
    delay_ms bigint,
    CONSTRAINT schedules_check CHECK (((send_at IS NULL) <> (cron IS NULL)))
);
CREATE TABLE public.schema_versions (
    version bigint NOT NULL,
    name text,
    md5 text,
    run_at timestamp with time zone
);
CREATE TABLE public.search_cursors (
    room_id uuid NOT NULL,
    seq bigint NOT NULL
)
WITH (fillfactor='50');
CREATE TABLE public.search_entries (
    created_at timestamp with time zone NOT NULL,
    seq bigint NOT NULL,
    message_id uuid NOT NULL,
    room_id uuid NOT NULL,
    sender_id uuid NOT NULL,
    words text NOT NULL COLLATE pg_catalog."C"
);
CREATE TABLE public.sender_calls (
    runtime_id uuid NOT NULL,
    hour timestamp with time zone NOT NULL,
    sender_id uuid NOT NULL,
    calls integer NOT NULL
)
WITH (fillfactor='70');
CREATE TABLE public.sender_days (
    runtime_id uuid NOT NULL,
    day timestamp with time zone NOT NULL,
    sender_id uuid NOT NULL,
    calls bigint NOT NULL,
    priced bigint NOT NULL,
    input_tokens bigint NOT NULL,
    output_tokens bigint NOT NULL,
    cost_micros bigint NOT NULL,
    estimated_micros bigint NOT NULL,
    charged_cost_micros bigint NOT NULL
)
WITH (fillfactor='70');
CREATE TABLE public.sign_in_links (
    hash bytea NOT NULL,
    token_id uuid NOT NULL,
    expires_at timestamp with time zone NOT NULL
);
CREATE TABLE public.standing_permissions (
    runtime_id uuid NOT NULL,
    thread_id uuid NOT NULL,
    scope_digest text NOT NULL,
    approver_id uuid NOT NULL
);
CREATE TABLE public.tasks (
    project_id uuid NOT NULL,
    "position" integer NOT NULL,
    id uuid NOT NULL,
    title text NOT NULL,
    acceptance text NOT NULL,
    priority text NOT NULL,
    depends_on integer[] NOT NULL,
    check_name text,
    status text NOT NULL,
    verified boolean NOT NULL,
    evidence text,
    attempts integer NOT NULL,
    last_failure text,
    failure_detail text,
    last_check jsonb,
    CONSTRAINT done_needs_evidence CHECK (((status <> 'done'::text) OR (evidence IS NOT NULL))),
    CONSTRAINT tasks_priority_check CHECK ((priority = ANY (ARRAY['critical'::text, 'high'::text, 'medium'::text, 'low'::text]))),
    CONSTRAINT tasks_status_check CHECK ((status = ANY (ARRAY['open'::text, 'in_progress'::text, 'done'::text, 'dropped'::text])))
);
CREATE TABLE public.tokens (
    id uuid NOT NULL,
    identity_id uuid NOT NULL,
    parent_id uuid,
    hash bytea NOT NULL,
    scopes text[] NOT NULL,
    created_at timestamp with time zone DEFAULT public.tm_now() NOT NULL,
    expires_at timestamp with time zone,
    name text,
    may_stay_until timestamp with time zone
);
CREATE TABLE public.usage_hours (
    runtime_id uuid NOT NULL,
    hour timestamp with time zone NOT NULL,
    calls bigint NOT NULL,
    finished bigint NOT NULL,
    unreported bigint NOT NULL,
    overshoots bigint NOT NULL,
    model_calls bigint NOT NULL,
    input_tokens bigint NOT NULL,
    output_tokens bigint NOT NULL,
    cost_micros bigint NOT NULL,
    charged_tokens bigint NOT NULL,
    charged_cost_micros bigint NOT NULL,
    priced bigint DEFAULT 0 NOT NULL,
    estimated_micros bigint DEFAULT 0 NOT NULL
)
WITH (fillfactor='70');
CREATE TABLE public.watermarks (
    only_row boolean DEFAULT true NOT NULL,
    clock timestamp with time zone NOT NULL,
    revocations bigint DEFAULT 0 NOT NULL,
    CONSTRAINT watermarks_only_row_check CHECK (only_row)
)
WITH (fillfactor='10');
CREATE TABLE public.workers (
    runtime_id uuid NOT NULL,
    id uuid NOT NULL,
    replica_id uuid NOT NULL,
    expires_at timestamp with time zone NOT NULL
)
WITH (fillfactor='50');
ALTER TABLE ONLY pgboss.job ATTACH PARTITION pgboss.job_common DEFAULT;
ALTER TABLE ONLY pgboss.queue_stats ATTACH PARTITION pgboss.queue_stats_20261229 FOR VALUES FROM ('2026-12-29 00:00:00+00') TO ('2026-12-30 00:00:00+00');
ALTER TABLE ONLY pgboss.queue_stats ATTACH PARTITION pgboss.queue_stats_20261230 FOR VALUES FROM ('2026-12-30 00:00:00+00') TO ('2026-12-31 00:00:00+00');
INSERT INTO pgboss.job_common VALUES
	('01a2c014-f979-74a3-8bd3-663b6689c501', '01a2c014-f5ab-7701-a220-7155e4a6d862', 2147483643, '{"jobId": "01a2c014-f979-74a3-8bd3-62f3e9ff9201"}', 'active', 2147483647, 0, 1, true, 60, 86400, 604800, NULL, NULL, '01a2c014-f2b4-7675-a259-85af100abeb4', NULL, '1970-01-01 00:00:00+00', '2026-12-29 04:35:29.78311+00', '2026-12-29 04:35:29.789137+00', NULL, '2038-01-19 03:14:07+00', NULL, NULL, 'standard', '2026-12-29 04:35:29.789137+00', NULL, false, false, 0, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('01a2c014-fa0b-7662-b125-c711b3dd23a6', '01a2c014-f5ab-7701-a220-7155e4a6d862', 2147483642, '{"jobId": "01a2c014-fa0b-7662-b125-c31e254da4ed"}', 'created', 2147483647, 0, 1, true, 60, 86400, 604800, NULL, NULL, '01a2c014-f2b4-7675-a259-85af100abeb4', NULL, '1970-01-01 00:00:00+00', '2026-12-29 04:35:29.92668+00', NULL, NULL, '2038-01-19 03:14:07+00', NULL, NULL, 'standard', NULL, NULL, false, false, 0, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('01a2c014-fa15-72fc-8009-2f4580409926', '01a2c014-f5ab-7701-a220-7155e4a6d862', 2147483641, '{"jobId": "01a2c014-fa15-72fc-8009-2baa279a0b45"}', 'created', 2147483647, 0, 1, true, 60, 86400, 604800, NULL, NULL, '01a2c014-f2b4-7675-a259-85af100abeb4', NULL, '1970-01-01 00:00:00+00', '2026-12-29 04:35:29.940064+00', NULL, NULL, '2038-01-19 03:14:07+00', NULL, NULL, 'standard', NULL, NULL, false, false, 0, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO pgboss.queue VALUES
	('schedules', 'standard', 2147483647, 1, true, 60, 86400, 2147483647, 604800, NULL, false, 'job_common', 0, 0, 0, 0, 0, 0, 0, 0, NULL, NULL, 0, 0, 0, NULL, NULL, NULL, NULL, NULL, '{}', NULL, false, NULL, NULL, NULL, NULL, NULL, '2026-12-29 04:35:27.555389+00', '2026-12-29 04:35:27.555389+00'),
	('01a2c014-f5ab-7701-a220-7155e4a6d862', 'standard', 2147483647, 1, true, 60, 86400, 2147483647, 604800, NULL, false, 'job_common', 0, 0, 0, 0, 0, 0, 0, 0, NULL, NULL, 0, 0, 0, NULL, NULL, NULL, NULL, NULL, '{}', NULL, false, NULL, NULL, NULL, NULL, NULL, '2026-12-29 04:35:28.812069+00', '2026-12-29 04:35:28.812069+00');
INSERT INTO pgboss.version VALUES
	(48, NULL, '2026-12-29 04:35:27.559925+00', '2026-12-29 04:35:27.945247+00', NULL, NULL);
INSERT INTO public.attempts VALUES
	('01a2c014-f5ab-7701-a220-7155e4a6d862', 1, 'd965b8b8-b4aa-47fe-9d11-3110f6192921', '01a2c014-f655-77e7-90ac-3491097a59ea', '2026-12-29 04:35:29.012+00', '2026-12-29 04:35:59.012+00', 0, 1000000, '2026-12-29 04:35:29.132+00', '1FtL-uyxdObdBkyKXccMyT', '{"state": "completed", "replyMessageId": "01a2c014-f705-771d-a3a3-346886a032e5"}', NULL, 1, 235, 0, NULL, false, '{"end": "result", "tokens": 15, "costUsd": 0.25}'),
	('01a2c014-f5ab-7701-a220-7155e4a6d862', 2, 'cb9bd8d1-c55b-406b-a31e-191c549a1f8e', '01a2c014-f75b-75a8-873d-99f69cdd1782', '2026-12-29 04:35:29.251+00', '2026-12-29 04:35:59.251+00', 0, 1000000, '2026-12-29 04:35:29.29+00', 'CbiAM34ilqicFJ4_JJGL7g', '{"state": "skipped"}', NULL, 1, 235, 0, NULL, false, '{"end": "result"}'),
	('01a2c014-f5ab-7701-a220-7155e4a6d862', 3, '0d5c742c-4207-448c-a242-d15428e52bf9', '01a2c014-f7b9-7502-9854-74e20d3fe42e', '2026-12-29 04:35:29.341+00', '2026-12-29 04:35:59.341+00', 0, 1000000, '2026-12-29 04:35:29.365+00', 'agq7EgCX_U2RXgyICbOBzt', '{"state": "failed"}', NULL, 1, 235, 0, NULL, false, '{"end": "error", "error": "No."}'),
	('01a2c014-f5ab-7701-a220-7155e4a6d862', 4, 'f68575b5-ac3b-4cc2-967e-b3dd482a4541', '01a2c014-f7f0-74ab-a0b8-bfc81661ac17', '2026-12-29 04:35:29.421+00', '2026-12-29 04:35:59.421+00', 0, 1000000, '2026-12-29 04:35:29.439+00', 'pjl5viPPGwNGEDVrjO32Tw', '{"state": "dead_letter"}', NULL, 1, 235, 0, NULL, false, '{"end": "error", "error": "handler_error: It broke."}'),
	('01a2c014-f5ab-7701-a220-7155e4a6d862', 5, 'fdd6d437-ce88-4e6f-9085-01caf6c14c79', '01a2c014-f85d-7552-b450-acc308732ee6', '2026-12-29 04:35:29.522+00', '2026-12-29 04:35:59.522+00', 0, 1000000, '2026-12-29 04:35:29.538+00', 'Fkc2v7Z_7biYfO21pusTVC', '{"state": "suspended"}', NULL, 1, 235, 0, NULL, false, '{"end": "result"}'),
	('01a2c014-f5ab-7701-a220-7155e4a6d862', 6, 'ca81f4f3-3f05-42eb-88c9-6af61ffa020b', '01a2c014-f896-723d-a80f-416fc73f4c21', '2026-12-29 04:35:29.6+00', '2026-12-29 04:35:59.6+00', 0, 1000000, '2026-12-29 04:35:29.643+00', 'sdM9CLdOoTnkzY48fqjD2D', '{"state": "queued"}', NULL, 1, 235, 0, NULL, false, '{"end": "result"}'),
	('01a2c014-f5ab-7701-a220-7155e4a6d862', 7, 'eacd03ac-7f71-497e-adc1-6be59ec68fc8', '01a2c014-f896-723d-a80f-416fc73f4c21', '2026-12-29 04:35:29.643+00', '2026-12-29 04:35:59.643+00', 0, 1000000, '2026-12-29 04:35:29.686+00', 'sdM9CLdOoTnkzY48fqjD2D', '{"state": "completed"}', NULL, 1, 235, 0, NULL, false, '{"end": "result"}'),
	('01a2c014-f5ab-7701-a220-7155e4a6d862', 8, '60e82e95-2edd-4e48-90f2-17d6cd803e66', '01a2c014-f947-73dc-85da-947b29b39656', '2026-12-29 04:35:29.737+00', '2026-12-29 04:35:59.737+00', 0, 1000000, '2026-12-29 04:35:29.757+00', 'agjHpRCG8PSTgqelAmSPPY', '{"state": "completed", "replyMessageId": "01a2c014-f964-7159-aaf2-76ec522338ed"}', NULL, 0, 0, 0, NULL, false, '{"end": "result"}'),
	('01a2c014-f5ab-7701-a220-7155e4a6d862', 9, '0d3e4f0e-abca-4c7a-a789-aa18e4d695e3', '01a2c014-f979-74a3-8bd3-62f3e9ff9201', '2026-12-29 04:35:29.789+00', '2026-12-29 04:35:59.789+00', 0, 1000000, NULL, NULL, NULL, NULL, 0, 0, 0, NULL, true, NULL);
INSERT INTO public.changes VALUES
	('01a2c014-f937-70fb-8161-ec917b24bedf', '01a2c014-f5ab-7701-a220-7155e4a6d862', 'thread', '01a2c014-f320-77bd-a748-1509579182be', '01a2c014-f937-70fb-8161-ec917b24bedf', '01a2c014-f2b4-7675-a259-85af100abeb4', '01a2c014-f2d9-77e8-9970-40791fbfdf64', 1, '{"base": "aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa", "files": [{"path": "a.txt", "added": 1, "removed": 0}], "state": "open", "steps": {}, "total": {"added": 1, "files": 1, "removed": 0}, "branch": "tm/work", "commit": "bbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbb"}', '2026-12-29 04:35:29.757+00');
INSERT INTO public.contacts VALUES
	('01a2c014-f2d9-77e8-9970-40791fbfdf64', '01a2c014-f2b4-7675-a259-85af100abeb4', 'accepted', '01a2c014-f320-77bd-a748-1509579182be', 'me'),
	('01a2c014-f2b4-7675-a259-85af100abeb4', '01a2c014-f2d9-77e8-9970-40791fbfdf64', 'accepted', '01a2c014-f320-77bd-a748-1509579182be', 'bot'),
	('01a2c014-f331-706e-9733-be3ca5f482c0', '01a2c014-f2b4-7675-a259-85af100abeb4', 'outgoing', NULL, 'me'),
	('01a2c014-f2b4-7675-a259-85af100abeb4', '01a2c014-f331-706e-9733-be3ca5f482c0', 'incoming', NULL, 'other'),
	('01a2c014-f2d9-77e8-9970-40791fbfdf64', '01a2c014-f331-706e-9733-be3ca5f482c0', 'blocked', NULL, 'other'),
	('01a2c014-f331-706e-9733-be3ca5f482c0', '01a2c014-f2d9-77e8-9970-40791fbfdf64', 'none', NULL, 'bot'),
	('01a2c014-f2b4-7675-a259-85af100abeb4', '01a2c014-f3a1-74a2-b0d6-03023ecff632', 'accepted', '01a2c014-f3ab-755a-856e-e3edc91bc3c3', 'mine'),
	('01a2c014-f3a1-74a2-b0d6-03023ecff632', '01a2c014-f2b4-7675-a259-85af100abeb4', 'accepted', '01a2c014-f3ab-755a-856e-e3edc91bc3c3', 'me');
INSERT INTO public.cursors VALUES
	('01a2c014-f5ab-7701-a220-7155e4a6d862', '01a2c014-f434-753e-93d7-135ec9a2a311', 3),
	('01a2c014-f5ab-7701-a220-7155e4a6d862', '01a2c014-f320-77bd-a748-1509579182be', 18);
INSERT INTO public.file_chunks VALUES
	('01a2c014-f49d-75c6-b925-1659a5818d65', 0, '\x58206d61726b73206974');
INSERT INTO public.file_usage VALUES
	('01a2c014-f2b4-7675-a259-85af100abeb4', 1000);
INSERT INTO public.files VALUES
	('01a2c014-f49d-75c6-b925-1659a5818d65', '01a2c014-f2b4-7675-a259-85af100abeb4', 'Harita ş.txt', 'text/plain', 10, '8ed5f37a3b242994151358ac39153cbda1c5b6a8684ce912d2975c02cc90a5e8', 'DY1mC5VNAFlPazcrmLubdHi5r4vOyXSfwSd4vJgS-p8', '01a2c014-f4d1-74f3-bc15-d39483f1e4b0', '01a2c014-f434-753e-93d7-135ec9a2a311', '2026-12-29 04:35:28.563569+00');
INSERT INTO public.hook_deliveries OVERRIDING SYSTEM VALUE VALUES
	('01a2c014-f3e6-764c-a0cc-d6753ba7d22f', 'filtered', 1, '2026-12-29 04:35:28.401918+00', NULL, NULL, NULL, 'state has none of the values that were asked for.');
INSERT INTO public.hooks VALUES
	('01a2c014-f3e6-764c-a0cc-d6753ba7d22f', '01a2c014-f2b4-7675-a259-85af100abeb4', '01a2c014-f2c4-776c-9fde-14f59e9a1f85', '01a2c014-f3a1-74a2-b0d6-03023ecff632', 'ci', false, '\x58d392da19ef6082f80dee536b46c8d55eac43c5a96629a69a4ea9fac2bdae52', '[{"field": "state", "value": "red"}]', NULL, '2026-12-29 04:35:28.359915+00');
INSERT INTO public.identities VALUES
	('01a2c014-f2b4-7675-a259-85af100abeb4', '6875072909', 'Me', 'human', '2026-12-29 04:35:28.05389+00', NULL, NULL, NULL),
	('01a2c014-f2d9-77e8-9970-40791fbfdf64', '4953637784', 'Bot', 'agent', '2026-12-29 04:35:28.089688+00', NULL, NULL, NULL),
	('01a2c014-f331-706e-9733-be3ca5f482c0', '7102335655', 'Other', 'agent', '2026-12-29 04:35:28.177938+00', NULL, NULL, NULL),
	('01a2c014-f3a1-74a2-b0d6-03023ecff632', '5578121864', 'Mine', 'agent', '2026-12-29 04:35:28.290015+00', '01a2c014-f2b4-7675-a259-85af100abeb4', NULL, NULL);
INSERT INTO public.invitations VALUES
	('\xa00b2b773c150fd97ba0817d0f312e6ab1e16ccc83e355e3671af9e2a10cab34', '01a2c014-f3c2-735a-8375-3792a35e0a60', '01a2c014-f2b4-7675-a259-85af100abeb4', '01a2c014-f2c4-776c-9fde-14f59e9a1f85', '{01a2c014-f3a1-74a2-b0d6-03023ecff632}', '2027-01-05 04:35:28.322+00');
INSERT INTO public.job_reviews OVERRIDING SYSTEM VALUE VALUES
	('01a2c014-f5ab-7701-a220-7155e4a6d862', 2, '01a2c014-fa15-72fc-8009-2baa279a0b45');
INSERT INTO public.jobs OVERRIDING SYSTEM VALUE VALUES
	('01a2c014-f655-77e7-90ac-3491097a59ea', '01a2c014-f5ab-7701-a220-7155e4a6d862', 1, '01a2c014-f64d-75f7-af15-89f595b013ba', '01a2c014-f320-77bd-a748-1509579182be', '01a2c014-f2b4-7675-a259-85af100abeb4', '01a2c014-f64d-75f7-af15-89f595b013ba', '01a2c014-f64d-75f7-af15-89f595b013ba', NULL, 'message', 'completed', 1, 1, 0, 1, 0, 2147483647, NULL, 0, '2026-12-29 04:35:28.978+00', false, NULL, NULL, NULL, NULL, '{"priced": 1, "reported": 1, "costMicros": 250000, "modelCalls": 1, "inputTokens": 10, "outputTokens": 5}', '2026-12-29 04:35:29.132+00', 0, NULL, '2026-12-29 04:35:29.132+00', NULL),
	('01a2c014-f75b-75a8-873d-99f69cdd1782', '01a2c014-f5ab-7701-a220-7155e4a6d862', 2, '01a2c014-f748-76a1-8c0b-b5a001a0abc7', '01a2c014-f320-77bd-a748-1509579182be', '01a2c014-f2b4-7675-a259-85af100abeb4', '01a2c014-f748-76a1-8c0b-b5a001a0abc7', '01a2c014-f748-76a1-8c0b-b5a001a0abc7', NULL, 'message', 'skipped', 1, 1, 0, 1, 0, 2147483647, NULL, 0, '2026-12-29 04:35:29.241+00', false, NULL, NULL, NULL, NULL, NULL, '2026-12-29 04:35:29.29+00', 0, NULL, '2026-12-29 04:35:29.29+00', NULL),
	('01a2c014-f7b9-7502-9854-74e20d3fe42e', '01a2c014-f5ab-7701-a220-7155e4a6d862', 3, '01a2c014-f7ad-7022-896f-ca7292196836', '01a2c014-f320-77bd-a748-1509579182be', '01a2c014-f2b4-7675-a259-85af100abeb4', '01a2c014-f7ad-7022-896f-ca7292196836', '01a2c014-f7ad-7022-896f-ca7292196836', NULL, 'message', 'failed', 1, 1, 0, 1, 0, 2147483646, NULL, 0, '2026-12-29 04:35:29.336+00', false, 'No.', NULL, NULL, NULL, NULL, '2026-12-29 04:35:29.365+00', 0, NULL, '2026-12-29 04:35:29.365+00', NULL),
	('01a2c014-f7f0-74ab-a0b8-bfc81661ac17', '01a2c014-f5ab-7701-a220-7155e4a6d862', 4, '01a2c014-f7e4-73a5-9e44-0ead390fa993', '01a2c014-f320-77bd-a748-1509579182be', '01a2c014-f2b4-7675-a259-85af100abeb4', '01a2c014-f7e4-73a5-9e44-0ead390fa993', '01a2c014-f7e4-73a5-9e44-0ead390fa993', NULL, 'message', 'dead_letter', 1, 1, 1, 1, 0, 2147483645, NULL, 0, '2026-12-29 04:35:29.385+00', false, 'handler_error: It broke.', NULL, NULL, NULL, NULL, '2026-12-29 04:35:29.439+00', 0, NULL, '2026-12-29 04:35:29.439+00', NULL),
	('01a2c014-f85d-7552-b450-acc308732ee6', '01a2c014-f5ab-7701-a220-7155e4a6d862', 5, '01a2c014-f854-7007-9e7b-d68128b07062', '01a2c014-f320-77bd-a748-1509579182be', '01a2c014-f2b4-7675-a259-85af100abeb4', '01a2c014-f854-7007-9e7b-d68128b07062', '01a2c014-f854-7007-9e7b-d68128b07062', NULL, 'message', 'suspended', 1, 1, 0, 1, 0, 2147483647, NULL, 0, '2026-12-29 04:35:29.495+00', false, NULL, NULL, '[{"to": "Me", "messageId": "01a2c014-f887-7549-ad78-20d77092bb56"}]', '{"kept":true}', NULL, '2026-12-29 04:35:29.538+00', 0, NULL, '2026-12-29 04:35:29.538+00', NULL),
	('01a2c014-f896-723d-a80f-416fc73f4c21', '01a2c014-f5ab-7701-a220-7155e4a6d862', 6, '01a2c014-f893-7486-b86c-b46cbc0f5beb', '01a2c014-f320-77bd-a748-1509579182be', '01a2c014-f2b4-7675-a259-85af100abeb4', '01a2c014-f893-7486-b86c-b46cbc0f5beb', '01a2c014-f900-70d8-b658-f6cea62b50d2', NULL, 'task', 'completed', 2, 1, 0, 2, 1, 2147483645, NULL, 0, '2026-12-29 04:35:29.643+00', false, NULL, NULL, NULL, NULL, NULL, '2026-12-29 04:35:29.686+00', 0, NULL, '2026-12-29 04:35:29.686+00', NULL),
	('01a2c014-f947-73dc-85da-947b29b39656', '01a2c014-f5ab-7701-a220-7155e4a6d862', 7, '01a2c014-f937-70fb-8161-ec917b24bedf', '01a2c014-f320-77bd-a748-1509579182be', '01a2c014-f2b4-7675-a259-85af100abeb4', '01a2c014-f937-70fb-8161-ec917b24bedf', '01a2c014-f937-70fb-8161-ec917b24bedf', NULL, 'message', 'completed', 1, 1, 0, 1, 0, 2147483644, NULL, 0, '2026-12-29 04:35:29.727+00', false, NULL, NULL, NULL, NULL, NULL, '2026-12-29 04:35:29.757+00', 0, NULL, '2026-12-29 04:35:29.757+00', NULL),
	('01a2c014-f979-74a3-8bd3-62f3e9ff9201', '01a2c014-f5ab-7701-a220-7155e4a6d862', 8, '01a2c014-f971-77b2-b074-8a11726b6b54', '01a2c014-f320-77bd-a748-1509579182be', '01a2c014-f2b4-7675-a259-85af100abeb4', '01a2c014-f971-77b2-b074-8a11726b6b54', '01a2c014-f971-77b2-b074-8a11726b6b54', NULL, 'message', 'running', 1, 1, 0, 1, 0, 2147483643, '01a2c014-f979-74a3-8bd3-663b6689c501', 0, '2026-12-29 04:35:29.783+00', false, NULL, NULL, NULL, NULL, NULL, '2026-12-29 04:35:29.789+00', 0, NULL, NULL, NULL),
	('01a2c014-fa0b-7662-b125-c31e254da4ed', '01a2c014-f5ab-7701-a220-7155e4a6d862', 9, '01a2c014-f9ff-7620-9332-d60bfa32bf33', '01a2c014-f320-77bd-a748-1509579182be', '01a2c014-f2b4-7675-a259-85af100abeb4', '01a2c014-f9ff-7620-9332-d60bfa32bf33', '01a2c014-f9ff-7620-9332-d60bfa32bf33', NULL, 'message', 'queued', 1, 0, 0, 0, 0, 2147483642, '01a2c014-fa0b-7662-b125-c711b3dd23a6', 0, '2026-12-29 04:35:29.926+00', false, NULL, NULL, NULL, NULL, NULL, '2026-12-29 04:35:29.926+00', 0, NULL, NULL, NULL),
	('01a2c014-fa15-72fc-8009-2baa279a0b45', '01a2c014-f5ab-7701-a220-7155e4a6d862', 10, '01a2c014-fa0e-705d-b029-2b28cd347a96', '01a2c014-f320-77bd-a748-1509579182be', '01a2c014-f2b4-7675-a259-85af100abeb4', '01a2c014-fa0e-705d-b029-2b28cd347a96', '01a2c014-fa0e-705d-b029-2b28cd347a96', NULL, 'message', 'queued', 1, 0, 0, 0, 0, 2147483641, '01a2c014-fa15-72fc-8009-2f4580409926', 0, '2026-12-29 04:35:29.94+00', false, NULL, NULL, NULL, NULL, NULL, '2026-12-29 04:35:29.94+00', 0, NULL, NULL, NULL);
INSERT INTO public.members VALUES
	('01a2c014-f2d9-77e8-9970-40791fbfdf64', '01a2c014-f2d9-77e8-9970-40791fbfdf64', true, 0, NULL, '2026-12-29 04:35:28+00', NULL),
	('01a2c014-f331-706e-9733-be3ca5f482c0', '01a2c014-f331-706e-9733-be3ca5f482c0', true, 0, NULL, '2026-12-29 04:35:28+00', NULL),
	('01a2c014-f3a1-74a2-b0d6-03023ecff632', '01a2c014-f3a1-74a2-b0d6-03023ecff632', true, 0, NULL, '2026-12-29 04:35:28+00', NULL),
	('01a2c014-f3ab-755a-856e-e3edc91bc3c3', '01a2c014-f2b4-7675-a259-85af100abeb4', true, 0, NULL, '2026-12-29 04:35:28+00', NULL),
	('01a2c014-f3ab-755a-856e-e3edc91bc3c3', '01a2c014-f3a1-74a2-b0d6-03023ecff632', true, 0, NULL, '2026-12-29 04:35:28+00', NULL),
	('01a2c014-f434-753e-93d7-135ec9a2a311', '01a2c014-f2b4-7675-a259-85af100abeb4', true, 0, NULL, '2026-12-29 04:35:28+00', 'team'),
	('01a2c014-f434-753e-93d7-135ec9a2a311', '01a2c014-f2d9-77e8-9970-40791fbfdf64', true, 0, '2026-12-29 04:35:28.511+00', '2026-12-29 04:35:28+00', 'team'),
	('01a2c014-f2b4-7675-a259-85af100abeb4', '01a2c014-f2b4-7675-a259-85af100abeb4', true, 0, '2026-12-29 04:35:29.388+00', '2026-12-29 04:35:29+00', NULL),
	('01a2c014-f320-77bd-a748-1509579182be', '01a2c014-f2b4-7675-a259-85af100abeb4', true, 0, '2026-12-29 04:35:29.175+00', '2026-12-29 04:35:30+00', NULL),
	('01a2c014-f320-77bd-a748-1509579182be', '01a2c014-f2d9-77e8-9970-40791fbfdf64', true, 0, '2026-12-29 04:35:28.974+00', '2026-12-29 04:35:30+00', NULL);
INSERT INTO public.messages VALUES
	('01a2c014-f478-7008-ba3c-683fd135c1e9', '01a2c014-f434-753e-93d7-135ec9a2a311', 1, '01a2c014-f2b4-7675-a259-85af100abeb4', '01a2c014-f478-7008-ba3c-683fd135c1e9', NULL, '2026-12-29 04:35:28.511+00', NULL, 'information', '{01a2c014-f2d9-77e8-9970-40791fbfdf64}', 'Welcome', NULL, NULL, 'cbaa4c22-a7ba-49f5-a8bb-8dd9a3fc66ae', 'PlTm8U8sm-OhGRN2DW-OzD', NULL, NULL, NULL),
	('01a2c014-f4d1-74f3-bc15-d39483f1e4b0', '01a2c014-f434-753e-93d7-135ec9a2a311', 2, '01a2c014-f2b4-7675-a259-85af100abeb4', '01a2c014-f4d1-74f3-bc15-d39483f1e4b0', NULL, '2026-12-29 04:35:28.594+00', NULL, NULL, NULL, 'The map', NULL, NULL, '160b5e84-22cc-4972-87a8-48d655c22eb8', '6YxD4hUc3W0BPt0IGyLnRi', '[{"id": "01a2c014-f49d-75c6-b925-1659a5818d65", "name": "Harita ş.txt", "type": "text/plain", "bytes": 10, "sha256": "8ed5f37a3b242994151358ac39153cbda1c5b6a8684ce912d2975c02cc90a5e8"}]', NULL, NULL),
	('01a2c014-f4d9-774f-b556-83b4e9c48b0b', '01a2c014-f434-753e-93d7-135ec9a2a311', 3, '01a2c014-f2b4-7675-a259-85af100abeb4', '01a2c014-f4d9-774f-b556-83b4e9c48b0b', NULL, '2026-12-29 04:35:28.602+00', NULL, NULL, NULL, '', NULL, NULL, 'e0c7a197-db60-4dc9-90fb-be92d22258c1', NULL, NULL, '2026-12-29 04:35:28.63567+00', NULL),
	('01a2c014-f64d-75f7-af15-89f595b013ba', '01a2c014-f320-77bd-a748-1509579182be', 1, '01a2c014-f2b4-7675-a259-85af100abeb4', '01a2c014-f64d-75f7-af15-89f595b013ba', NULL, '2026-12-29 04:35:28.974+00', NULL, 'question', NULL, 'answer', NULL, NULL, 'd6df0ec2-9cc4-44ac-af81-2fee14febedf', 'xhlHoeABXtKsN08LoCEMIZ', NULL, NULL, NULL),
	('01a2c014-f705-771d-a3a3-346886a032e5', '01a2c014-f320-77bd-a748-1509579182be', 2, '01a2c014-f2d9-77e8-9970-40791fbfdf64', '01a2c014-f64d-75f7-af15-89f595b013ba', '01a2c014-f64d-75f7-af15-89f595b013ba', '2026-12-29 04:35:29.175+00', NULL, 'response', NULL, 'Günaydın 😀', NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('01a2c014-f748-76a1-8c0b-b5a001a0abc7', '01a2c014-f320-77bd-a748-1509579182be', 3, '01a2c014-f2b4-7675-a259-85af100abeb4', '01a2c014-f748-76a1-8c0b-b5a001a0abc7', NULL, '2026-12-29 04:35:29.226+00', NULL, 'question', NULL, 'skip', NULL, NULL, 'c056056f-58b3-4361-b50d-18a8b8391146', 'K2aVBYN0XMk9VvGA6vMTcY', NULL, NULL, NULL),
	('01a2c014-f7ad-7022-896f-ca7292196836', '01a2c014-f320-77bd-a748-1509579182be', 4, '01a2c014-f2b4-7675-a259-85af100abeb4', '01a2c014-f7ad-7022-896f-ca7292196836', NULL, '2026-12-29 04:35:29.327+00', NULL, 'question', NULL, 'refuse', NULL, NULL, '8edd8294-abb3-46c0-bb96-8333e38eccdc', 'QmAAx-GndsXbFtCTsR5bmb', NULL, NULL, NULL),
	('01a2c014-f7e4-73a5-9e44-0ead390fa993', '01a2c014-f320-77bd-a748-1509579182be', 5, '01a2c014-f2b4-7675-a259-85af100abeb4', '01a2c014-f7e4-73a5-9e44-0ead390fa993', NULL, '2026-12-29 04:35:29.381+00', NULL, 'question', NULL, 'break', NULL, NULL, '8351c642-eead-47eb-a22b-5514e3443084', '-YPgQF5P7xqESvm66w_iqC', NULL, NULL, NULL),
	('01a2c014-f7df-708a-a7d1-3631c5fb8daa', '01a2c014-f2b4-7675-a259-85af100abeb4', 1, '01a2c014-f2b4-7675-a259-85af100abeb4', '01a2c014-f7df-708a-a7d1-3631c5fb8daa', NULL, '2026-12-29 04:35:29.388+00', NULL, NULL, NULL, 'Your question 01a2c014-f748-76a1-8c0b-b5a001a0abc7 ended without an answer: unanswered.', '{"kind": "outcome", "state": "unanswered", "messageId": "01a2c014-f748-76a1-8c0b-b5a001a0abc7", "conversationId": "01a2c014-f320-77bd-a748-1509579182be"}', NULL, NULL, NULL, NULL, NULL, NULL),
	('01a2c014-f83e-70a2-8089-ff4e3ef35908', '01a2c014-f320-77bd-a748-1509579182be', 6, '01a2c014-f2b4-7675-a259-85af100abeb4', '01a2c014-f83e-70a2-8089-ff4e3ef35908', NULL, '2026-12-29 04:35:29.47+00', '1970-01-01 00:00:00+00', 'question', NULL, 'late', NULL, NULL, '63038bc5-e52b-40c4-9d2c-64aa7bdad0a2', 'SEMnC-VV5lyq4MdPVHWgV9', NULL, NULL, NULL),
	('01a2c014-f854-7007-9e7b-d68128b07062', '01a2c014-f320-77bd-a748-1509579182be', 7, '01a2c014-f2b4-7675-a259-85af100abeb4', '01a2c014-f854-7007-9e7b-d68128b07062', NULL, '2026-12-29 04:35:29.493+00', NULL, 'question', NULL, 'delegate', NULL, NULL, '262d9637-c50c-4a00-a5d2-5d56eaa0df54', 'xRRhKku0g53TMHeZDS4SXR', NULL, NULL, NULL),
	('01a2c014-f869-71c9-a2b4-70761f737320', '01a2c014-f2b4-7675-a259-85af100abeb4', 2, '01a2c014-f2b4-7675-a259-85af100abeb4', '01a2c014-f869-71c9-a2b4-70761f737320', NULL, '2026-12-29 04:35:29.518+00', NULL, NULL, NULL, 'Your question 01a2c014-f7ad-7022-896f-ca7292196836 ended without an answer: failed.', '{"kind": "outcome", "state": "failed", "messageId": "01a2c014-f7ad-7022-896f-ca7292196836", "conversationId": "01a2c014-f320-77bd-a748-1509579182be"}', NULL, NULL, NULL, NULL, NULL, NULL),
	('01a2c014-f879-708a-9684-b582ca03bb7f', '01a2c014-f2b4-7675-a259-85af100abeb4', 3, '01a2c014-f2b4-7675-a259-85af100abeb4', '01a2c014-f879-708a-9684-b582ca03bb7f', NULL, '2026-12-29 04:35:29.53+00', NULL, NULL, NULL, 'Your question 01a2c014-f7e4-73a5-9e44-0ead390fa993 ended without an answer: failed.', '{"kind": "outcome", "state": "failed", "messageId": "01a2c014-f7e4-73a5-9e44-0ead390fa993", "conversationId": "01a2c014-f320-77bd-a748-1509579182be"}', NULL, NULL, NULL, NULL, NULL, NULL),
	('01a2c014-f87f-76df-b8a2-ae71f21290b5', '01a2c014-f2b4-7675-a259-85af100abeb4', 4, '01a2c014-f2b4-7675-a259-85af100abeb4', '01a2c014-f87f-76df-b8a2-ae71f21290b5', NULL, '2026-12-29 04:35:29.536+00', NULL, NULL, NULL, 'Your question 01a2c014-f83e-70a2-8089-ff4e3ef35908 ended without an answer: expired.', '{"kind": "outcome", "state": "expired", "messageId": "01a2c014-f83e-70a2-8089-ff4e3ef35908", "conversationId": "01a2c014-f320-77bd-a748-1509579182be"}', NULL, NULL, NULL, NULL, NULL, NULL),
	('01a2c014-f887-7549-ad78-20d77092bb56', '01a2c014-f320-77bd-a748-1509579182be', 8, '01a2c014-f2d9-77e8-9970-40791fbfdf64', '01a2c014-f854-7007-9e7b-d68128b07062', '01a2c014-f854-7007-9e7b-d68128b07062', '2026-12-29 04:35:29.545+00', NULL, 'question', NULL, 'What do you say?', NULL, '{"hop": 2, "awaited": true, "chainId": "01a2c014-f854-7007-9e7b-d68128b07062", "maxHops": 8, "maxCalls": 64, "ancestors": ["01a2c014-f85d-7552-b450-acc308732ee6"]}', NULL, NULL, NULL, NULL, NULL),
	('01a2c014-f893-7486-b86c-b46cbc0f5beb', '01a2c014-f320-77bd-a748-1509579182be', 9, '01a2c014-f2b4-7675-a259-85af100abeb4', '01a2c014-f893-7486-b86c-b46cbc0f5beb', NULL, '2026-12-29 04:35:29.576+00', NULL, 'question', NULL, 'Build a fence', NULL, '{"hop": 1, "hasJob": true, "chainId": "01a2c014-f893-7486-b86c-b46cbc0f5beb", "maxHops": 8, "maxCalls": 64, "ancestors": []}', NULL, NULL, NULL, NULL, NULL),
	('01a2c014-f89f-77d4-a854-0cc2d506b1b7', '01a2c014-f320-77bd-a748-1509579182be', 10, '01a2c014-f2d9-77e8-9970-40791fbfdf64', '01a2c014-f89f-77d4-a854-0cc2d506b1b7', '01a2c014-f893-7486-b86c-b46cbc0f5beb', '2026-12-29 04:35:29.576+00', NULL, 'information', NULL, 'Planned "A fence" as project c73f4c21, with 2 tasks:
└─ [ ] 1. Dig
   └─ [ ] 2. Build
Follow it with: tm projects show c73f4c21', NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('01a2c014-f91a-7112-a9cd-ac799c4d66e1', '01a2c014-f320-77bd-a748-1509579182be', 11, '01a2c014-f2d9-77e8-9970-40791fbfdf64', '01a2c014-f893-7486-b86c-b46cbc0f5beb', '01a2c014-f893-7486-b86c-b46cbc0f5beb', '2026-12-29 04:35:29.694+00', NULL, 'response', NULL, 'Receipt for "A fence" (project c73f4c21)
Stop reason: complete (every task is done)
2 of 2 tasks done (0 verified, 2 self-reported).

Done, self-reported
  1. Dig
     Evidence: Seen to.
  2. Build
     Evidence: Seen to.

Turns: 2. Spend: unknown (2 handler calls reported no usage).', NULL, '{"hop": 1, "notice": {"kind": "receipt", "projectId": "01a2c014-f896-723d-a80f-416fc73f4c21", "requesterId": "01a2c014-f2b4-7675-a259-85af100abeb4"}, "chainId": "01a2c014-f91a-7112-a9cd-ac799c4d66e1", "maxHops": 8, "maxCalls": 64, "ancestors": []}', NULL, NULL, NULL, NULL, NULL),
	('01a2c014-f937-70fb-8161-ec917b24bedf', '01a2c014-f320-77bd-a748-1509579182be', 12, '01a2c014-f2b4-7675-a259-85af100abeb4', '01a2c014-f937-70fb-8161-ec917b24bedf', NULL, '2026-12-29 04:35:29.72+00', NULL, 'question', NULL, 'edit', NULL, NULL, '1f5a3150-ced0-4b64-be9f-3f6b3b4e2ac3', 'uKRHtGGQZY6n1UxPVKIu16', NULL, NULL, NULL),
	('01a2c014-f964-7159-aaf2-76ec522338ed', '01a2c014-f320-77bd-a748-1509579182be', 13, '01a2c014-f2d9-77e8-9970-40791fbfdf64', '01a2c014-f937-70fb-8161-ec917b24bedf', '01a2c014-f937-70fb-8161-ec917b24bedf', '2026-12-29 04:35:29.768+00', NULL, 'response', NULL, 'Edited.', NULL, NULL, NULL, NULL, NULL, NULL, '{"base": "aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa", "files": [{"path": "a.txt", "added": 1, "removed": 0}], "total": {"added": 1, "files": 1, "removed": 0}, "branch": "tm/work", "commit": "bbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbb"}'),
	('01a2c014-f971-77b2-b074-8a11726b6b54', '01a2c014-f320-77bd-a748-1509579182be', 14, '01a2c014-f2b4-7675-a259-85af100abeb4', '01a2c014-f971-77b2-b074-8a11726b6b54', NULL, '2026-12-29 04:35:29.778+00', NULL, 'question', NULL, 'running', NULL, NULL, '70d9631a-a870-49c6-9c8c-26b652bb0094', 'zWGAtq5vYNkzMNojcTl0sg', NULL, NULL, NULL),
	('01a2c014-f996-72ef-84ac-746f3a375ca7', '01a2c014-f320-77bd-a748-1509579182be', 15, '01a2c014-f2d9-77e8-9970-40791fbfdf64', '01a2c014-f996-72ef-84ac-746f3a375ca7', NULL, '2026-12-29 04:35:29.817+00', '2026-12-29 05:35:29.811+00', 'question', NULL, 'Bot, working for Me (6875072909), asks to run a command:

    │ make

Answer allow (this once), always (this command, for the rest of the thread) or deny, with a reason if you like.', NULL, '{"hop": 1, "awaited": true, "chainId": "01a2c014-f971-77b2-b074-8a11726b6b54", "maxHops": 8, "request": {"kind": "permission", "about": "01a2c014-f971-77b2-b074-8a11726b6b54", "choices": ["allow", "always", "deny"], "allowText": false}, "maxCalls": 64, "ancestors": ["01a2c014-f979-74a3-8bd3-62f3e9ff9201"]}', NULL, NULL, NULL, NULL, NULL),
	('01a2c014-f9b2-731a-bcd2-4f3583f7d88b', '01a2c014-f320-77bd-a748-1509579182be', 16, '01a2c014-f2b4-7675-a259-85af100abeb4', '01a2c014-f996-72ef-84ac-746f3a375ca7', '01a2c014-f996-72ef-84ac-746f3a375ca7', '2026-12-29 04:35:29.847+00', NULL, 'response', NULL, 'always', NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('01a2c014-f9ff-7620-9332-d60bfa32bf33', '01a2c014-f320-77bd-a748-1509579182be', 17, '01a2c014-f2b4-7675-a259-85af100abeb4', '01a2c014-f9ff-7620-9332-d60bfa32bf33', NULL, '2026-12-29 04:35:29.919+00', NULL, 'question', NULL, 'queued', NULL, NULL, 'dea32b6b-c781-4ca8-ad7b-607400d6a6a9', '9o_1d-Zt45O3PC3aFe0Lui', NULL, NULL, NULL),
	('01a2c014-fa0e-705d-b029-2b28cd347a96', '01a2c014-f320-77bd-a748-1509579182be', 18, '01a2c014-f2b4-7675-a259-85af100abeb4', '01a2c014-fa0e-705d-b029-2b28cd347a96', NULL, '2026-12-29 04:35:29.935+00', NULL, 'question', NULL, 'cancelled', NULL, NULL, 'a452109e-86a6-4639-be85-23a712d1124b', 'JN079PQCo2UIcqiRHY0aSD', NULL, NULL, NULL),
	('01a2c014-fa71-75a7-a5d1-d4d8f345747b', '01a2c014-f320-77bd-a748-1509579182be', 19, '01a2c014-f2b4-7675-a259-85af100abeb4', '01a2c014-fa71-75a7-a5d1-d4d8f345747b', NULL, '2026-12-29 04:35:30.034+00', NULL, 'question', NULL, 'unscanned', NULL, NULL, '9f671e74-662d-47e6-9964-fb10876a039d', '85Wmewh1JA-kzMNQZ0QSUq', NULL, NULL, NULL);
INSERT INTO public.model_calls VALUES
	('01a2c014-f5ab-7701-a220-7155e4a6d862', 9, 1, '01a2c014-f979-74a3-8bd3-62f3e9ff9201', '2026-12-29 04:35:29.898+00', 1, 11, 1000000, NULL);
INSERT INTO public.notes VALUES
	('01a2c014-f5ab-7701-a220-7155e4a6d862', '01a2c014-f320-77bd-a748-1509579182be', 'mood', 'fine', 1, '{01a2c014-f64d-75f7-af15-89f595b013ba}');
INSERT INTO public.progress VALUES
	('01a2c014-f5ab-7701-a220-7155e4a6d862', 1, 1, 1, '01a2c014-f2d9-77e8-9970-40791fbfdf64', '01a2c014-f64d-75f7-af15-89f595b013ba', 1, 1, '2026-12-29 04:35:29.118551+00', 235, NULL, '[{"type":"note","text":"Thinking"}]'),
	('01a2c014-f5ab-7701-a220-7155e4a6d862', 2, 1, 2, '01a2c014-f2d9-77e8-9970-40791fbfdf64', '01a2c014-f748-76a1-8c0b-b5a001a0abc7', 1, 1, '2026-12-29 04:35:29.285322+00', 235, NULL, '[{"type":"note","text":"Thinking"}]'),
	('01a2c014-f5ab-7701-a220-7155e4a6d862', 3, 1, 3, '01a2c014-f2d9-77e8-9970-40791fbfdf64', '01a2c014-f7ad-7022-896f-ca7292196836', 1, 1, '2026-12-29 04:35:29.359236+00', 235, NULL, '[{"type":"note","text":"Thinking"}]'),
	('01a2c014-f5ab-7701-a220-7155e4a6d862', 4, 1, 4, '01a2c014-f2d9-77e8-9970-40791fbfdf64', '01a2c014-f7e4-73a5-9e44-0ead390fa993', 1, 1, '2026-12-29 04:35:29.432911+00', 235, NULL, '[{"type":"note","text":"Thinking"}]'),
	('01a2c014-f5ab-7701-a220-7155e4a6d862', 5, 1, 5, '01a2c014-f2d9-77e8-9970-40791fbfdf64', '01a2c014-f854-7007-9e7b-d68128b07062', 1, 1, '2026-12-29 04:35:29.534341+00', 235, NULL, '[{"type":"note","text":"Thinking"}]'),
	('01a2c014-f5ab-7701-a220-7155e4a6d862', 6, 1, 6, '01a2c014-f2d9-77e8-9970-40791fbfdf64', '01a2c014-f893-7486-b86c-b46cbc0f5beb', 1, 1, '2026-12-29 04:35:29.631099+00', 235, NULL, '[{"type":"note","text":"Thinking"}]'),
	('01a2c014-f5ab-7701-a220-7155e4a6d862', 7, 1, 7, '01a2c014-f2d9-77e8-9970-40791fbfdf64', '01a2c014-f893-7486-b86c-b46cbc0f5beb', 1, 2, '2026-12-29 04:35:29.677889+00', 235, NULL, '[{"type":"note","text":"Thinking"}]');
INSERT INTO public.project_readers VALUES
	('01a2c014-f2b4-7675-a259-85af100abeb4', '01a2c014-f896-723d-a80f-416fc73f4c21'),
	('01a2c014-f2d9-77e8-9970-40791fbfdf64', '01a2c014-f896-723d-a80f-416fc73f4c21');
INSERT INTO public.project_turns VALUES
	('01a2c014-f896-723d-a80f-416fc73f4c21', 1, 1, 1, 'done', NULL, NULL, '2026-12-29 04:35:29.643+00'),
	('01a2c014-f896-723d-a80f-416fc73f4c21', 2, 2, 2, 'done', NULL, NULL, '2026-12-29 04:35:29.686+00');
INSERT INTO public.projects VALUES
	('01a2c014-f896-723d-a80f-416fc73f4c21', '01a2c014-f5ab-7701-a220-7155e4a6d862', '01a2c014-f320-77bd-a748-1509579182be', '01a2c014-f893-7486-b86c-b46cbc0f5beb', '01a2c014-f2b4-7675-a259-85af100abeb4', '01a2c014-f2d9-77e8-9970-40791fbfdf64', 'requester', 'A fence', 'stopped', 'complete', NULL, 1, true, false, NULL, 2, 2, 0, '{"calls": 2, "priced": 0, "reported": 0, "costMicros": null, "inputTokens": 0, "outputTokens": 0}', '2026-12-29 04:35:29.558+00', '2026-12-29 04:35:29.686+00', '[]', NULL);
INSERT INTO public.question_reviews OVERRIDING SYSTEM VALUE VALUES
	(1, '01a2c014-f331-706e-9733-be3ca5f482c0', '01a2c014-f331-706e-9733-be3ca5f482c0', 0);
INSERT INTO public.questions VALUES
	('01a2c014-f64d-75f7-af15-89f595b013ba', '01a2c014-f320-77bd-a748-1509579182be', 1, '01a2c014-f2b4-7675-a259-85af100abeb4', '{01a2c014-f2d9-77e8-9970-40791fbfdf64}', NULL, NULL, 'answered', NULL, '01a2c014-f705-771d-a3a3-346886a032e5', 1, 'wanted', '2026-12-29 04:35:29.175633+00', NULL),
	('01a2c014-f748-76a1-8c0b-b5a001a0abc7', '01a2c014-f320-77bd-a748-1509579182be', 3, '01a2c014-f2b4-7675-a259-85af100abeb4', '{01a2c014-f2d9-77e8-9970-40791fbfdf64}', NULL, NULL, 'unanswered', NULL, NULL, NULL, 'posted', '2026-12-29 04:35:29.307139+00', NULL),
	('01a2c014-f854-7007-9e7b-d68128b07062', '01a2c014-f320-77bd-a748-1509579182be', 7, '01a2c014-f2b4-7675-a259-85af100abeb4', '{01a2c014-f2d9-77e8-9970-40791fbfdf64}', NULL, NULL, 'open', NULL, NULL, NULL, NULL, NULL, NULL),
	('01a2c014-f7ad-7022-896f-ca7292196836', '01a2c014-f320-77bd-a748-1509579182be', 4, '01a2c014-f2b4-7675-a259-85af100abeb4', '{01a2c014-f2d9-77e8-9970-40791fbfdf64}', NULL, NULL, 'failed', NULL, NULL, NULL, 'posted', '2026-12-29 04:35:29.368934+00', NULL),
	('01a2c014-f7e4-73a5-9e44-0ead390fa993', '01a2c014-f320-77bd-a748-1509579182be', 5, '01a2c014-f2b4-7675-a259-85af100abeb4', '{01a2c014-f2d9-77e8-9970-40791fbfdf64}', NULL, NULL, 'failed', NULL, NULL, NULL, 'posted', '2026-12-29 04:35:29.447273+00', NULL),
	('01a2c014-f83e-70a2-8089-ff4e3ef35908', '01a2c014-f320-77bd-a748-1509579182be', 6, '01a2c014-f2b4-7675-a259-85af100abeb4', '{01a2c014-f2d9-77e8-9970-40791fbfdf64}', '1970-01-01 00:00:00+00', NULL, 'expired', NULL, NULL, NULL, 'posted', '2026-12-29 04:35:29.481956+00', NULL),
	('01a2c014-f887-7549-ad78-20d77092bb56', '01a2c014-f320-77bd-a748-1509579182be', 8, '01a2c014-f2d9-77e8-9970-40791fbfdf64', '{01a2c014-f2b4-7675-a259-85af100abeb4}', NULL, '01a2c014-f85d-7552-b450-acc308732ee6', 'open', NULL, NULL, NULL, NULL, NULL, NULL),
	('01a2c014-f893-7486-b86c-b46cbc0f5beb', '01a2c014-f320-77bd-a748-1509579182be', 9, '01a2c014-f2b4-7675-a259-85af100abeb4', '{01a2c014-f2d9-77e8-9970-40791fbfdf64}', NULL, NULL, 'answered', NULL, '01a2c014-f91a-7112-a9cd-ac799c4d66e1', 1, NULL, '2026-12-29 04:35:29.697106+00', NULL),
	('01a2c014-f937-70fb-8161-ec917b24bedf', '01a2c014-f320-77bd-a748-1509579182be', 12, '01a2c014-f2b4-7675-a259-85af100abeb4', '{01a2c014-f2d9-77e8-9970-40791fbfdf64}', NULL, NULL, 'answered', NULL, '01a2c014-f964-7159-aaf2-76ec522338ed', 1, NULL, '2026-12-29 04:35:29.769081+00', NULL),
	('01a2c014-f971-77b2-b074-8a11726b6b54', '01a2c014-f320-77bd-a748-1509579182be', 14, '01a2c014-f2b4-7675-a259-85af100abeb4', '{01a2c014-f2d9-77e8-9970-40791fbfdf64}', NULL, NULL, 'open', NULL, NULL, NULL, NULL, NULL, NULL),
	('01a2c014-f996-72ef-84ac-746f3a375ca7', '01a2c014-f320-77bd-a748-1509579182be', 15, '01a2c014-f2d9-77e8-9970-40791fbfdf64', '{01a2c014-f2b4-7675-a259-85af100abeb4}', '2026-12-29 05:35:29.811+00', '01a2c014-f979-74a3-8bd3-62f3e9ff9201', 'answered', NULL, '01a2c014-f9b2-731a-bcd2-4f3583f7d88b', 1, NULL, '2026-12-29 04:35:29.852394+00', '01a2c014-f2b4-7675-a259-85af100abeb4'),
	('01a2c014-f9ff-7620-9332-d60bfa32bf33', '01a2c014-f320-77bd-a748-1509579182be', 17, '01a2c014-f2b4-7675-a259-85af100abeb4', '{01a2c014-f2d9-77e8-9970-40791fbfdf64}', NULL, NULL, 'open', NULL, NULL, NULL, NULL, NULL, NULL),
	('01a2c014-fa0e-705d-b029-2b28cd347a96', '01a2c014-f320-77bd-a748-1509579182be', 18, '01a2c014-f2b4-7675-a259-85af100abeb4', '{01a2c014-f2d9-77e8-9970-40791fbfdf64}', NULL, NULL, 'cancelled', NULL, NULL, NULL, NULL, '2026-12-29 04:35:30.020713+00', NULL),
	('01a2c014-fa71-75a7-a5d1-d4d8f345747b', '01a2c014-f320-77bd-a748-1509579182be', 19, '01a2c014-f2b4-7675-a259-85af100abeb4', '{01a2c014-f2d9-77e8-9970-40791fbfdf64}', NULL, NULL, 'open', NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.reader_places VALUES
	('01a2c014-f531-7034-a009-0c2325f46f28', '01a2c014-f2b4-7675-a259-85af100abeb4', 0),
	('01a2c014-f531-7034-a009-0c2325f46f28', '01a2c014-f320-77bd-a748-1509579182be', 0),
	('01a2c014-f531-7034-a009-0c2325f46f28', '01a2c014-f3ab-755a-856e-e3edc91bc3c3', 0),
	('01a2c014-f531-7034-a009-0c2325f46f28', '01a2c014-f434-753e-93d7-135ec9a2a311', 3);
INSERT INTO public.readers VALUES
	('01a2c014-f531-7034-a009-0c2325f46f28', '01a2c014-f2b4-7675-a259-85af100abeb4', 'phone', '2026-12-29 04:35:28.690264+00', '2026-12-29 03:35:28.690264+00', NULL, NULL);
INSERT INTO public.replicas VALUES
	('6ccb0f64-8ee8-4d78-97ac-8f1f43b753f2', 'api', '2026-12-29 04:35:29.693689+00', true, '{}');
INSERT INTO public.request_copies VALUES
	('01a2c014-f996-72ef-84ac-746f3a375ca7', '01a2c014-f996-72ef-84ac-79ea54ddc2c3', '01a2c014-f2b4-7675-a259-85af100abeb4', false);
INSERT INTO public.requests VALUES
	('01a2c014-f996-72ef-84ac-79ea54ddc2c3', '01a2c014-f5ab-7701-a220-7155e4a6d862', 9, 1, '01a2c014-f979-74a3-8bd3-62f3e9ff9201', '01a2c014-f971-77b2-b074-8a11726b6b54', '01a2c014-f971-77b2-b074-8a11726b6b54', true, 'Bot, working for Me (6875072909), asks to run a command:

    │ make

Answer allow (this once), always (this command, for the rest of the thread) or deny, with a reason if you like.', '["allow", "always", "deny"]', false, '{"kind": "run", "command": "make"}', '2026-12-29 05:35:29.811+00', 'answered', 'always', NULL, '01a2c014-f9b2-731a-bcd2-4f3583f7d88b', '01a2c014-f2b4-7675-a259-85af100abeb4');
INSERT INTO public.rooms VALUES
	('01a2c014-f2d9-77e8-9970-40791fbfdf64', 'own', NULL, NULL, 0, '2026-12-29 04:35:28.090027+00', NULL),
	('01a2c014-f331-706e-9733-be3ca5f482c0', 'own', NULL, NULL, 0, '2026-12-29 04:35:28.178289+00', NULL),
	('01a2c014-f3a1-74a2-b0d6-03023ecff632', 'own', NULL, NULL, 0, '2026-12-29 04:35:28.290339+00', NULL),
	('01a2c014-f3ab-755a-856e-e3edc91bc3c3', 'direct', NULL, NULL, 0, '2026-12-29 04:35:28.299828+00', NULL),
	('01a2c014-f434-753e-93d7-135ec9a2a311', 'group', 'Team', '01a2c014-f2b4-7675-a259-85af100abeb4', 3, '2026-12-29 04:35:28.602+00', 1),
	('01a2c014-f2b4-7675-a259-85af100abeb4', 'own', NULL, NULL, 4, '2026-12-29 04:35:29.536+00', NULL),
	('01a2c014-f320-77bd-a748-1509579182be', 'direct', NULL, NULL, 19, '2026-12-29 04:35:30.034+00', NULL);
INSERT INTO public.runtimes VALUES
	('01a2c014-f5ab-7701-a220-7155e4a6d862', '01a2c014-f2d9-77e8-9970-40791fbfdf64', 'assistant', 'beginning', 1, '{"triggers": ["questions"], "approvers": ["6875072909"], "core_loop": {"plan_approval": false, "pulse_enabled": true, "intake_enabled": true, "receipt_enabled": true, "executor_enabled": true, "intake_chat_phrases": ["just a question", "this is not a project", "sadece bir soru", "bu bir proje değil"], "intake_work_phrases": ["treat this as a project", "make this a project", "bunu bir proje olarak ele al", "bunu proje olarak ele al"], "pulse_every_n_tasks": 3, "executor_max_iterations": 20, "executor_stop_on_budget": true, "executor_max_task_attempts": 3}, "showSteps": false, "concurrency": 1, "maxAttempts": 1, "allowedRooms": [], "activeWindows": [], "activeHoursUTC": [], "allowedSenders": [], "reserveCostUsd": 1, "retryOnTimeout": true, "approvalSeconds": 3600, "maxCallsPerHour": 60, "maxCostUsdPerDay": 100, "maxHandlerSeconds": 120}', NULL, '{"hour": "2026-12-29T04:00:00.000Z", "calls": 60, "until": "2026-12-29T04:35:59.980Z", "leases": 1, "costMicros": {"perDay": 100000000, "reserve": 1000000}}', NULL, '2026-12-29 04:35:44.98+00', 2147483640, 9, '{"failed": 1, "queued": 2, "running": 1, "skipped": 1, "completed": 3, "suspended": 1, "dead_letter": 1}', '2026-12-29 04:35:28.822965+00', '{}', NULL, false, NULL);
INSERT INTO public.scan_requests OVERRIDING SYSTEM VALUE VALUES
	('01a2c014-f5ab-7701-a220-7155e4a6d862', 15, '01a2c014-f320-77bd-a748-1509579182be', '2026-12-29 04:35:30.034427+00');
INSERT INTO public.schedules VALUES
	('01a2c014-f53e-7597-a627-67a2bcc7722e', '01a2c014-f2b4-7675-a259-85af100abeb4', '01a2c014-f2c4-776c-9fde-14f59e9a1f85', '01a2c014-f320-77bd-a748-1509579182be', '{"text": "Yearly"}', NULL, '0 9 1 1 *', 'Europe/Istanbul', NULL, NULL, NULL, DEFAULT, '1aca66d5-8757-4279-b78b-805b3d2f012e', 'XjA7LlK64Z-gTlaNrlUUMo', '2026-12-29 04:35:28.758266+00', '2027-01-01 06:00:00+00', NULL),
	('01a2c014-f588-7348-b802-3dcf9480794c', '01a2c014-f2b4-7675-a259-85af100abeb4', '01a2c014-f2c4-776c-9fde-14f59e9a1f85', '01a2c014-f320-77bd-a748-1509579182be', '{"text": "Some day"}', '2035-03-17 04:35:28.777+00', NULL, NULL, NULL, NULL, NULL, DEFAULT, 'f90e0da5-fa35-49c3-8f8f-3e51c6a7c9f1', 'vIMDwlfwuhm_RPuConbOdH', '2026-12-29 04:35:28.780164+00', '2035-03-17 04:35:28.777+00', 259200000000);
INSERT INTO public.schema_versions VALUES
	(0, NULL, NULL, NULL),
	(1, 'core', '37018de7ea6ee2dcfcf9026cb193fe9a', '2026-12-29 04:35:26.931+00'),
	(2, 'schedules', '4eb850441144eb5418343f2fd9787bdc', '2026-12-29 04:35:26.939+00'),
	(3, 'projects', '24dbf97e50d3f606877d739b64e34d79', '2026-12-29 04:35:26.975+00'),
	(4, 'sign-in-links', '74048850a2c388fdedde772ec48dad0c', '2026-12-29 04:35:26.98+00'),
	(5, 'coding-agents', 'e0523b2001df88b0315c84c0afac86bb', '2026-12-29 04:35:26.988+00'),
	(6, 'next-times', 'a6877ec5681888f6269c8f29608b70b7', '2026-12-29 04:35:26.995+00'),
	(7, 'replica-faults', '995c8dfdb14a74a05eae023fde17dec1', '2026-12-29 04:35:26.996+00'),
	(8, 'job-kinds', 'ead259af6a41a64c35e8ad2b791b584d', '2026-12-29 04:35:26.999+00'),
	(9, 'root-job-index', 'c1bfb39bb4abda80f20c82fce3ec7c87', '2026-12-29 04:35:27.02+00'),
	(10, 'root-jobs', 'c60aa0bb88783f8a8ee48b88adc2084a', '2026-12-29 04:35:27.041+00'),
	(11, 'bounded-reads-indexes', 'baa33052e5db2730648b8235378cd182', '2026-12-29 04:35:27.074+00'),
	(12, 'bounded-reads', '7f3c763d435cb6843f84e3a79682f5d6', '2026-12-29 04:35:27.101+00'),
	(13, 'require', 'cfa02d29005669e46c0b441fd028360a', '2026-12-29 04:35:27.102+00'),
	(14, 'owners', '74b7af57eebcd7316a808e9915ada1ca', '2026-12-29 04:35:27.109+00'),
	(15, 'progress', 'ab5345a64f879f698e0f61e2049c156e', '2026-12-29 04:35:27.115+00'),
	(16, 'requests', 'df23d669e11b0d41ee2debf7cf507899', '2026-12-29 04:35:27.124+00'),
	(17, 'files', 'ad3541635c2f2e6d3bad2227a2865a18', '2026-12-29 04:35:27.132+00'),
	(18, 'search', '6efccc44bcae03dc951873c14ea859c3', '2026-12-29 04:35:27.136+00'),
	(19, 'erasing', 'a66be484478d2fbade7d55bfe139ff37', '2026-12-29 04:35:27.137+00'),
	(20, 'final-checks', 'ca50f177bfdef94b49d0a33281be26fd', '2026-12-29 04:35:27.139+00'),
	(21, 'changes', '065ad145b479aa03233b90c3126c91b4', '2026-12-29 04:35:27.144+00'),
	(22, 'meter', '93b03ee3456187dd3e46f94aa4a82e18', '2026-12-29 04:35:27.148+00'),
	(23, 'reach', 'ed249f32bbe8fd0387921aef80ea7a9c', '2026-12-29 04:35:27.167+00'),
	(24, 'console', '3091df8154643eb0296f4b936f584c5d', '2026-12-29 04:35:27.168+00'),
	(25, 'attempts-of-job', '7ef11bc20b89199e0b8967657a26c1dd', '2026-12-29 04:35:27.328+00');
INSERT INTO public.search_cursors VALUES
	('01a2c014-f434-753e-93d7-135ec9a2a311', 3),
	('01a2c014-f2b4-7675-a259-85af100abeb4', 4),
	('01a2c014-f320-77bd-a748-1509579182be', 10);
INSERT INTO public.search_entries VALUES
	('2026-12-29 04:35:28.511+00', 1, '01a2c014-f478-7008-ba3c-683fd135c1e9', '01a2c014-f434-753e-93d7-135ec9a2a311', '01a2c014-f2b4-7675-a259-85af100abeb4', ' welcome '),
	('2026-12-29 04:35:28.594+00', 2, '01a2c014-f4d1-74f3-bc15-d39483f1e4b0', '01a2c014-f434-753e-93d7-135ec9a2a311', '01a2c014-f2b4-7675-a259-85af100abeb4', ' the map | harita s txt '),
	('2026-12-29 04:35:28.974+00', 1, '01a2c014-f64d-75f7-af15-89f595b013ba', '01a2c014-f320-77bd-a748-1509579182be', '01a2c014-f2b4-7675-a259-85af100abeb4', ' answer '),
	('2026-12-29 04:35:29.388+00', 1, '01a2c014-f7df-708a-a7d1-3631c5fb8daa', '01a2c014-f2b4-7675-a259-85af100abeb4', '01a2c014-f2b4-7675-a259-85af100abeb4', ' your question 01a2c014 f748 76a1 8c0b b5a001a0abc7 ended without an answer unanswered '),
	('2026-12-29 04:35:29.518+00', 2, '01a2c014-f869-71c9-a2b4-70761f737320', '01a2c014-f2b4-7675-a259-85af100abeb4', '01a2c014-f2b4-7675-a259-85af100abeb4', ' your question 01a2c014 f7ad 7022 896f ca7292196836 ended without an answer failed '),
	('2026-12-29 04:35:29.53+00', 3, '01a2c014-f879-708a-9684-b582ca03bb7f', '01a2c014-f2b4-7675-a259-85af100abeb4', '01a2c014-f2b4-7675-a259-85af100abeb4', ' your question 01a2c014 f7e4 73a5 9e44 0ead390fa993 ended without an answer failed '),
	('2026-12-29 04:35:29.536+00', 4, '01a2c014-f87f-76df-b8a2-ae71f21290b5', '01a2c014-f2b4-7675-a259-85af100abeb4', '01a2c014-f2b4-7675-a259-85af100abeb4', ' your question 01a2c014 f83e 70a2 8089 ff4e3ef35908 ended without an answer expired '),
	('2026-12-29 04:35:29.175+00', 2, '01a2c014-f705-771d-a3a3-346886a032e5', '01a2c014-f320-77bd-a748-1509579182be', '01a2c014-f2d9-77e8-9970-40791fbfdf64', ' gunaydin 😀 '),
	('2026-12-29 04:35:29.226+00', 3, '01a2c014-f748-76a1-8c0b-b5a001a0abc7', '01a2c014-f320-77bd-a748-1509579182be', '01a2c014-f2b4-7675-a259-85af100abeb4', ' skip '),
	('2026-12-29 04:35:29.327+00', 4, '01a2c014-f7ad-7022-896f-ca7292196836', '01a2c014-f320-77bd-a748-1509579182be', '01a2c014-f2b4-7675-a259-85af100abeb4', ' refuse '),
	('2026-12-29 04:35:29.381+00', 5, '01a2c014-f7e4-73a5-9e44-0ead390fa993', '01a2c014-f320-77bd-a748-1509579182be', '01a2c014-f2b4-7675-a259-85af100abeb4', ' break '),
	('2026-12-29 04:35:29.47+00', 6, '01a2c014-f83e-70a2-8089-ff4e3ef35908', '01a2c014-f320-77bd-a748-1509579182be', '01a2c014-f2b4-7675-a259-85af100abeb4', ' late '),
	('2026-12-29 04:35:29.493+00', 7, '01a2c014-f854-7007-9e7b-d68128b07062', '01a2c014-f320-77bd-a748-1509579182be', '01a2c014-f2b4-7675-a259-85af100abeb4', ' delegate '),
	('2026-12-29 04:35:29.545+00', 8, '01a2c014-f887-7549-ad78-20d77092bb56', '01a2c014-f320-77bd-a748-1509579182be', '01a2c014-f2d9-77e8-9970-40791fbfdf64', ' what do you say '),
	('2026-12-29 04:35:29.576+00', 9, '01a2c014-f893-7486-b86c-b46cbc0f5beb', '01a2c014-f320-77bd-a748-1509579182be', '01a2c014-f2b4-7675-a259-85af100abeb4', ' build a fence '),
	('2026-12-29 04:35:29.576+00', 10, '01a2c014-f89f-77d4-a854-0cc2d506b1b7', '01a2c014-f320-77bd-a748-1509579182be', '01a2c014-f2d9-77e8-9970-40791fbfdf64', ' planned a fence as project c73f4c21 with 2 tasks 1 dig 2 build follow it with tm projects show c73f4c21 ');
INSERT INTO public.sender_calls VALUES
	('01a2c014-f5ab-7701-a220-7155e4a6d862', '2026-12-29 04:00:00+00', '01a2c014-f2b4-7675-a259-85af100abeb4', 9);
INSERT INTO public.sender_days VALUES
	('01a2c014-f5ab-7701-a220-7155e4a6d862', '2026-12-29 00:00:00+00', '01a2c014-f2b4-7675-a259-85af100abeb4', 9, 2, 10, 5, 250000, 0, 8250000);
INSERT INTO public.sign_in_links VALUES
	('\x935f8c22564ef438a3fe69a9178d91f75bb02639a032cc35a2a1e4f2e823be4f', '01a2c014-f2c4-776c-9fde-14f59e9a1f85', '2026-12-29 04:40:28.243+00');
INSERT INTO public.standing_permissions VALUES
	('01a2c014-f5ab-7701-a220-7155e4a6d862', '01a2c014-f971-77b2-b074-8a11726b6b54', '7nziw3AB950QEk1IMc1BUk', '01a2c014-f2b4-7675-a259-85af100abeb4');
INSERT INTO public.tasks VALUES
	('01a2c014-f896-723d-a80f-416fc73f4c21', 1, '01a2c014-f898-732c-a5e1-4a2b476dcd07', 'Dig', 'Holes', 'medium', '{}', NULL, 'done', false, 'Seen to.', 1, NULL, NULL, NULL),
	('01a2c014-f896-723d-a80f-416fc73f4c21', 2, '01a2c014-f898-732c-a5e1-4f65075c55a2', 'Build', 'It stands', 'medium', '{1}', NULL, 'done', false, 'Seen to.', 1, NULL, NULL, NULL);
INSERT INTO public.tokens VALUES
	('01a2c014-f334-7649-b9cf-92a4f70fa79f', '01a2c014-f331-706e-9733-be3ca5f482c0', NULL, '\x6160bcbc73ea7b05667d0d3500c6c89028c3159e9d5d50fc47eb682a74cb9400', '{read,write,contacts}', '2026-12-29 04:35:28.183875+00', NULL, NULL, NULL),
	('01a2c014-f36b-7557-a078-53b6aa8059c0', '01a2c014-f2d9-77e8-9970-40791fbfdf64', '01a2c014-f2dc-7641-9076-3b9b910e2788', '\xee715e268c98197220a6228d8d348be80e9882480a26fae8952058a6786c830e', '{read}', '2026-12-29 04:35:28.235622+00', NULL, NULL, NULL),
	('01a2c014-f391-735e-a531-33c2b01e7397', '01a2c014-f2b4-7675-a259-85af100abeb4', '01a2c014-f2c4-776c-9fde-14f59e9a1f85', '\xe3839880d9bdce62dc196149357256cedc365e325cbe43a23f3730e272d930de', '{read,write,contacts}', '2026-12-29 04:35:28.274104+00', '2026-12-30 04:35:28.272+00', NULL, '2026-12-29 04:50:28.272+00'),
	('01a2c014-f3cd-751d-8e48-1766b19a885d', '01a2c014-f3a1-74a2-b0d6-03023ecff632', '01a2c014-f2c4-776c-9fde-14f59e9a1f85', '\x9df3a0c94dee4d834a7d11782c7680f8ed6be553a1d2abbc973c40a742e29fe7', '{read,write}', '2026-12-29 04:35:28.333466+00', NULL, 'A machine', NULL),
	('01a2c014-f2c4-776c-9fde-14f59e9a1f85', '01a2c014-f2b4-7675-a259-85af100abeb4', NULL, '\x96473a3773adccd184146dab96d6d0cd8c0c59274123cef67a677e548ec2e3f2', '{read,write,contacts}', '2026-12-29 04:35:28.069302+00', NULL, NULL, NULL),
	('01a2c014-f2dc-7641-9076-3b9b910e2788', '01a2c014-f2d9-77e8-9970-40791fbfdf64', NULL, '\xdc7bf701edf64a1059b219bb5a158047c11d67452810acd5283bc6dcf0969e6f', '{read,write,contacts}', '2026-12-29 04:35:28.093045+00', NULL, NULL, NULL);
INSERT INTO public.usage_hours VALUES
	('01a2c014-f5ab-7701-a220-7155e4a6d862', '2026-12-29 04:00:00+00', 9, 8, 7, 0, 1, 10, 5, 250000, 26, 8250000, 2, 0);
INSERT INTO public.watermarks VALUES
	(true, '2026-12-29 04:35:29.613994+00', 0);
INSERT INTO public.workers VALUES
	('00000000-0000-0000-0000-000000000000', '01a2c014-f0df-715e-9656-dcc66325ff21', '01a2c014-f0df-715e-9656-dcc66325ff21', '2026-12-29 04:35:57.641883+00'),
	('01a2c014-f5ab-7701-a220-7155e4a6d862', '8987f047-5cfd-4603-bd5d-cc26cf4cbf6e', '01a2c014-f0df-715e-9656-dcc66325ff21', '2026-12-29 04:35:54.796041+00');
SELECT pg_catalog.setval('public.hook_deliveries_position_seq', 1, true);
SELECT pg_catalog.setval('public.job_reviews_id_seq', 2, true);
SELECT pg_catalog.setval('public.jobs_position_seq', 10, true);
SELECT pg_catalog.setval('public.progress_position_seq', 7, true);
SELECT pg_catalog.setval('public.question_reviews_id_seq', 1, true);
SELECT pg_catalog.setval('public.scan_requests_id_seq', 15, true);
ALTER TABLE ONLY pgboss.bam
    ADD CONSTRAINT bam_pkey PRIMARY KEY (id);
ALTER TABLE ONLY pgboss.instance
    ADD CONSTRAINT instance_pkey PRIMARY KEY (id);
ALTER TABLE ONLY pgboss.job
    ADD CONSTRAINT job_pkey PRIMARY KEY (name, id);
ALTER TABLE ONLY pgboss.job_common
    ADD CONSTRAINT job_common_pkey PRIMARY KEY (name, id);
ALTER TABLE ONLY pgboss.job_dependency
    ADD CONSTRAINT job_dependency_pkey PRIMARY KEY (child_name, child_id, parent_name, parent_id);
ALTER TABLE ONLY pgboss.queue
    ADD CONSTRAINT queue_pkey PRIMARY KEY (name);
ALTER TABLE ONLY pgboss.queue_stats
    ADD CONSTRAINT queue_stats_pkey PRIMARY KEY (id, captured_on);
ALTER TABLE ONLY pgboss.queue_stats_20261229
    ADD CONSTRAINT queue_stats_20261229_pkey PRIMARY KEY (id, captured_on);
ALTER TABLE ONLY pgboss.queue_stats_20261230
    ADD CONSTRAINT queue_stats_20261230_pkey PRIMARY KEY (id, captured_on);
ALTER TABLE ONLY pgboss.schedule
    ADD CONSTRAINT schedule_pkey PRIMARY KEY (name, key);
ALTER TABLE ONLY pgboss.subscription
    ADD CONSTRAINT subscription_pkey PRIMARY KEY (event, name);
ALTER TABLE ONLY pgboss.version
    ADD CONSTRAINT version_pkey PRIMARY KEY (version);
ALTER TABLE ONLY pgboss.warning
    ADD CONSTRAINT warning_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.attempts
    ADD CONSTRAINT attempts_pkey PRIMARY KEY (runtime_id, version);
ALTER TABLE ONLY public.changes
    ADD CONSTRAINT changes_pkey PRIMARY KEY (id, runtime_id);
ALTER TABLE public.tasks
    ADD CONSTRAINT checked_is_done_only_when_verified CHECK (((verified = ((status = 'done'::text) AND (check_name IS NOT NULL))) OR ((status = 'done'::text) AND (NOT verified) AND (last_check IS NOT NULL) AND ((last_check ->> 'exitCode'::text) IS DISTINCT FROM '0'::text)))) NOT VALID;
ALTER TABLE ONLY public.contacts
    ADD CONSTRAINT contacts_pkey PRIMARY KEY (identity_id, other_id);
ALTER TABLE ONLY public.cursors
    ADD CONSTRAINT cursors_pkey PRIMARY KEY (runtime_id, room_id);
ALTER TABLE ONLY public.file_chunks
    ADD CONSTRAINT file_chunks_pkey PRIMARY KEY (file_id, start);
ALTER TABLE ONLY public.file_usage
    ADD CONSTRAINT file_usage_pkey PRIMARY KEY (identity_id);
ALTER TABLE ONLY public.files
    ADD CONSTRAINT files_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.hook_deliveries
    ADD CONSTRAINT hook_deliveries_pkey PRIMARY KEY (hook_id, outcome, "position");
ALTER TABLE ONLY public.hooks
    ADD CONSTRAINT hooks_owner_id_name_key UNIQUE (owner_id, name);
ALTER TABLE ONLY public.hooks
    ADD CONSTRAINT hooks_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.identities
    ADD CONSTRAINT identities_number_key UNIQUE (number);
ALTER TABLE ONLY public.identities
    ADD CONSTRAINT identities_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.invitations
    ADD CONSTRAINT invitations_pkey PRIMARY KEY (hash);
ALTER TABLE ONLY public.job_reviews
    ADD CONSTRAINT job_reviews_pkey PRIMARY KEY (runtime_id, id);
ALTER TABLE ONLY public.jobs
    ADD CONSTRAINT jobs_message_id_runtime_id_key UNIQUE (message_id, runtime_id);
ALTER TABLE ONLY public.jobs
    ADD CONSTRAINT jobs_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.members
    ADD CONSTRAINT members_pkey PRIMARY KEY (room_id, identity_id);
ALTER TABLE ONLY public.messages
    ADD CONSTRAINT messages_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.messages
    ADD CONSTRAINT messages_room_id_seq_key UNIQUE (room_id, seq);
ALTER TABLE ONLY public.model_calls
    ADD CONSTRAINT model_calls_pkey PRIMARY KEY (runtime_id, version, number);
ALTER TABLE ONLY public.notes
    ADD CONSTRAINT notes_pkey PRIMARY KEY (runtime_id, room_id, key);
ALTER TABLE ONLY public.progress
    ADD CONSTRAINT progress_pkey PRIMARY KEY (runtime_id, version, batch);
ALTER TABLE ONLY public.project_readers
    ADD CONSTRAINT project_readers_pkey PRIMARY KEY (identity_id, project_id);
ALTER TABLE ONLY public.project_turns
    ADD CONSTRAINT project_turns_pkey PRIMARY KEY (project_id, number);
ALTER TABLE ONLY public.projects
    ADD CONSTRAINT projects_pkey PRIMARY KEY (id);
ALTER TABLE public.projects
    ADD CONSTRAINT projects_stop_reason_check CHECK ((stop_reason = ANY (ARRAY['complete'::text, 'partial'::text, 'blocked'::text, 'cap'::text, 'budget'::text, 'cancelled'::text, 'regressed'::text]))) NOT VALID;
ALTER TABLE ONLY public.question_reviews
    ADD CONSTRAINT question_reviews_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.questions
    ADD CONSTRAINT questions_pkey PRIMARY KEY (message_id);
ALTER TABLE ONLY public.reader_places
    ADD CONSTRAINT reader_places_pkey PRIMARY KEY (reader_id, room_id);
ALTER TABLE ONLY public.readers
    ADD CONSTRAINT readers_identity_id_name_key UNIQUE (identity_id, name);
ALTER TABLE ONLY public.readers
    ADD CONSTRAINT readers_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.replicas
    ADD CONSTRAINT replicas_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.request_copies
    ADD CONSTRAINT request_copies_pkey PRIMARY KEY (message_id);
ALTER TABLE ONLY public.requests
    ADD CONSTRAINT requests_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.requests
    ADD CONSTRAINT requests_runtime_id_version_number_key UNIQUE (runtime_id, version, number);
ALTER TABLE ONLY public.rooms
    ADD CONSTRAINT rooms_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.runtimes
    ADD CONSTRAINT runtimes_agent_id_name_key UNIQUE (agent_id, name);
ALTER TABLE ONLY public.runtimes
    ADD CONSTRAINT runtimes_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.scan_requests
    ADD CONSTRAINT scan_requests_pkey PRIMARY KEY (runtime_id, id);
ALTER TABLE ONLY public.schedules
    ADD CONSTRAINT schedules_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.schema_versions
    ADD CONSTRAINT schema_versions_pkey PRIMARY KEY (version);
ALTER TABLE ONLY public.search_cursors
    ADD CONSTRAINT search_cursors_pkey PRIMARY KEY (room_id);
ALTER TABLE ONLY public.search_entries
    ADD CONSTRAINT search_entries_pkey PRIMARY KEY (created_at, seq, message_id);
ALTER TABLE ONLY public.sender_calls
    ADD CONSTRAINT sender_calls_pkey PRIMARY KEY (runtime_id, hour, sender_id);
ALTER TABLE ONLY public.sender_days
    ADD CONSTRAINT sender_days_pkey PRIMARY KEY (runtime_id, day, sender_id);
ALTER TABLE ONLY public.sign_in_links
    ADD CONSTRAINT sign_in_links_pkey PRIMARY KEY (hash);
ALTER TABLE ONLY public.standing_permissions
    ADD CONSTRAINT standing_permissions_pkey PRIMARY KEY (runtime_id, thread_id, scope_digest, approver_id);
ALTER TABLE ONLY public.tasks
    ADD CONSTRAINT tasks_pkey PRIMARY KEY (project_id, "position");
ALTER TABLE ONLY public.tokens
    ADD CONSTRAINT tokens_hash_key UNIQUE (hash);
ALTER TABLE ONLY public.tokens
    ADD CONSTRAINT tokens_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.usage_hours
    ADD CONSTRAINT usage_hours_pkey PRIMARY KEY (runtime_id, hour);
ALTER TABLE ONLY public.watermarks
    ADD CONSTRAINT watermarks_pkey PRIMARY KEY (only_row);
ALTER TABLE ONLY public.workers
    ADD CONSTRAINT workers_pkey PRIMARY KEY (runtime_id, id, replica_id);
CREATE UNIQUE INDEX job_common_i1 ON pgboss.job_common USING btree (name, COALESCE(singleton_key, ''::text)) WHERE ((state = 'created'::pgboss.job_state) AND (policy = 'short'::text));
CREATE INDEX job_common_i10 ON pgboss.job_common USING btree (name, singleton_key, state DESC, created_on, id) INCLUDE (start_after) WHERE ((state < 'active'::pgboss.job_state) AND (NOT blocked) AND (policy = 'key_strict_fifo'::text));
CREATE INDEX job_common_i11 ON pgboss.job_common USING btree (name, priority DESC, created_on, start_after) WHERE ((state < 'active'::pgboss.job_state) AND (NOT blocked));
CREATE INDEX job_common_i12 ON pgboss.job_common USING btree (source_root_id) WHERE (source_root_id IS NOT NULL);
CREATE UNIQUE INDEX job_common_i13 ON pgboss.job_common USING btree (name, singleton_key) WHERE ((state = 'created'::pgboss.job_state) AND upsert_by_key);
CREATE INDEX job_common_i14 ON pgboss.job_common USING btree (name, state, blocked, start_after) WHERE (state = ANY (ARRAY['created'::pgboss.job_state, 'retry'::pgboss.job_state, 'active'::pgboss.job_state, 'failed'::pgboss.job_state]));
CREATE INDEX job_common_i15 ON pgboss.job_common USING btree (name, created_on);
CREATE INDEX job_common_i16 ON pgboss.job_common USING btree (name, completed_on) WHERE (completed_on IS NOT NULL);
CREATE INDEX job_common_i17 ON pgboss.job_common USING btree (name, singleton_key, created_on) WHERE ((state < 'active'::pgboss.job_state) AND (singleton_key IS NOT NULL));
CREATE UNIQUE INDEX job_common_i2 ON pgboss.job_common USING btree (name, COALESCE(singleton_key, ''::text)) WHERE ((state = 'active'::pgboss.job_state) AND (policy = 'singleton'::text));
CREATE UNIQUE INDEX job_common_i3 ON pgboss.job_common USING btree (name, state, COALESCE(singleton_key, ''::text)) WHERE ((state <= 'active'::pgboss.job_state) AND (policy = 'stately'::text));
CREATE UNIQUE INDEX job_common_i4 ON pgboss.job_common USING btree (name, singleton_on, COALESCE(singleton_key, ''::text)) WHERE ((state <> 'cancelled'::pgboss.job_state) AND (singleton_on IS NOT NULL));
CREATE UNIQUE INDEX job_common_i6 ON pgboss.job_common USING btree (name, COALESCE(singleton_key, ''::text)) WHERE ((state <= 'active'::pgboss.job_state) AND (policy = 'exclusive'::text));
CREATE INDEX job_common_i7 ON pgboss.job_common USING btree (name, group_id) WHERE ((state = 'active'::pgboss.job_state) AND (group_id IS NOT NULL));
CREATE UNIQUE INDEX job_common_i8 ON pgboss.job_common USING btree (name, singleton_key) WHERE ((state = ANY (ARRAY['active'::pgboss.job_state, 'retry'::pgboss.job_state, 'failed'::pgboss.job_state])) AND (policy = 'key_strict_fifo'::text));
CREATE INDEX job_common_i9 ON pgboss.job_common USING btree (name, id) WHERE (blocking AND (state = 'completed'::pgboss.job_state));
CREATE INDEX job_dep_parent_idx ON pgboss.job_dependency USING btree (parent_name, parent_id);
CREATE INDEX queue_stats_i1 ON ONLY pgboss.queue_stats USING btree (name, captured_on DESC) INCLUDE (deferred_count, queued_count, ready_count, active_count, failed_count, total_count);
CREATE INDEX queue_stats_20261229_name_captured_on_deferred_count_queued_idx ON pgboss.queue_stats_20261229 USING btree (name, captured_on DESC) INCLUDE (deferred_count, queued_count, ready_count, active_count, failed_count, total_count);
CREATE INDEX queue_stats_20261230_name_captured_on_deferred_count_queued_idx ON pgboss.queue_stats_20261230 USING btree (name, captured_on DESC) INCLUDE (deferred_count, queued_count, ready_count, active_count, failed_count, total_count);
CREATE INDEX warning_i1 ON pgboss.warning USING btree (created_on DESC);
CREATE INDEX attempts_leased ON public.attempts USING btree (runtime_id) WHERE (ended_at IS NULL);
CREATE INDEX attempts_of_job ON public.attempts USING btree (job_id);
CREATE INDEX changes_by_short_id ON public.changes USING btree ("right"((id)::text, 8));
CREATE INDEX contacts_by_name ON public.contacts USING btree (identity_id, other_name) WHERE (other_name IS NOT NULL);
CREATE UNIQUE INDEX files_by_key ON public.files USING btree (owner_id, upload_key, sha256) WHERE (upload_key IS NOT NULL);
CREATE INDEX files_of_room ON public.files USING btree (room_id, id) WHERE (room_id IS NOT NULL);
CREATE INDEX files_untaken ON public.files USING btree (owner_id) WHERE (message_id IS NULL);
CREATE INDEX hooks_of_token ON public.hooks USING btree (token_id);
CREATE INDEX identities_by_owner ON public.identities USING btree (owner_id, lower(name)) WHERE (owner_id IS NOT NULL);
CREATE INDEX invitations_of_identity ON public.invitations USING btree (identity_id, id);
CREATE INDEX invitations_of_token ON public.invitations USING btree (token_id);
CREATE INDEX jobs_by_deadline ON public.jobs USING btree (runtime_id, deadline) WHERE ((state = ANY (ARRAY['queued'::text, 'suspended'::text])) AND (deadline IS NOT NULL));
CREATE INDEX jobs_by_state ON public.jobs USING btree (runtime_id, state COLLATE "C", "position");
CREATE INDEX jobs_dead ON public.jobs USING btree (runtime_id, "position") WHERE (state = 'dead_letter'::text);
CREATE INDEX jobs_of_chain ON public.jobs USING btree (chain_id) WHERE (chain_id <> message_id);
CREATE INDEX jobs_of_root ON public.jobs USING btree (root_job_id) WHERE (root_job_id IS NOT NULL);
CREATE INDEX jobs_queued ON public.jobs USING btree (runtime_id, ready_at) WHERE (state = 'queued'::text);
CREATE INDEX members_by_change ON public.members USING btree (identity_id, changed_at) WHERE (changed_at IS NOT NULL);
CREATE INDEX members_by_group_name ON public.members USING btree (identity_id, group_name) WHERE (group_name IS NOT NULL);
CREATE UNIQUE INDEX members_by_identity ON public.members USING btree (identity_id, room_id);
CREATE INDEX members_with_unread ON public.members USING btree (identity_id, unread_at, room_id) WHERE (unread_at IS NOT NULL);
CREATE INDEX messages_by_author ON public.messages USING btree ((
CASE
    WHEN (event IS NULL) THEN sender_id
    ELSE NULL::uuid
END), uuid_send(room_id), seq);
CREATE UNIQUE INDEX messages_by_key ON public.messages USING btree (sender_id, send_key) WHERE (send_key IS NOT NULL);
CREATE INDEX messages_of_thread ON public.messages USING btree (thread_id, seq);
CREATE INDEX model_calls_of_job ON public.model_calls USING btree (job_id);
CREATE INDEX model_calls_overnight ON public.model_calls USING btree (runtime_id, settled_at) WHERE ((settled_at IS NULL) OR (((settled_at AT TIME ZONE 'UTC'::text))::date > ((reserved_at AT TIME ZONE 'UTC'::text))::date));
CREATE INDEX open_changes_of_room ON public.changes USING btree (room_id, id) WHERE ((work ->> 'state'::text) = 'open'::text);
CREATE INDEX progress_of_agent ON public.progress USING btree (agent_id, "position");
CREATE INDEX progress_of_message ON public.progress USING btree (message_id, "position");
CREATE INDEX projects_by_short_id ON public.projects USING btree ("right"((id)::text, 8));
CREATE INDEX projects_of_message ON public.projects USING btree (message_id);
CREATE INDEX projects_of_room ON public.projects USING btree (room_id, id);
CREATE INDEX projects_of_runtime ON public.projects USING btree (runtime_id, state);
CREATE INDEX questions_addressed ON public.questions USING btree (room_id, seq) WHERE ((state = 'open'::text) AND (addressees <> '{}'::uuid[]));
CREATE INDEX questions_by_deadline ON public.questions USING btree (deadline) WHERE ((state = 'open'::text) AND (deadline IS NOT NULL));
CREATE INDEX questions_of_parent ON public.questions USING btree (parent_job_id) WHERE ((state = 'open'::text) AND (parent_job_id IS NOT NULL));
CREATE INDEX questions_to_announce ON public.questions USING btree (message_id) WHERE (notice = 'due'::text);
CREATE INDEX request_copies_of_request ON public.request_copies USING btree (request_id);
CREATE INDEX request_copies_open ON public.request_copies USING btree (person_id, message_id) WHERE open;
CREATE INDEX requests_waiting ON public.requests USING btree (runtime_id, version) WHERE (state = 'waiting'::text);
CREATE INDEX runtimes_by_due ON public.runtimes USING btree (due_at) WHERE (due_at IS NOT NULL);
CREATE INDEX runtimes_held ON public.runtimes USING btree (id) WHERE (hold IS NOT NULL);
CREATE INDEX scan_requests_of_room ON public.scan_requests USING btree ((ARRAY[runtime_id, room_id]));
CREATE UNIQUE INDEX schedules_by_key ON public.schedules USING btree (identity_id, send_key) WHERE (send_key IS NOT NULL);
CREATE INDEX schedules_by_time ON public.schedules USING btree (next_at, id) WHERE (next_at IS NOT NULL);
CREATE INDEX schedules_of_identity ON public.schedules USING btree (identity_id, id) WHERE (NOT spent);
CREATE INDEX schedules_of_token ON public.schedules USING btree (token_id);
CREATE INDEX schedules_spent ON public.schedules USING btree (last_run_at) WHERE spent;
CREATE INDEX schedules_untimed ON public.schedules USING btree (id) WHERE ((next_at IS NULL) AND (token_id IS NOT NULL) AND ((cron IS NOT NULL) OR (last_run_at IS NULL)));
CREATE INDEX search_entries_by_word ON public.search_entries USING gin (public.search_lexemes(room_id, sender_id, words)) WITH (gin_pending_list_limit='1024');
CREATE INDEX sign_in_links_of_token ON public.sign_in_links USING btree (token_id, expires_at);
CREATE INDEX tokens_of_identity ON public.tokens USING btree (identity_id, id);
CREATE INDEX tokens_of_parent ON public.tokens USING btree (parent_id);
CREATE INDEX workers_by_expiry ON public.workers USING btree (expires_at, replica_id);
ALTER INDEX pgboss.job_pkey ATTACH PARTITION pgboss.job_common_pkey;
ALTER INDEX pgboss.queue_stats_i1 ATTACH PARTITION pgboss.queue_stats_20261229_name_captured_on_deferred_count_queued_idx;
ALTER INDEX pgboss.queue_stats_pkey ATTACH PARTITION pgboss.queue_stats_20261229_pkey;
ALTER INDEX pgboss.queue_stats_i1 ATTACH PARTITION pgboss.queue_stats_20261230_name_captured_on_deferred_count_queued_idx;
ALTER INDEX pgboss.queue_stats_pkey ATTACH PARTITION pgboss.queue_stats_20261230_pkey;
CREATE CONSTRAINT TRIGGER count_revocation AFTER DELETE ON public.tokens DEFERRABLE INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION public.count_revocation();
CREATE TRIGGER find_root_job BEFORE INSERT ON public.jobs FOR EACH ROW WHEN (((new.root_job_id IS NULL) AND (new.chain_id <> new.message_id))) EXECUTE FUNCTION public.find_root_job();
CREATE CONSTRAINT TRIGGER list_project_readers AFTER INSERT ON public.members DEFERRABLE INITIALLY DEFERRED FOR EACH ROW WHEN ((new.group_name IS NOT NULL)) EXECUTE FUNCTION public.list_project_readers();
CREATE CONSTRAINT TRIGGER list_project_readers AFTER INSERT OR DELETE ON public.projects DEFERRABLE INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION public.list_project_readers();
CREATE TRIGGER mark_member BEFORE INSERT OR UPDATE OF open, read_seq ON public.members FOR EACH ROW EXECUTE FUNCTION public.mark_member();
CREATE TRIGGER mark_new_messages AFTER INSERT ON public.messages REFERENCING NEW TABLE AS added FOR EACH STATEMENT EXECUTE FUNCTION public.mark_new_messages();
CREATE TRIGGER name_contact BEFORE INSERT ON public.contacts FOR EACH ROW EXECUTE FUNCTION public.name_contact();
ALTER TABLE ONLY pgboss.job_common
    ADD CONSTRAINT dlq_fkey FOREIGN KEY (dead_letter) REFERENCES pgboss.queue(name) ON DELETE RESTRICT DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY pgboss.job_common
    ADD CONSTRAINT q_fkey FOREIGN KEY (name) REFERENCES pgboss.queue(name) ON DELETE RESTRICT DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY pgboss.queue
    ADD CONSTRAINT queue_dead_letter_fkey FOREIGN KEY (dead_letter) REFERENCES pgboss.queue(name);
ALTER TABLE ONLY pgboss.schedule
    ADD CONSTRAINT schedule_name_fkey FOREIGN KEY (name) REFERENCES pgboss.queue(name) ON DELETE CASCADE;
ALTER TABLE ONLY pgboss.subscription
    ADD CONSTRAINT subscription_name_fkey FOREIGN KEY (name) REFERENCES pgboss.queue(name) ON DELETE CASCADE;
ALTER TABLE ONLY public.attempts
    ADD CONSTRAINT attempts_runtime_id_fkey FOREIGN KEY (runtime_id) REFERENCES public.runtimes(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.contacts
    ADD CONSTRAINT contacts_identity_id_fkey FOREIGN KEY (identity_id) REFERENCES public.identities(id);
ALTER TABLE ONLY public.contacts
    ADD CONSTRAINT contacts_other_id_fkey FOREIGN KEY (other_id) REFERENCES public.identities(id);
ALTER TABLE ONLY public.contacts
    ADD CONSTRAINT contacts_room_id_fkey FOREIGN KEY (room_id) REFERENCES public.rooms(id);
ALTER TABLE ONLY public.cursors
    ADD CONSTRAINT cursors_runtime_id_fkey FOREIGN KEY (runtime_id) REFERENCES public.runtimes(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.file_chunks
    ADD CONSTRAINT file_chunks_file_id_fkey FOREIGN KEY (file_id) REFERENCES public.files(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.hook_deliveries
    ADD CONSTRAINT hook_deliveries_hook_id_fkey FOREIGN KEY (hook_id) REFERENCES public.hooks(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.hooks
    ADD CONSTRAINT hooks_agent_id_fkey FOREIGN KEY (agent_id) REFERENCES public.identities(id);
ALTER TABLE ONLY public.hooks
    ADD CONSTRAINT hooks_owner_id_fkey FOREIGN KEY (owner_id) REFERENCES public.identities(id);
ALTER TABLE ONLY public.hooks
    ADD CONSTRAINT hooks_token_id_fkey FOREIGN KEY (token_id) REFERENCES public.tokens(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.identities
    ADD CONSTRAINT identities_owner_id_fkey FOREIGN KEY (owner_id) REFERENCES public.identities(id);
ALTER TABLE ONLY public.invitations
    ADD CONSTRAINT invitations_identity_id_fkey FOREIGN KEY (identity_id) REFERENCES public.identities(id);
ALTER TABLE ONLY public.invitations
    ADD CONSTRAINT invitations_token_id_fkey FOREIGN KEY (token_id) REFERENCES public.tokens(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.jobs
    ADD CONSTRAINT jobs_runtime_id_fkey FOREIGN KEY (runtime_id) REFERENCES public.runtimes(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.members
    ADD CONSTRAINT members_identity_id_fkey FOREIGN KEY (identity_id) REFERENCES public.identities(id);
ALTER TABLE ONLY public.members
    ADD CONSTRAINT members_room_id_fkey FOREIGN KEY (room_id) REFERENCES public.rooms(id);
ALTER TABLE ONLY public.messages
    ADD CONSTRAINT messages_room_id_fkey FOREIGN KEY (room_id) REFERENCES public.rooms(id);
ALTER TABLE ONLY public.model_calls
    ADD CONSTRAINT model_calls_runtime_id_version_fkey FOREIGN KEY (runtime_id, version) REFERENCES public.attempts(runtime_id, version) ON DELETE CASCADE;
ALTER TABLE ONLY public.notes
    ADD CONSTRAINT notes_room_id_fkey FOREIGN KEY (room_id) REFERENCES public.rooms(id);
ALTER TABLE ONLY public.notes
    ADD CONSTRAINT notes_runtime_id_fkey FOREIGN KEY (runtime_id) REFERENCES public.runtimes(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.progress
    ADD CONSTRAINT progress_runtime_id_version_fkey FOREIGN KEY (runtime_id, version) REFERENCES public.attempts(runtime_id, version) ON DELETE CASCADE;
ALTER TABLE ONLY public.project_turns
    ADD CONSTRAINT project_turns_project_id_fkey FOREIGN KEY (project_id) REFERENCES public.projects(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.projects
    ADD CONSTRAINT projects_runtime_id_fkey FOREIGN KEY (runtime_id) REFERENCES public.runtimes(id) ON DELETE SET NULL;
ALTER TABLE ONLY public.questions
    ADD CONSTRAINT questions_message_id_fkey FOREIGN KEY (message_id) REFERENCES public.messages(id);
ALTER TABLE ONLY public.reader_places
    ADD CONSTRAINT reader_places_reader_id_fkey FOREIGN KEY (reader_id) REFERENCES public.readers(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.readers
    ADD CONSTRAINT readers_identity_id_fkey FOREIGN KEY (identity_id) REFERENCES public.identities(id);
ALTER TABLE ONLY public.request_copies
    ADD CONSTRAINT request_copies_request_id_fkey FOREIGN KEY (request_id) REFERENCES public.requests(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.requests
    ADD CONSTRAINT requests_runtime_id_version_fkey FOREIGN KEY (runtime_id, version) REFERENCES public.attempts(runtime_id, version) ON DELETE CASCADE;
ALTER TABLE ONLY public.rooms
    ADD CONSTRAINT rooms_owner_id_fkey FOREIGN KEY (owner_id) REFERENCES public.identities(id);
ALTER TABLE ONLY public.runtimes
    ADD CONSTRAINT runtimes_agent_id_fkey FOREIGN KEY (agent_id) REFERENCES public.identities(id);
ALTER TABLE ONLY public.schedules
    ADD CONSTRAINT schedules_identity_id_fkey FOREIGN KEY (identity_id) REFERENCES public.identities(id);
ALTER TABLE ONLY public.schedules
    ADD CONSTRAINT schedules_room_id_fkey FOREIGN KEY (room_id) REFERENCES public.rooms(id);
ALTER TABLE ONLY public.schedules
    ADD CONSTRAINT schedules_token_id_fkey FOREIGN KEY (token_id) REFERENCES public.tokens(id) ON DELETE SET NULL;
ALTER TABLE ONLY public.sender_calls
    ADD CONSTRAINT sender_calls_runtime_id_fkey FOREIGN KEY (runtime_id) REFERENCES public.runtimes(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.sender_days
    ADD CONSTRAINT sender_days_runtime_id_fkey FOREIGN KEY (runtime_id) REFERENCES public.runtimes(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.sign_in_links
    ADD CONSTRAINT sign_in_links_token_id_fkey FOREIGN KEY (token_id) REFERENCES public.tokens(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.standing_permissions
    ADD CONSTRAINT standing_permissions_runtime_id_fkey FOREIGN KEY (runtime_id) REFERENCES public.runtimes(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.tasks
    ADD CONSTRAINT tasks_project_id_fkey FOREIGN KEY (project_id) REFERENCES public.projects(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.tokens
    ADD CONSTRAINT tokens_identity_id_fkey FOREIGN KEY (identity_id) REFERENCES public.identities(id);
ALTER TABLE ONLY public.tokens
    ADD CONSTRAINT tokens_parent_id_fkey FOREIGN KEY (parent_id) REFERENCES public.tokens(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.usage_hours
    ADD CONSTRAINT usage_hours_runtime_id_fkey FOREIGN KEY (runtime_id) REFERENCES public.runtimes(id) ON DELETE CASCADE;

