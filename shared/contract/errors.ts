export const exitCodes = { done: 0, failed: 1, usage: 2, stillWaiting: 3, unauthenticated: 4 } as const;

export interface ErrorKind {
  /** The HTTP status; absent for an error that only arises on the user's machine. */
  status?: number;
  exit: number;
  /** Whether the same request may succeed later. */
  retry?: true;
  meaning: string;
}

const { failed, usage, unauthenticated } = exitCodes;

export const errorCatalogue = {
  invalid_request: { status: 400, exit: usage, meaning: 'A field is missing, unknown or out of range' },
  invalid_json: { status: 400, exit: usage, meaning: 'The body is not UTF-8 JSON' },
  json_too_deep: { status: 400, exit: usage, meaning: 'The body is nested too deeply' },
  invalid_number: { status: 400, exit: usage, meaning: 'An identity number is mistyped' },
  invalid_text: { status: 400, exit: usage, meaning: 'Text is empty, too long or cannot be stored' },
  invalid_policy: { status: 400, exit: usage, meaning: 'A policy has an unknown key or a bad value' },
  invalid_mention: {
    status: 400,
    exit: usage,
    meaning: 'A mention names no member of the room, or more agents than the chain has calls for',
  },
  invalid_note_source: { status: 400, exit: usage, meaning: "A note's source is no message of its room" },
  invalid_result: { status: 400, exit: usage, meaning: "A handler's result breaks the rules" },
  invalid_plan: { status: 400, exit: usage, meaning: 'A plan is malformed, or its tasks cannot be ordered' },
  invalid_schedule: {
    status: 400,
    exit: usage,
    meaning: "A schedule's time, cron expression or zone is bad",
  },
  invalid_answer: { status: 400, exit: usage, meaning: "An answer is none of the request's choices" },
  ambiguous_room: { status: 400, exit: usage, meaning: 'Several rooms have that name' },
  ambiguous_runtime: { status: 400, exit: usage, meaning: 'The agent has several runtimes' },
  unauthenticated: {
    status: 401,
    exit: unauthenticated,
    meaning: 'The token is missing, unknown, expired or revoked',
  },
  registration_refused: {
    status: 401,
    exit: unauthenticated,
    meaning: 'The registration key is missing or wrong',
  },
  link_refused: { status: 401, exit: unauthenticated, meaning: 'The sign-in link is used or expired' },
  invitation_refused: { status: 401, exit: unauthenticated, meaning: 'The invitation is used or expired' },
  insufficient_scope: { status: 403, exit: failed, meaning: 'The token lacks a scope' },
  forbidden: { status: 403, exit: failed, meaning: 'Only somebody else may do this' },
  agent_required: { status: 403, exit: failed, meaning: 'Only an agent has runtimes' },
  owner_required: {
    status: 403,
    exit: failed,
    meaning: "An owned agent's token cannot do this; its owner can",
  },
  adoption_refused: { status: 403, exit: failed, meaning: 'The token does not prove control of an agent' },
  contact_required: { status: 403, exit: failed, meaning: 'The other identity is not an accepted contact' },
  route_not_found: { status: 404, exit: failed, meaning: 'The API has no such route' },
  identity_not_found: { status: 404, exit: failed, meaning: 'Nobody has that number' },
  contact_request_not_found: {
    status: 404,
    exit: failed,
    meaning: 'That identity has not asked to be a contact',
  },
  agent_not_found: { status: 404, exit: failed, meaning: 'The caller owns no such agent' },
  invitation_not_found: { status: 404, exit: failed, meaning: 'The caller has no such unused invitation' },
  token_not_found: { status: 404, exit: failed, meaning: 'The identity has no such token' },
  room_not_found: {
    status: 404,
    exit: failed,
    meaning: 'The room does not exist or is not open to the caller',
  },
  message_not_found: { status: 404, exit: failed, meaning: 'The room has no such message' },
  file_not_found: { status: 404, exit: failed, meaning: 'The caller can see no such file' },
  question_not_found: { status: 404, exit: failed, meaning: 'The caller can see no such question' },
  request_not_found: { status: 404, exit: failed, meaning: 'No such request was put to the caller' },
  request_ended: { status: 409, exit: failed, meaning: 'The request was answered, withdrawn or timed out' },
  chain_not_found: { status: 404, exit: failed, meaning: 'The chain to join does not exist' },
  runtime_not_found: { status: 404, exit: failed, meaning: 'The agent has no such runtime' },
  dead_letter_not_found: { status: 404, exit: failed, meaning: 'That message has no dead letter to retry' },
  note_not_found: { status: 404, exit: failed, meaning: 'There is no note with that key' },
  project_not_found: { status: 404, exit: failed, meaning: "No room of the caller's has that project" },
  task_not_found: { status: 404, exit: failed, meaning: 'The project has no such task' },
  changes_not_found: {
    status: 404,
    exit: failed,
    meaning: "No room of the caller's has commits for that id",
  },
  ambiguous_changes: { status: 400, exit: usage, meaning: 'Several branches belong to that id' },
  projects_not_enabled: { status: 409, exit: failed, meaning: 'No runtime of the agent takes this project' },
  project_state_conflict: { status: 409, exit: failed, meaning: "The project's state does not allow it" },
  task_state_conflict: { status: 409, exit: failed, meaning: 'The task has ended, or is not ready' },
  check_required: {
    status: 409,
    exit: failed,
    meaning: 'Only a turn whose check passes completes this task',
  },
  schedule_not_found: { status: 404, exit: failed, meaning: 'The identity has no such schedule' },
  reader_not_found: { status: 404, exit: failed, meaning: 'The identity has no reader of that name' },
  reader_limit: { status: 409, exit: failed, meaning: 'The identity has all the readers that it may have' },
  hook_not_found: { status: 404, exit: failed, meaning: 'There is no such webhook' },
  hook_refused: {
    status: 401,
    exit: unauthenticated,
    meaning: "A delivery lacks the webhook's secret or signature",
  },
  hook_exists: { status: 409, exit: failed, meaning: 'The person has another webhook of that name' },
  hook_limit: { status: 409, exit: failed, meaning: 'The person has all the webhooks that they may' },
  idempotency_conflict: { status: 409, exit: failed, meaning: 'The key was used for other content' },
  contact_blocked: { status: 409, exit: failed, meaning: 'The caller has blocked that identity' },
  token_limit: { status: 409, exit: failed, meaning: 'The identity has all the tokens that it may have' },
  agent_exists: { status: 409, exit: failed, meaning: 'The caller owns another agent of that name' },
  agent_limit: { status: 409, exit: failed, meaning: 'The person owns all the agents that they may' },
  invitation_limit: { status: 409, exit: failed, meaning: 'The person has too many unused invitations' },
  group_limit: { status: 409, exit: failed, meaning: 'The group is full' },
  runtime_limit: { status: 409, exit: failed, meaning: 'The agent has all the runtimes that it may have' },
  runtime_configuration_conflict: {
    status: 409,
    exit: failed,
    meaning: 'The runtime exists with other settings',
  },
  runtime_busy: { status: 409, exit: failed, meaning: 'A handler is running' },
  version_conflict: { status: 409, exit: failed, meaning: 'The version given is not the current one' },
  note_limit: { status: 409, exit: failed, meaning: 'The runtime has all the notes that it may have' },
  schedule_limit: {
    status: 409,
    exit: failed,
    meaning: 'The identity has all the schedules that it may have',
  },
  lease_lost: { status: 409, exit: failed, meaning: 'The lease has lapsed or belongs to another worker' },
  finish_conflict: { status: 409, exit: failed, meaning: 'The attempt already ended with another result' },
  request_too_large: { status: 413, exit: usage, meaning: 'The request is larger than the limit' },
  file_too_large: { status: 413, exit: usage, meaning: 'A file is larger than the limit' },
  too_many_files: { status: 413, exit: usage, meaning: 'A message has more files than the limit' },
  file_quota: { status: 413, exit: failed, meaning: "A file would pass its sender's quota" },
  file_corrupt: { status: 400, exit: failed, meaning: "A file's bytes do not match its hash" },
  context_item_too_large: { status: 413, exit: failed, meaning: 'The next message does not fit in the page' },
  rate_limited: { status: 429, exit: failed, retry: true, meaning: 'Too many requests; see `Retry-After`' },
  internal: { status: 500, exit: failed, retry: true, meaning: 'A fault in the server; see its log' },
  unavailable: {
    status: 503,
    exit: failed,
    retry: true,
    meaning: 'The server is stopping, or its database is away, slow, full or read only',
  },

  usage: { exit: usage, meaning: 'The command line is wrong' },
  invalid_config: { exit: usage, meaning: 'A file or setting cannot be read or has a bad value' },
  profile_not_found: { exit: unauthenticated, meaning: 'There is no such profile; run `tm init`' },
  profile_exists: { exit: usage, meaning: 'The profile would be overwritten' },
  server_unreachable: { exit: failed, retry: true, meaning: 'The server did not answer' },
  unexpected_response: { exit: failed, meaning: 'What answered is not a Terminal Message server' },
  file_unreadable: { exit: usage, meaning: 'A file to attach cannot be read' },
  file_unwritable: { exit: failed, meaning: 'A file cannot be saved' },
  file_exists: { exit: usage, meaning: 'A file would be overwritten' },
  confirmation_needed: { exit: usage, meaning: '`tm.yaml` raises access or money, and nobody said yes' },
  not_ready: { exit: failed, meaning: 'A worker or the server that `tm up` started did not get ready' },
  supervisor_lost: { exit: failed, meaning: 'The process that keeps the agents running has ended' },
  service_failed: { exit: failed, meaning: 'systemd or launchd did not take the service' },
  notification_failed: { exit: failed, meaning: "A notification's target is away, or refuses it" },
  backup_failed: { exit: failed, meaning: 'A backup could not be written or restored' },
  database_not_empty: { exit: failed, meaning: 'A restore needs an empty database' },
  handler_did_not_stop: { exit: failed, meaning: 'A handler went on after it was told to stop' },
  process_handler_requires_posix: {
    exit: usage,
    meaning: 'A handler program cannot run on Windows; use WSL',
  },

  telegram_unavailable: { exit: failed, retry: true, meaning: 'Telegram does not take the call for now' },
  telegram_refused: { exit: failed, meaning: 'Telegram does not take that message or give that file' },
  telegram_running: { exit: failed, meaning: 'Another `tm telegram run` serves this person on this machine' },

  repository_required: { exit: usage, meaning: 'The folder is in no git repository, or that has no commit' },
  git_failed: { exit: failed, meaning: 'git is missing or too old, or one of its commands failed' },
  commit_not_found: { exit: failed, meaning: 'The repository lacks a commit that the server cannot supply' },
  merge_conflict: { exit: failed, meaning: 'A merge conflicts, or would overwrite uncommitted work' },

  invalid_workdir: { exit: usage, meaning: "A command's folder is missing, or not allowed in the sandbox" },
  elevated_refused: { exit: failed, meaning: '`tools.exec.elevated` does not allow it' },
  sandbox_unavailable: { exit: failed, meaning: 'bubblewrap cannot start, so the command was not run' },
  tool_disabled: { exit: failed, meaning: 'The local config turns the tool off' },
  exec_unavailable: { exit: failed, meaning: 'The exec host or the command could not be started' },
  exec_host_lost: { exit: failed, meaning: 'The exec host ended during the call' },
  pty_unavailable: { exit: failed, meaning: 'The optional terminal package is not installed' },
  pty_required: { exit: failed, meaning: 'The action needs a session that was started with `pty`' },
  session_not_found: { exit: failed, meaning: 'The profile has no such session' },
  session_running: { exit: failed, meaning: 'Only a finished session can be cleared' },
  session_ended: { exit: failed, meaning: 'A finished session takes no input' },
  session_limit: { exit: failed, meaning: 'The profile runs all the commands that it may' },
  input_refused: { exit: failed, meaning: "A session's input is closed, or too much of it is unread" },
} as const satisfies Record<string, ErrorKind>;

