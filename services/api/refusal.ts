import { TmError } from '../../shared/contract/errors.js';
import type { Logger } from '../../shared/platform/log.js';

/** What the client is told of an error. One that nobody meant is logged, and tells nothing. */
export function toRefusal(error: unknown, log: Logger): TmError {
  if (error instanceof TmError) return error;
  log.error({ err: error }, 'a request failed');
  return new TmError(
    'internal',
    "The server met a fault of its own. Its operator can find the cause in the server's log.",
  );
}

export function stopping(): TmError {
  return new TmError('unavailable', 'The server is stopping. Try again soon.');
}
