// One person's Telegram app, and their chat with the bot.
import { until } from '../../support/waiting.js';

export class Phone {
  /** Both sides' messages, as they now stand. The bot's also have `fields`, `edits` and perhaps `file`. */
  messages = [];
  toasts = [];
  hasBlockedBot = false;

  constructor(server, id, { name = 'Ada', chat = { id, type: 'private', first_name: name } } = {}) {
    Object.assign(this, { server, chat, user: { id, is_bot: false, first_name: name } });
  }

  get fromBot() {
    return this.messages.filter(({ from }) => from.is_bot);
  }

  /** Waits for a message of the bot's that has these words, or that passes this test. */
  sees(wanted) {
    const isIt = typeof wanted === 'string' ? ({ text }) => text?.includes(wanted) : wanted;
    return until(() => this.fromBot.find(isIt)).catch(() => {
      const shown = this.fromBot.slice(-8).map(({ text, file }) => text?.slice(0, 300) ?? file.name);
      throw new Error(`The phone never showed ${wanted}. Its last messages: ${JSON.stringify(shown)}`);
    });
  }

  add(from, fields) {
    const message = {
      message_id: ++this.server.lastMessageId,
      date: Math.floor(Date.now() / 1000),
      chat: this.chat,
      from,
      ...fields,
    };
    this.messages.push(message);
    return message;
  }

  send(text, { replyTo, ...more } = {}) {
    const message = this.add(this.user, { text, reply_to_message: replyTo && onTheWire(replyTo), ...more });
    this.server.push({ message });
    return message;
  }

  sendDocument(name, bytes, more) {
    return this.send(undefined, { document: { ...this.server.keep(bytes), file_name: name }, ...more });
  }

  sendPhoto(bytes, more) {
    const small = { ...this.server.keep(Buffer.from('a thumbnail')), width: 90, height: 60 };
    return this.send(undefined, {
      photo: [small, { ...this.server.keep(bytes), width: 1280, height: 853 }],
      ...more,
    });
  }

  /** `button` is one of the message's, now or earlier. Returns the press's id. */
  press(message, { callback_data: data }) {
    const id = crypto.randomUUID();
    this.server.presses.set(id, this);
    this.server.push({
      callback_query: { id, from: this.user, message: onTheWire(message), chat_instance: '1', data },
    });
    return id;
  }

  async toastFor(id) {
    return (await until(() => this.toasts.find((toast) => toast.id === id))).text;
  }
}

export const buttonsOf = (message) => message.reply_markup?.inline_keyboard.flat() ?? [];

export const buttonOf = (message, label) => buttonsOf(message).find(({ text }) => text === label);

/** The stretches of a message that have that type of entity. */
export const styled = ({ text, entities = [] }, wanted) =>
  entities
    .filter(({ type }) => type === wanted)
    .map(({ offset, length }) => text.slice(offset, offset + length));

export function onTheWire(message) {
  return { ...message, fields: undefined, edits: undefined, file: undefined, reply_to_message: undefined };
}