export type ErrorCode = keyof typeof errorCatalogue;

export interface ErrorBody {
  error: { code: ErrorCode; message: string; retryAfterMs?: number };
}

/** Every error that the product raises on purpose. Its message names the cause and the mend. */
export class TmError extends Error {
  override readonly name = 'TmError';
  readonly retryAfterMs?: number;

  constructor(
    readonly code: ErrorCode,
    message: string,
    options: { cause?: unknown; retryAfterMs?: number } = {},
  ) {
    super(message, options);
    this.retryAfterMs = options.retryAfterMs;
  }

  get kind(): ErrorKind {
    // A newer server may send a code that this client has never heard of.
    return errorCatalogue[this.code] ?? { exit: failed, meaning: this.message };
  }

  toJSON(): ErrorBody {
    return { error: { code: this.code, message: this.message, retryAfterMs: this.retryAfterMs } };
  }

  static fromJSON({ error }: ErrorBody): TmError {
    return new TmError(error.code, error.message, { retryAfterMs: error.retryAfterMs });
  }
}

export function hasCode(error: unknown, ...codes: ErrorCode[]): error is TmError {
  return error instanceof TmError && codes.includes(error.code);
}

export function isPassingFault(error: unknown): error is TmError {
  return error instanceof TmError && error.kind.retry === true;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
