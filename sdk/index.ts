export type { CallOptions } from './connection/connection.js';
export type { ScheduleOptions } from './client/schedules.js';
export type { SendOptions } from './client/send-input.js';
export {
  type AskOptions,
  type HistoryOptions,
  type SearchOptions,
  TerminalMessage,
  type ThreadOptions,
} from './client/terminal-message.js';
export type { ProgressEntry, ProgressOptions } from './client/progress.js';
export type { WaitOptions } from './client/wait.js';
export type { Rewind } from './client/room-reader.js';
export type { WatchOptions } from './client/watch.js';
export type { ExecInput, ProcessInput, ToolCall } from './exec/calls.js';
export type { ToolDefinition } from './exec/definitions.js';
export type { ExecResult, ProcessResults, SessionSummary, ToolResult } from './exec/results.js';
export type { ToolOptions } from './exec/caller.js';
export type { OperatorTools, Tools } from './exec/tools.js';
export type { FileSource } from './files/sources.js';
export type { TransferOptions } from './files/transfer.js';
export { type AcpConfig, createAcpHandler } from './handlers/acp/handler.js';
export type { AgentConfig } from './handlers/agent/config.js';
export { createAgentHandler } from './handlers/agent/handler.js';
export { builtins } from './handlers/builtins.js';
export { type CommandConfig, createCommandHandler } from './handlers/command/handler.js';
export { type GuardConfig, guardHandler } from './handlers/guard.js';
export type { HandlerOptions, LocalHandler } from './handlers/local-handler.js';
export { type ProcessHandlerOptions, createProcessHandler } from './handlers/process/handler.js';
export type { ProcessConfig } from './handlers/process/schemas.js';
export { createThreadHandler } from './handlers/thread/handler.js';
export type { LocalOptions } from './config/local-config.js';
export type { Credentials, ProfileOptions } from './config/profiles.js';
export type { Checks } from './config/check-settings.js';
export type { WorktreeOptions } from './git/worktrees.js';
export type { WorkerEvent } from './worker/events.js';
export {
  type Handler,
  HandlerError,
  type Job,
  type JobContext,
  type JobFile,
  type JobFolders,
} from './worker/handler.js';
export { type WorkerOptions, runWorker } from './worker/run-worker.js';

export { toCompact } from '../shared/contract/compact.js';
export { type ErrorCode, TmError } from '../shared/contract/errors.js';
export { limits } from '../shared/contract/limits.js';
export type { Attachment } from '../shared/contract/schemas/attachments.js';
export type { SentFile } from '../shared/contract/schemas/files.js';
export type { Hook, HookDelivery } from '../shared/contract/schemas/hooks.js';
export type { Contact, Identity, Token } from '../shared/contract/schemas/identities.js';
export type { Allowance, Answer, JobState } from '../shared/contract/schemas/jobs.js';
export type { CompactMessage, Message, Page } from '../shared/contract/schemas/messages.js';
export type { ChangeSummary, Changes } from '../shared/contract/schemas/changes.js';
export type { Note } from '../shared/contract/schemas/notes.js';
export type { Invitation, OwnedAgent, UsageReport } from '../shared/contract/schemas/owners.js';
export type { Wait } from '../shared/contract/schemas/waits.js';
export type { Plan, PlannedTask } from '../shared/contract/schemas/plans.js';
export type {
  Project,
  ProjectSummary,
  ProjectTurn,
  StopReason,
  Task,
} from '../shared/contract/schemas/projects.js';
export type { Policy, PolicyInput } from '../shared/contract/schemas/policy.js';
export type { ProgressInput } from '../shared/contract/schemas/progress.js';
export type { QuestionState, QuestionStatus } from '../shared/contract/schemas/questions.js';
export type {
  PersonAnswer,
  PersonQuestion,
  PersonRequest,
  RequestedAction,
} from '../shared/contract/schemas/requests.js';
export type { HandlerResult, Usage } from '../shared/contract/schemas/results.js';
export type { FeedEntry, Reader } from '../shared/contract/schemas/readers.js';
export type { Room } from '../shared/contract/schemas/rooms.js';
export type { JobLogEntry, Runtime, RuntimeStats } from '../shared/contract/schemas/runtimes.js';
export type { Schedule } from '../shared/contract/schemas/schedules.js';
