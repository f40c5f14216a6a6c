/** What the server tells an agent's owner, as a `payload.kind`. */
export const ownerEventKinds = ['budget', 'paused', 'dead_letter', 'no_worker'] as const;
export type OwnerEventKind = (typeof ownerEventKinds)[number];

/** What a person who is away should hear of. */
export const newsKinds = [...ownerEventKinds, 'approval', 'answered', 'failed', 'receipt'] as const;
export type NewsKind = (typeof newsKinds)[number];
