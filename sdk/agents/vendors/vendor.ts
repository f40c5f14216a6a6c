import type { AccessLevel } from '../access/levels.js';
import type { OwnFolders } from '../access/own-files.js';
import type { Image } from '../prompt/files.js';
import type { Run } from '../stream/driver.js';

/** One prompt for one of the four agents. */
export interface AgentRequest {
  /** Its `args` are the operator's own. */
  program: Run['program'];
  prompt: string;
  images?: Image[];
  folders?: OwnFolders;
  level: AccessLevel;
  model?: string;
  session?: { id: string; costUsd?: number };
  /** The JSON Schema of the answer, on a project's turn. */
  schema?: object;
  budgetUsd?: number;
  /** The agent must call this and nothing else, whatever its user's settings say. */
  meter?: { url: string; token: string; providers: string[] };
  /** It then has a home of its own, and needs no sandbox of its own. */
  isSandboxed?: boolean;
  /** Its commands must reach loopback, at every level. */
  runsTm?: boolean;
  /** What the folder's instruction files say, when its settings are not loaded. */
  instructions?: string;
}

/**
 * How one agent is started. Below `full` it must ask before all but reading, whatever its user's settings
 * allow, and load none of the folder's, which an edit could turn into a command.
 */
export interface Vendor {
  /** The names of the variables that it reads. */
  variables: RegExp;
  /** The options with which it would not ask. It is tried on each argument, with all that follow it after spaces. */
  loosening: RegExp;
  instructionFiles: string[];
  prepare: (request: AgentRequest) => Run | Promise<Run>;
}

/** What a program needs to reach its provider from behind a proxy. */
export const networkVariables =
  /^((HTTPS?|ALL|NO)_PROXY|(https?|all|no)_proxy|NODE_EXTRA_CA_CERTS|SSL_CERT_(FILE|DIR)|(REQUESTS|CURL)_CA_BUNDLE)$/;

/** What it needs to find its settings and its login, which may be in the system's keyring. */
export const userVariables =
  /^(HOME|USER|LOGNAME|SHELL|DBUS_SESSION_BUS_ADDRESS|XDG_(\w+_HOME|RUNTIME_DIR))$/;

/** For an agent that has no place for instructions but its first prompt. */
export function withInstructions({ prompt, instructions, session }: AgentRequest): string {
  return instructions && !session ? `${instructions}\n\n---\n\n${prompt}` : prompt;
}
