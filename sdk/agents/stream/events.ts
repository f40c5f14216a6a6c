// Every driver turns its protocol into these events. Access, cost, sessions and the answer read nothing else.

/** One file's part of an edit. With no `before`, `after` replaces all that the file holds. */
export type Change = { path: string; remark?: string } & (
  { before?: string; after: string } | { patch: string }
);

export interface OwnQuestion {
  text: string;
  options: { label: string; description?: string }[];
}

/** What an agent wants to do. `tool` is the program's own name for the tool, or for its kind. */
export type Action = { tool: string } & (
  | { kind: 'read' | 'edit'; paths: string[]; changes?: Change[] }
  /** `reaches` is a path that the program has seen the command to touch. */
  | { kind: 'run'; command: string; cwd?: string; reaches?: string }
  | { kind: 'other'; title: string; detail?: string }
);

export interface ModelTokens {
  model?: string;
  /** It may be an estimate, since it only tells how long a usual prompt was. */
  calls: number;
  /** The cached tokens are inside it. */
  input: number;
  output: number;
  cacheRead: number;
  cacheWrite: number;
}

/** What one run has used so far. What is left out is unknown. */
export interface Spend {
  modelCalls?: number;
  tokens?: ModelTokens[];
  /** The program's own figure. */
  costUsd?: number;
}

export type RefusalKind = 'login' | 'account' | 'quota' | 'overload';

export interface ProviderError {
  text: string;
  /** From a structured signal, which is believed before the words. */
  kind?: RefusalKind;
  httpStatus?: number | null;
  /** Milliseconds since 1970. */
  resetsAt?: number;
}

/** How the program says that its run has ended. */
export type Ending =
  /** With no `answer`, it is the agent's last text. */
  | { type: 'answered'; answer?: string }
  | { type: 'error'; error: ProviderError }
  /** Another attempt would end the same way, and spend as much again. */
  | { type: 'limit'; reason: string }
  | { type: 'cancelled' };

export type AgentEvent =
  /** `costUsd` is the session's total, from a program that counts no other way. */
  | { type: 'session'; id: string; costUsd?: number }
  /** A piece of what the agent says. Pieces of one `message` join with nothing between them. */
  | { type: 'text'; text: string; message?: string }
  /** The same as it is being written, only to be shown. The answer is made of `text` or `result`. */
  | { type: 'delta'; text: string; message: string }
  /** After a start that `isVague` comes another, once the program has said what the step is. */
  | {
      type: 'step';
      id: string;
      phase: 'start' | 'end';
      title?: string;
      action?: Action;
      isVague?: boolean;
      output?: string;
      failed?: boolean;
    }
  /** With no `answer`, the program has refused it by itself. `words` are for the agent to hear. */
  | { type: 'permission'; action: Action; answer?: (allowed: boolean, words?: string) => void }
  /** The agent's own questions to whoever asked it. It gets an answer to each, or none. */
  | { type: 'question'; questions: OwnQuestion[]; answer: (answers?: string[]) => void }
  | { type: 'usage'; spend: Spend }
  /** A model call has failed, and the program is going to try it again. */
  | { type: 'refusal'; error: ProviderError }
  | { type: 'result'; ending: Ending }
  | { type: 'warning'; text: string };
