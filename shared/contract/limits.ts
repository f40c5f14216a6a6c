/** Every limit of the wire. Sizes named `Bytes` count UTF-8 bytes. */
export const limits = {
  /** Bytes of one request body or socket frame */
  requestBytes: 1_048_576,
  /** Bytes of a request's URL and headers */
  headerBytes: 16_384,
  /** Levels of nesting in a request's JSON */
  jsonDepth: 32,
  /** Milliseconds for which one request may wait for news */
  longPollMs: 50_000,
  /** Items in one page of a list, thread, history or inbox */
  pageItems: 100,
  /** Characters in the name of an identity, group or runtime */
  nameChars: 64,
  /** Bytes of a message's text */
  textBytes: 16_000,
  /** Characters in a file's name */
  fileNameChars: 1024,
  /** The most that `TM_FILES_PER_MESSAGE` may be */
  mostFilesPerMessage: 100,
  /** Seconds in which a request must have arrived, with the file that it carries */
  requestSeconds: 3600,
  /** Seconds for which an upload or a download may stand still */
  transferSilenceSeconds: 300,
  /** Hours for which an upload waits for a message to take it */
  uploadHours: 2,
  /** Characters in an idempotency key or a note's key */
  keyChars: 200,
  /** Members of a group, and so mentions in a message */
  groupMembers: 100,
  /** Smallest byte budget of a thread page */
  threadMinBytes: 512,
  /** Largest byte budget of a thread page */
  threadMaxBytes: 65_536,
  /** Live tokens of one identity */
  tokensPerIdentity: 200,
  /** Unused sign-in links of one token; one more ends the oldest */
  signInLinks: 20,
  /** Seconds for which a sign-in link can be used */
  signInLinkSeconds: 300,
  /** Seconds for which a sign-in to the console lasts */
  signInSeconds: 86_400,
  /** Days for which it lasts if its holder asks to stay signed in */
  stayDays: 30,
  /** Seconds after a sign-in within which they may ask */
  stayOfferSeconds: 900,
  /** Agents that one person owns */
  agentsPerOwner: 50,
  /** Unused invitations of one person */
  invitationsPerOwner: 50,
  /** Days for which an invitation may be open */
  invitationDays: 30,
  /** Days that one report of usage covers */
  usageDays: 366,
  /** Workers that share one socket */
  workersPerSocket: 1000,
  /** Runtimes of one agent */
  runtimesPerAgent: 8,
  /** Live leases of one runtime */
  concurrency: 8,
  /** Entries in `allowedSenders` or `allowedRooms` */
  allowlistEntries: 1000,
  /** Seconds for which the meter reads on in a model call that its program has left */
  abandonedCallSeconds: 600,
  /** Seconds for which a policy may let a handler run */
  handlerSeconds: 14_400,
  /** Consecutive messages in which a long answer is delivered */
  replyParts: 8,
  /** Bytes kept of a failed attempt's error */
  errorBytes: 2000,
  /** Characters in the fingerprint of a `startFault` */
  fingerprintChars: 64,
  /** Entries in a result's `refused`, and kept for one project */
  refusals: 20,
  /** Bytes kept of each text of such an entry */
  refusalBytes: 200,
  /** Notes of one runtime */
  notesPerRuntime: 64,
  /** Bytes of a note's text */
  noteBytes: 4000,
  /** Source messages of a note */
  noteSources: 8,
  /** Notes in one page */
  notePageItems: 20,
  /** Bytes of progress that are stored for one attempt; later events are only counted */
  progressBytes: 4_194_304,
  /** Bytes of progress that a worker sends at once, or keeps while the server is away */
  progressBatchBytes: 524_288,
  /** Events in one batch of progress */
  progressBatchEvents: 10_000,
  /** Bytes kept of a step's title */
  progressTitleBytes: 200,
  /** Bytes kept of a progress note, and of a step's detail or output */
  progressDetailBytes: 4000,
  /** Messages and agents whose progress one socket follows */
  followsPerSocket: 100,
  /** Bytes of the command or diff in a permission request, as JSON */
  actionBytes: 262_144,
  /** Choices in a question to a person */
  requestChoices: 16,
  /** Questions and permission requests of one attempt */
  requestsPerAttempt: 10_000,
  /** Entries in a policy's `approvers` */
  approvers: 20,
  /** Seconds for which a policy may let a request wait */
  approvalSeconds: 86_400,
  /** Questions in one `{ask}` */
  askQuestions: 8,
  /** Bytes of the JSON `state` kept while a job is suspended */
  askStateBytes: 16_384,
  /** Milliseconds for which `retryAfterMs` pauses a runtime; more is cut to this */
  quotaPauseMs: 86_400_000,
  /** The most that `--max-hops` may be */
  chainHops: 64,
  /** The most that `--max-calls` may be */
  chainCalls: 10_000,
  /** Characters of a command's output in its exit notice */
  exitTailChars: 4000,
  /** Tasks of one project */
  planTasks: 100,
  /** Characters in the title of a project or a task */
  titleChars: 200,
  /** Bytes of a task's acceptance criterion */
  acceptanceBytes: 2000,
  /** Bytes of a task's evidence, or of the reason why it is not done */
  evidenceBytes: 4000,
  /** Bytes of its dependencies' evidence that a task turn is given; more is cut */
  dependencyEvidenceBytes: 32_000,
  /** Checks that one runtime offers */
  checks: 32,
  /** Bytes kept of a check's command line */
  checkCommandBytes: 1000,
  /** Bytes kept of the end of a check's output */
  checkTailBytes: 4000,
  /** Protected files that a check's record names; more are only counted */
  tamperedPaths: 20,
  /** Changed files that a reply or a receipt lists; more are only counted */
  changedFiles: 50,
  /** Bytes kept of a path in a repository */
  pathBytes: 500,
  /** Entries in `intake_work_phrases` or `intake_chat_phrases` */
  intakePhrases: 100,
  /** Schedules of one identity that have yet to send, or could not */
  schedulesPerIdentity: 100,
  /** Readers of one identity, such as notifiers */
  readersPerIdentity: 50,
  /** Characters in the fault that a reader reports */
  readerFaultChars: 500,
  /** Webhooks of one person */
  hooksPerOwner: 50,
  /** Conditions of one webhook */
  hookConditions: 20,
  /** Bytes of a webhook's template */
  hookTemplateBytes: 4000,
  /** Bytes of one field of a delivery in its question; fewer if the template has many */
  hookFieldBytes: 2000,
  /** Questions that one webhook asks in a minute, through one replica */
  hookQuestionsPerMinute: 60,
  /** Deliveries of each outcome that a webhook's log keeps */
  hookLogItems: 100,
  /** Days ahead for which a single send may be scheduled */
  scheduleAheadDays: 3660,
} as const;

export const defaults = {
  port: 8686,
  runtimeName: 'assistant',
  databaseTimeoutSeconds: 10,
  messagePageItems: 20,
  threadBytes: 8192,
  usageDays: 7,
  invitationMs: 7 * 86_400_000,
  handlerTimeoutMs: 20_000,
  maxHandlerSeconds: 120,
  chainHops: 8,
  chainCalls: 64,
  /** Enough for each of an agent's runtimes. */
  chainCallsPerMention: limits.runtimesPerAgent,
  checkTimeoutSec: 600,
  approvalSeconds: 3600,
} as const;
