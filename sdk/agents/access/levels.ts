/** From the least to the most. */
export const accessLevels = ['read', 'ask', 'edit', 'full'] as const;
export type AccessLevel = (typeof accessLevels)[number];
