import type { Handler } from '../worker/handler.js';
import { replyOf } from '../worker/reply-of.js';

const noModel = { modelCalls: 0, inputTokens: 0, outputTokens: 0, costUsd: 0 };

function replyingWith(transform: (text: string) => string): Handler {
  return ({ message }) => ({ ...replyOf(transform(message.payload.text)), usage: noModel });
}

export const builtins = {
  echo: replyingWith((text) => text),
  /** By Turkish rules: i becomes İ, and ı becomes I. */
  uppercase: replyingWith((text) => text.toLocaleUpperCase('tr')),
};
