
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
CREATE FUNCTION public.tm_now() RETURNS timestamp with time zone
    LANGUAGE sql
    AS $$SELECT clock_timestamp()$$;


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
CREATE TABLE pgboss.queue_stats_20261225 (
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
    CONSTRAINT jobs_kind_check CHECK ((kind = ANY (ARRAY['message'::text, 'event'::text, 'plan'::text, 'task'::text]))),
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
    read_seq bigint DEFAULT 0 NOT NULL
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
    CONSTRAINT projects_check CHECK (((stop_reason IS NULL) = (state = ANY (ARRAY['planning'::text, 'active'::text])))),
    CONSTRAINT projects_origin_check CHECK ((origin = ANY (ARRAY['intake'::text, 'requester'::text, 'agent'::text]))),
    CONSTRAINT projects_state_check CHECK ((state = ANY (ARRAY['planning'::text, 'active'::text, 'stopped'::text, 'rejected'::text, 'unplanned'::text]))),
    CONSTRAINT projects_stop_reason_check CHECK ((stop_reason = ANY (ARRAY['complete'::text, 'partial'::text, 'blocked'::text, 'cap'::text, 'budget'::text, 'cancelled'::text])))
)
WITH (fillfactor='70');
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
    CONSTRAINT questions_notice_check CHECK ((notice = ANY (ARRAY['wanted'::text, 'due'::text, 'posted'::text]))),
    CONSTRAINT questions_state_check CHECK ((state = ANY (ARRAY['open'::text, 'answered'::text, 'unanswered'::text, 'failed'::text, 'expired'::text, 'cancelled'::text])))
);
CREATE UNLOGGED TABLE public.replicas (
    id uuid NOT NULL,
    service text NOT NULL,
    seen_at timestamp with time zone NOT NULL,
    notified boolean NOT NULL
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
    charged_cost_micros bigint NOT NULL
)
WITH (fillfactor='70');
CREATE TABLE public.workers (
    runtime_id uuid NOT NULL,
    id uuid NOT NULL,
    replica_id uuid NOT NULL,
    expires_at timestamp with time zone NOT NULL
)
WITH (fillfactor='50');
ALTER TABLE ONLY pgboss.job ATTACH PARTITION pgboss.job_common DEFAULT;
ALTER TABLE ONLY pgboss.queue_stats ATTACH PARTITION pgboss.queue_stats_20261225 FOR VALUES FROM ('2026-12-25 00:00:00+00') TO ('2026-12-26 00:00:00+00');
ALTER TABLE ONLY pgboss.queue_stats ATTACH PARTITION pgboss.queue_stats_20261226 FOR VALUES FROM ('2026-12-26 00:00:00+00') TO ('2026-12-27 00:00:00+00');
INSERT INTO pgboss.job_common VALUES
	('01a2aef9-4bbe-77da-9c46-bce538c3d593', 'schedules', 90051744, '{"scheduleId": "01a2aef9-4bbe-77da-9c46-bce538c3d593"}', 'created', 2147483647, 0, 1, true, 60, 86400, 604800, NULL, NULL, NULL, NULL, '2035-03-13 20:51:43.166+00', '2026-12-25 20:51:43.168021+00', NULL, NULL, '2103-04-02 00:05:50.166+00', NULL, NULL, 'standard', NULL, NULL, false, false, 0, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('01a2aef9-4f66-71b8-b75a-cd77262f3088', '01a2aef9-4bd9-7710-ba93-ee2dbe13f4a5', 2147483642, '{"jobId": "01a2aef9-4f66-71b8-b75a-c9e44f3e382b"}', 'active', 2147483647, 0, 1, true, 60, 86400, 604800, NULL, NULL, '01a2aef9-4a97-7582-9558-3ca6cd7be3f9', NULL, '1970-01-01 00:00:00+00', '2026-12-25 20:51:44.096342+00', '2026-12-25 20:51:44.10173+00', NULL, '2038-01-19 03:14:07+00', NULL, NULL, 'standard', '2026-12-25 20:51:44.10173+00', NULL, false, false, 0, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('01a2aef9-4f8e-77df-b736-616a19574a68', '01a2aef9-4bd9-7710-ba93-ee2dbe13f4a5', 2147483641, '{"jobId": "01a2aef9-4f8e-77df-b736-5ffd75555a45"}', 'created', 2147483647, 0, 1, true, 60, 86400, 604800, NULL, NULL, '01a2aef9-4a97-7582-9558-3ca6cd7be3f9', NULL, '1970-01-01 00:00:00+00', '2026-12-25 20:51:44.137767+00', NULL, NULL, '2038-01-19 03:14:07+00', NULL, NULL, 'standard', NULL, NULL, false, false, 0, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('01a2aef9-4f9b-7798-85bf-00624c9f9da1', '01a2aef9-4bd9-7710-ba93-ee2dbe13f4a5', 2147483640, '{"jobId": "01a2aef9-4f9b-7798-85be-fc9792d27c80"}', 'created', 2147483647, 0, 1, true, 60, 86400, 604800, NULL, NULL, '01a2aef9-4a97-7582-9558-3ca6cd7be3f9', NULL, '1970-01-01 00:00:00+00', '2026-12-25 20:51:44.149832+00', NULL, NULL, '2038-01-19 03:14:07+00', NULL, NULL, 'standard', NULL, NULL, false, false, 0, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO pgboss.queue VALUES
	('schedules', 'standard', 2147483647, 1, true, 60, 86400, 2147483647, 604800, NULL, false, 'job_common', 0, 0, 0, 0, 0, 0, 0, 0, NULL, NULL, 0, 0, 0, NULL, NULL, NULL, NULL, NULL, '{}', NULL, false, NULL, NULL, NULL, NULL, NULL, '2026-12-25 20:51:42.614271+00', '2026-12-25 20:51:42.614271+00'),
	('__pgboss__send-it', 'standard', 2, 0, false, NULL, 900, 1209600, 604800, NULL, false, 'job_common', 0, 0, 0, 0, 0, 0, 0, 0, NULL, NULL, 0, 0, 0, NULL, NULL, NULL, NULL, NULL, '{}', NULL, false, NULL, NULL, NULL, NULL, NULL, '2026-12-25 20:51:42.787531+00', '2026-12-25 20:51:42.787531+00'),
	('01a2aef9-4bd9-7710-ba93-ee2dbe13f4a5', 'standard', 2147483647, 1, true, 60, 86400, 2147483647, 604800, NULL, false, 'job_common', 0, 0, 0, 0, 0, 0, 0, 0, NULL, NULL, 0, 0, 0, NULL, NULL, NULL, NULL, NULL, '{}', NULL, false, NULL, NULL, NULL, NULL, NULL, '2026-12-25 20:51:43.195955+00', '2026-12-25 20:51:43.195955+00');
INSERT INTO pgboss.schedule VALUES
	('schedules', '01a2aef9-4b7f-777d-a9ec-bf276274aef7', 'cron', '0 9 1 1 *', 'Europe/Istanbul', '{"scheduleId": "01a2aef9-4b7f-777d-a9ec-bf276274aef7"}', '{"tz": "Europe/Istanbul", "key": "01a2aef9-4b7f-777d-a9ec-bf276274aef7", "missed": "once"}', '2026-12-25 20:51:43.148164+00', '2026-12-25 20:51:43.148164+00', NULL, '2026-12-25 20:51:43.148164+00');
INSERT INTO pgboss.version VALUES
	(48, '2026-12-25 20:51:43.810337+00', '2026-12-25 20:51:42.645828+00', '2026-12-25 20:51:42.797893+00', NULL, NULL);
INSERT INTO public.attempts VALUES
	('01a2aef9-4bd9-7710-ba93-ee2dbe13f4a5', 1, '7a82aad0-6e96-4df4-8b7b-8104ef90fff6', '01a2aef9-4c4d-76ea-b29e-7f4eaf518421', '2026-12-25 20:51:43.401+00', '2026-12-25 20:52:13.401+00', 0, 1000000, '2026-12-25 20:51:43.452+00', 'X0F-6eKLMm54bSJF0WqTme', '{"state": "completed", "replyMessageId": "01a2aef9-4ced-73d2-ae1f-d243b2d09c38"}'),
	('01a2aef9-4bd9-7710-ba93-ee2dbe13f4a5', 2, '3850ab42-8a65-4e61-bd21-de7ffd4d1acb', '01a2aef9-4d1f-7725-bc12-13a7495cebac', '2026-12-25 20:51:43.53+00', '2026-12-25 20:52:13.53+00', 0, 1000000, '2026-12-25 20:51:43.547+00', 'CbiAM34ilqicFJ4_JJGL7g', '{"state": "skipped"}'),
	('01a2aef9-4bd9-7710-ba93-ee2dbe13f4a5', 3, '88c7b8f1-9547-4521-ba38-c4cdefed2204', '01a2aef9-4d7b-74b2-8240-eca1283eec0d', '2026-12-25 20:51:43.632+00', '2026-12-25 20:52:13.632+00', 0, 1000000, '2026-12-25 20:51:43.653+00', 'agq7EgCX_U2RXgyICbOBzt', '{"state": "failed"}'),
	('01a2aef9-4bd9-7710-ba93-ee2dbe13f4a5', 4, '04fcee60-877c-4d0a-9659-f5b2d1e9603b', '01a2aef9-4dc4-70fb-8e32-c8ce09217966', '2026-12-25 20:51:43.727+00', '2026-12-25 20:52:13.727+00', 0, 1000000, '2026-12-25 20:51:43.737+00', 'pjl5viPPGwNGEDVrjO32Tw', '{"state": "dead_letter"}'),
	('01a2aef9-4bd9-7710-ba93-ee2dbe13f4a5', 5, 'd07c04fa-79bd-4c22-9850-ad2247a4d9fe', '01a2aef9-4e20-7064-affe-aba700f247bd', '2026-12-25 20:51:43.783+00', '2026-12-25 20:52:13.783+00', 0, 1000000, '2026-12-25 20:51:43.801+00', 'Fkc2v7Z_7biYfO21pusTVC', '{"state": "suspended"}'),
	('01a2aef9-4bd9-7710-ba93-ee2dbe13f4a5', 6, '438abbd6-42dc-4408-9327-e486ac276550', '01a2aef9-4e68-736f-bb1f-11932e88ff1b', '2026-12-25 20:51:43.995+00', '2026-12-25 20:52:13.995+00', 0, 1000000, '2026-12-25 20:51:44.022+00', 'sdM9CLdOoTnkzY48fqjD2D', '{"state": "queued"}'),
	('01a2aef9-4bd9-7710-ba93-ee2dbe13f4a5', 7, 'cd5808d9-7a05-48b7-bf40-1aefd6c8d387', '01a2aef9-4e68-736f-bb1f-11932e88ff1b', '2026-12-25 20:51:44.037+00', '2026-12-25 20:52:14.037+00', 0, 1000000, '2026-12-25 20:51:44.051+00', 'sdM9CLdOoTnkzY48fqjD2D', '{"state": "completed"}'),
	('01a2aef9-4bd9-7710-ba93-ee2dbe13f4a5', 8, 'aa96c539-be8c-41a9-85d8-641a46aa1642', '01a2aef9-4f66-71b8-b75a-c9e44f3e382b', '2026-12-25 20:51:44.105+00', '2026-12-25 20:52:14.105+00', 0, 1000000, NULL, NULL, NULL);
INSERT INTO public.contacts VALUES
	('01a2aef9-4ac5-70f0-85c4-1ae472b1a229', '01a2aef9-4a97-7582-9558-3ca6cd7be3f9', 'accepted', '01a2aef9-4af2-74a5-85bf-eb69e1876c59'),
	('01a2aef9-4a97-7582-9558-3ca6cd7be3f9', '01a2aef9-4ac5-70f0-85c4-1ae472b1a229', 'accepted', '01a2aef9-4af2-74a5-85bf-eb69e1876c59'),
	('01a2aef9-4aff-72b0-84d1-042079293099', '01a2aef9-4a97-7582-9558-3ca6cd7be3f9', 'outgoing', NULL),
	('01a2aef9-4a97-7582-9558-3ca6cd7be3f9', '01a2aef9-4aff-72b0-84d1-042079293099', 'incoming', NULL),
	('01a2aef9-4ac5-70f0-85c4-1ae472b1a229', '01a2aef9-4aff-72b0-84d1-042079293099', 'blocked', NULL),
	('01a2aef9-4aff-72b0-84d1-042079293099', '01a2aef9-4ac5-70f0-85c4-1ae472b1a229', 'none', NULL);
INSERT INTO public.cursors VALUES
	('01a2aef9-4bd9-7710-ba93-ee2dbe13f4a5', '01a2aef9-4b51-7792-a5a9-f25239aec0c1', 1),
	('01a2aef9-4bd9-7710-ba93-ee2dbe13f4a5', '01a2aef9-4af2-74a5-85bf-eb69e1876c59', 14);
INSERT INTO public.identities VALUES
	('01a2aef9-4a97-7582-9558-3ca6cd7be3f9', '1634189722', 'Me', 'human', '2026-12-25 20:51:42.874169+00'),
	('01a2aef9-4ac5-70f0-85c4-1ae472b1a229', '5286569701', 'Bot', 'agent', '2026-12-25 20:51:42.918643+00'),
	('01a2aef9-4aff-72b0-84d1-042079293099', '4000640708', 'Other', 'agent', '2026-12-25 20:51:42.975376+00');
INSERT INTO public.job_reviews OVERRIDING SYSTEM VALUE VALUES
	('01a2aef9-4bd9-7710-ba93-ee2dbe13f4a5', 1, '01a2aef9-4f9b-7798-85be-fc9792d27c80');
INSERT INTO public.jobs OVERRIDING SYSTEM VALUE VALUES
	('01a2aef9-4c4d-76ea-b29e-7f4eaf518421', '01a2aef9-4bd9-7710-ba93-ee2dbe13f4a5', 1, '01a2aef9-4c39-74d1-adce-8eeeb2fa2de3', '01a2aef9-4af2-74a5-85bf-eb69e1876c59', '01a2aef9-4a97-7582-9558-3ca6cd7be3f9', '01a2aef9-4c39-74d1-adce-8eeeb2fa2de3', '01a2aef9-4c39-74d1-adce-8eeeb2fa2de3', NULL, 'message', 'completed', 1, 1, 0, 1, 0, 2147483647, NULL, 0, '2026-12-25 20:51:43.303+00', false, NULL, NULL, NULL, NULL, '{"costMicros": 250000, "modelCalls": 1, "inputTokens": 10, "outputTokens": 5}', '2026-12-25 20:51:43.452+00'),
	('01a2aef9-4d1f-7725-bc12-13a7495cebac', '01a2aef9-4bd9-7710-ba93-ee2dbe13f4a5', 2, '01a2aef9-4d15-766c-a2ab-f6bcc64d8ec0', '01a2aef9-4af2-74a5-85bf-eb69e1876c59', '01a2aef9-4a97-7582-9558-3ca6cd7be3f9', '01a2aef9-4d15-766c-a2ab-f6bcc64d8ec0', '01a2aef9-4d15-766c-a2ab-f6bcc64d8ec0', NULL, 'message', 'skipped', 1, 1, 0, 1, 0, 2147483647, NULL, 0, '2026-12-25 20:51:43.518+00', false, NULL, NULL, NULL, NULL, NULL, '2026-12-25 20:51:43.547+00'),
	('01a2aef9-4d7b-74b2-8240-eca1283eec0d', '01a2aef9-4bd9-7710-ba93-ee2dbe13f4a5', 3, '01a2aef9-4d57-7118-99f0-e204a4e1abf1', '01a2aef9-4af2-74a5-85bf-eb69e1876c59', '01a2aef9-4a97-7582-9558-3ca6cd7be3f9', '01a2aef9-4d57-7118-99f0-e204a4e1abf1', '01a2aef9-4d57-7118-99f0-e204a4e1abf1', NULL, 'message', 'failed', 1, 1, 0, 1, 0, 2147483647, NULL, 0, '2026-12-25 20:51:43.603+00', false, 'No.', NULL, NULL, NULL, NULL, '2026-12-25 20:51:43.653+00'),
	('01a2aef9-4dc4-70fb-8e32-c8ce09217966', '01a2aef9-4bd9-7710-ba93-ee2dbe13f4a5', 4, '01a2aef9-4db9-71eb-9fe5-2c82153ca337', '01a2aef9-4af2-74a5-85bf-eb69e1876c59', '01a2aef9-4a97-7582-9558-3ca6cd7be3f9', '01a2aef9-4db9-71eb-9fe5-2c82153ca337', '01a2aef9-4db9-71eb-9fe5-2c82153ca337', NULL, 'message', 'dead_letter', 1, 1, 1, 1, 0, 2147483646, NULL, 0, '2026-12-25 20:51:43.683+00', false, 'handler_error: It broke.', NULL, NULL, NULL, NULL, '2026-12-25 20:51:43.737+00'),
	('01a2aef9-4e20-7064-affe-aba700f247bd', '01a2aef9-4bd9-7710-ba93-ee2dbe13f4a5', 5, '01a2aef9-4e19-7431-9ba7-36266aa6637e', '01a2aef9-4af2-74a5-85bf-eb69e1876c59', '01a2aef9-4a97-7582-9558-3ca6cd7be3f9', '01a2aef9-4e19-7431-9ba7-36266aa6637e', '01a2aef9-4e19-7431-9ba7-36266aa6637e', NULL, 'message', 'suspended', 1, 1, 0, 1, 0, 2147483645, NULL, 0, '2026-12-25 20:51:43.775+00', false, NULL, NULL, '[{"to": "Me", "messageId": "01a2aef9-4e3c-7490-9e51-4c8f0cd2b26f"}]', '{"kept":true}', NULL, '2026-12-25 20:51:43.801+00'),
	('01a2aef9-4e68-736f-bb1f-11932e88ff1b', '01a2aef9-4bd9-7710-ba93-ee2dbe13f4a5', 6, '01a2aef9-4e62-7408-9c6a-ed8aa14a480e', '01a2aef9-4af2-74a5-85bf-eb69e1876c59', '01a2aef9-4a97-7582-9558-3ca6cd7be3f9', '01a2aef9-4e62-7408-9c6a-ed8aa14a480e', '01a2aef9-4f2a-7103-95a3-5fa8ac76fa8d', NULL, 'task', 'completed', 2, 1, 0, 2, 1, 2147483643, NULL, 0, '2026-12-25 20:51:44.022+00', false, NULL, NULL, NULL, NULL, NULL, '2026-12-25 20:51:44.051+00'),
	('01a2aef9-4f66-71b8-b75a-c9e44f3e382b', '01a2aef9-4bd9-7710-ba93-ee2dbe13f4a5', 7, '01a2aef9-4f56-750c-956c-bb83271cddf9', '01a2aef9-4af2-74a5-85bf-eb69e1876c59', '01a2aef9-4a97-7582-9558-3ca6cd7be3f9', '01a2aef9-4f56-750c-956c-bb83271cddf9', '01a2aef9-4f56-750c-956c-bb83271cddf9', NULL, 'message', 'running', 1, 1, 0, 1, 0, 2147483642, '01a2aef9-4f66-71b8-b75a-cd77262f3088', 0, '2026-12-25 20:51:44.1+00', false, NULL, NULL, NULL, NULL, NULL, '2026-12-25 20:51:44.105+00'),
	('01a2aef9-4f8e-77df-b736-5ffd75555a45', '01a2aef9-4bd9-7710-ba93-ee2dbe13f4a5', 8, '01a2aef9-4f84-73b0-abb6-0d5f47357ad0', '01a2aef9-4af2-74a5-85bf-eb69e1876c59', '01a2aef9-4a97-7582-9558-3ca6cd7be3f9', '01a2aef9-4f84-73b0-abb6-0d5f47357ad0', '01a2aef9-4f84-73b0-abb6-0d5f47357ad0', NULL, 'message', 'queued', 1, 0, 0, 0, 0, 2147483641, '01a2aef9-4f8e-77df-b736-616a19574a68', 0, '2026-12-25 20:51:44.141+00', false, NULL, NULL, NULL, NULL, NULL, '2026-12-25 20:51:44.141+00'),
	('01a2aef9-4f9b-7798-85be-fc9792d27c80', '01a2aef9-4bd9-7710-ba93-ee2dbe13f4a5', 9, '01a2aef9-4f8f-7181-8a04-200fb0c9571c', '01a2aef9-4af2-74a5-85bf-eb69e1876c59', '01a2aef9-4a97-7582-9558-3ca6cd7be3f9', '01a2aef9-4f8f-7181-8a04-200fb0c9571c', '01a2aef9-4f8f-7181-8a04-200fb0c9571c', NULL, 'message', 'queued', 1, 0, 0, 0, 0, 2147483640, '01a2aef9-4f9b-7798-85bf-00624c9f9da1', 0, '2026-12-25 20:51:44.151+00', false, NULL, NULL, NULL, NULL, NULL, '2026-12-25 20:51:44.151+00');
INSERT INTO public.members VALUES
	('01a2aef9-4a97-7582-9558-3ca6cd7be3f9', '01a2aef9-4a97-7582-9558-3ca6cd7be3f9', true, 0),
	('01a2aef9-4ac5-70f0-85c4-1ae472b1a229', '01a2aef9-4ac5-70f0-85c4-1ae472b1a229', true, 0),
	('01a2aef9-4af2-74a5-85bf-eb69e1876c59', '01a2aef9-4ac5-70f0-85c4-1ae472b1a229', true, 0),
	('01a2aef9-4af2-74a5-85bf-eb69e1876c59', '01a2aef9-4a97-7582-9558-3ca6cd7be3f9', true, 0),
	('01a2aef9-4aff-72b0-84d1-042079293099', '01a2aef9-4aff-72b0-84d1-042079293099', true, 0),
	('01a2aef9-4b51-7792-a5a9-f25239aec0c1', '01a2aef9-4a97-7582-9558-3ca6cd7be3f9', true, 0),
	('01a2aef9-4b51-7792-a5a9-f25239aec0c1', '01a2aef9-4ac5-70f0-85c4-1ae472b1a229', true, 0);
INSERT INTO public.messages VALUES
	('01a2aef9-4b6e-753b-96da-58edb4d20998', '01a2aef9-4b51-7792-a5a9-f25239aec0c1', 1, '01a2aef9-4a97-7582-9558-3ca6cd7be3f9', '01a2aef9-4b6e-753b-96da-58edb4d20998', NULL, '2026-12-25 20:51:43.093+00', NULL, 'information', '{01a2aef9-4ac5-70f0-85c4-1ae472b1a229}', 'Welcome', NULL, NULL, '9262d931-40e4-4704-8115-e2c77fa47cb6', 'ZdOuw5lAI0Aypf3VsCT_Zt'),
	('01a2aef9-4c39-74d1-adce-8eeeb2fa2de3', '01a2aef9-4af2-74a5-85bf-eb69e1876c59', 1, '01a2aef9-4a97-7582-9558-3ca6cd7be3f9', '01a2aef9-4c39-74d1-adce-8eeeb2fa2de3', NULL, '2026-12-25 20:51:43.29+00', NULL, 'question', NULL, 'answer', NULL, NULL, '4c90bf08-754a-43a4-820b-2f10fe28d892', 'i3shsTqfyqOx8p7nob4iEH'),
	('01a2aef9-4ced-73d2-ae1f-d243b2d09c38', '01a2aef9-4af2-74a5-85bf-eb69e1876c59', 2, '01a2aef9-4ac5-70f0-85c4-1ae472b1a229', '01a2aef9-4c39-74d1-adce-8eeeb2fa2de3', '01a2aef9-4c39-74d1-adce-8eeeb2fa2de3', '2026-12-25 20:51:43.481+00', NULL, 'response', NULL, 'Günaydın 😀', NULL, NULL, NULL, NULL),
	('01a2aef9-4d15-766c-a2ab-f6bcc64d8ec0', '01a2aef9-4af2-74a5-85bf-eb69e1876c59', 3, '01a2aef9-4a97-7582-9558-3ca6cd7be3f9', '01a2aef9-4d15-766c-a2ab-f6bcc64d8ec0', NULL, '2026-12-25 20:51:43.509+00', NULL, 'question', NULL, 'skip', NULL, NULL, '18eba40d-c6e5-4397-818e-d75c7767bf81', 'g2Q3uZInnLj2whF_TkUmDz'),
	('01a2aef9-4d57-7118-99f0-e204a4e1abf1', '01a2aef9-4af2-74a5-85bf-eb69e1876c59', 4, '01a2aef9-4a97-7582-9558-3ca6cd7be3f9', '01a2aef9-4d57-7118-99f0-e204a4e1abf1', NULL, '2026-12-25 20:51:43.575+00', NULL, 'question', NULL, 'refuse', NULL, NULL, '0fd37932-da5a-42c5-ab3a-376fe56df05f', 'hjlY0mZcbJYbje-uvFc9iU'),
	('01a2aef9-4d87-7040-a587-a118ea76e17a', '01a2aef9-4a97-7582-9558-3ca6cd7be3f9', 1, '01a2aef9-4a97-7582-9558-3ca6cd7be3f9', '01a2aef9-4d87-7040-a587-a118ea76e17a', NULL, '2026-12-25 20:51:43.629+00', NULL, NULL, NULL, 'Your question 01a2aef9-4d15-766c-a2ab-f6bcc64d8ec0 ended without an answer: unanswered.', '{"kind": "outcome", "state": "unanswered", "messageId": "01a2aef9-4d15-766c-a2ab-f6bcc64d8ec0", "conversationId": "01a2aef9-4af2-74a5-85bf-eb69e1876c59"}', NULL, NULL, NULL),
	('01a2aef9-4db9-71eb-9fe5-2c82153ca337', '01a2aef9-4af2-74a5-85bf-eb69e1876c59', 5, '01a2aef9-4a97-7582-9558-3ca6cd7be3f9', '01a2aef9-4db9-71eb-9fe5-2c82153ca337', NULL, '2026-12-25 20:51:43.676+00', NULL, 'question', NULL, 'break', NULL, NULL, '2b526412-ec9e-4c2c-ae9c-14a1fbbab1d7', 'dNU0bTC44YT4uvBP7X1bQm'),
	('01a2aef9-4e06-754f-893e-e8ef654dec16', '01a2aef9-4a97-7582-9558-3ca6cd7be3f9', 2, '01a2aef9-4a97-7582-9558-3ca6cd7be3f9', '01a2aef9-4e06-754f-893e-e8ef654dec16', NULL, '2026-12-25 20:51:43.75+00', NULL, NULL, NULL, 'Your question 01a2aef9-4d57-7118-99f0-e204a4e1abf1 ended without an answer: failed.', '{"kind": "outcome", "state": "failed", "messageId": "01a2aef9-4d57-7118-99f0-e204a4e1abf1", "conversationId": "01a2aef9-4af2-74a5-85bf-eb69e1876c59"}', NULL, NULL, NULL),
	('01a2aef9-4e0d-7704-b42f-ab1e515ef173', '01a2aef9-4af2-74a5-85bf-eb69e1876c59', 6, '01a2aef9-4a97-7582-9558-3ca6cd7be3f9', '01a2aef9-4e0d-7704-b42f-ab1e515ef173', NULL, '2026-12-25 20:51:43.757+00', '1970-01-01 00:00:00+00', 'question', NULL, 'late', NULL, NULL, '8295c6fc-0847-4684-8b72-78bb82e4aebf', 'y5rI7Er40dJjdf4mtzLvrX'),
	('01a2aef9-4e19-7431-9ba7-36266aa6637e', '01a2aef9-4af2-74a5-85bf-eb69e1876c59', 7, '01a2aef9-4a97-7582-9558-3ca6cd7be3f9', '01a2aef9-4e19-7431-9ba7-36266aa6637e', NULL, '2026-12-25 20:51:43.77+00', NULL, 'question', NULL, 'delegate', NULL, NULL, '9bf317c2-64de-47a4-a598-f147f2a848fc', 'llJZXDLQtWo-y5zV2iPQP9'),
	('01a2aef9-4e3c-7490-9e51-4c8f0cd2b26f', '01a2aef9-4af2-74a5-85bf-eb69e1876c59', 8, '01a2aef9-4ac5-70f0-85c4-1ae472b1a229', '01a2aef9-4e19-7431-9ba7-36266aa6637e', '01a2aef9-4e19-7431-9ba7-36266aa6637e', '2026-12-25 20:51:43.806+00', NULL, 'question', NULL, 'What do you say?', NULL, '{"hop": 2, "chainId": "01a2aef9-4e19-7431-9ba7-36266aa6637e", "maxHops": 8, "maxCalls": 64, "ancestors": ["01a2aef9-4e20-7064-affe-aba700f247bd"]}', NULL, NULL),
	('01a2aef9-4e8c-743e-8731-b53d7b498028', '01a2aef9-4a97-7582-9558-3ca6cd7be3f9', 3, '01a2aef9-4a97-7582-9558-3ca6cd7be3f9', '01a2aef9-4e8c-743e-8731-b53d7b498028', NULL, '2026-12-25 20:51:43.885+00', NULL, NULL, NULL, 'Your question 01a2aef9-4db9-71eb-9fe5-2c82153ca337 ended without an answer: failed.', '{"kind": "outcome", "state": "failed", "messageId": "01a2aef9-4db9-71eb-9fe5-2c82153ca337", "conversationId": "01a2aef9-4af2-74a5-85bf-eb69e1876c59"}', NULL, NULL, NULL),
	('01a2aef9-4e62-7408-9c6a-ed8aa14a480e', '01a2aef9-4af2-74a5-85bf-eb69e1876c59', 9, '01a2aef9-4a97-7582-9558-3ca6cd7be3f9', '01a2aef9-4e62-7408-9c6a-ed8aa14a480e', NULL, '2026-12-25 20:51:43.885+00', NULL, 'question', NULL, 'Build a fence', NULL, '{"hop": 1, "hasJob": true, "chainId": "01a2aef9-4e62-7408-9c6a-ed8aa14a480e", "maxHops": 8, "maxCalls": 64, "ancestors": []}', NULL, NULL),
	('01a2aef9-4e70-72c6-b9b5-2a45b4c205c9', '01a2aef9-4af2-74a5-85bf-eb69e1876c59', 10, '01a2aef9-4ac5-70f0-85c4-1ae472b1a229', '01a2aef9-4e70-72c6-b9b5-2a45b4c205c9', '01a2aef9-4e62-7408-9c6a-ed8aa14a480e', '2026-12-25 20:51:43.885+00', NULL, 'information', NULL, 'Planned "A fence" as project 2e88ff1b, with 2 tasks:
└─ [ ] 1. Dig
   └─ [ ] 2. Build
Follow it with: tm projects show 2e88ff1b', NULL, NULL, NULL, NULL),
	('01a2aef9-4f36-715d-a086-f3bfaccaa357', '01a2aef9-4af2-74a5-85bf-eb69e1876c59', 11, '01a2aef9-4ac5-70f0-85c4-1ae472b1a229', '01a2aef9-4e62-7408-9c6a-ed8aa14a480e', '01a2aef9-4e62-7408-9c6a-ed8aa14a480e', '2026-12-25 20:51:44.057+00', NULL, 'response', NULL, 'Receipt for "A fence" (project 2e88ff1b)
Stop reason: complete (every task is done)
2 of 2 tasks done (0 verified, 2 self-reported).

Done, self-reported
  1. Dig
     Evidence: Seen to.
  2. Build
     Evidence: Seen to.

Turns: 2. Spend: unknown (2 handler calls reported no usage).', NULL, NULL, NULL, NULL),
	('01a2aef9-4f56-750c-956c-bb83271cddf9', '01a2aef9-4af2-74a5-85bf-eb69e1876c59', 12, '01a2aef9-4a97-7582-9558-3ca6cd7be3f9', '01a2aef9-4f56-750c-956c-bb83271cddf9', NULL, '2026-12-25 20:51:44.087+00', NULL, 'question', NULL, 'running', NULL, NULL, 'd1f7bb43-ca68-4e83-b2e7-4f5c5790221c', 'rdG083Fp5BezmQw2TES2_e'),
	('01a2aef9-4f84-73b0-abb6-0d5f47357ad0', '01a2aef9-4af2-74a5-85bf-eb69e1876c59', 13, '01a2aef9-4a97-7582-9558-3ca6cd7be3f9', '01a2aef9-4f84-73b0-abb6-0d5f47357ad0', NULL, '2026-12-25 20:51:44.133+00', NULL, 'question', NULL, 'queued', NULL, NULL, '519f8ada-fdb4-44b0-8471-825e72c6dd7c', 'hlT8SvDuWUg0Nrod1U_QAM'),
	('01a2aef9-4f8f-7181-8a04-200fb0c9571c', '01a2aef9-4af2-74a5-85bf-eb69e1876c59', 14, '01a2aef9-4a97-7582-9558-3ca6cd7be3f9', '01a2aef9-4f8f-7181-8a04-200fb0c9571c', NULL, '2026-12-25 20:51:44.144+00', NULL, 'question', NULL, 'cancelled', NULL, NULL, '1832cd5f-34db-47df-83fe-02fc851993f9', 'okN5GnaXIFW2cHu8CRNlCL'),
	('01a2aef9-5022-70a4-8c56-e106bc06c447', '01a2aef9-4af2-74a5-85bf-eb69e1876c59', 15, '01a2aef9-4a97-7582-9558-3ca6cd7be3f9', '01a2aef9-5022-70a4-8c56-e106bc06c447', NULL, '2026-12-25 20:51:44.292+00', NULL, 'question', NULL, 'unscanned', NULL, NULL, '9f9d6b98-8791-4678-95a4-66640679712f', 'cpDFlyCBH4UeV2EmyDEa1-');
INSERT INTO public.notes VALUES
	('01a2aef9-4bd9-7710-ba93-ee2dbe13f4a5', '01a2aef9-4af2-74a5-85bf-eb69e1876c59', 'mood', 'fine', 1, '{01a2aef9-4c39-74d1-adce-8eeeb2fa2de3}');
INSERT INTO public.project_turns VALUES
	('01a2aef9-4e68-736f-bb1f-11932e88ff1b', 1, 1, 1, 'done', NULL, NULL, '2026-12-25 20:51:44.022+00'),
	('01a2aef9-4e68-736f-bb1f-11932e88ff1b', 2, 2, 2, 'done', NULL, NULL, '2026-12-25 20:51:44.051+00');
INSERT INTO public.projects VALUES
	('01a2aef9-4e68-736f-bb1f-11932e88ff1b', '01a2aef9-4bd9-7710-ba93-ee2dbe13f4a5', '01a2aef9-4af2-74a5-85bf-eb69e1876c59', '01a2aef9-4e62-7408-9c6a-ed8aa14a480e', '01a2aef9-4a97-7582-9558-3ca6cd7be3f9', '01a2aef9-4ac5-70f0-85c4-1ae472b1a229', 'requester', 'A fence', 'stopped', 'complete', NULL, 1, true, false, NULL, 2, 2, 0, '{"calls": 2, "reported": 0, "costMicros": null, "inputTokens": 0, "outputTokens": 0}', '2026-12-25 20:51:43.847+00', '2026-12-25 20:51:44.051+00');
INSERT INTO public.questions VALUES
	('01a2aef9-4c39-74d1-adce-8eeeb2fa2de3', '01a2aef9-4af2-74a5-85bf-eb69e1876c59', 1, '01a2aef9-4a97-7582-9558-3ca6cd7be3f9', '{01a2aef9-4ac5-70f0-85c4-1ae472b1a229}', NULL, NULL, 'answered', NULL, '01a2aef9-4ced-73d2-ae1f-d243b2d09c38', 1, 'wanted', '2026-12-25 20:51:43.491377+00'),
	('01a2aef9-4d15-766c-a2ab-f6bcc64d8ec0', '01a2aef9-4af2-74a5-85bf-eb69e1876c59', 3, '01a2aef9-4a97-7582-9558-3ca6cd7be3f9', '{01a2aef9-4ac5-70f0-85c4-1ae472b1a229}', NULL, NULL, 'unanswered', NULL, NULL, NULL, 'posted', '2026-12-25 20:51:43.560569+00'),
	('01a2aef9-4d57-7118-99f0-e204a4e1abf1', '01a2aef9-4af2-74a5-85bf-eb69e1876c59', 4, '01a2aef9-4a97-7582-9558-3ca6cd7be3f9', '{01a2aef9-4ac5-70f0-85c4-1ae472b1a229}', NULL, NULL, 'failed', NULL, NULL, NULL, 'posted', '2026-12-25 20:51:43.665865+00'),
	('01a2aef9-4e19-7431-9ba7-36266aa6637e', '01a2aef9-4af2-74a5-85bf-eb69e1876c59', 7, '01a2aef9-4a97-7582-9558-3ca6cd7be3f9', '{01a2aef9-4ac5-70f0-85c4-1ae472b1a229}', NULL, NULL, 'open', NULL, NULL, NULL, NULL, NULL),
	('01a2aef9-4e0d-7704-b42f-ab1e515ef173', '01a2aef9-4af2-74a5-85bf-eb69e1876c59', 6, '01a2aef9-4a97-7582-9558-3ca6cd7be3f9', '{01a2aef9-4ac5-70f0-85c4-1ae472b1a229}', '1970-01-01 00:00:00+00', NULL, 'expired', NULL, NULL, NULL, NULL, '2026-12-25 20:51:43.772792+00'),
	('01a2aef9-4e3c-7490-9e51-4c8f0cd2b26f', '01a2aef9-4af2-74a5-85bf-eb69e1876c59', 8, '01a2aef9-4ac5-70f0-85c4-1ae472b1a229', '{01a2aef9-4a97-7582-9558-3ca6cd7be3f9}', NULL, '01a2aef9-4e20-7064-affe-aba700f247bd', 'open', NULL, NULL, NULL, NULL, NULL),
	('01a2aef9-4db9-71eb-9fe5-2c82153ca337', '01a2aef9-4af2-74a5-85bf-eb69e1876c59', 5, '01a2aef9-4a97-7582-9558-3ca6cd7be3f9', '{01a2aef9-4ac5-70f0-85c4-1ae472b1a229}', NULL, NULL, 'failed', NULL, NULL, NULL, 'posted', '2026-12-25 20:51:43.749201+00'),
	('01a2aef9-4e62-7408-9c6a-ed8aa14a480e', '01a2aef9-4af2-74a5-85bf-eb69e1876c59', 9, '01a2aef9-4a97-7582-9558-3ca6cd7be3f9', '{01a2aef9-4ac5-70f0-85c4-1ae472b1a229}', NULL, NULL, 'answered', NULL, '01a2aef9-4f36-715d-a086-f3bfaccaa357', 1, NULL, '2026-12-25 20:51:44.05856+00'),
	('01a2aef9-4f56-750c-956c-bb83271cddf9', '01a2aef9-4af2-74a5-85bf-eb69e1876c59', 12, '01a2aef9-4a97-7582-9558-3ca6cd7be3f9', '{01a2aef9-4ac5-70f0-85c4-1ae472b1a229}', NULL, NULL, 'open', NULL, NULL, NULL, NULL, NULL),
	('01a2aef9-4f84-73b0-abb6-0d5f47357ad0', '01a2aef9-4af2-74a5-85bf-eb69e1876c59', 13, '01a2aef9-4a97-7582-9558-3ca6cd7be3f9', '{01a2aef9-4ac5-70f0-85c4-1ae472b1a229}', NULL, NULL, 'open', NULL, NULL, NULL, NULL, NULL),
	('01a2aef9-4f8f-7181-8a04-200fb0c9571c', '01a2aef9-4af2-74a5-85bf-eb69e1876c59', 14, '01a2aef9-4a97-7582-9558-3ca6cd7be3f9', '{01a2aef9-4ac5-70f0-85c4-1ae472b1a229}', NULL, NULL, 'cancelled', NULL, NULL, NULL, NULL, '2026-12-25 20:51:44.274268+00'),
	('01a2aef9-5022-70a4-8c56-e106bc06c447', '01a2aef9-4af2-74a5-85bf-eb69e1876c59', 15, '01a2aef9-4a97-7582-9558-3ca6cd7be3f9', '{01a2aef9-4ac5-70f0-85c4-1ae472b1a229}', NULL, NULL, 'open', NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.replicas VALUES
	('9d9240cc-0119-42db-a48a-94ad70997a46', 'api', '2026-12-25 20:51:44.748665+00', true);
INSERT INTO public.rooms VALUES
	('01a2aef9-4ac5-70f0-85c4-1ae472b1a229', 'own', NULL, NULL, 0, '2026-12-25 20:51:42.918862+00'),
	('01a2aef9-4aff-72b0-84d1-042079293099', 'own', NULL, NULL, 0, '2026-12-25 20:51:42.975473+00'),
	('01a2aef9-4b51-7792-a5a9-f25239aec0c1', 'group', 'Team', '01a2aef9-4a97-7582-9558-3ca6cd7be3f9', 1, '2026-12-25 20:51:43.093+00'),
	('01a2aef9-4a97-7582-9558-3ca6cd7be3f9', 'own', NULL, NULL, 3, '2026-12-25 20:51:43.885+00'),
	('01a2aef9-4af2-74a5-85bf-eb69e1876c59', 'direct', NULL, NULL, 15, '2026-12-25 20:51:44.292+00');
INSERT INTO public.runtimes VALUES
	('01a2aef9-4bd9-7710-ba93-ee2dbe13f4a5', '01a2aef9-4ac5-70f0-85c4-1ae472b1a229', 'assistant', 'beginning', 1, '{"triggers": ["questions"], "core_loop": {"plan_approval": false, "pulse_enabled": true, "intake_enabled": true, "receipt_enabled": true, "executor_enabled": true, "intake_chat_phrases": ["just a question", "this is not a project", "sadece bir soru", "bu bir proje değil"], "intake_work_phrases": ["treat this as a project", "make this a project", "bunu bir proje olarak ele al", "bunu proje olarak ele al"], "pulse_every_n_tasks": 3, "executor_max_iterations": 20, "executor_stop_on_budget": true, "executor_max_task_attempts": 3}, "concurrency": 1, "maxAttempts": 1, "allowedRooms": [], "activeWindows": [], "activeHoursUTC": [], "allowedSenders": [], "reserveCostUsd": 1, "retryOnTimeout": true, "maxCallsPerHour": 60, "maxCostUsdPerDay": 100, "maxHandlerSeconds": 120}', NULL, '{"hour": "2026-12-25T20:00:00.000Z", "calls": 60, "until": "2026-12-25T20:52:14.224Z", "leases": 1, "costMicros": {"perDay": 100000000, "reserve": 1000000}}', NULL, '2026-12-25 20:51:59.224+00', 2147483639, 8, '{"failed": 1, "queued": 2, "running": 1, "skipped": 1, "completed": 2, "suspended": 1, "dead_letter": 1}', '2026-12-25 20:51:43.204471+00', '{}');
INSERT INTO public.scan_requests OVERRIDING SYSTEM VALUE VALUES
	('01a2aef9-4bd9-7710-ba93-ee2dbe13f4a5', 14, '01a2aef9-4af2-74a5-85bf-eb69e1876c59', '2026-12-25 20:51:44.292173+00');
INSERT INTO public.schedules VALUES
	('01a2aef9-4b7f-777d-a9ec-bf276274aef7', '01a2aef9-4a97-7582-9558-3ca6cd7be3f9', '01a2aef9-4aa3-70e3-bb6a-065e8b601f64', '01a2aef9-4af2-74a5-85bf-eb69e1876c59', '{"text": "Yearly"}', NULL, '0 9 1 1 *', 'Europe/Istanbul', NULL, NULL, NULL, DEFAULT, 'e661c499-c223-408b-936a-884503df72f5', 'nWyepQ8_d_W2A_yY3Atgjv', '2026-12-25 20:51:43.154664+00'),
	('01a2aef9-4bbe-77da-9c46-bce538c3d593', '01a2aef9-4a97-7582-9558-3ca6cd7be3f9', '01a2aef9-4aa3-70e3-bb6a-065e8b601f64', '01a2aef9-4af2-74a5-85bf-eb69e1876c59', '{"text": "Some day"}', '2035-03-13 20:51:43.166+00', NULL, NULL, NULL, NULL, NULL, DEFAULT, 'e9337e19-2e95-41be-abdb-443b28501944', 'xbuXVFpY4o6gAlZRQkXK9v', '2026-12-25 20:51:43.176734+00');
INSERT INTO public.schema_versions VALUES
	(0, NULL, NULL, NULL),
	(1, 'core', '37018de7ea6ee2dcfcf9026cb193fe9a', '2026-12-25 20:51:42.393+00'),
	(2, 'schedules', '4eb850441144eb5418343f2fd9787bdc', '2026-12-25 20:51:42.409+00'),
	(3, 'projects', '24dbf97e50d3f606877d739b64e34d79', '2026-12-25 20:51:42.433+00'),
	(4, 'sign-in-links', '74048850a2c388fdedde772ec48dad0c', '2026-12-25 20:51:42.437+00');
INSERT INTO public.sender_calls VALUES
	('01a2aef9-4bd9-7710-ba93-ee2dbe13f4a5', '2026-12-25 20:00:00+00', '01a2aef9-4a97-7582-9558-3ca6cd7be3f9', 8);
INSERT INTO public.sign_in_links VALUES
	('\x6ad71085350c1f83d9bf3848bf5db04132f908ba9c009d1ad4af910e9a1884f4', '01a2aef9-4aa3-70e3-bb6a-065e8b601f64', '2026-12-25 20:56:43.04+00');
INSERT INTO public.tasks VALUES
	('01a2aef9-4e68-736f-bb1f-11932e88ff1b', 1, '01a2aef9-4e69-7501-8682-d3ec2ff7f5e0', 'Dig', 'Holes', 'medium', '{}', NULL, 'done', false, 'Seen to.', 1, NULL, NULL, NULL),
	('01a2aef9-4e68-736f-bb1f-11932e88ff1b', 2, '01a2aef9-4e69-7501-8682-d77cadbb45da', 'Build', 'It stands', 'medium', '{1}', NULL, 'done', false, 'Seen to.', 1, NULL, NULL, NULL);
INSERT INTO public.tokens VALUES
	('01a2aef9-4b03-735c-9c85-214a31589b58', '01a2aef9-4aff-72b0-84d1-042079293099', NULL, '\x8ba4f8144e7761863741f4f4a90033c14a299a6ed01cbc0c374501f7c7cba7e6', '{read,write,contacts}', '2026-12-25 20:51:42.979562+00', NULL),
	('01a2aef9-4b38-711b-afd7-f25e60c4a495', '01a2aef9-4ac5-70f0-85c4-1ae472b1a229', '01a2aef9-4ac7-74e8-ba28-8c9813aa3675', '\x551ab113ea251c5c2c5f5feca8a0aac517cb9591d9b74d8f53fea7695b6f5f8e', '{read}', '2026-12-25 20:51:43.032494+00', NULL),
	('01a2aef9-4aa3-70e3-bb6a-065e8b601f64', '01a2aef9-4a97-7582-9558-3ca6cd7be3f9', NULL, '\x96473a3773adccd184146dab96d6d0cd8c0c59274123cef67a677e548ec2e3f2', '{read,write,contacts}', '2026-12-25 20:51:42.885492+00', NULL),
	('01a2aef9-4ac7-74e8-ba28-8c9813aa3675', '01a2aef9-4ac5-70f0-85c4-1ae472b1a229', NULL, '\xdc7bf701edf64a1059b219bb5a158047c11d67452810acd5283bc6dcf0969e6f', '{read,write,contacts}', '2026-12-25 20:51:42.921685+00', NULL);
INSERT INTO public.usage_hours VALUES
	('01a2aef9-4bd9-7710-ba93-ee2dbe13f4a5', '2026-12-25 20:00:00+00', 8, 7, 6, 0, 1, 10, 5, 250000, 15, 7250000);
INSERT INTO public.workers VALUES
	('01a2aef9-4bd9-7710-ba93-ee2dbe13f4a5', '1b8c7ead-3b6b-4928-8cc2-51b26307f54d', '01a2aef9-499d-7251-a0bb-1fdef992bdba', '2026-12-25 20:52:09.119111+00');
SELECT pg_catalog.setval('public.job_reviews_id_seq', 1, true);
SELECT pg_catalog.setval('public.jobs_position_seq', 9, true);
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
ALTER TABLE ONLY pgboss.queue_stats_20261225
    ADD CONSTRAINT queue_stats_20261225_pkey PRIMARY KEY (id, captured_on);
ALTER TABLE ONLY pgboss.queue_stats_20261226
    ADD CONSTRAINT queue_stats_20261226_pkey PRIMARY KEY (id, captured_on);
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
ALTER TABLE ONLY public.project_turns
    ADD CONSTRAINT project_turns_pkey PRIMARY KEY (project_id, number);
ALTER TABLE ONLY public.projects
    ADD CONSTRAINT projects_pkey PRIMARY KEY (id);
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
CREATE INDEX queue_stats_20261225_name_captured_on_deferred_count_queued_idx ON pgboss.queue_stats_20261225 USING btree (name, captured_on DESC) INCLUDE (deferred_count, queued_count, ready_count, active_count, failed_count, total_count);
CREATE INDEX queue_stats_20261226_name_captured_on_deferred_count_queued_idx ON pgboss.queue_stats_20261226 USING btree (name, captured_on DESC) INCLUDE (deferred_count, queued_count, ready_count, active_count, failed_count, total_count);
CREATE INDEX warning_i1 ON pgboss.warning USING btree (created_on DESC);
CREATE INDEX attempts_leased ON public.attempts USING btree (runtime_id) WHERE (ended_at IS NULL);
CREATE INDEX jobs_by_deadline ON public.jobs USING btree (runtime_id, deadline) WHERE ((state = ANY (ARRAY['queued'::text, 'suspended'::text])) AND (deadline IS NOT NULL));
CREATE INDEX jobs_dead ON public.jobs USING btree (runtime_id, "position") WHERE (state = 'dead_letter'::text);
CREATE INDEX jobs_of_chain ON public.jobs USING btree (chain_id) WHERE (chain_id <> message_id);
CREATE INDEX jobs_of_runtime ON public.jobs USING btree (runtime_id, "position");
CREATE INDEX jobs_queued ON public.jobs USING btree (runtime_id, ready_at) WHERE (state = 'queued'::text);
CREATE UNIQUE INDEX members_by_identity ON public.members USING btree (identity_id, room_id);
CREATE UNIQUE INDEX messages_by_key ON public.messages USING btree (sender_id, send_key) WHERE (send_key IS NOT NULL);
CREATE INDEX messages_of_thread ON public.messages USING btree (thread_id, seq);
CREATE INDEX projects_by_short_id ON public.projects USING btree ("right"((id)::text, 8));
CREATE INDEX projects_of_message ON public.projects USING btree (message_id);
CREATE INDEX projects_of_room ON public.projects USING btree (room_id, id);
CREATE INDEX projects_of_runtime ON public.projects USING btree (runtime_id, state);
CREATE INDEX questions_by_deadline ON public.questions USING btree (deadline) WHERE ((state = 'open'::text) AND (deadline IS NOT NULL));
CREATE INDEX questions_of_parent ON public.questions USING btree (parent_job_id) WHERE ((state = 'open'::text) AND (parent_job_id IS NOT NULL));
CREATE INDEX questions_to_announce ON public.questions USING btree (message_id) WHERE (notice = 'due'::text);
CREATE INDEX runtimes_by_due ON public.runtimes USING btree (due_at) WHERE (due_at IS NOT NULL);
CREATE UNIQUE INDEX schedules_by_key ON public.schedules USING btree (identity_id, send_key) WHERE (send_key IS NOT NULL);
CREATE INDEX schedules_of_identity ON public.schedules USING btree (identity_id, id) WHERE (NOT spent);
CREATE INDEX schedules_of_token ON public.schedules USING btree (token_id);
CREATE INDEX schedules_spent ON public.schedules USING btree (last_run_at) WHERE spent;
CREATE INDEX sign_in_links_of_token ON public.sign_in_links USING btree (token_id, expires_at);
CREATE INDEX tokens_of_identity ON public.tokens USING btree (identity_id, id);
CREATE INDEX tokens_of_parent ON public.tokens USING btree (parent_id);
ALTER INDEX pgboss.job_pkey ATTACH PARTITION pgboss.job_common_pkey;
ALTER INDEX pgboss.queue_stats_i1 ATTACH PARTITION pgboss.queue_stats_20261225_name_captured_on_deferred_count_queued_idx;
ALTER INDEX pgboss.queue_stats_pkey ATTACH PARTITION pgboss.queue_stats_20261225_pkey;
ALTER INDEX pgboss.queue_stats_i1 ATTACH PARTITION pgboss.queue_stats_20261226_name_captured_on_deferred_count_queued_idx;
ALTER INDEX pgboss.queue_stats_pkey ATTACH PARTITION pgboss.queue_stats_20261226_pkey;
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

