import { limits } from '../../shared/contract/limits.js';
import { splitByBytes } from '../../shared/text/text.js';

/** The fields of a result that deliver this text: none if it is empty, and parts if it is too long for one message. */
export function replyOf(text: string): { reply?: string; replyParts?: string[] } {
  const parts = splitByBytes(text, limits.textBytes);
  if (parts.length === 0) return {};
  return parts.length === 1 ? { reply: parts[0] } : { replyParts: parts };
}
