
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
    refused jsonb DEFAULT '[]'::jsonb NOT NULL,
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
	('01a2b3d1-06bb-7619-a1d3-a120023c2c23', '01a2b3d1-048b-713a-bbdb-9fcb8f8e4e60', 2147483644, '{"jobId": "01a2b3d1-06bb-7619-a1d3-9f5a33938977"}', 'active', 2147483647, 0, 1, true, 60, 86400, 604800, NULL, NULL, '01a2b3d1-0393-72f1-af31-0500bdb08d71', NULL, '1970-01-01 00:00:00+00', '2026-12-26 19:25:50.137841+00', '2026-12-26 19:25:50.142598+00', NULL, '2038-01-19 03:14:07+00', NULL, NULL, 'standard', '2026-12-26 19:25:50.142598+00', NULL, false, false, 0, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('01a2b3d1-06d1-73d0-b363-021257bbe2ea', '01a2b3d1-048b-713a-bbdb-9fcb8f8e4e60', 2147483643, '{"jobId": "01a2b3d1-06d1-73d0-b362-fc775acd7ae9"}', 'created', 2147483647, 0, 1, true, 60, 86400, 604800, NULL, NULL, '01a2b3d1-0393-72f1-af31-0500bdb08d71', NULL, '1970-01-01 00:00:00+00', '2026-12-26 19:25:50.159673+00', NULL, NULL, '2038-01-19 03:14:07+00', NULL, NULL, 'standard', NULL, NULL, false, false, 0, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('01a2b3d1-06da-74aa-aba1-689fdf647c15', '01a2b3d1-048b-713a-bbdb-9fcb8f8e4e60', 2147483642, '{"jobId": "01a2b3d1-06da-74aa-aba1-646a12e68f27"}', 'created', 2147483647, 0, 1, true, 60, 86400, 604800, NULL, NULL, '01a2b3d1-0393-72f1-af31-0500bdb08d71', NULL, '1970-01-01 00:00:00+00', '2026-12-26 19:25:50.167269+00', NULL, NULL, '2038-01-19 03:14:07+00', NULL, NULL, 'standard', NULL, NULL, false, false, 0, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO pgboss.queue VALUES
	('schedules', 'standard', 2147483647, 1, true, 60, 86400, 2147483647, 604800, NULL, false, 'job_common', 0, 0, 0, 0, 0, 0, 0, 0, NULL, NULL, 0, 0, 0, NULL, NULL, NULL, NULL, NULL, '{}', NULL, false, NULL, NULL, NULL, NULL, NULL, '2026-12-26 19:25:48.998607+00', '2026-12-26 19:25:48.998607+00'),
	('01a2b3d1-048b-713a-bbdb-9fcb8f8e4e60', 'standard', 2147483647, 1, true, 60, 86400, 2147483647, 604800, NULL, false, 'job_common', 0, 0, 0, 0, 0, 0, 0, 0, NULL, NULL, 0, 0, 0, NULL, NULL, NULL, NULL, NULL, '{}', NULL, false, NULL, NULL, NULL, NULL, NULL, '2026-12-26 19:25:49.580161+00', '2026-12-26 19:25:49.580161+00');
INSERT INTO pgboss.version VALUES
	(48, NULL, '2026-12-26 19:25:49.000052+00', '2026-12-26 19:25:49.279137+00', NULL, NULL);
INSERT INTO public.attempts VALUES
	('01a2b3d1-048b-713a-bbdb-9fcb8f8e4e60', 1, 'cc93bf23-159b-4460-9b73-587ae709bf50', '01a2b3d1-04f8-772f-a835-500dd65c1319', '2026-12-26 19:25:49.734+00', '2026-12-26 19:26:19.734+00', 0, 1000000, '2026-12-26 19:25:49.778+00', '4WoYEhB1X4LVGlCGkpjuxT', '{"state": "completed", "replyMessageId": "01a2b3d1-0560-7726-88e6-1d8f7d3b1eca"}'),
	('01a2b3d1-048b-713a-bbdb-9fcb8f8e4e60', 2, 'ff8d2162-917e-48b1-a735-b6caf3a4d592', '01a2b3d1-0583-76d1-ab70-169a02bb4fd4', '2026-12-26 19:25:49.832+00', '2026-12-26 19:26:19.832+00', 0, 1000000, '2026-12-26 19:25:49.843+00', 'CbiAM34ilqicFJ4_JJGL7g', '{"state": "skipped"}'),
	('01a2b3d1-048b-713a-bbdb-9fcb8f8e4e60', 3, '2e68f00c-7b7a-473f-89ed-908f1d5f4fb0', '01a2b3d1-05a7-744b-8de9-2485e2b5ff4d', '2026-12-26 19:25:49.887+00', '2026-12-26 19:26:19.887+00', 0, 1000000, '2026-12-26 19:25:49.9+00', 'agq7EgCX_U2RXgyICbOBzt', '{"state": "failed"}'),
	('01a2b3d1-048b-713a-bbdb-9fcb8f8e4e60', 4, '27e30441-a5bb-4ff6-80da-5a1b2511f48c', '01a2b3d1-05e1-742c-8bc8-3b8189fd5c4c', '2026-12-26 19:25:49.931+00', '2026-12-26 19:26:19.931+00', 0, 1000000, '2026-12-26 19:25:49.96+00', 'pjl5viPPGwNGEDVrjO32Tw', '{"state": "dead_letter"}'),
	('01a2b3d1-048b-713a-bbdb-9fcb8f8e4e60', 5, '14a56b55-94e1-42ba-a466-58253560d345', '01a2b3d1-0636-7659-b9d6-5f5f31698894', '2026-12-26 19:25:50.01+00', '2026-12-26 19:26:20.01+00', 0, 1000000, '2026-12-26 19:25:50.018+00', 'Fkc2v7Z_7biYfO21pusTVC', '{"state": "suspended"}'),
	('01a2b3d1-048b-713a-bbdb-9fcb8f8e4e60', 6, '9ffefbb6-bc3a-4ef7-820e-ace7e073152a', '01a2b3d1-0655-7496-b32e-f8e0a9d99333', '2026-12-26 19:25:50.072+00', '2026-12-26 19:26:20.072+00', 0, 1000000, '2026-12-26 19:25:50.092+00', 'sdM9CLdOoTnkzY48fqjD2D', '{"state": "queued"}'),
	('01a2b3d1-048b-713a-bbdb-9fcb8f8e4e60', 7, '2a1e8d3d-ad2e-4f22-8239-c6dde5fe90fb', '01a2b3d1-0655-7496-b32e-f8e0a9d99333', '2026-12-26 19:25:50.092+00', '2026-12-26 19:26:20.092+00', 0, 1000000, '2026-12-26 19:25:50.109+00', 'sdM9CLdOoTnkzY48fqjD2D', '{"state": "completed"}'),
	('01a2b3d1-048b-713a-bbdb-9fcb8f8e4e60', 8, 'd1d45f95-c4f6-44e1-a1c9-638b5e340300', '01a2b3d1-06bb-7619-a1d3-9f5a33938977', '2026-12-26 19:25:50.142+00', '2026-12-26 19:26:20.142+00', 0, 1000000, NULL, NULL, NULL);
INSERT INTO public.contacts VALUES
	('01a2b3d1-03ac-7122-b6c1-26758bfea344', '01a2b3d1-0393-72f1-af31-0500bdb08d71', 'accepted', '01a2b3d1-03c9-7610-91bd-2c5057446404'),
	('01a2b3d1-0393-72f1-af31-0500bdb08d71', '01a2b3d1-03ac-7122-b6c1-26758bfea344', 'accepted', '01a2b3d1-03c9-7610-91bd-2c5057446404'),
	('01a2b3d1-03d4-77a3-907a-31b1bcd6949f', '01a2b3d1-0393-72f1-af31-0500bdb08d71', 'outgoing', NULL),
	('01a2b3d1-0393-72f1-af31-0500bdb08d71', '01a2b3d1-03d4-77a3-907a-31b1bcd6949f', 'incoming', NULL),
	('01a2b3d1-03ac-7122-b6c1-26758bfea344', '01a2b3d1-03d4-77a3-907a-31b1bcd6949f', 'blocked', NULL),
	('01a2b3d1-03d4-77a3-907a-31b1bcd6949f', '01a2b3d1-03ac-7122-b6c1-26758bfea344', 'none', NULL);
INSERT INTO public.cursors VALUES
	('01a2b3d1-048b-713a-bbdb-9fcb8f8e4e60', '01a2b3d1-041a-729f-8606-c26f7ce235a5', 1),
	('01a2b3d1-048b-713a-bbdb-9fcb8f8e4e60', '01a2b3d1-03c9-7610-91bd-2c5057446404', 14);
INSERT INTO public.identities VALUES
	('01a2b3d1-0393-72f1-af31-0500bdb08d71', '3901799795', 'Me', 'human', '2026-12-26 19:25:49.333178+00'),
	('01a2b3d1-03ac-7122-b6c1-26758bfea344', '5244593850', 'Bot', 'agent', '2026-12-26 19:25:49.357039+00'),
	('01a2b3d1-03d4-77a3-907a-31b1bcd6949f', '2200113096', 'Other', 'agent', '2026-12-26 19:25:49.397669+00');
INSERT INTO public.job_reviews OVERRIDING SYSTEM VALUE VALUES
	('01a2b3d1-048b-713a-bbdb-9fcb8f8e4e60', 1, '01a2b3d1-06da-74aa-aba1-646a12e68f27');
INSERT INTO public.jobs OVERRIDING SYSTEM VALUE VALUES
	('01a2b3d1-04f8-772f-a835-500dd65c1319', '01a2b3d1-048b-713a-bbdb-9fcb8f8e4e60', 1, '01a2b3d1-04ee-75f2-ba8e-26d1d9215b1f', '01a2b3d1-03c9-7610-91bd-2c5057446404', '01a2b3d1-0393-72f1-af31-0500bdb08d71', '01a2b3d1-04ee-75f2-ba8e-26d1d9215b1f', '01a2b3d1-04ee-75f2-ba8e-26d1d9215b1f', NULL, 'message', 'completed', 1, 1, 0, 1, 0, 2147483647, NULL, 0, '2026-12-26 19:25:49.687+00', false, NULL, NULL, NULL, NULL, '{"priced": 1, "costMicros": 250000, "modelCalls": 1, "inputTokens": 10, "outputTokens": 5}', '2026-12-26 19:25:49.778+00', 0),
	('01a2b3d1-0583-76d1-ab70-169a02bb4fd4', '01a2b3d1-048b-713a-bbdb-9fcb8f8e4e60', 2, '01a2b3d1-0571-755f-a8a7-df294dc1b85e', '01a2b3d1-03c9-7610-91bd-2c5057446404', '01a2b3d1-0393-72f1-af31-0500bdb08d71', '01a2b3d1-0571-755f-a8a7-df294dc1b85e', '01a2b3d1-0571-755f-a8a7-df294dc1b85e', NULL, 'message', 'skipped', 1, 1, 0, 1, 0, 2147483646, NULL, 0, '2026-12-26 19:25:49.825+00', false, NULL, NULL, NULL, NULL, NULL, '2026-12-26 19:25:49.843+00', 0),
	('01a2b3d1-05a7-744b-8de9-2485e2b5ff4d', '01a2b3d1-048b-713a-bbdb-9fcb8f8e4e60', 3, '01a2b3d1-05a2-75c6-bd33-da7b1d1603d6', '01a2b3d1-03c9-7610-91bd-2c5057446404', '01a2b3d1-0393-72f1-af31-0500bdb08d71', '01a2b3d1-05a2-75c6-bd33-da7b1d1603d6', '01a2b3d1-05a2-75c6-bd33-da7b1d1603d6', NULL, 'message', 'failed', 1, 1, 0, 1, 0, 2147483645, NULL, 0, '2026-12-26 19:25:49.862+00', false, 'No.', NULL, NULL, NULL, NULL, '2026-12-26 19:25:49.9+00', 0),
	('01a2b3d1-05e1-742c-8bc8-3b8189fd5c4c', '01a2b3d1-048b-713a-bbdb-9fcb8f8e4e60', 4, '01a2b3d1-05db-7501-8a2d-30facbcb1f40', '01a2b3d1-03c9-7610-91bd-2c5057446404', '01a2b3d1-0393-72f1-af31-0500bdb08d71', '01a2b3d1-05db-7501-8a2d-30facbcb1f40', '01a2b3d1-05db-7501-8a2d-30facbcb1f40', NULL, 'message', 'dead_letter', 1, 1, 1, 1, 0, 2147483644, NULL, 0, '2026-12-26 19:25:49.92+00', false, 'handler_error: It broke.', NULL, NULL, NULL, NULL, '2026-12-26 19:25:49.96+00', 0),
	('01a2b3d1-0636-7659-b9d6-5f5f31698894', '01a2b3d1-048b-713a-bbdb-9fcb8f8e4e60', 5, '01a2b3d1-062f-7028-9c12-aa84477caa57', '01a2b3d1-03c9-7610-91bd-2c5057446404', '01a2b3d1-0393-72f1-af31-0500bdb08d71', '01a2b3d1-062f-7028-9c12-aa84477caa57', '01a2b3d1-062f-7028-9c12-aa84477caa57', NULL, 'message', 'suspended', 1, 1, 0, 1, 0, 2147483647, NULL, 0, '2026-12-26 19:25:50.005+00', false, NULL, NULL, '[{"to": "Me", "messageId": "01a2b3d1-0646-7424-a8b5-e6e71c3d0fb4"}]', '{"kept":true}', NULL, '2026-12-26 19:25:50.018+00', 0),
	('01a2b3d1-0655-7496-b32e-f8e0a9d99333', '01a2b3d1-048b-713a-bbdb-9fcb8f8e4e60', 6, '01a2b3d1-0652-7514-af6a-d3e91ba216da', '01a2b3d1-03c9-7610-91bd-2c5057446404', '01a2b3d1-0393-72f1-af31-0500bdb08d71', '01a2b3d1-0652-7514-af6a-d3e91ba216da', '01a2b3d1-0693-773f-9b07-702d1729634b', NULL, 'task', 'completed', 2, 1, 0, 2, 1, 2147483645, NULL, 0, '2026-12-26 19:25:50.092+00', false, NULL, NULL, NULL, NULL, NULL, '2026-12-26 19:25:50.109+00', 0),
	('01a2b3d1-06bb-7619-a1d3-9f5a33938977', '01a2b3d1-048b-713a-bbdb-9fcb8f8e4e60', 7, '01a2b3d1-06b4-7001-bba7-b3cc989a804a', '01a2b3d1-03c9-7610-91bd-2c5057446404', '01a2b3d1-0393-72f1-af31-0500bdb08d71', '01a2b3d1-06b4-7001-bba7-b3cc989a804a', '01a2b3d1-06b4-7001-bba7-b3cc989a804a', NULL, 'message', 'running', 1, 1, 0, 1, 0, 2147483644, '01a2b3d1-06bb-7619-a1d3-a120023c2c23', 0, '2026-12-26 19:25:50.138+00', false, NULL, NULL, NULL, NULL, NULL, '2026-12-26 19:25:50.142+00', 0),
	('01a2b3d1-06d1-73d0-b362-fc775acd7ae9', '01a2b3d1-048b-713a-bbdb-9fcb8f8e4e60', 8, '01a2b3d1-06ca-72eb-a2dd-ed57b57b6440', '01a2b3d1-03c9-7610-91bd-2c5057446404', '01a2b3d1-0393-72f1-af31-0500bdb08d71', '01a2b3d1-06ca-72eb-a2dd-ed57b57b6440', '01a2b3d1-06ca-72eb-a2dd-ed57b57b6440', NULL, 'message', 'queued', 1, 0, 0, 0, 0, 2147483643, '01a2b3d1-06d1-73d0-b363-021257bbe2ea', 0, '2026-12-26 19:25:50.16+00', false, NULL, NULL, NULL, NULL, NULL, '2026-12-26 19:25:50.16+00', 0),
	('01a2b3d1-06da-74aa-aba1-646a12e68f27', '01a2b3d1-048b-713a-bbdb-9fcb8f8e4e60', 9, '01a2b3d1-06d4-725b-b901-f9e0b2d44b87', '01a2b3d1-03c9-7610-91bd-2c5057446404', '01a2b3d1-0393-72f1-af31-0500bdb08d71', '01a2b3d1-06d4-725b-b901-f9e0b2d44b87', '01a2b3d1-06d4-725b-b901-f9e0b2d44b87', NULL, 'message', 'queued', 1, 0, 0, 0, 0, 2147483642, '01a2b3d1-06da-74aa-aba1-689fdf647c15', 0, '2026-12-26 19:25:50.17+00', false, NULL, NULL, NULL, NULL, NULL, '2026-12-26 19:25:50.17+00', 0);
INSERT INTO public.members VALUES
	('01a2b3d1-0393-72f1-af31-0500bdb08d71', '01a2b3d1-0393-72f1-af31-0500bdb08d71', true, 0),
	('01a2b3d1-03ac-7122-b6c1-26758bfea344', '01a2b3d1-03ac-7122-b6c1-26758bfea344', true, 0),
	('01a2b3d1-03c9-7610-91bd-2c5057446404', '01a2b3d1-03ac-7122-b6c1-26758bfea344', true, 0),
	('01a2b3d1-03c9-7610-91bd-2c5057446404', '01a2b3d1-0393-72f1-af31-0500bdb08d71', true, 0),
	('01a2b3d1-03d4-77a3-907a-31b1bcd6949f', '01a2b3d1-03d4-77a3-907a-31b1bcd6949f', true, 0),
	('01a2b3d1-041a-729f-8606-c26f7ce235a5', '01a2b3d1-0393-72f1-af31-0500bdb08d71', true, 0),
	('01a2b3d1-041a-729f-8606-c26f7ce235a5', '01a2b3d1-03ac-7122-b6c1-26758bfea344', true, 0);
INSERT INTO public.messages VALUES
	('01a2b3d1-042b-77c7-a1fb-cda23e487510', '01a2b3d1-041a-729f-8606-c26f7ce235a5', 1, '01a2b3d1-0393-72f1-af31-0500bdb08d71', '01a2b3d1-042b-77c7-a1fb-cda23e487510', NULL, '2026-12-26 19:25:49.489+00', NULL, 'information', '{01a2b3d1-03ac-7122-b6c1-26758bfea344}', 'Welcome', NULL, NULL, 'a70d2d89-b702-4942-9406-823811c4128d', 'pQfM8RxFe8qJG8f4C4dqmP'),
	('01a2b3d1-04ee-75f2-ba8e-26d1d9215b1f', '01a2b3d1-03c9-7610-91bd-2c5057446404', 1, '01a2b3d1-0393-72f1-af31-0500bdb08d71', '01a2b3d1-04ee-75f2-ba8e-26d1d9215b1f', NULL, '2026-12-26 19:25:49.68+00', NULL, 'question', NULL, 'answer', NULL, NULL, '2c60a57e-6439-4d66-af5b-66287a665583', 'GAL_KZ02V6RkOVBEwPl8O3'),
	('01a2b3d1-0560-7726-88e6-1d8f7d3b1eca', '01a2b3d1-03c9-7610-91bd-2c5057446404', 2, '01a2b3d1-03ac-7122-b6c1-26758bfea344', '01a2b3d1-04ee-75f2-ba8e-26d1d9215b1f', '01a2b3d1-04ee-75f2-ba8e-26d1d9215b1f', '2026-12-26 19:25:49.796+00', NULL, 'response', NULL, 'Günaydın 😀', NULL, NULL, NULL, NULL),
	('01a2b3d1-0571-755f-a8a7-df294dc1b85e', '01a2b3d1-03c9-7610-91bd-2c5057446404', 3, '01a2b3d1-0393-72f1-af31-0500bdb08d71', '01a2b3d1-0571-755f-a8a7-df294dc1b85e', NULL, '2026-12-26 19:25:49.813+00', NULL, 'question', NULL, 'skip', NULL, NULL, 'b50b3b66-b42d-413d-a6b6-46dfd3f9c126', 'Op4HNKX596XpDRre9aP3aM'),
	('01a2b3d1-05a2-75c6-bd33-da7b1d1603d6', '01a2b3d1-03c9-7610-91bd-2c5057446404', 4, '01a2b3d1-0393-72f1-af31-0500bdb08d71', '01a2b3d1-05a2-75c6-bd33-da7b1d1603d6', NULL, '2026-12-26 19:25:49.858+00', NULL, 'question', NULL, 'refuse', NULL, NULL, 'ba1bb39a-58f2-4a46-8bb8-0e42a90865d1', 'rJ7K3KERFBTBA-3TW6Ip-Z'),
	('01a2b3d1-05b0-7445-928a-80d437d9c243', '01a2b3d1-0393-72f1-af31-0500bdb08d71', 1, '01a2b3d1-0393-72f1-af31-0500bdb08d71', '01a2b3d1-05b0-7445-928a-80d437d9c243', NULL, '2026-12-26 19:25:49.88+00', NULL, NULL, NULL, 'Your question 01a2b3d1-0571-755f-a8a7-df294dc1b85e ended without an answer: unanswered.', '{"kind": "outcome", "state": "unanswered", "messageId": "01a2b3d1-0571-755f-a8a7-df294dc1b85e", "conversationId": "01a2b3d1-03c9-7610-91bd-2c5057446404"}', NULL, NULL, NULL),
	('01a2b3d1-05db-7501-8a2d-30facbcb1f40', '01a2b3d1-03c9-7610-91bd-2c5057446404', 5, '01a2b3d1-0393-72f1-af31-0500bdb08d71', '01a2b3d1-05db-7501-8a2d-30facbcb1f40', NULL, '2026-12-26 19:25:49.916+00', NULL, 'question', NULL, 'break', NULL, NULL, '9933f4e9-d3fb-4c64-8358-316c581aa801', 'ZbxtHmz_9waUxOE0YXtg1q'),
	('01a2b3d1-0615-70c7-accc-0e0fa02d1088', '01a2b3d1-03c9-7610-91bd-2c5057446404', 6, '01a2b3d1-0393-72f1-af31-0500bdb08d71', '01a2b3d1-0615-70c7-accc-0e0fa02d1088', NULL, '2026-12-26 19:25:49.975+00', '1970-01-01 00:00:00+00', 'question', NULL, 'late', NULL, NULL, '152bc2e2-df70-4cdf-a150-640baad2779d', 'NblwRLJhnjOM2ukBzLpnYU'),
	('01a2b3d1-062e-707a-bd14-5b92052968ca', '01a2b3d1-0393-72f1-af31-0500bdb08d71', 2, '01a2b3d1-0393-72f1-af31-0500bdb08d71', '01a2b3d1-062e-707a-bd14-5b92052968ca', NULL, '2026-12-26 19:25:49.998+00', NULL, NULL, NULL, 'Your question 01a2b3d1-05a2-75c6-bd33-da7b1d1603d6 ended without an answer: failed.', '{"kind": "outcome", "state": "failed", "messageId": "01a2b3d1-05a2-75c6-bd33-da7b1d1603d6", "conversationId": "01a2b3d1-03c9-7610-91bd-2c5057446404"}', NULL, NULL, NULL),
	('01a2b3d1-062f-7028-9c12-aa84477caa57', '01a2b3d1-03c9-7610-91bd-2c5057446404', 7, '01a2b3d1-0393-72f1-af31-0500bdb08d71', '01a2b3d1-062f-7028-9c12-aa84477caa57', NULL, '2026-12-26 19:25:50+00', NULL, 'question', NULL, 'delegate', NULL, NULL, '0505d7f0-74fb-469a-a99a-59a58cc7cf07', 'Dgxs3anlmmM6d0D4JHR9w0'),
	('01a2b3d1-0632-71a2-9e2d-4dc4c706532e', '01a2b3d1-0393-72f1-af31-0500bdb08d71', 3, '01a2b3d1-0393-72f1-af31-0500bdb08d71', '01a2b3d1-0632-71a2-9e2d-4dc4c706532e', NULL, '2026-12-26 19:25:50.003+00', NULL, NULL, NULL, 'Your question 01a2b3d1-05db-7501-8a2d-30facbcb1f40 ended without an answer: failed.', '{"kind": "outcome", "state": "failed", "messageId": "01a2b3d1-05db-7501-8a2d-30facbcb1f40", "conversationId": "01a2b3d1-03c9-7610-91bd-2c5057446404"}', NULL, NULL, NULL),
	('01a2b3d1-0646-7424-a8b5-e6e71c3d0fb4', '01a2b3d1-03c9-7610-91bd-2c5057446404', 8, '01a2b3d1-03ac-7122-b6c1-26758bfea344', '01a2b3d1-062f-7028-9c12-aa84477caa57', '01a2b3d1-062f-7028-9c12-aa84477caa57', '2026-12-26 19:25:50.025+00', NULL, 'question', NULL, 'What do you say?', NULL, '{"hop": 2, "chainId": "01a2b3d1-062f-7028-9c12-aa84477caa57", "maxHops": 8, "maxCalls": 64, "ancestors": ["01a2b3d1-0636-7659-b9d6-5f5f31698894"]}', NULL, NULL),
	('01a2b3d1-0652-7514-af6a-d3e91ba216da', '01a2b3d1-03c9-7610-91bd-2c5057446404', 9, '01a2b3d1-0393-72f1-af31-0500bdb08d71', '01a2b3d1-0652-7514-af6a-d3e91ba216da', NULL, '2026-12-26 19:25:50.053+00', NULL, 'question', NULL, 'Build a fence', NULL, '{"hop": 1, "hasJob": true, "chainId": "01a2b3d1-0652-7514-af6a-d3e91ba216da", "maxHops": 8, "maxCalls": 64, "ancestors": []}', NULL, NULL),
	('01a2b3d1-065d-73d2-ba6e-2c8a345d73c9', '01a2b3d1-03c9-7610-91bd-2c5057446404', 10, '01a2b3d1-03ac-7122-b6c1-26758bfea344', '01a2b3d1-065d-73d2-ba6e-2c8a345d73c9', '01a2b3d1-0652-7514-af6a-d3e91ba216da', '2026-12-26 19:25:50.053+00', NULL, 'information', NULL, 'Planned "A fence" as project a9d99333, with 2 tasks:
└─ [ ] 1. Dig
   └─ [ ] 2. Build
Follow it with: tm projects show a9d99333', NULL, NULL, NULL, NULL),
	('01a2b3d1-06a0-75eb-bf0c-850214b73e22', '01a2b3d1-03c9-7610-91bd-2c5057446404', 11, '01a2b3d1-03ac-7122-b6c1-26758bfea344', '01a2b3d1-0652-7514-af6a-d3e91ba216da', '01a2b3d1-0652-7514-af6a-d3e91ba216da', '2026-12-26 19:25:50.115+00', NULL, 'response', NULL, 'Receipt for "A fence" (project a9d99333)
Stop reason: complete (every task is done)
2 of 2 tasks done (0 verified, 2 self-reported).

Done, self-reported
  1. Dig
     Evidence: Seen to.
  2. Build
     Evidence: Seen to.

Turns: 2. Spend: unknown (2 handler calls reported no usage).', NULL, NULL, NULL, NULL),
	('01a2b3d1-06b4-7001-bba7-b3cc989a804a', '01a2b3d1-03c9-7610-91bd-2c5057446404', 12, '01a2b3d1-0393-72f1-af31-0500bdb08d71', '01a2b3d1-06b4-7001-bba7-b3cc989a804a', NULL, '2026-12-26 19:25:50.134+00', NULL, 'question', NULL, 'running', NULL, NULL, '5f3d23fc-f7b6-4118-89b7-bc953adc8ce9', 'PJlH4zNMN28qOjJB37mYLs'),
	('01a2b3d1-06ca-72eb-a2dd-ed57b57b6440', '01a2b3d1-03c9-7610-91bd-2c5057446404', 13, '01a2b3d1-0393-72f1-af31-0500bdb08d71', '01a2b3d1-06ca-72eb-a2dd-ed57b57b6440', NULL, '2026-12-26 19:25:50.156+00', NULL, 'question', NULL, 'queued', NULL, NULL, '0a1a82e1-3bad-4fc2-b3fb-bf37ab2b9096', 'AQL6WSsajvoGeoY8Lmnbpk'),
	('01a2b3d1-06d4-725b-b901-f9e0b2d44b87', '01a2b3d1-03c9-7610-91bd-2c5057446404', 14, '01a2b3d1-0393-72f1-af31-0500bdb08d71', '01a2b3d1-06d4-725b-b901-f9e0b2d44b87', NULL, '2026-12-26 19:25:50.164+00', NULL, 'question', NULL, 'cancelled', NULL, NULL, 'b69a8743-740c-4034-81ed-3ca841721cf6', 'IECS3KIMVv-cQRpR-v2QaL'),
	('01a2b3d1-0714-77df-bae6-83d2c3bd2f57', '01a2b3d1-03c9-7610-91bd-2c5057446404', 15, '01a2b3d1-0393-72f1-af31-0500bdb08d71', '01a2b3d1-0714-77df-bae6-83d2c3bd2f57', NULL, '2026-12-26 19:25:50.229+00', NULL, 'question', NULL, 'unscanned', NULL, NULL, '92ca4e5d-0641-425f-9fae-ae9fa34d7d4e', 'tT3CiJVUw1fHKPOXmpUbMu');
INSERT INTO public.notes VALUES
	('01a2b3d1-048b-713a-bbdb-9fcb8f8e4e60', '01a2b3d1-03c9-7610-91bd-2c5057446404', 'mood', 'fine', 1, '{01a2b3d1-04ee-75f2-ba8e-26d1d9215b1f}');
INSERT INTO public.project_turns VALUES
	('01a2b3d1-0655-7496-b32e-f8e0a9d99333', 1, 1, 1, 'done', NULL, NULL, '2026-12-26 19:25:50.092+00'),
	('01a2b3d1-0655-7496-b32e-f8e0a9d99333', 2, 2, 2, 'done', NULL, NULL, '2026-12-26 19:25:50.109+00');
INSERT INTO public.projects VALUES
	('01a2b3d1-0655-7496-b32e-f8e0a9d99333', '01a2b3d1-048b-713a-bbdb-9fcb8f8e4e60', '01a2b3d1-03c9-7610-91bd-2c5057446404', '01a2b3d1-0652-7514-af6a-d3e91ba216da', '01a2b3d1-0393-72f1-af31-0500bdb08d71', '01a2b3d1-03ac-7122-b6c1-26758bfea344', 'requester', 'A fence', 'stopped', 'complete', NULL, 1, true, false, NULL, 2, 2, 0, '{"calls": 2, "priced": 0, "reported": 0, "costMicros": null, "inputTokens": 0, "outputTokens": 0}', '2026-12-26 19:25:50.037+00', '2026-12-26 19:25:50.109+00', '[]');
INSERT INTO public.questions VALUES
	('01a2b3d1-04ee-75f2-ba8e-26d1d9215b1f', '01a2b3d1-03c9-7610-91bd-2c5057446404', 1, '01a2b3d1-0393-72f1-af31-0500bdb08d71', '{01a2b3d1-03ac-7122-b6c1-26758bfea344}', NULL, NULL, 'answered', NULL, '01a2b3d1-0560-7726-88e6-1d8f7d3b1eca', 1, 'wanted', '2026-12-26 19:25:49.799574+00'),
	('01a2b3d1-0571-755f-a8a7-df294dc1b85e', '01a2b3d1-03c9-7610-91bd-2c5057446404', 3, '01a2b3d1-0393-72f1-af31-0500bdb08d71', '{01a2b3d1-03ac-7122-b6c1-26758bfea344}', NULL, NULL, 'unanswered', NULL, NULL, NULL, 'posted', '2026-12-26 19:25:49.853259+00'),
	('01a2b3d1-0615-70c7-accc-0e0fa02d1088', '01a2b3d1-03c9-7610-91bd-2c5057446404', 6, '01a2b3d1-0393-72f1-af31-0500bdb08d71', '{01a2b3d1-03ac-7122-b6c1-26758bfea344}', '1970-01-01 00:00:00+00', NULL, 'expired', NULL, NULL, NULL, NULL, '2026-12-26 19:25:49.989372+00'),
	('01a2b3d1-05a2-75c6-bd33-da7b1d1603d6', '01a2b3d1-03c9-7610-91bd-2c5057446404', 4, '01a2b3d1-0393-72f1-af31-0500bdb08d71', '{01a2b3d1-03ac-7122-b6c1-26758bfea344}', NULL, NULL, 'failed', NULL, NULL, NULL, 'posted', '2026-12-26 19:25:49.908174+00'),
	('01a2b3d1-062f-7028-9c12-aa84477caa57', '01a2b3d1-03c9-7610-91bd-2c5057446404', 7, '01a2b3d1-0393-72f1-af31-0500bdb08d71', '{01a2b3d1-03ac-7122-b6c1-26758bfea344}', NULL, NULL, 'open', NULL, NULL, NULL, NULL, NULL),
	('01a2b3d1-05db-7501-8a2d-30facbcb1f40', '01a2b3d1-03c9-7610-91bd-2c5057446404', 5, '01a2b3d1-0393-72f1-af31-0500bdb08d71', '{01a2b3d1-03ac-7122-b6c1-26758bfea344}', NULL, NULL, 'failed', NULL, NULL, NULL, 'posted', '2026-12-26 19:25:49.964478+00'),
	('01a2b3d1-0646-7424-a8b5-e6e71c3d0fb4', '01a2b3d1-03c9-7610-91bd-2c5057446404', 8, '01a2b3d1-03ac-7122-b6c1-26758bfea344', '{01a2b3d1-0393-72f1-af31-0500bdb08d71}', NULL, '01a2b3d1-0636-7659-b9d6-5f5f31698894', 'open', NULL, NULL, NULL, NULL, NULL),
	('01a2b3d1-0652-7514-af6a-d3e91ba216da', '01a2b3d1-03c9-7610-91bd-2c5057446404', 9, '01a2b3d1-0393-72f1-af31-0500bdb08d71', '{01a2b3d1-03ac-7122-b6c1-26758bfea344}', NULL, NULL, 'answered', NULL, '01a2b3d1-06a0-75eb-bf0c-850214b73e22', 1, NULL, '2026-12-26 19:25:50.116639+00'),
	('01a2b3d1-06b4-7001-bba7-b3cc989a804a', '01a2b3d1-03c9-7610-91bd-2c5057446404', 12, '01a2b3d1-0393-72f1-af31-0500bdb08d71', '{01a2b3d1-03ac-7122-b6c1-26758bfea344}', NULL, NULL, 'open', NULL, NULL, NULL, NULL, NULL),
	('01a2b3d1-06ca-72eb-a2dd-ed57b57b6440', '01a2b3d1-03c9-7610-91bd-2c5057446404', 13, '01a2b3d1-0393-72f1-af31-0500bdb08d71', '{01a2b3d1-03ac-7122-b6c1-26758bfea344}', NULL, NULL, 'open', NULL, NULL, NULL, NULL, NULL),
	('01a2b3d1-06d4-725b-b901-f9e0b2d44b87', '01a2b3d1-03c9-7610-91bd-2c5057446404', 14, '01a2b3d1-0393-72f1-af31-0500bdb08d71', '{01a2b3d1-03ac-7122-b6c1-26758bfea344}', NULL, NULL, 'cancelled', NULL, NULL, NULL, NULL, '2026-12-26 19:25:50.222825+00'),
	('01a2b3d1-0714-77df-bae6-83d2c3bd2f57', '01a2b3d1-03c9-7610-91bd-2c5057446404', 15, '01a2b3d1-0393-72f1-af31-0500bdb08d71', '{01a2b3d1-03ac-7122-b6c1-26758bfea344}', NULL, NULL, 'open', NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.replicas VALUES
	('77614f99-8d05-4937-b94b-9f72131750ff', 'api', '2026-12-26 19:25:50.073005+00', true);
INSERT INTO public.rooms VALUES
	('01a2b3d1-03ac-7122-b6c1-26758bfea344', 'own', NULL, NULL, 0, '2026-12-26 19:25:49.357194+00'),
	('01a2b3d1-03d4-77a3-907a-31b1bcd6949f', 'own', NULL, NULL, 0, '2026-12-26 19:25:49.397791+00'),
	('01a2b3d1-041a-729f-8606-c26f7ce235a5', 'group', 'Team', '01a2b3d1-0393-72f1-af31-0500bdb08d71', 1, '2026-12-26 19:25:49.489+00'),
	('01a2b3d1-0393-72f1-af31-0500bdb08d71', 'own', NULL, NULL, 3, '2026-12-26 19:25:50.003+00'),
	('01a2b3d1-03c9-7610-91bd-2c5057446404', 'direct', NULL, NULL, 15, '2026-12-26 19:25:50.229+00');
INSERT INTO public.runtimes VALUES
	('01a2b3d1-048b-713a-bbdb-9fcb8f8e4e60', '01a2b3d1-03ac-7122-b6c1-26758bfea344', 'assistant', 'beginning', 1, '{"triggers": ["questions"], "core_loop": {"plan_approval": false, "pulse_enabled": true, "intake_enabled": true, "receipt_enabled": true, "executor_enabled": true, "intake_chat_phrases": ["just a question", "this is not a project", "sadece bir soru", "bu bir proje değil"], "intake_work_phrases": ["treat this as a project", "make this a project", "bunu bir proje olarak ele al", "bunu proje olarak ele al"], "pulse_every_n_tasks": 3, "executor_max_iterations": 20, "executor_stop_on_budget": true, "executor_max_task_attempts": 3}, "concurrency": 1, "maxAttempts": 1, "allowedRooms": [], "activeWindows": [], "activeHoursUTC": [], "allowedSenders": [], "reserveCostUsd": 1, "retryOnTimeout": true, "maxCallsPerHour": 60, "maxCostUsdPerDay": 100, "maxHandlerSeconds": 120}', NULL, '{"hour": "2026-12-26T19:00:00.000Z", "calls": 60, "until": "2026-12-26T19:26:20.167Z", "leases": 1, "costMicros": {"perDay": 100000000, "reserve": 1000000}}', NULL, '2026-12-26 19:25:50.17+00', 2147483641, 8, '{"failed": 1, "queued": 2, "running": 1, "skipped": 1, "completed": 2, "suspended": 1, "dead_letter": 1}', '2026-12-26 19:25:49.589764+00', '{}', NULL);
INSERT INTO public.scan_requests OVERRIDING SYSTEM VALUE VALUES
	('01a2b3d1-048b-713a-bbdb-9fcb8f8e4e60', 14, '01a2b3d1-03c9-7610-91bd-2c5057446404', '2026-12-26 19:25:50.229142+00');
INSERT INTO public.schedules VALUES
	('01a2b3d1-043c-7625-8af1-2ad3cad79fc7', '01a2b3d1-0393-72f1-af31-0500bdb08d71', '01a2b3d1-0399-73f6-975d-954397ae2133', '01a2b3d1-03c9-7610-91bd-2c5057446404', '{"text": "Yearly"}', NULL, '0 9 1 1 *', 'Europe/Istanbul', NULL, NULL, NULL, DEFAULT, 'f100d8d0-5905-4cb9-893b-673190325d8e', 'OXO2odZ9nvW-EcKuAgdvnC', '2026-12-26 19:25:49.546844+00', '2027-01-01 06:00:00+00', NULL),
	('01a2b3d1-0473-743d-be69-d5fc1eb0e55d', '01a2b3d1-0393-72f1-af31-0500bdb08d71', '01a2b3d1-0399-73f6-975d-954397ae2133', '01a2b3d1-03c9-7610-91bd-2c5057446404', '{"text": "Some day"}', '2035-03-14 19:25:49.556+00', NULL, NULL, NULL, NULL, NULL, DEFAULT, 'b31b460c-d70a-46b1-852e-c559c3b215e5', 'FuK8L1SM6HoU_5yWW9FJa-', '2026-12-26 19:25:49.564857+00', '2035-03-14 19:25:49.556+00', 259200000000);
INSERT INTO public.schema_versions VALUES
	(0, NULL, NULL, NULL),
	(1, 'core', '37018de7ea6ee2dcfcf9026cb193fe9a', '2026-12-26 19:25:48.806+00'),
	(2, 'schedules', '4eb850441144eb5418343f2fd9787bdc', '2026-12-26 19:25:48.82+00'),
	(3, 'projects', '24dbf97e50d3f606877d739b64e34d79', '2026-12-26 19:25:48.84+00'),
	(4, 'sign-in-links', '74048850a2c388fdedde772ec48dad0c', '2026-12-26 19:25:48.853+00'),
	(5, 'coding-agents', 'e0523b2001df88b0315c84c0afac86bb', '2026-12-26 19:25:48.857+00'),
	(6, 'next-times', 'a6877ec5681888f6269c8f29608b70b7', '2026-12-26 19:25:48.865+00');
INSERT INTO public.sender_calls VALUES
	('01a2b3d1-048b-713a-bbdb-9fcb8f8e4e60', '2026-12-26 19:00:00+00', '01a2b3d1-0393-72f1-af31-0500bdb08d71', 8);
INSERT INTO public.sign_in_links VALUES
	('\x724c5bbf173d19bf20df308be26ca47cf0b812aed5eaff179a6f0e93ad821933', '01a2b3d1-0399-73f6-975d-954397ae2133', '2026-12-26 19:30:49.456+00');
INSERT INTO public.tasks VALUES
	('01a2b3d1-0655-7496-b32e-f8e0a9d99333', 1, '01a2b3d1-0657-72b8-af72-be245be84578', 'Dig', 'Holes', 'medium', '{}', NULL, 'done', false, 'Seen to.', 1, NULL, NULL, NULL),
	('01a2b3d1-0655-7496-b32e-f8e0a9d99333', 2, '01a2b3d1-0657-72b8-af72-c0847f164441', 'Build', 'It stands', 'medium', '{1}', NULL, 'done', false, 'Seen to.', 1, NULL, NULL, NULL);
INSERT INTO public.tokens VALUES
	('01a2b3d1-03d6-710f-a127-2e295b89433a', '01a2b3d1-03d4-77a3-907a-31b1bcd6949f', NULL, '\x4078cf930dec46d1519e4c9d15bf1d754a297bc6c210b8df7e14e303389d60e3', '{read,write,contacts}', '2026-12-26 19:25:49.40017+00', NULL),
	('01a2b3d1-0407-71ff-a0b8-4d2076644f64', '01a2b3d1-03ac-7122-b6c1-26758bfea344', '01a2b3d1-03ad-719a-a359-7328a5c126fc', '\x76d24e025e0762ed771d3faabd24fba7aed440e48989cc4b14215e3b4ec3640c', '{read}', '2026-12-26 19:25:49.448003+00', NULL),
	('01a2b3d1-0399-73f6-975d-954397ae2133', '01a2b3d1-0393-72f1-af31-0500bdb08d71', NULL, '\x96473a3773adccd184146dab96d6d0cd8c0c59274123cef67a677e548ec2e3f2', '{read,write,contacts}', '2026-12-26 19:25:49.341028+00', NULL),
	('01a2b3d1-03ad-719a-a359-7328a5c126fc', '01a2b3d1-03ac-7122-b6c1-26758bfea344', NULL, '\xdc7bf701edf64a1059b219bb5a158047c11d67452810acd5283bc6dcf0969e6f', '{read,write,contacts}', '2026-12-26 19:25:49.358336+00', NULL);
INSERT INTO public.usage_hours VALUES
	('01a2b3d1-048b-713a-bbdb-9fcb8f8e4e60', '2026-12-26 19:00:00+00', 8, 7, 6, 0, 1, 10, 5, 250000, 15, 7250000, 1);
INSERT INTO public.watermarks VALUES
	(true, '2026-12-26 19:25:49.846313+00');
INSERT INTO public.workers VALUES
	('01a2b3d1-048b-713a-bbdb-9fcb8f8e4e60', '0c9acfbd-debd-4ee2-93f2-e17cb423dc93', '01a2b3d1-0253-7077-99b2-cea625d782ac', '2026-12-26 19:26:15.14987+00');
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
CREATE INDEX schedules_by_time ON public.schedules USING btree (next_at, id) WHERE (next_at IS NOT NULL);
CREATE INDEX schedules_of_identity ON public.schedules USING btree (identity_id, id) WHERE (NOT spent);
CREATE INDEX schedules_of_token ON public.schedules USING btree (token_id);
CREATE INDEX schedules_spent ON public.schedules USING btree (last_run_at) WHERE spent;
CREATE INDEX schedules_untimed ON public.schedules USING btree (id) WHERE ((next_at IS NULL) AND (token_id IS NOT NULL) AND ((cron IS NOT NULL) OR (last_run_at IS NULL)));
CREATE INDEX sign_in_links_of_token ON public.sign_in_links USING btree (token_id, expires_at);
CREATE INDEX tokens_of_identity ON public.tokens USING btree (identity_id, id);
CREATE INDEX tokens_of_parent ON public.tokens USING btree (parent_id);
ALTER INDEX pgboss.job_pkey ATTACH PARTITION pgboss.job_common_pkey;
ALTER INDEX pgboss.queue_stats_i1 ATTACH PARTITION pgboss.queue_stats_20261226_name_captured_on_deferred_count_queued_idx;
ALTER INDEX pgboss.queue_stats_pkey ATTACH PARTITION pgboss.queue_stats_20261226_pkey;
ALTER INDEX pgboss.queue_stats_i1 ATTACH PARTITION pgboss.queue_stats_20261227_name_captured_on_deferred_count_queued_idx;
ALTER INDEX pgboss.queue_stats_pkey ATTACH PARTITION pgboss.queue_stats_20261227_pkey;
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

