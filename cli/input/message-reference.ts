import type { TerminalMessage } from '../../sdk/client/terminal-message.js';
import { TmError } from '../../shared/contract/errors.js';

/** A message is named by its id or, shorter to type, by its number in the room. */
export async function messageIdOf(client: TerminalMessage, room: string, reference: string): Promise<string> {
  const [, seq] = /^#?([1-9]\d{0,18})$/.exec(reference) ?? [];
  if (seq === undefined) return reference;
  const [message] = (await client.getHistory(room, { after: String(BigInt(seq) - 1n), limit: 1 })).messages;
  if (message?.seq !== seq)
    throw new TmError(
      'message_not_found',
      `That room has no message ${seq}. "tm history ROOM" shows its messages.`,
    );
  return message.messageId;
}
