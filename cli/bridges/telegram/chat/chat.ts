// Writes to the paired chat: one call at a time, at Telegram's pace, for as long as it takes.
import type { InlineKeyboardButton } from '@grammyjs/types';
import pLimit from 'p-limit';
import { TmError, hasCode } from '../../../../shared/contract/errors.js';
import type { BotApi, Fields, Method, Result } from '../api/bot-api.js';
import { telegramLimits } from '../api/limits.js';
import { type Patience, unlessRefused } from './patience.js';
import { type Rich, unstyled } from '../text/rich.js';
import { split } from '../text/split.js';

export interface Manner {
  replyTo?: number;
  buttons?: InlineKeyboardButton[][];
  /** The phone does not ring. */
  silent?: boolean;
}

export interface Line {
  api: BotApi;
  patience: Patience;
  signal: AbortSignal;
  /** Resolves when the next call may go, and rejects if none may. */
  turn: () => Promise<void>;
}

/** For a preview Telegram would fetch an address that an agent chose, with whatever that has in it. */
const noPreview = { link_preview_options: { is_disabled: true } };

const uploadTries = 3;

const photoTypes = ['image/png', 'image/jpeg'];

/** What sends something resolves to the ids of the messages that it made. */
export class Chat {
  readonly #inOrder = pLimit(1);

  constructor(
    private readonly id: number,
    private readonly line: Line,
  ) {}

  /** The buttons go under its last message. */
  async say(whole: Rich, manner: Manner = {}): Promise<number[]> {
    const sent: number[] = [];
    const parts = split(whole);
    for (const part of parts) {
      const own = { ...manner, buttons: part === parts.at(-1) ? manner.buttons : undefined };
      try {
        sent.push(
          (await this.#call('sendMessage', { ...this.#fields(own), ...part, ...noPreview })).message_id,
        );
      } catch (error) {
        if (!hasCode(error, 'telegram_refused') || part.entities.length === 0) throw error;
        sent.push(...(await this.say(unstyled(part), own)));
      }
    }
    return sent;
  }

  async sendFile(file: File, manner: Manner = {}): Promise<number[]> {
    const fields = this.#fields(manner);
    // Telegram also refuses a photo for its shape.
    const isPhoto = photoTypes.includes(file.type) && file.size <= telegramLimits.photoBytes;
    const photo = isPhoto
      ? await unlessRefused(this.#call('sendPhoto', { ...fields, photo: file }))
      : undefined;
    return [(photo ?? (await this.#call('sendDocument', { ...fields, document: file }))).message_id];
  }

  /** A message that the person has deleted stays so. */
  async edit(at: number, whole: Rich): Promise<void> {
    const [part] = split(whole);
    await unlessRefused(
      this.#call('editMessageText', { chat_id: this.id, message_id: at, ...part, ...noPreview }),
    );
  }

  async setButtons(at: number, buttons: InlineKeyboardButton[][]): Promise<void> {
    const fields = { chat_id: this.id, message_id: at, reply_markup: { inline_keyboard: buttons } };
    await unlessRefused(this.#call('editMessageReplyMarkup', fields));
  }

  /** Ends the wait of a pressed button. It is tried once, since Telegram takes it for a few seconds only. */
  async toast(pressId: string, words: string): Promise<void> {
    const text = words.slice(0, telegramLimits.toastLength).toWellFormed();
    const { api, signal } = this.line;
    await api
      .call('answerCallbackQuery', { callback_query_id: pressId, text }, signal)
      .catch(() => undefined);
  }

  async setMenu(commands: Fields<'setMyCommands'>['commands']): Promise<void> {
    await unlessRefused(this.#call('setMyCommands', { commands, scope: { type: 'chat', chat_id: this.id } }));
  }

  #fields({ replyTo, buttons, silent }: Manner) {
    return {
      chat_id: this.id,
      disable_notification: silent,
      reply_parameters: replyTo ? { message_id: replyTo, allow_sending_without_reply: true } : undefined,
      reply_markup: buttons?.length ? { inline_keyboard: buttons } : undefined,
    };
  }

  /** A call keeps its turn through a 429, so nothing else is sent during the pause that Telegram asked for. */
  #call<Name extends Method>(method: Name, fields: Fields<Name>): Promise<Result<Name>> {
    const { api, patience, signal, turn } = this.line;
    let triesLeft = method === 'sendPhoto' || method === 'sendDocument' ? uploadTries : undefined;
    return this.#inOrder(() =>
      patience.outlast('writing', signal, async () => {
        await turn();
        return api.call(method, fields, signal).catch(async (error: unknown) => {
          const isAway = hasCode(error, 'telegram_unavailable') && error.retryAfterMs === undefined;
          if (triesLeft === undefined || !isAway) throw error;
          // A file that fails while Telegram answers all else would hold up the chat for ever.
          await api.call('getMe', undefined, signal);
          throw --triesLeft > 0
            ? error
            : new TmError('telegram_refused', `It failed ${uploadTries} times: ${error.message}`);
        });
      }),
    );
  }
}
