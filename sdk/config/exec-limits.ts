/** The limits of the `exec` and `process` tools that no setting changes. */
export const execLimits = {
  /** Bytes of a command, or of one value in `env` */
  commandBytes: 100_000,
  /** Seconds of a `timeout`, and so the longest wait of any kind */
  timeoutSec: 2_000_000,
  /** Commands of one profile that run at once */
  runningSessions: 64,
  /** Finished sessions kept; the oldest makes way */
  finishedSessions: 256,
  /** Bytes of input in one call, and of input that a command has yet to read */
  inputBytes: 1_048_576,
  /** Bytes of the JSON that `tm tool` reads, in which one byte of input may take six */
  callBytes: 8_388_608,
  /** Entries in `keys` */
  keys: 1000,
  /** The most that a setting may keep of a session's output, in characters */
  outputChars: 10_000_000,
  /** Characters in the `tail` of a command that goes to the background */
  tailChars: 2000,
  /** Lines that `log` shows with no `offset` and no `limit` */
  logLines: 200,
  /** Milliseconds between SIGTERM and SIGKILL */
  killGraceMs: 1000,
  /** Milliseconds after which a host with nothing to do ends */
  hostIdleMs: 60_000,
} as const;
