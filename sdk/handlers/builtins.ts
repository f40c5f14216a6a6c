import { limits } from '../../shared/contract/limits.js';
import { splitByBytes } from '../../shared/text/text.js';
import type { Handler } from '../worker/handler.js';

const noModel = { modelCalls: 0, inputTokens: 0, outputTokens: 0, costUsd: 0 };

function replyingWith(transform: (text: string) => string): Handler {
  return ({ message }) => {
    // Upper case can take more bytes than the text did.
    const parts = splitByBytes(transform(message.payload.text), limits.textBytes);
    return parts.length > 1 ? { replyParts: parts, usage: noModel } : { reply: parts[0], usage: noModel };
  };
}

export const builtins = {
  echo: replyingWith((text) => text),
  /** By Turkish rules: i becomes İ, and ı becomes I. */
  uppercase: replyingWith((text) => text.toLocaleUpperCase('tr')),
};
