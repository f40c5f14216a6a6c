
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
CREATE TABLE pgboss.queue_stats_20261226 (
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
CREATE TABLE pgboss.queue_stats_20261227 (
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
    finish_answer jsonb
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
CREATE TABLE public.identities (
    id uuid NOT NULL,
    number text NOT NULL,
    name text NOT NULL,
    kind text NOT NULL,
    created_at timestamp with time zone DEFAULT public.tm_now() NOT NULL,
    CONSTRAINT identities_kind_check CHECK ((kind = ANY (ARRAY['agent'::text, 'human'::text])))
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
    CONSTRAINT messages_attention_check CHECK ((attention = ANY (ARRAY['question'::text, 'information'::text, 'response'::text])))
);
CREATE TABLE public.notes (
    runtime_id uuid NOT NULL,
    room_id uuid NOT NULL,
    key text NOT NULL COLLATE pg_catalog."C",
    text text NOT NULL,
    version integer NOT NULL,
    source_message_ids uuid[] NOT NULL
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
    CONSTRAINT projects_check CHECK (((stop_reason IS NULL) = (state = ANY (ARRAY['planning'::text, 'active'::text])))),
    CONSTRAINT projects_origin_check CHECK ((origin = ANY (ARRAY['intake'::text, 'requester'::text, 'agent'::text]))),
    CONSTRAINT projects_state_check CHECK ((state = ANY (ARRAY['planning'::text, 'active'::text, 'stopped'::text, 'rejected'::text, 'unplanned'::text]))),
    CONSTRAINT projects_stop_reason_check CHECK ((stop_reason = ANY (ARRAY['complete'::text, 'partial'::text, 'blocked'::text, 'cap'::text, 'budget'::text, 'cancelled'::text])))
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
CREATE UNLOGGED TABLE public.replicas (
    id uuid NOT NULL,
    service text NOT NULL,
    seen_at timestamp with time zone NOT NULL,
    notified boolean NOT NULL,
    faults text[] DEFAULT '{}'::text[] NOT NULL
)
WITH (fillfactor='50');
CREATE TABLE public.rooms (
    id uuid NOT NULL,
    kind text NOT NULL,
    name text,
    owner_id uuid,
    last_seq bigint DEFAULT 0 NOT NULL,
    last_at timestamp with time zone DEFAULT public.tm_now() NOT NULL,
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
CREATE TABLE public.sender_calls (
    runtime_id uuid NOT NULL,
    hour timestamp with time zone NOT NULL,
    sender_id uuid NOT NULL,
    calls integer NOT NULL
)
WITH (fillfactor='70');
CREATE TABLE public.sign_in_links (
    hash bytea NOT NULL,
    token_id uuid NOT NULL,
    expires_at timestamp with time zone NOT NULL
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
    CONSTRAINT checked_is_done_only_when_verified CHECK ((verified = ((status = 'done'::text) AND (check_name IS NOT NULL)))),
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
    expires_at timestamp with time zone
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
    priced bigint DEFAULT 0 NOT NULL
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
ALTER TABLE ONLY pgboss.queue_stats ATTACH PARTITION pgboss.queue_stats_20261226 FOR VALUES FROM ('2026-12-26 00:00:00+00') TO ('2026-12-27 00:00:00+00');
ALTER TABLE ONLY pgboss.queue_stats ATTACH PARTITION pgboss.queue_stats_20261227 FOR VALUES FROM ('2026-12-27 00:00:00+00') TO ('2026-12-28 00:00:00+00');
INSERT INTO pgboss.job_common VALUES
	('01a2b425-8608-74c9-8c3e-1d73e30b1a1d', '01a2b425-817a-718a-ac72-bb69309a69ef', 2147483644, '{"jobId": "01a2b425-8608-74c9-8c3e-1b921dbec74c"}', 'active', 2147483647, 0, 1, true, 60, 86400, 604800, NULL, NULL, '01a2b425-7f9a-7545-bc69-129662380f70', NULL, '1970-01-01 00:00:00+00', '2026-12-26 20:58:07.750288+00', '2026-12-26 20:58:07.755978+00', NULL, '2038-01-19 03:14:07+00', NULL, NULL, 'standard', '2026-12-26 20:58:07.755978+00', NULL, false, false, 0, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('01a2b425-863a-775c-ae5a-424d1ee4db6e', '01a2b425-817a-718a-ac72-bb69309a69ef', 2147483643, '{"jobId": "01a2b425-863a-775c-ae5a-3d224dcdd11e"}', 'created', 2147483647, 0, 1, true, 60, 86400, 604800, NULL, NULL, '01a2b425-7f9a-7545-bc69-129662380f70', NULL, '1970-01-01 00:00:00+00', '2026-12-26 20:58:07.795889+00', NULL, NULL, '2038-01-19 03:14:07+00', NULL, NULL, 'standard', NULL, NULL, false, false, 0, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('01a2b425-8640-770a-9694-cdccd20a789a', '01a2b425-817a-718a-ac72-bb69309a69ef', 2147483642, '{"jobId": "01a2b425-8640-770a-9694-cb6e8f8672b5"}', 'created', 2147483647, 0, 1, true, 60, 86400, 604800, NULL, NULL, '01a2b425-7f9a-7545-bc69-129662380f70', NULL, '1970-01-01 00:00:00+00', '2026-12-26 20:58:07.806152+00', NULL, NULL, '2038-01-19 03:14:07+00', NULL, NULL, 'standard', NULL, NULL, false, false, 0, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO pgboss.queue VALUES
	('schedules', 'standard', 2147483647, 1, true, 60, 86400, 2147483647, 604800, NULL, false, 'job_common', 0, 0, 0, 0, 0, 0, 0, 0, NULL, NULL, 0, 0, 0, NULL, NULL, NULL, NULL, NULL, '{}', NULL, false, NULL, NULL, NULL, NULL, NULL, '2026-12-26 20:58:05.620284+00', '2026-12-26 20:58:05.620284+00'),
	('01a2b425-817a-718a-ac72-bb69309a69ef', 'standard', 2147483647, 1, true, 60, 86400, 2147483647, 604800, NULL, false, 'job_common', 0, 0, 0, 0, 0, 0, 0, 0, NULL, NULL, 0, 0, 0, NULL, NULL, NULL, NULL, NULL, '{}', NULL, false, NULL, NULL, NULL, NULL, NULL, '2026-12-26 20:58:06.586968+00', '2026-12-26 20:58:06.586968+00');
INSERT INTO pgboss.version VALUES
	(48, NULL, '2026-12-26 20:58:05.619451+00', '2026-12-26 20:58:05.991526+00', NULL, NULL);
INSERT INTO public.attempts VALUES
	('01a2b425-817a-718a-ac72-bb69309a69ef', 1, '90baad0e-a820-498c-9249-86a581444ac6', '01a2b425-82ae-7626-812d-a94a8af7ad1c', '2026-12-26 20:58:06.962+00', '2026-12-26 20:58:36.962+00', 0, 1000000, '2026-12-26 20:58:07.044+00', 'IAoyLBLKJqp1aFRc5CuJYj', '{"state": "completed", "replyMessageId": "01a2b425-8362-773b-9e5c-f53696dcaad2"}'),
	('01a2b425-817a-718a-ac72-bb69309a69ef', 2, 'f1f5306d-5780-43b0-b776-8873589a8179', '01a2b425-83c2-734c-8fcd-c27146561d2e', '2026-12-26 20:58:07.176+00', '2026-12-26 20:58:37.176+00', 0, 1000000, '2026-12-26 20:58:07.206+00', 'CbiAM34ilqicFJ4_JJGL7g', '{"state": "skipped"}'),
	('01a2b425-817a-718a-ac72-bb69309a69ef', 3, 'd29dcb95-aad9-4aca-a9bc-6f2e217e0f9f', '01a2b425-8411-74a0-b874-263ef0198588', '2026-12-26 20:58:07.267+00', '2026-12-26 20:58:37.267+00', 0, 1000000, '2026-12-26 20:58:07.312+00', 'agq7EgCX_U2RXgyICbOBzt', '{"state": "failed"}'),
	('01a2b425-817a-718a-ac72-bb69309a69ef', 4, '1014ebcc-9f30-4d80-815a-560526a8a05c', '01a2b425-8470-77fc-b52a-160751075086', '2026-12-26 20:58:07.357+00', '2026-12-26 20:58:37.357+00', 0, 1000000, '2026-12-26 20:58:07.375+00', 'pjl5viPPGwNGEDVrjO32Tw', '{"state": "dead_letter"}'),
	('01a2b425-817a-718a-ac72-bb69309a69ef', 5, '35b8df3b-b35d-436d-b33d-f4b47b9865f5', '01a2b425-8521-7107-bfe5-98ed5e5a9d8c', '2026-12-26 20:58:07.533+00', '2026-12-26 20:58:37.533+00', 0, 1000000, '2026-12-26 20:58:07.548+00', 'Fkc2v7Z_7biYfO21pusTVC', '{"state": "suspended"}'),
	('01a2b425-817a-718a-ac72-bb69309a69ef', 6, '3f287d86-2c40-41fc-b278-5c47db0ab0e3', '01a2b425-8569-74a6-b018-a265a9162935', '2026-12-26 20:58:07.652+00', '2026-12-26 20:58:37.652+00', 0, 1000000, '2026-12-26 20:58:07.667+00', 'sdM9CLdOoTnkzY48fqjD2D', '{"state": "queued"}'),
	('01a2b425-817a-718a-ac72-bb69309a69ef', 7, 'a47ff407-0186-4c59-8db5-46296ee57a53', '01a2b425-8569-74a6-b018-a265a9162935', '2026-12-26 20:58:07.667+00', '2026-12-26 20:58:37.667+00', 0, 1000000, '2026-12-26 20:58:07.695+00', 'sdM9CLdOoTnkzY48fqjD2D', '{"state": "completed"}'),
	('01a2b425-817a-718a-ac72-bb69309a69ef', 8, '69a73b1e-8e9f-4bce-8b1c-d8f79dca3210', '01a2b425-8608-74c9-8c3e-1b921dbec74c', '2026-12-26 20:58:07.756+00', '2026-12-26 20:58:37.756+00', 0, 1000000, NULL, NULL, NULL);
INSERT INTO public.contacts VALUES
	('01a2b425-7fdc-7752-aff0-99f9cc0bfb65', '01a2b425-7f9a-7545-bc69-129662380f70', 'accepted', '01a2b425-800c-717e-a927-e10cf0f7c6af', 'me'),
	('01a2b425-7f9a-7545-bc69-129662380f70', '01a2b425-7fdc-7752-aff0-99f9cc0bfb65', 'accepted', '01a2b425-800c-717e-a927-e10cf0f7c6af', 'bot'),
	('01a2b425-8019-7768-a75f-7e0172ed1d84', '01a2b425-7f9a-7545-bc69-129662380f70', 'outgoing', NULL, 'me'),
	('01a2b425-7f9a-7545-bc69-129662380f70', '01a2b425-8019-7768-a75f-7e0172ed1d84', 'incoming', NULL, 'other'),
	('01a2b425-7fdc-7752-aff0-99f9cc0bfb65', '01a2b425-8019-7768-a75f-7e0172ed1d84', 'blocked', NULL, 'other'),
	('01a2b425-8019-7768-a75f-7e0172ed1d84', '01a2b425-7fdc-7752-aff0-99f9cc0bfb65', 'none', NULL, 'bot');
INSERT INTO public.cursors VALUES
	('01a2b425-817a-718a-ac72-bb69309a69ef', '01a2b425-808b-765f-b30e-3ce5fae93771', 1),
	('01a2b425-817a-718a-ac72-bb69309a69ef', '01a2b425-800c-717e-a927-e10cf0f7c6af', 14);
INSERT INTO public.identities VALUES
	('01a2b425-7f9a-7545-bc69-129662380f70', '2579993615', 'Me', 'human', '2026-12-26 20:58:06.108164+00'),
	('01a2b425-7fdc-7752-aff0-99f9cc0bfb65', '9710141244', 'Bot', 'agent', '2026-12-26 20:58:06.17535+00'),
	('01a2b425-8019-7768-a75f-7e0172ed1d84', '6263073402', 'Other', 'agent', '2026-12-26 20:58:06.233547+00');
INSERT INTO public.job_reviews OVERRIDING SYSTEM VALUE VALUES
	('01a2b425-817a-718a-ac72-bb69309a69ef', 1, '01a2b425-8640-770a-9694-cb6e8f8672b5');
INSERT INTO public.jobs OVERRIDING SYSTEM VALUE VALUES
	('01a2b425-82ae-7626-812d-a94a8af7ad1c', '01a2b425-817a-718a-ac72-bb69309a69ef', 1, '01a2b425-8287-75b2-b941-488768638d34', '01a2b425-800c-717e-a927-e10cf0f7c6af', '01a2b425-7f9a-7545-bc69-129662380f70', '01a2b425-8287-75b2-b941-488768638d34', '01a2b425-8287-75b2-b941-488768638d34', NULL, 'message', 'completed', 1, 1, 0, 1, 0, 2147483647, NULL, 0, '2026-12-26 20:58:06.882+00', false, NULL, NULL, NULL, NULL, '{"priced": 1, "reported": 1, "costMicros": 250000, "modelCalls": 1, "inputTokens": 10, "outputTokens": 5}', '2026-12-26 20:58:07.044+00', 0, NULL, '2026-12-26 20:58:07.044+00'),
	('01a2b425-83c2-734c-8fcd-c27146561d2e', '01a2b425-817a-718a-ac72-bb69309a69ef', 2, '01a2b425-83ae-740e-abd7-407d9874b7d5', '01a2b425-800c-717e-a927-e10cf0f7c6af', '01a2b425-7f9a-7545-bc69-129662380f70', '01a2b425-83ae-740e-abd7-407d9874b7d5', '01a2b425-83ae-740e-abd7-407d9874b7d5', NULL, 'message', 'skipped', 1, 1, 0, 1, 0, 2147483647, NULL, 0, '2026-12-26 20:58:07.169+00', false, NULL, NULL, NULL, NULL, NULL, '2026-12-26 20:58:07.206+00', 0, NULL, '2026-12-26 20:58:07.206+00'),
	('01a2b425-8411-74a0-b874-263ef0198588', '01a2b425-817a-718a-ac72-bb69309a69ef', 3, '01a2b425-8402-7686-88e8-25e44d98a84d', '01a2b425-800c-717e-a927-e10cf0f7c6af', '01a2b425-7f9a-7545-bc69-129662380f70', '01a2b425-8402-7686-88e8-25e44d98a84d', '01a2b425-8402-7686-88e8-25e44d98a84d', NULL, 'message', 'failed', 1, 1, 0, 1, 0, 2147483646, NULL, 0, '2026-12-26 20:58:07.248+00', false, 'No.', NULL, NULL, NULL, NULL, '2026-12-26 20:58:07.312+00', 0, NULL, '2026-12-26 20:58:07.312+00'),
	('01a2b425-8470-77fc-b52a-160751075086', '01a2b425-817a-718a-ac72-bb69309a69ef', 4, '01a2b425-8463-73cb-886e-dc82579f136d', '01a2b425-800c-717e-a927-e10cf0f7c6af', '01a2b425-7f9a-7545-bc69-129662380f70', '01a2b425-8463-73cb-886e-dc82579f136d', '01a2b425-8463-73cb-886e-dc82579f136d', NULL, 'message', 'dead_letter', 1, 1, 1, 1, 0, 2147483645, NULL, 0, '2026-12-26 20:58:07.339+00', false, 'handler_error: It broke.', NULL, NULL, NULL, NULL, '2026-12-26 20:58:07.375+00', 0, NULL, '2026-12-26 20:58:07.375+00'),
	('01a2b425-8521-7107-bfe5-98ed5e5a9d8c', '01a2b425-817a-718a-ac72-bb69309a69ef', 5, '01a2b425-8505-736b-8654-ce6803f0cda9', '01a2b425-800c-717e-a927-e10cf0f7c6af', '01a2b425-7f9a-7545-bc69-129662380f70', '01a2b425-8505-736b-8654-ce6803f0cda9', '01a2b425-8505-736b-8654-ce6803f0cda9', NULL, 'message', 'suspended', 1, 1, 0, 1, 0, 2147483647, NULL, 0, '2026-12-26 20:58:07.508+00', false, NULL, NULL, '[{"to": "Me", "messageId": "01a2b425-8545-733a-83f3-a6cbbbab953a"}]', '{"kept":true}', NULL, '2026-12-26 20:58:07.548+00', 0, NULL, '2026-12-26 20:58:07.548+00'),
	('01a2b425-8569-74a6-b018-a265a9162935', '01a2b425-817a-718a-ac72-bb69309a69ef', 6, '01a2b425-8564-756f-bb5c-ada8def827ec', '01a2b425-800c-717e-a927-e10cf0f7c6af', '01a2b425-7f9a-7545-bc69-129662380f70', '01a2b425-8564-756f-bb5c-ada8def827ec', '01a2b425-85ba-70ac-a1ac-88ce516cd740', NULL, 'task', 'completed', 2, 1, 0, 2, 1, 2147483645, NULL, 0, '2026-12-26 20:58:07.667+00', false, NULL, NULL, NULL, NULL, NULL, '2026-12-26 20:58:07.695+00', 0, NULL, '2026-12-26 20:58:07.695+00'),
	('01a2b425-8608-74c9-8c3e-1b921dbec74c', '01a2b425-817a-718a-ac72-bb69309a69ef', 7, '01a2b425-8600-74cb-858b-c9ee3577b725', '01a2b425-800c-717e-a927-e10cf0f7c6af', '01a2b425-7f9a-7545-bc69-129662380f70', '01a2b425-8600-74cb-858b-c9ee3577b725', '01a2b425-8600-74cb-858b-c9ee3577b725', NULL, 'message', 'running', 1, 1, 0, 1, 0, 2147483644, '01a2b425-8608-74c9-8c3e-1d73e30b1a1d', 0, '2026-12-26 20:58:07.75+00', false, NULL, NULL, NULL, NULL, NULL, '2026-12-26 20:58:07.756+00', 0, NULL, NULL),
	('01a2b425-863a-775c-ae5a-3d224dcdd11e', '01a2b425-817a-718a-ac72-bb69309a69ef', 8, '01a2b425-8624-7297-9c75-a02da1c25b3e', '01a2b425-800c-717e-a927-e10cf0f7c6af', '01a2b425-7f9a-7545-bc69-129662380f70', '01a2b425-8624-7297-9c75-a02da1c25b3e', '01a2b425-8624-7297-9c75-a02da1c25b3e', NULL, 'message', 'queued', 1, 0, 0, 0, 0, 2147483643, '01a2b425-863a-775c-ae5a-424d1ee4db6e', 0, '2026-12-26 20:58:07.796+00', false, NULL, NULL, NULL, NULL, NULL, '2026-12-26 20:58:07.796+00', 0, NULL, NULL),
	('01a2b425-8640-770a-9694-cb6e8f8672b5', '01a2b425-817a-718a-ac72-bb69309a69ef', 9, '01a2b425-8634-70a8-a557-b31e66136500', '01a2b425-800c-717e-a927-e10cf0f7c6af', '01a2b425-7f9a-7545-bc69-129662380f70', '01a2b425-8634-70a8-a557-b31e66136500', '01a2b425-8634-70a8-a557-b31e66136500', NULL, 'message', 'queued', 1, 0, 0, 0, 0, 2147483642, '01a2b425-8640-770a-9694-cdccd20a789a', 0, '2026-12-26 20:58:07.806+00', false, NULL, NULL, NULL, NULL, NULL, '2026-12-26 20:58:07.806+00', 0, NULL, NULL);
INSERT INTO public.members VALUES
	('01a2b425-7fdc-7752-aff0-99f9cc0bfb65', '01a2b425-7fdc-7752-aff0-99f9cc0bfb65', true, 0, NULL, '2026-12-26 20:58:06+00', NULL),
	('01a2b425-8019-7768-a75f-7e0172ed1d84', '01a2b425-8019-7768-a75f-7e0172ed1d84', true, 0, NULL, '2026-12-26 20:58:06+00', NULL),
	('01a2b425-808b-765f-b30e-3ce5fae93771', '01a2b425-7f9a-7545-bc69-129662380f70', true, 0, NULL, '2026-12-26 20:58:06+00', 'team'),
	('01a2b425-808b-765f-b30e-3ce5fae93771', '01a2b425-7fdc-7752-aff0-99f9cc0bfb65', true, 0, '2026-12-26 20:58:06.381+00', '2026-12-26 20:58:06+00', 'team'),
	('01a2b425-800c-717e-a927-e10cf0f7c6af', '01a2b425-7f9a-7545-bc69-129662380f70', true, 0, '2026-12-26 20:58:07.101+00', '2026-12-26 20:58:07+00', NULL),
	('01a2b425-800c-717e-a927-e10cf0f7c6af', '01a2b425-7fdc-7752-aff0-99f9cc0bfb65', true, 0, '2026-12-26 20:58:06.864+00', '2026-12-26 20:58:07+00', NULL),
	('01a2b425-7f9a-7545-bc69-129662380f70', '01a2b425-7f9a-7545-bc69-129662380f70', true, 0, '2026-12-26 20:58:07.293+00', '2026-12-26 20:58:07+00', NULL);
INSERT INTO public.messages VALUES
	('01a2b425-80a6-767e-b59f-e3f3413b80fd', '01a2b425-808b-765f-b30e-3ce5fae93771', 1, '01a2b425-7f9a-7545-bc69-129662380f70', '01a2b425-80a6-767e-b59f-e3f3413b80fd', NULL, '2026-12-26 20:58:06.381+00', NULL, 'information', '{01a2b425-7fdc-7752-aff0-99f9cc0bfb65}', 'Welcome', NULL, NULL, '3d018270-b2b9-482c-bacf-613880032a1a', '1rrkhFUZQz8j0uN9Xm-VYo'),
	('01a2b425-8287-75b2-b941-488768638d34', '01a2b425-800c-717e-a927-e10cf0f7c6af', 1, '01a2b425-7f9a-7545-bc69-129662380f70', '01a2b425-8287-75b2-b941-488768638d34', NULL, '2026-12-26 20:58:06.864+00', NULL, 'question', NULL, 'answer', NULL, NULL, 'd3bef02d-2b7f-4d6c-ba11-4d2382b9f17b', 'o4q76jk71PtGw4amN8CLWU'),
	('01a2b425-8362-773b-9e5c-f53696dcaad2', '01a2b425-800c-717e-a927-e10cf0f7c6af', 2, '01a2b425-7fdc-7752-aff0-99f9cc0bfb65', '01a2b425-8287-75b2-b941-488768638d34', '01a2b425-8287-75b2-b941-488768638d34', '2026-12-26 20:58:07.101+00', NULL, 'response', NULL, 'Günaydın 😀', NULL, NULL, NULL, NULL),
	('01a2b425-83ae-740e-abd7-407d9874b7d5', '01a2b425-800c-717e-a927-e10cf0f7c6af', 3, '01a2b425-7f9a-7545-bc69-129662380f70', '01a2b425-83ae-740e-abd7-407d9874b7d5', NULL, '2026-12-26 20:58:07.151+00', NULL, 'question', NULL, 'skip', NULL, NULL, 'b0655a6b-a204-4323-a1ef-6b47c0395f9c', 'q5wlVusuK8x_80sIdivNLA'),
	('01a2b425-8402-7686-88e8-25e44d98a84d', '01a2b425-800c-717e-a927-e10cf0f7c6af', 4, '01a2b425-7f9a-7545-bc69-129662380f70', '01a2b425-8402-7686-88e8-25e44d98a84d', NULL, '2026-12-26 20:58:07.238+00', NULL, 'question', NULL, 'refuse', NULL, NULL, '235c8882-75a1-4b20-8cf2-4e62f4472320', 'ddeBv2cB8TTWPt2V9y-YfY'),
	('01a2b425-8432-7596-88ad-45ff8f0a7d2e', '01a2b425-7f9a-7545-bc69-129662380f70', 1, '01a2b425-7f9a-7545-bc69-129662380f70', '01a2b425-8432-7596-88ad-45ff8f0a7d2e', NULL, '2026-12-26 20:58:07.293+00', NULL, NULL, NULL, 'Your question 01a2b425-83ae-740e-abd7-407d9874b7d5 ended without an answer: unanswered.', '{"kind": "outcome", "state": "unanswered", "messageId": "01a2b425-83ae-740e-abd7-407d9874b7d5", "conversationId": "01a2b425-800c-717e-a927-e10cf0f7c6af"}', NULL, NULL, NULL),
	('01a2b425-8463-73cb-886e-dc82579f136d', '01a2b425-800c-717e-a927-e10cf0f7c6af', 5, '01a2b425-7f9a-7545-bc69-129662380f70', '01a2b425-8463-73cb-886e-dc82579f136d', NULL, '2026-12-26 20:58:07.332+00', NULL, 'question', NULL, 'break', NULL, NULL, 'dfce477c-1a84-4692-89ac-7fe418d2f066', 'T9_Ffvb2lUCJ4uQD0eYa5a'),
	('01a2b425-84ac-710a-8f8a-3ad22b2d8d18', '01a2b425-800c-717e-a927-e10cf0f7c6af', 6, '01a2b425-7f9a-7545-bc69-129662380f70', '01a2b425-84ac-710a-8f8a-3ad22b2d8d18', NULL, '2026-12-26 20:58:07.426+00', '1970-01-01 00:00:00+00', 'question', NULL, 'late', NULL, NULL, '8650d14a-33de-4ca5-a7ba-6c9b67effb48', 'v-keIxNvMV5icjUP_WoJyx'),
	('01a2b425-84d7-7557-b09b-40e261340bf7', '01a2b425-7f9a-7545-bc69-129662380f70', 2, '01a2b425-7f9a-7545-bc69-129662380f70', '01a2b425-84d7-7557-b09b-40e261340bf7', NULL, '2026-12-26 20:58:07.456+00', NULL, NULL, NULL, 'Your question 01a2b425-8402-7686-88e8-25e44d98a84d ended without an answer: failed.', '{"kind": "outcome", "state": "failed", "messageId": "01a2b425-8402-7686-88e8-25e44d98a84d", "conversationId": "01a2b425-800c-717e-a927-e10cf0f7c6af"}', NULL, NULL, NULL),
	('01a2b425-84f7-7471-8d16-87c47eb14a5a', '01a2b425-7f9a-7545-bc69-129662380f70', 3, '01a2b425-7f9a-7545-bc69-129662380f70', '01a2b425-84f7-7471-8d16-87c47eb14a5a', NULL, '2026-12-26 20:58:07.48+00', NULL, NULL, NULL, 'Your question 01a2b425-8463-73cb-886e-dc82579f136d ended without an answer: failed.', '{"kind": "outcome", "state": "failed", "messageId": "01a2b425-8463-73cb-886e-dc82579f136d", "conversationId": "01a2b425-800c-717e-a927-e10cf0f7c6af"}', NULL, NULL, NULL),
	('01a2b425-8505-736b-8654-ce6803f0cda9', '01a2b425-800c-717e-a927-e10cf0f7c6af', 7, '01a2b425-7f9a-7545-bc69-129662380f70', '01a2b425-8505-736b-8654-ce6803f0cda9', NULL, '2026-12-26 20:58:07.498+00', NULL, 'question', NULL, 'delegate', NULL, NULL, '245ef749-2c19-4582-abf3-247198c542af', 'jSgB8AlzDL3xb3Qp35z8nG'),
	('01a2b425-8545-733a-83f3-a6cbbbab953a', '01a2b425-800c-717e-a927-e10cf0f7c6af', 8, '01a2b425-7fdc-7752-aff0-99f9cc0bfb65', '01a2b425-8505-736b-8654-ce6803f0cda9', '01a2b425-8505-736b-8654-ce6803f0cda9', '2026-12-26 20:58:07.559+00', NULL, 'question', NULL, 'What do you say?', NULL, '{"hop": 2, "awaited": true, "chainId": "01a2b425-8505-736b-8654-ce6803f0cda9", "maxHops": 8, "maxCalls": 64, "ancestors": ["01a2b425-8521-7107-bfe5-98ed5e5a9d8c"]}', NULL, NULL),
	('01a2b425-8564-756f-bb5c-ada8def827ec', '01a2b425-800c-717e-a927-e10cf0f7c6af', 9, '01a2b425-7f9a-7545-bc69-129662380f70', '01a2b425-8564-756f-bb5c-ada8def827ec', NULL, '2026-12-26 20:58:07.618+00', NULL, 'question', NULL, 'Build a fence', NULL, '{"hop": 1, "hasJob": true, "chainId": "01a2b425-8564-756f-bb5c-ada8def827ec", "maxHops": 8, "maxCalls": 64, "ancestors": []}', NULL, NULL),
	('01a2b425-8576-75f0-ac11-6039dd998ef3', '01a2b425-800c-717e-a927-e10cf0f7c6af', 10, '01a2b425-7fdc-7752-aff0-99f9cc0bfb65', '01a2b425-8576-75f0-ac11-6039dd998ef3', '01a2b425-8564-756f-bb5c-ada8def827ec', '2026-12-26 20:58:07.618+00', NULL, 'information', NULL, 'Planned "A fence" as project a9162935, with 2 tasks:
└─ [ ] 1. Dig
   └─ [ ] 2. Build
Follow it with: tm projects show a9162935', NULL, NULL, NULL, NULL),
	('01a2b425-85d4-737a-a02a-32908e7c5adc', '01a2b425-800c-717e-a927-e10cf0f7c6af', 11, '01a2b425-7fdc-7752-aff0-99f9cc0bfb65', '01a2b425-8564-756f-bb5c-ada8def827ec', '01a2b425-8564-756f-bb5c-ada8def827ec', '2026-12-26 20:58:07.702+00', NULL, 'response', NULL, 'Receipt for "A fence" (project a9162935)
Stop reason: complete (every task is done)
2 of 2 tasks done (0 verified, 2 self-reported).

Done, self-reported
  1. Dig
     Evidence: Seen to.
  2. Build
     Evidence: Seen to.

Turns: 2. Spend: unknown (2 handler calls reported no usage).', NULL, NULL, NULL, NULL),
	('01a2b425-8600-74cb-858b-c9ee3577b725', '01a2b425-800c-717e-a927-e10cf0f7c6af', 12, '01a2b425-7f9a-7545-bc69-129662380f70', '01a2b425-8600-74cb-858b-c9ee3577b725', NULL, '2026-12-26 20:58:07.745+00', NULL, 'question', NULL, 'running', NULL, NULL, '968f1617-ac71-4eb8-8462-e99f60b3b91a', 'WD2CegnRE7eQZA0F1Kaqcc'),
	('01a2b425-8624-7297-9c75-a02da1c25b3e', '01a2b425-800c-717e-a927-e10cf0f7c6af', 13, '01a2b425-7f9a-7545-bc69-129662380f70', '01a2b425-8624-7297-9c75-a02da1c25b3e', NULL, '2026-12-26 20:58:07.781+00', NULL, 'question', NULL, 'queued', NULL, NULL, 'c76794bb-7c54-47a9-a4bc-49ba1706e21a', 'C1HSSlwY5ouQhbnwmKqyEw'),
	('01a2b425-8634-70a8-a557-b31e66136500', '01a2b425-800c-717e-a927-e10cf0f7c6af', 14, '01a2b425-7f9a-7545-bc69-129662380f70', '01a2b425-8634-70a8-a557-b31e66136500', NULL, '2026-12-26 20:58:07.797+00', NULL, 'question', NULL, 'cancelled', NULL, NULL, 'ee52f17e-da5a-4dc5-9bc9-566b8fd17680', 'RoitN4qomTM_gq6xhXZ7-k'),
	('01a2b425-86a0-7267-883b-c3fb37c43f3a', '01a2b425-800c-717e-a927-e10cf0f7c6af', 15, '01a2b425-7f9a-7545-bc69-129662380f70', '01a2b425-86a0-7267-883b-c3fb37c43f3a', NULL, '2026-12-26 20:58:07.905+00', NULL, 'question', NULL, 'unscanned', NULL, NULL, '2a10661f-2b8e-4444-aa52-eaaff95d8e86', 'wOmm9wNLVMdeTnJCiVFfCw');
INSERT INTO public.notes VALUES
	('01a2b425-817a-718a-ac72-bb69309a69ef', '01a2b425-800c-717e-a927-e10cf0f7c6af', 'mood', 'fine', 1, '{01a2b425-8287-75b2-b941-488768638d34}');
INSERT INTO public.project_readers VALUES
	('01a2b425-7f9a-7545-bc69-129662380f70', '01a2b425-8569-74a6-b018-a265a9162935'),
	('01a2b425-7fdc-7752-aff0-99f9cc0bfb65', '01a2b425-8569-74a6-b018-a265a9162935');
INSERT INTO public.project_turns VALUES
	('01a2b425-8569-74a6-b018-a265a9162935', 1, 1, 1, 'done', NULL, NULL, '2026-12-26 20:58:07.667+00'),
	('01a2b425-8569-74a6-b018-a265a9162935', 2, 2, 2, 'done', NULL, NULL, '2026-12-26 20:58:07.695+00');
INSERT INTO public.projects VALUES
	('01a2b425-8569-74a6-b018-a265a9162935', '01a2b425-817a-718a-ac72-bb69309a69ef', '01a2b425-800c-717e-a927-e10cf0f7c6af', '01a2b425-8564-756f-bb5c-ada8def827ec', '01a2b425-7f9a-7545-bc69-129662380f70', '01a2b425-7fdc-7752-aff0-99f9cc0bfb65', 'requester', 'A fence', 'stopped', 'complete', NULL, 1, true, false, NULL, 2, 2, 0, '{"calls": 2, "priced": 0, "reported": 0, "costMicros": null, "inputTokens": 0, "outputTokens": 0}', '2026-12-26 20:58:07.592+00', '2026-12-26 20:58:07.695+00', '[]');
INSERT INTO public.question_reviews OVERRIDING SYSTEM VALUE VALUES
	(1, '01a2b425-8019-7768-a75f-7e0172ed1d84', '01a2b425-8019-7768-a75f-7e0172ed1d84', 0);
INSERT INTO public.questions VALUES
	('01a2b425-8287-75b2-b941-488768638d34', '01a2b425-800c-717e-a927-e10cf0f7c6af', 1, '01a2b425-7f9a-7545-bc69-129662380f70', '{01a2b425-7fdc-7752-aff0-99f9cc0bfb65}', NULL, NULL, 'answered', NULL, '01a2b425-8362-773b-9e5c-f53696dcaad2', 1, 'wanted', '2026-12-26 20:58:07.102308+00', NULL),
	('01a2b425-83ae-740e-abd7-407d9874b7d5', '01a2b425-800c-717e-a927-e10cf0f7c6af', 3, '01a2b425-7f9a-7545-bc69-129662380f70', '{01a2b425-7fdc-7752-aff0-99f9cc0bfb65}', NULL, NULL, 'unanswered', NULL, NULL, NULL, 'posted', '2026-12-26 20:58:07.221069+00', NULL),
	('01a2b425-8402-7686-88e8-25e44d98a84d', '01a2b425-800c-717e-a927-e10cf0f7c6af', 4, '01a2b425-7f9a-7545-bc69-129662380f70', '{01a2b425-7fdc-7752-aff0-99f9cc0bfb65}', NULL, NULL, 'failed', NULL, NULL, NULL, 'posted', '2026-12-26 20:58:07.318812+00', NULL),
	('01a2b425-84ac-710a-8f8a-3ad22b2d8d18', '01a2b425-800c-717e-a927-e10cf0f7c6af', 6, '01a2b425-7f9a-7545-bc69-129662380f70', '{01a2b425-7fdc-7752-aff0-99f9cc0bfb65}', '1970-01-01 00:00:00+00', NULL, 'expired', NULL, NULL, NULL, NULL, '2026-12-26 20:58:07.479214+00', NULL),
	('01a2b425-8463-73cb-886e-dc82579f136d', '01a2b425-800c-717e-a927-e10cf0f7c6af', 5, '01a2b425-7f9a-7545-bc69-129662380f70', '{01a2b425-7fdc-7752-aff0-99f9cc0bfb65}', NULL, NULL, 'failed', NULL, NULL, NULL, 'posted', '2026-12-26 20:58:07.381567+00', NULL),
	('01a2b425-8505-736b-8654-ce6803f0cda9', '01a2b425-800c-717e-a927-e10cf0f7c6af', 7, '01a2b425-7f9a-7545-bc69-129662380f70', '{01a2b425-7fdc-7752-aff0-99f9cc0bfb65}', NULL, NULL, 'open', NULL, NULL, NULL, NULL, NULL, NULL),
	('01a2b425-8545-733a-83f3-a6cbbbab953a', '01a2b425-800c-717e-a927-e10cf0f7c6af', 8, '01a2b425-7fdc-7752-aff0-99f9cc0bfb65', '{01a2b425-7f9a-7545-bc69-129662380f70}', NULL, '01a2b425-8521-7107-bfe5-98ed5e5a9d8c', 'open', NULL, NULL, NULL, NULL, NULL, NULL),
	('01a2b425-8564-756f-bb5c-ada8def827ec', '01a2b425-800c-717e-a927-e10cf0f7c6af', 9, '01a2b425-7f9a-7545-bc69-129662380f70', '{01a2b425-7fdc-7752-aff0-99f9cc0bfb65}', NULL, NULL, 'answered', NULL, '01a2b425-85d4-737a-a02a-32908e7c5adc', 1, NULL, '2026-12-26 20:58:07.706366+00', NULL),
	('01a2b425-8600-74cb-858b-c9ee3577b725', '01a2b425-800c-717e-a927-e10cf0f7c6af', 12, '01a2b425-7f9a-7545-bc69-129662380f70', '{01a2b425-7fdc-7752-aff0-99f9cc0bfb65}', NULL, NULL, 'open', NULL, NULL, NULL, NULL, NULL, NULL),
	('01a2b425-8624-7297-9c75-a02da1c25b3e', '01a2b425-800c-717e-a927-e10cf0f7c6af', 13, '01a2b425-7f9a-7545-bc69-129662380f70', '{01a2b425-7fdc-7752-aff0-99f9cc0bfb65}', NULL, NULL, 'open', NULL, NULL, NULL, NULL, NULL, NULL),
	('01a2b425-8634-70a8-a557-b31e66136500', '01a2b425-800c-717e-a927-e10cf0f7c6af', 14, '01a2b425-7f9a-7545-bc69-129662380f70', '{01a2b425-7fdc-7752-aff0-99f9cc0bfb65}', NULL, NULL, 'cancelled', NULL, NULL, NULL, NULL, '2026-12-26 20:58:07.887204+00', NULL),
	('01a2b425-86a0-7267-883b-c3fb37c43f3a', '01a2b425-800c-717e-a927-e10cf0f7c6af', 15, '01a2b425-7f9a-7545-bc69-129662380f70', '{01a2b425-7fdc-7752-aff0-99f9cc0bfb65}', NULL, NULL, 'open', NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.replicas VALUES
	('ecb1795b-d9fe-4c67-a102-75bb0f539582', 'api', '2026-12-26 20:58:07.764711+00', true, '{}');
INSERT INTO public.rooms VALUES
	('01a2b425-7fdc-7752-aff0-99f9cc0bfb65', 'own', NULL, NULL, 0, '2026-12-26 20:58:06.175628+00'),
	('01a2b425-8019-7768-a75f-7e0172ed1d84', 'own', NULL, NULL, 0, '2026-12-26 20:58:06.233874+00'),
	('01a2b425-808b-765f-b30e-3ce5fae93771', 'group', 'Team', '01a2b425-7f9a-7545-bc69-129662380f70', 1, '2026-12-26 20:58:06.381+00'),
	('01a2b425-7f9a-7545-bc69-129662380f70', 'own', NULL, NULL, 3, '2026-12-26 20:58:07.48+00'),
	('01a2b425-800c-717e-a927-e10cf0f7c6af', 'direct', NULL, NULL, 15, '2026-12-26 20:58:07.905+00');
INSERT INTO public.runtimes VALUES
	('01a2b425-817a-718a-ac72-bb69309a69ef', '01a2b425-7fdc-7752-aff0-99f9cc0bfb65', 'assistant', 'beginning', 1, '{"triggers": ["questions"], "core_loop": {"plan_approval": false, "pulse_enabled": true, "intake_enabled": true, "receipt_enabled": true, "executor_enabled": true, "intake_chat_phrases": ["just a question", "this is not a project", "sadece bir soru", "bu bir proje değil"], "intake_work_phrases": ["treat this as a project", "make this a project", "bunu bir proje olarak ele al", "bunu proje olarak ele al"], "pulse_every_n_tasks": 3, "executor_max_iterations": 20, "executor_stop_on_budget": true, "executor_max_task_attempts": 3}, "concurrency": 1, "maxAttempts": 1, "allowedRooms": [], "activeWindows": [], "activeHoursUTC": [], "allowedSenders": [], "reserveCostUsd": 1, "retryOnTimeout": true, "maxCallsPerHour": 60, "maxCostUsdPerDay": 100, "maxHandlerSeconds": 120}', NULL, '{"hour": "2026-12-26T20:00:00.000Z", "calls": 60, "until": "2026-12-26T20:58:37.821Z", "leases": 1, "costMicros": {"perDay": 100000000, "reserve": 1000000}}', NULL, '2026-12-26 20:58:22.821+00', 2147483641, 8, '{"failed": 1, "queued": 2, "running": 1, "skipped": 1, "completed": 2, "suspended": 1, "dead_letter": 1}', '2026-12-26 20:58:06.611473+00', '{}', NULL);
INSERT INTO public.scan_requests OVERRIDING SYSTEM VALUE VALUES
	('01a2b425-817a-718a-ac72-bb69309a69ef', 14, '01a2b425-800c-717e-a927-e10cf0f7c6af', '2026-12-26 20:58:07.905503+00');
INSERT INTO public.schedules VALUES
	('01a2b425-80bd-7043-90b5-ef1a394a5ea3', '01a2b425-7f9a-7545-bc69-129662380f70', '01a2b425-7fbc-740a-8ae1-26482da01f6d', '01a2b425-800c-717e-a927-e10cf0f7c6af', '{"text": "Yearly"}', NULL, '0 9 1 1 *', 'Europe/Istanbul', NULL, NULL, NULL, DEFAULT, '10637d14-d2d5-4112-b847-ed1185e44e5b', 'M1axwCycCc3NMZhJ9nyn_k', '2026-12-26 20:58:06.506304+00', '2027-01-01 06:00:00+00', NULL),
	('01a2b425-8137-7782-a783-de1a11361e60', '01a2b425-7f9a-7545-bc69-129662380f70', '01a2b425-7fbc-740a-8ae1-26482da01f6d', '01a2b425-800c-717e-a927-e10cf0f7c6af', '{"text": "Some day"}', '2035-03-14 20:58:06.521+00', NULL, NULL, NULL, NULL, NULL, DEFAULT, '6885b209-a0b3-4873-973a-d39b3542fd89', 'afRNjavNit455OK61gmRlS', '2026-12-26 20:58:06.537371+00', '2035-03-14 20:58:06.521+00', 259200000000);
INSERT INTO public.schema_versions VALUES
	(0, NULL, NULL, NULL),
	(1, 'core', '37018de7ea6ee2dcfcf9026cb193fe9a', '2026-12-26 20:58:05.275+00'),
	(2, 'schedules', '4eb850441144eb5418343f2fd9787bdc', '2026-12-26 20:58:05.29+00'),
	(3, 'projects', '24dbf97e50d3f606877d739b64e34d79', '2026-12-26 20:58:05.31+00'),
	(4, 'sign-in-links', '74048850a2c388fdedde772ec48dad0c', '2026-12-26 20:58:05.316+00'),
	(5, 'coding-agents', 'e0523b2001df88b0315c84c0afac86bb', '2026-12-26 20:58:05.318+00'),
	(6, 'next-times', 'a6877ec5681888f6269c8f29608b70b7', '2026-12-26 20:58:05.329+00'),
	(7, 'replica-faults', '995c8dfdb14a74a05eae023fde17dec1', '2026-12-26 20:58:05.33+00'),
	(8, 'job-kinds', 'ead259af6a41a64c35e8ad2b791b584d', '2026-12-26 20:58:05.336+00'),
	(9, 'root-job-index', 'c1bfb39bb4abda80f20c82fce3ec7c87', '2026-12-26 20:58:05.366+00'),
	(10, 'root-jobs', 'c60aa0bb88783f8a8ee48b88adc2084a', '2026-12-26 20:58:05.383+00'),
	(11, 'bounded-reads-indexes', 'baa33052e5db2730648b8235378cd182', '2026-12-26 20:58:05.422+00'),
	(12, 'bounded-reads', '7f3c763d435cb6843f84e3a79682f5d6', '2026-12-26 20:58:05.465+00'),
	(13, 'require', 'cfa02d29005669e46c0b441fd028360a', '2026-12-26 20:58:05.466+00');
INSERT INTO public.sender_calls VALUES
	('01a2b425-817a-718a-ac72-bb69309a69ef', '2026-12-26 20:00:00+00', '01a2b425-7f9a-7545-bc69-129662380f70', 8);
INSERT INTO public.sign_in_links VALUES
	('\x8f1d9e902dfb6fa9f1104ed2427725ff06de47dc66e106b088a1a62ce640f132', '01a2b425-7fbc-740a-8ae1-26482da01f6d', '2026-12-26 21:03:06.334+00');
INSERT INTO public.tasks VALUES
	('01a2b425-8569-74a6-b018-a265a9162935', 1, '01a2b425-856a-729d-9753-cc0bb2be1e61', 'Dig', 'Holes', 'medium', '{}', NULL, 'done', false, 'Seen to.', 1, NULL, NULL, NULL),
	('01a2b425-8569-74a6-b018-a265a9162935', 2, '01a2b425-856a-729d-9753-d2bcdb5e0aa5', 'Build', 'It stands', 'medium', '{1}', NULL, 'done', false, 'Seen to.', 1, NULL, NULL, NULL);
INSERT INTO public.tokens VALUES
	('01a2b425-801a-7370-868a-c9231e9f34c4', '01a2b425-8019-7768-a75f-7e0172ed1d84', NULL, '\xaf8a87d9ca2c94253917559b6e99a37b405d146ef41d5535cd2e5cd98718c6c9', '{read,write,contacts}', '2026-12-26 20:58:06.236081+00', NULL),
	('01a2b425-806d-705a-9f5e-b1621204f32c', '01a2b425-7fdc-7752-aff0-99f9cc0bfb65', '01a2b425-7fdf-7214-a189-ad1f3088eb25', '\xab2d4eb704291d4f2f83b53b71e006d0019c9e1b71bd051bcf137e9139b32068', '{read}', '2026-12-26 20:58:06.31806+00', NULL),
	('01a2b425-7fbc-740a-8ae1-26482da01f6d', '01a2b425-7f9a-7545-bc69-129662380f70', NULL, '\x96473a3773adccd184146dab96d6d0cd8c0c59274123cef67a677e548ec2e3f2', '{read,write,contacts}', '2026-12-26 20:58:06.141009+00', NULL),
	('01a2b425-7fdf-7214-a189-ad1f3088eb25', '01a2b425-7fdc-7752-aff0-99f9cc0bfb65', NULL, '\xdc7bf701edf64a1059b219bb5a158047c11d67452810acd5283bc6dcf0969e6f', '{read,write,contacts}', '2026-12-26 20:58:06.17637+00', NULL);
INSERT INTO public.usage_hours VALUES
	('01a2b425-817a-718a-ac72-bb69309a69ef', '2026-12-26 20:00:00+00', 8, 7, 6, 0, 1, 10, 5, 250000, 15, 7250000, 1);
INSERT INTO public.watermarks VALUES
	(true, '2026-12-26 20:58:07.655134+00', 0);
INSERT INTO public.workers VALUES
	('00000000-0000-0000-0000-000000000000', '01a2b425-7dc7-755c-8728-23325d385757', '01a2b425-7dc7-755c-8728-23325d385757', '2026-12-26 20:58:35.684579+00'),
	('01a2b425-817a-718a-ac72-bb69309a69ef', '094b0202-de29-40a6-86d4-27ee7d187236', '01a2b425-7dc7-755c-8728-23325d385757', '2026-12-26 20:58:32.767706+00');
SELECT pg_catalog.setval('public.job_reviews_id_seq', 1, true);
SELECT pg_catalog.setval('public.jobs_position_seq', 9, true);
SELECT pg_catalog.setval('public.question_reviews_id_seq', 1, true);
SELECT pg_catalog.setval('public.scan_requests_id_seq', 14, true);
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
ALTER TABLE ONLY pgboss.queue_stats_20261226
    ADD CONSTRAINT queue_stats_20261226_pkey PRIMARY KEY (id, captured_on);
ALTER TABLE ONLY pgboss.queue_stats_20261227
    ADD CONSTRAINT queue_stats_20261227_pkey PRIMARY KEY (id, captured_on);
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
ALTER TABLE ONLY public.contacts
    ADD CONSTRAINT contacts_pkey PRIMARY KEY (identity_id, other_id);
ALTER TABLE ONLY public.cursors
    ADD CONSTRAINT cursors_pkey PRIMARY KEY (runtime_id, room_id);
ALTER TABLE ONLY public.identities
    ADD CONSTRAINT identities_number_key UNIQUE (number);
ALTER TABLE ONLY public.identities
    ADD CONSTRAINT identities_pkey PRIMARY KEY (id);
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
ALTER TABLE ONLY public.notes
    ADD CONSTRAINT notes_pkey PRIMARY KEY (runtime_id, room_id, key);
ALTER TABLE ONLY public.project_readers
    ADD CONSTRAINT project_readers_pkey PRIMARY KEY (identity_id, project_id);
ALTER TABLE ONLY public.project_turns
    ADD CONSTRAINT project_turns_pkey PRIMARY KEY (project_id, number);
ALTER TABLE ONLY public.projects
    ADD CONSTRAINT projects_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.question_reviews
    ADD CONSTRAINT question_reviews_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.questions
    ADD CONSTRAINT questions_pkey PRIMARY KEY (message_id);
ALTER TABLE ONLY public.replicas
    ADD CONSTRAINT replicas_pkey PRIMARY KEY (id);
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
ALTER TABLE ONLY public.sender_calls
    ADD CONSTRAINT sender_calls_pkey PRIMARY KEY (runtime_id, hour, sender_id);
ALTER TABLE ONLY public.sign_in_links
    ADD CONSTRAINT sign_in_links_pkey PRIMARY KEY (hash);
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
CREATE INDEX queue_stats_20261226_name_captured_on_deferred_count_queued_idx ON pgboss.queue_stats_20261226 USING btree (name, captured_on DESC) INCLUDE (deferred_count, queued_count, ready_count, active_count, failed_count, total_count);
CREATE INDEX queue_stats_20261227_name_captured_on_deferred_count_queued_idx ON pgboss.queue_stats_20261227 USING btree (name, captured_on DESC) INCLUDE (deferred_count, queued_count, ready_count, active_count, failed_count, total_count);
CREATE INDEX warning_i1 ON pgboss.warning USING btree (created_on DESC);
CREATE INDEX attempts_leased ON public.attempts USING btree (runtime_id) WHERE (ended_at IS NULL);
CREATE INDEX contacts_by_name ON public.contacts USING btree (identity_id, other_name) WHERE (other_name IS NOT NULL);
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
CREATE INDEX projects_by_short_id ON public.projects USING btree ("right"((id)::text, 8));
CREATE INDEX projects_of_message ON public.projects USING btree (message_id);
CREATE INDEX projects_of_room ON public.projects USING btree (room_id, id);
CREATE INDEX projects_of_runtime ON public.projects USING btree (runtime_id, state);
CREATE INDEX questions_addressed ON public.questions USING btree (room_id, seq) WHERE ((state = 'open'::text) AND (addressees <> '{}'::uuid[]));
CREATE INDEX questions_by_deadline ON public.questions USING btree (deadline) WHERE ((state = 'open'::text) AND (deadline IS NOT NULL));
CREATE INDEX questions_of_parent ON public.questions USING btree (parent_job_id) WHERE ((state = 'open'::text) AND (parent_job_id IS NOT NULL));
CREATE INDEX questions_to_announce ON public.questions USING btree (message_id) WHERE (notice = 'due'::text);
CREATE INDEX runtimes_by_due ON public.runtimes USING btree (due_at) WHERE (due_at IS NOT NULL);
CREATE INDEX runtimes_held ON public.runtimes USING btree (id) WHERE (hold IS NOT NULL);
CREATE INDEX scan_requests_of_room ON public.scan_requests USING btree ((ARRAY[runtime_id, room_id]));
CREATE UNIQUE INDEX schedules_by_key ON public.schedules USING btree (identity_id, send_key) WHERE (send_key IS NOT NULL);
CREATE INDEX schedules_by_time ON public.schedules USING btree (next_at, id) WHERE (next_at IS NOT NULL);
CREATE INDEX schedules_of_identity ON public.schedules USING btree (identity_id, id) WHERE (NOT spent);
CREATE INDEX schedules_of_token ON public.schedules USING btree (token_id);
CREATE INDEX schedules_spent ON public.schedules USING btree (last_run_at) WHERE spent;
CREATE INDEX schedules_untimed ON public.schedules USING btree (id) WHERE ((next_at IS NULL) AND (token_id IS NOT NULL) AND ((cron IS NOT NULL) OR (last_run_at IS NULL)));
CREATE INDEX sign_in_links_of_token ON public.sign_in_links USING btree (token_id, expires_at);
CREATE INDEX tokens_of_identity ON public.tokens USING btree (identity_id, id);
CREATE INDEX tokens_of_parent ON public.tokens USING btree (parent_id);
CREATE INDEX workers_by_expiry ON public.workers USING btree (expires_at, replica_id);
ALTER INDEX pgboss.job_pkey ATTACH PARTITION pgboss.job_common_pkey;
ALTER INDEX pgboss.queue_stats_i1 ATTACH PARTITION pgboss.queue_stats_20261226_name_captured_on_deferred_count_queued_idx;
ALTER INDEX pgboss.queue_stats_pkey ATTACH PARTITION pgboss.queue_stats_20261226_pkey;
ALTER INDEX pgboss.queue_stats_i1 ATTACH PARTITION pgboss.queue_stats_20261227_name_captured_on_deferred_count_queued_idx;
ALTER INDEX pgboss.queue_stats_pkey ATTACH PARTITION pgboss.queue_stats_20261227_pkey;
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
ALTER TABLE ONLY public.jobs
    ADD CONSTRAINT jobs_runtime_id_fkey FOREIGN KEY (runtime_id) REFERENCES public.runtimes(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.members
    ADD CONSTRAINT members_identity_id_fkey FOREIGN KEY (identity_id) REFERENCES public.identities(id);
ALTER TABLE ONLY public.members
    ADD CONSTRAINT members_room_id_fkey FOREIGN KEY (room_id) REFERENCES public.rooms(id);
ALTER TABLE ONLY public.messages
    ADD CONSTRAINT messages_room_id_fkey FOREIGN KEY (room_id) REFERENCES public.rooms(id);
ALTER TABLE ONLY public.notes
    ADD CONSTRAINT notes_room_id_fkey FOREIGN KEY (room_id) REFERENCES public.rooms(id);
ALTER TABLE ONLY public.notes
    ADD CONSTRAINT notes_runtime_id_fkey FOREIGN KEY (runtime_id) REFERENCES public.runtimes(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.project_turns
    ADD CONSTRAINT project_turns_project_id_fkey FOREIGN KEY (project_id) REFERENCES public.projects(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.projects
    ADD CONSTRAINT projects_runtime_id_fkey FOREIGN KEY (runtime_id) REFERENCES public.runtimes(id) ON DELETE SET NULL;
ALTER TABLE ONLY public.questions
    ADD CONSTRAINT questions_message_id_fkey FOREIGN KEY (message_id) REFERENCES public.messages(id);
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
ALTER TABLE ONLY public.sign_in_links
    ADD CONSTRAINT sign_in_links_token_id_fkey FOREIGN KEY (token_id) REFERENCES public.tokens(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.tasks
    ADD CONSTRAINT tasks_project_id_fkey FOREIGN KEY (project_id) REFERENCES public.projects(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.tokens
    ADD CONSTRAINT tokens_identity_id_fkey FOREIGN KEY (identity_id) REFERENCES public.identities(id);
ALTER TABLE ONLY public.tokens
    ADD CONSTRAINT tokens_parent_id_fkey FOREIGN KEY (parent_id) REFERENCES public.tokens(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.usage_hours
    ADD CONSTRAINT usage_hours_runtime_id_fkey FOREIGN KEY (runtime_id) REFERENCES public.runtimes(id) ON DELETE CASCADE;

