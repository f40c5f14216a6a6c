import { limits } from '../../../shared/contract/limits.js';
import type { HandlerResult } from '../../../shared/contract/schemas/results.js';
import { splitByBytes } from '../../../shared/text/text.js';

/** The result that delivers a coding agent's answer. */
export function resultOfAnswer(answer: string): HandlerResult {
  const parts = splitByBytes(answer.trimEnd(), limits.textBytes);
  if (parts.length === 0) return {};
  return parts.length === 1 ? { reply: parts[0] } : { replyParts: parts };
}
