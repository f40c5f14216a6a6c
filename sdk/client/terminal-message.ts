import type { Input, Output } from '../../shared/contract/endpoints.js';
import { limits } from '../../shared/contract/limits.js';
import type { Identity } from '../../shared/contract/schemas/identities.js';
import type { Message, Page } from '../../shared/contract/schemas/messages.js';
import type { QuestionStatus } from '../../shared/contract/schemas/questions.js';
import { type OperatorTools, toolsOf } from '../exec/tools.js';
import type { LocalOptions } from '../config/local-config.js';
import { type Credentials, type ProfileOptions, resolveCredentials } from '../config/profiles.js';
import { changesOf } from './changes.js';
import { projectsOf, tasksOf } from './projects.js';
import { type CallOptions, Connection } from '../connection/connection.js';
import { contactsOf, roomsOf, tokensOf } from './directory.js';
import { filesOf, withWholeReply } from './files.js';
import { hooksOf } from './hooks.js';
import { waitForInbox } from './inbox.js';
import type { ProgressEntry, ProgressOptions } from './progress.js';
import { readersOf } from './readers.js';
import { requestsOf } from './requests.js';
import { agentsOf, invitationsOf } from './owners.js';
import { runtimesOf } from './runtimes.js';
import { schedulesOf } from './schedules.js';
import { type SendOptions, toSendInput } from './send-input.js';
import { type WaitOptions, waitForOutcome } from './wait.js';
import { type WatchOptions, watchMessages } from './watch.js';

export type AskOptions = Omit<SendOptions, 'kind'> & WaitOptions;
export type HistoryOptions = Omit<Input<'messages.history'>, 'room'> & CallOptions;
export type SearchOptions = Omit<Input<'messages.search'>, 'words'> & CallOptions;
export type ThreadOptions = Omit<Input<'messages.thread'>, 'room' | 'messageId'> & CallOptions;

/** One identity's client. A `room` or `to` is a room's UUID, a group's name, or a contact's number or name. */
export class TerminalMessage {
  /** Calls any endpoint by name; the methods below are the usual ones. */
  readonly connection: Connection;
  readonly tokens: ReturnType<typeof tokensOf>;
  readonly contacts: ReturnType<typeof contactsOf>;
  readonly rooms: ReturnType<typeof roomsOf>;
  readonly readers: ReturnType<typeof readersOf>;
  readonly requests: ReturnType<typeof requestsOf>;
  readonly agents: ReturnType<typeof agentsOf>;
  readonly invitations: ReturnType<typeof invitationsOf>;
  readonly hooks: ReturnType<typeof hooksOf>;
  readonly files: ReturnType<typeof filesOf>;
  readonly runtimes: ReturnType<typeof runtimesOf>;
  readonly projects: ReturnType<typeof projectsOf>;
  readonly tasks: ReturnType<typeof tasksOf>;
  readonly changes: ReturnType<typeof changesOf>;
  readonly schedules: ReturnType<typeof schedulesOf>;
  /** `exec` and `process`. They run on this machine, and their exits arrive in this identity's own room. */
  readonly tools: OperatorTools;
  /** Where this client's workers find the local config. */
  readonly local: LocalOptions;

  constructor({ server, token, config, configDir }: Credentials & LocalOptions) {
    this.connection = new Connection(server, token);
    this.tokens = tokensOf(this.connection);
    this.contacts = contactsOf(this.connection);
    this.rooms = roomsOf(this.connection);
    this.readers = readersOf(this.connection);
    this.requests = requestsOf(this.connection);
    this.agents = agentsOf(this.connection);
    this.invitations = invitationsOf(this.connection);
    this.hooks = hooksOf(this.connection);
    this.files = filesOf(this.connection);
    this.runtimes = runtimesOf(this.connection);
    this.projects = projectsOf(this.connection);
    this.tasks = tasksOf(this.connection);
    this.changes = changesOf(this.connection);
    this.local = { config, configDir };
    this.schedules = schedulesOf(this.connection);
    this.tools = toolsOf({ owner: { server: this.connection.server, token }, config, configDir });
  }

  static async fromProfile(options: ProfileOptions & LocalOptions = {}): Promise<TerminalMessage> {
    return Promise.resolve(new TerminalMessage({ ...options, ...resolveCredentials(options) }));
  }

  /** Creates an identity. Its token is shown only this once. */
  static register(
    server: string,
    { signal, ...input }: Input<'identities.register'> & CallOptions,
  ): Promise<Output<'identities.register'>> {
    return callOnce(server, (connection) => connection.call('identities.register', input, { signal }));
  }

  /** Creates a person from an invitation's secret. Their token is shown only this once. */
  static join(
    server: string,
    { signal, ...input }: Input<'invitations.accept'> & CallOptions,
  ): Promise<Output<'invitations.accept'>> {
    return callOnce(server, (connection) => connection.call('invitations.accept', input, { signal }));
  }

  static serverInfo(server: string, options?: CallOptions): Promise<Output<'server.info'>> {
    return callOnce(server, (connection) => connection.call('server.info', {}, options));
  }

