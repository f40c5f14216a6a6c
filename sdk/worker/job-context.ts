import { hasCode } from '../../shared/contract/errors.js';
import { limits } from '../../shared/contract/limits.js';
import type { JobFacts } from '../../shared/contract/schemas/jobs.js';
import type { Note } from '../../shared/contract/schemas/notes.js';
import type { TerminalMessage } from '../client/terminal-message.js';
import type { JobContext } from './handler.js';

export function jobContext(
  client: TerminalMessage,
  { runtimeId, message }: JobFacts,
  signal: AbortSignal,
): JobContext {
  const { conversationId } = message;
  const thread = message.payload.origin ?? message;
  return {
    async thread(limit) {
      try {
        const paging = {
          tail: true,
          limit: Math.min(limit, limits.pageItems),
          maxBytes: limits.threadMaxBytes,
        };
        return (await client.getThread(thread.conversationId, thread.messageId, { ...paging, signal }))
          .messages;
      } catch (error) {
        // Text that is mostly control characters can outgrow the largest page once it is escaped.
        if (hasCode(error, 'context_item_too_large')) return [];
        throw error;
      }
    },
    async notes() {
      const notes: Note[] = [];
      for (;;) {
        const page = await client.runtimes.getNotes(runtimeId, conversationId, {
          after: notes.at(-1)?.key,
          signal,
        });
        notes.push(...page);
        if (page.length < limits.notePageItems) return notes;
      }
    },
  };
}
