// Which chat may speak as this person. `tm telegram pair` and `unpair` change it under a running bridge,
// so it is read anew each time.
import { hash, randomInt, timingSafeEqual } from 'node:crypto';
import { join } from 'node:path';
import type { Message } from '@grammyjs/types';
import { writeRecord } from '../../../../sdk/config/records.js';
import { readKept } from './folder.js';

export interface PairedChat {
  /** Of a private chat, and so also of its person. */
  id: number;
  name: string;
  /** The message that held the code. Those up to it came from a stranger. */
  since: number;
}

export interface Invitation {
  code: string;
  expiresAt: string;
  /** Opens the bot's chat, with the code in its Start button. */
  link?: string;
}

interface Kept {
  bot: { id: string; username?: string };
  chat: PairedChat;
  invitation: Invitation;
}

const codeMinutes = 15;
/** Twelve of these are 60 bits, so no number of guesses need lock the owner out. */
const letters = '23456789ABCDEFGHJKLMNPQRSTUVWXYZ';

export class Pairing {
  readonly #path: string;

  constructor(folder: string) {
    this.#path = join(folder, 'pairing.json');
  }

  get chat(): PairedChat | undefined {
    return this.#read().chat;
  }

  get bot(): Kept['bot'] | undefined {
    return this.#read().bot;
  }

  /** A chat is paired with one bot. */
  useBot(id: string, username?: string): void {
    const { bot, chat, invitation } = this.#read();
    const same = bot?.id === id ? { chat, bot: { id, username: username ?? bot.username } } : {};
    this.#write({ bot: { id, username }, invitation, ...same });
  }

  /** With `keep`, a code that has been shown and still has time stays good. */
  invite({ keep = false } = {}): Invitation {
    const kept = this.#read();
    const fresh = Array.from({ length: 12 }, () => letters[randomInt(letters.length)]).join('');
    const code = keep && isOpen(kept.invitation) ? kept.invitation.code : fresh;
    const invitation = { code, expiresAt: new Date(Date.now() + codeMinutes * 60_000).toISOString() };
    this.#write({ ...kept, invitation });
    const username = kept.bot?.username;
    return { ...invitation, link: username && `https://t.me/${username}?start=${code}` };
  }

  /** Pairs the message's chat, in place of any other, if the message is the code. */
  accept({ chat, from, text = '', message_id: since }: Message): PairedChat | undefined {
    const { bot, invitation } = this.#read();
    if (chat.type !== 'private' || from?.id !== chat.id || !isOpen(invitation)) return undefined;
    const given = text
      .replace(/^\/start\s/, '')
      .replace(/[\s-]/g, '')
      .toUpperCase();
    if (!timingSafeEqual(hash('sha256', given, 'buffer'), hash('sha256', invitation.code, 'buffer')))
      return undefined;
    const name = [from.first_name, from.username && `(@${from.username})`].filter(Boolean).join(' ');
    const paired = { id: chat.id, name, since };
    this.#write({ bot, chat: paired });
    return paired;
  }

  end(): void {
    this.#write({ bot: this.bot });
  }

  #read(): Partial<Kept> {
    return readKept<Kept>(this.#path);
  }

  #write(kept: Partial<Kept>): void {
    writeRecord(this.#path, kept);
  }
}

function isOpen(invitation?: Invitation): invitation is Invitation {
  return invitation !== undefined && Date.parse(invitation.expiresAt) > Date.now();
}

export function describeInvitation({ code, link }: Invitation): string {
  const how = link ? `open ${link} on your phone, or send the bot` : 'send your bot';
  return `To pair your Telegram chat, ${how} this code: ${code}\nIt works once, for ${codeMinutes} minutes, and whoever sends it can act as you.`;
}
