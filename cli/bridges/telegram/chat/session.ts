import type { TerminalMessage } from '../../../../sdk/client/terminal-message.js';
import type { Bell } from '../../../../shared/async/bell.js';
import type { BotApi } from '../api/bot-api.js';
import type { Chat } from './chat.js';
import type { Memory } from '../state/memory.js';

/** No event but the one with the pairing code holds a secret, and none holds a message's words. */
export interface BridgeEvent {
  event: string;
  text: string;
  [field: string]: unknown;
}

/** What the parts of the bridge share while one chat is paired. */
export interface Session {
  client: TerminalMessage;
  api: BotApi;
  chat: Chat;
  memory: Memory;
  signal: AbortSignal;
  /** The agent that is asked until the chat chooses one. */
  firstAgent?: string;
  /** Rung when a question has been added to the open ones. */
  asked: Bell;
  /** Settles when the message that is on its way to the server is in `memory`. Its answer may be quicker. */
  taken: Promise<unknown>;
  /** Repeats it for as long as the server or Telegram is away. */
  patiently: <Value>(action: () => Promise<Value>) => Promise<Value>;
  tell: (event: BridgeEvent) => void;
}
