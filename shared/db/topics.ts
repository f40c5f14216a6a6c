// What one service tells another through NOTIFY. Each is only a hint, backed by a sweep.
export interface Topics {
  /** A runtime's id: it has rooms to scan. */
  tm_scanner: string;
  /** A runtime's id: it needs a visit. */
  tm_dispatcher: string;
  tm_api: ApiTopic;
}

export type ApiTopic =
  | `${'wake' | 'check' | 'identity' | 'agents' | 'question' | 'tokens' | 'crowd' | 'progress'}:${string}`
  | 'tokens';

export type Channel = keyof Topics;
