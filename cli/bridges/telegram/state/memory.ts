// All that the bridge must still know after a kill. It is one file, so each change is whole or absent.
import { join } from 'node:path';
import type { Message } from '@grammyjs/types';
import { writePrivate } from '../../../../sdk/config/records.js';
import { telegramLimits } from '../api/limits.js';
import { readKept } from './folder.js';

/** Where a question goes. With no message, it begins a thread. */
export interface Place {
  agent: string;
  room: string;
  thread?: string;
  message?: string;
}

/** What a message of the chat stands for. `at` is always Telegram's id for a message. */
export interface Link {
  at: number;
  place?: Required<Place>;
  request?: string;
  /** It is the person's own. */
  asked?: true;
}

/** A question that has yet to end. */
export interface Turn {
  at: number;
  place: Required<Place>;
  progressAt?: number;
}

/** A request that is shown, or is being shown. */
export interface Card {
  request: string;
  /** How many of its messages have been sent. */
  pieces: number;
  /** The last of them, which has the buttons. */
  at?: number;
  /** The question whose agent would take the next thing typed as its answer. */
  listensIn?: string;
}

/** A message on its way to the server, with all that decides what is stored. */
export interface Taking {
  updates: number[];
  /** More than one for an album. */
  messages: [Message, ...Message[]];
  text: string;
  to: Place | { request: string };
}

export interface Kept {
  owner: string;
  /** The `since` of the pairing that has been greeted. */
  greeted?: number;
  current?: Place;
  taking?: Taking;
  /** Updates that are done with, and that Telegram may give again. */
  handled: number[];
  links: Link[];
  turns: Turn[];
  cards: Card[];
  /** How much has gone to the chat of each message that the server may give again. */
  delivered: Record<string, number | 'all'>;
}

const linksKept = 2000;

export class Memory {
  readonly kept: Kept;
  readonly #path: string;

  /** What was kept for another `owner`, that is another bot or chat, is dropped. */
  constructor(folder: string, owner: string) {
    this.#path = join(folder, 'chat.json');
    const stored = readKept<Kept>(this.#path);
    const empty = { owner, handled: [], links: [], turns: [], cards: [], delivered: {} };
    this.kept = { ...empty, ...(stored.owner === owner && stored) };
  }

  change(how: (kept: Kept) => unknown): void {
    const { kept } = this;
    how(kept);
    kept.handled = kept.handled.slice(-2 * telegramLimits.updates);
    kept.links = kept.links.slice(-linksKept);
    writePrivate(this.#path, JSON.stringify(kept));
  }

  linkAt(at: number): Link | undefined {
    return (
      this.kept.links.findLast((link) => link.at === at) ?? this.kept.turns.find((turn) => turn.at === at)
    );
  }

  /** The chat's message for one of the server's. */
  linkOf(messageId?: string): Turn | undefined {
    const { turns, links } = this.kept;
    const isIt = (link: Link): link is Link & Turn =>
      messageId !== undefined && link.place?.message === messageId;
    const found = links.filter(isIt);
    return turns.find(isIt) ?? found.find(({ asked }) => asked) ?? found[0];
  }
}
