import { createHash } from 'node:crypto';

/** Tells a repeated request from a different one, without keeping the request. */
export function digestOf(value: unknown): string {
  return createHash('sha256').update(JSON.stringify(value)).digest('base64url').slice(0, 22);
}
