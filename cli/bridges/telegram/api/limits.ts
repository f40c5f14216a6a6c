/** What the Bot API takes. Lengths of text count UTF-16 units. */
export const telegramLimits = {
  textLength: 4096,
  /** Further ones are dropped in silence. */
  entities: 100,
  /** Entities of about 9,500 bytes in all are refused, and their addresses are most of that. */
  addressLength: 4000,
  toastLength: 200,
  updates: 100,
  photoBytes: 10_000_000,
  uploadBytes: 50_000_000,
} as const;
