/** The limits of handlers that run on the worker's machine. Sizes named `Bytes` count UTF-8 bytes. */
export const handlerLimits = {
  /** Bytes of a `--process` config or a `--prompt` template */
  fileBytes: 65_536,
  /** Arguments of a `--process` program */
  processArgs: 32,
  /** Characters in one argument of a `--process` program */
  processArgChars: 4096,
  /** Bytes of a `--process` program's command and arguments together */
  processArgvBytes: 32_768,
  /** Variables that may be named for a program */
  variableNames: 32,
  /** Bytes of a `--process` request, and of its response, with the line end */
  processLineBytes: 131_072,
  /** Bytes that a `--process` program may write to stderr, unless it has a `stderrFile` */
  processStderrBytes: 32_768,
  /** MiB of JavaScript heap for a `--handler` thread */
  threadHeapMiB: 128,
  /** Bytes that a `--command` or `--acp` program may write to stdout, and an `--agent` in one line */
  agentStdoutBytes: 16_000_000,
  /** Bytes of a folder's instruction files that an `--agent` is given */
  instructionBytes: 65_536,
  /** Bytes of an image that a coding agent is shown; a larger one it is only told of */
  imageBytes: 3_750_000,
  /** Bytes of all the images that it is shown with one message */
  allImageBytes: 12_000_000,
  /** Files from earlier in its thread that a coding agent is given again */
  earlierFiles: 16,
  /** Bytes of all those files */
  earlierFileBytes: 100_000_000,
  /** Times that a coding agent is asked to correct a plan or a task's result */
  corrections: 2,
  /** Seconds for which `--setup` may run */
  setupSeconds: 1800,
  /** Hours after which a worktree with no job is removed; its branch stays */
  worktreeIdleHours: 24,
  /** Worktrees of one runtime that are kept that long */
  worktreesKept: 16,
  /** Days for which an unused session of an `--agent` is remembered */
  sessionDays: 90,
  /** Bytes of a handler's latest output that are kept for the operator's terminal */
  outputTailBytes: 4096,
} as const;