  whoami(options?: CallOptions): Promise<Identity> {
    return this.connection.call('identities.me', {}, options);
  }

  /** What this person's agents, or this agent, have used. */
  usage({ signal, ...input }: Input<'usage.read'> & CallOptions = {}): Promise<Output<'usage.read'>> {
    return this.connection.call('usage.read', input, { signal });
  }

  /** Every send has a key, so a retry after a lost answer stores nothing twice. */
  async send(
    to: string,
    text: string,
    { signal, files, onProgress, ...options }: SendOptions = {},
  ): Promise<Message> {
    const input = toSendInput(to, text, options);
    if (files?.length) {
      const { uploadForSend } = await this.connection.unlessClosed(import('../files/attach.js'));
      input.files = await uploadForSend(this.connection, input, files, { signal, onProgress });
    }
    return this.connection.call('messages.send', input, { signal });
  }

  /** Sends a question and waits for its outcome. */
  async ask(
    to: string,
    text: string,
    { timeoutMs, onStatus, ...options }: AskOptions = {},
  ): Promise<QuestionStatus> {
    const { messageId, conversationId } = await this.send(to, text, { ...options, kind: 'question' });
    const waiting = { timeoutMs, onStatus, signal: options.signal };
    const justSent = { messageId, conversationId, state: 'waiting' as const };
    return withWholeReply(
      this.files,
      await waitForOutcome(this.connection, messageId, waiting, justSent),
      options,
    );
  }

  async wait(messageId: string, options: WaitOptions = {}): Promise<QuestionStatus> {
    return withWholeReply(this.files, await waitForOutcome(this.connection, messageId, options), options);
  }

  status(messageId: string, options?: CallOptions): Promise<QuestionStatus> {
    return this.connection.call('questions.status', { messageId }, options);
  }

  /** The latest open questions that are put to the caller. */
  waiting({ signal, limit }: Input<'questions.waiting'> & CallOptions = {}): Promise<Message[]> {
    return this.connection.call('questions.waiting', { limit }, { signal });
  }

  cancel(messageId: string, options?: CallOptions): Promise<QuestionStatus> {
    return this.connection.call('questions.cancel', { messageId }, options);
  }

  /** Yields the progress of the work on a message until that has ended, or of all of an agent's work. */
  async *progress(
    of: string | { agent: string },
    options: ProgressOptions = {},
  ): AsyncGenerator<ProgressEntry> {
    const { closing } = this.connection;
    const { readProgress } = await import('./progress.js');
    if (closing.aborted) return;
    yield* readProgress(this.connection, typeof of === 'string' ? { messageId: of } : of, options);
  }

  getMessage(room: string, messageId: string, options?: CallOptions): Promise<Message> {
    return this.connection.call('messages.get', { room, messageId }, options);
  }

  getThread(room: string, messageId: string, { signal, ...paging }: ThreadOptions = {}): Promise<Page> {
    return this.connection.call('messages.thread', { room, messageId, ...paging }, { signal });
  }

  getHistory(room: string, { signal, ...paging }: HistoryOptions = {}): Promise<Page> {
    return this.connection.call('messages.history', { room, ...paging }, { signal });
  }

  /** The messages that have all the words, newest first. Quotes make a phrase. */
  search(words: string, { signal, ...options }: SearchOptions = {}): Promise<Output<'messages.search'>> {
    return this.connection.call(
      'messages.search',
      { ...options, words: words.slice(0, limits.textBytes) },
      { signal },
    );
  }

  /** Removes the text and files of a message of this identity's, or of its agent's, for good. */
  erase(room: string, messageId: string, options?: CallOptions): Promise<Message> {
    return this.connection.call('messages.erase', { room, messageId }, options);
  }

  /** With `waitMs`, an empty inbox is waited on for that long. Nothing is marked as read. */
  inbox({ signal, ...input }: Input<'inbox.read'> & CallOptions = {}): Promise<Page> {
    return waitForInbox(this.connection, input, signal);
  }

  ack(room: string, seq: string, options?: CallOptions): Promise<Output<'inbox.ack'>> {
    return this.connection.call('inbox.ack', { room, seq }, options);
  }

  /** Marks each room as read up to the last of these messages in it. */
  async ackMessages(messages: Message[], options?: CallOptions): Promise<void> {
    const lastSeqs = new Map(messages.map((message) => [message.conversationId, message.seq]));
    for (const [room, seq] of lastSeqs) await this.ack(room, seq, options);
  }

  /** Yields new messages of every room until the signal aborts. */
  watch(options: WatchOptions = {}): AsyncGenerator<Message> {
    return watchMessages(this.connection, options);
  }

  /** Ends this client's workers, watchers and connections, so that the process can exit. */
  disconnect(): void {
    this.connection.close();
  }
}

async function callOnce<Value>(
  server: string,
  call: (connection: Connection) => Promise<Value>,
): Promise<Value> {
  const connection = new Connection(server);
  try {
    return await call(connection);
  } finally {
    connection.close();
  }
}
