/** The limits of `tm mcp`. */
export const mcpLimits = {
  /** Bytes of one result, which is enough for any one message of printable text */
  resultBytes: 36_000,
  /** Bytes at which a page of messages, notes or schedules ends; it always holds one */
  pageBytes: 12_000,
  /** Milliseconds for which one call waits; hosts commonly give up after 60,000 */
  waitMs: 45_000,
  /** Milliseconds after which a call to a silent server fails */
  callMs: 55_000,
  /** Milliseconds between progress notifications */
  progressMs: 5000,
} as const;
