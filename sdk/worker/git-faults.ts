import { createHash } from 'node:crypto';
import { messageOf } from '../../shared/contract/errors.js';
import { limits } from '../../shared/contract/limits.js';
import type { Usage } from '../../shared/contract/schemas/results.js';
import { cutToBytes } from '../../shared/text/text.js';
import { type HandlerEnd, failure } from './call-handler.js';

export function isDiskFull(error: unknown): boolean {
  return /ENOSPC|EDQUOT|No space left|quota exceeded|Out of diskspace/i.test(messageOf(error));
}

/** Before the handler is called, a fault that keeps coming is the machine's, and three in a row pause the runtime. */
export function faultAtStart(cause: string, message: string): HandlerEnd['outcome'] {
  const shape = message.replace(/[\w-]*\d[\w-]*/g, '0');
  return failure(cause, message, undefined, createHash('sha256').update(shape).digest('hex').slice(0, 32));
}

/** `usage` is given once the handler has been called. */
export function gitFault(error: unknown, what: string, usage?: Usage): HandlerEnd {
  const message = `The worktree ${what}: ${messageOf(error)}`;
  if (isDiskFull(error)) {
    const pause = `The disk is full. Free some space, then resume the runtime; no work is lost. ${message}`;
    return { outcome: { type: 'result', result: { pause: cutToBytes(pause, limits.errorBytes), usage } } };
  }
  return { outcome: usage ? failure('git_failed', message, usage) : faultAtStart('git_failed', message) };
}
