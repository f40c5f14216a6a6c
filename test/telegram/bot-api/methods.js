// The methods that write to a chat, each with the fields that it takes.
import { isDeepStrictEqual } from 'node:util';
import { onTheWire } from './phone.js';
import { Refusal, badRequest, checkButtons, checkText } from './text-rules.js';

const sending = ['chat_id', 'disable_notification', 'reply_parameters', 'reply_markup'];
const written = ['text', 'entities', 'link_preview_options'];
const editing = ['chat_id', 'message_id', 'reply_markup'];

function post(server, phone, fields, content) {
  const { message_id: id, allow_sending_without_reply: anyway } = fields.reply_parameters ?? {};
  const parent = phone.messages.find(({ message_id }) => message_id === id);
  if (id !== undefined && !parent && !anyway) throw badRequest('message to be replied not found');
  checkButtons(fields.reply_markup);
  const about = { reply_to_message: parent, reply_markup: fields.reply_markup, fields, edits: [] };
  return onTheWire(phone.add(server.bot, { ...content, ...about }));
}

function edit(phone, { message_id: id, reply_markup: markup }, content) {
  const message = phone.fromBot.find(({ message_id }) => message_id === id);
  if (!message) throw badRequest('message to edit not found');
  checkButtons(markup);
  // An edit that names no buttons removes them.
  const next = { ...content, reply_markup: markup?.inline_keyboard.length ? markup : undefined };
  if (Object.entries(next).every(([name, value]) => isDeepStrictEqual(message[name], value)))
    throw badRequest('message is not modified');
  message.edits.push(message.text);
  return onTheWire(Object.assign(message, next));
}

async function read(file, kind) {
  if (!(file instanceof File)) throw badRequest(`there is no ${kind} in the request`);
  if (file.size === 0) throw badRequest('file must be non-empty');
  if (file.size > 50 * 2 ** 20) throw new Refusal(413, 'Request Entity Too Large');
  return { kind, name: file.name, bytes: Buffer.from(await file.arrayBuffer()) };
}

function checkPhoto({ bytes }) {
  if (bytes.length > 10 * 2 ** 20) throw badRequest('file is too big for a photo');
  if (bytes.readUInt16BE(0) === 0xffd8) return;
  if (bytes.toString('latin1', 1, 4) !== 'PNG') throw badRequest('IMAGE_PROCESS_FAILED');
  const [width, height] = [bytes.readUInt32BE(16), bytes.readUInt32BE(20)];
  if (width + height > 10_000 || Math.max(width / height, height / width) > 20)
    throw badRequest('PHOTO_INVALID_DIMENSIONS');
}

export const chatMethods = {
  sendMessage: {
    takes: [...sending, ...written],
    run: (server, phone, fields) => (
      checkText(fields),
      post(server, phone, fields, { text: fields.text, entities: fields.entities })
    ),
  },
  sendDocument: {
    takes: [...sending, 'document'],
    run: async (server, phone, fields) =>
      post(server, phone, fields, { file: await read(fields.document, 'document') }),
  },
  sendPhoto: {
    takes: [...sending, 'photo'],
    async run(server, phone, fields) {
      const file = await read(fields.photo, 'photo');
      checkPhoto(file);
      return post(server, phone, fields, { file });
    },
  },
  editMessageText: {
    takes: [...editing, ...written],
    run: (_, phone, fields) => (
      checkText(fields),
      edit(phone, fields, { text: fields.text, entities: fields.entities })
    ),
  },
  editMessageReplyMarkup: { takes: editing, run: (_, phone, fields) => edit(phone, fields, {}) },
};
