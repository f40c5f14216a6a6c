// What goes to the chat is a list of pieces, a message each, so that a killed bridge repeats one at most.
import type { Chat, Manner } from '../chat/chat.js';
import { type Rich, inert, rich } from '../text/rich.js';
import { split } from '../text/split.js';
import { isRefusal } from '../chat/patience.js';

export type Piece = (chat: Chat, manner: Manner) => Promise<number[]>;

export function textPieces(text: Rich): Piece[] {
  return split(text).map((part) => (chat, manner) => chat.say(part, manner));
}

export function textFile(name: string, text: string): Piece {
  return (chat, manner) => chat.sendFile(new File([text], name, { type: 'text/plain' }), manner);
}

/** One that is refused holds up no other: a line that says where to find it goes in its place. */
export function orElse(piece: Piece, what: string, command: string): Piece {
  return (chat, manner) =>
    piece(chat, manner).catch((error: unknown) => {
      if (!isRefusal(error)) throw error;
      const words = inert(`${what} cannot be sent here. ${error.message} On your machine: `);
      return chat.say(rich(words, { text: command, code: true }), { ...manner, buttons: undefined });
    });
}
