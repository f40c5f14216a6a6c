import { z } from 'zod';
import { strict } from '../validate.js';
import { attachment, fileName } from './attachments.js';
import { sender } from './identities.js';
import { decimal, id, key, listPaging, roomReference, time } from './primitives.js';

const sentFile = attachment.extend({
  conversationId: id,
  messageId: id,
  seq: decimal,
  sender,
  createdAt: time,
});
export type SentFile = z.output<typeof sentFile>;

export const fileEndpoints = {
  'files.upload': {
    summary: "Store the request's body as a file, for a message to take",
    input: strict({
      name: fileName,
      type: z
        .string()
        .regex(/^[\w.+-]{1,100}\/[\w.+-]{1,100}$/, 'must be a media type, such as text/plain')
        .toLowerCase()
        .optional()
        .describe("By default it is told from the file's start and name"),
      sha256: z
        .string()
        .regex(/^[0-9a-f]{64}$/i, 'must be 64 hexadecimal digits')
        .toLowerCase()
        .optional()
        .describe('Nothing is stored unless the bytes have this hash'),
      key: key.optional().describe('The same bytes, sent again with this key, are stored once'),
      room: roomReference.optional().describe('Refuse at once if a send to this room would be refused'),
    }),
    output: attachment,
  },
  'files.list': {
    summary: "The files of a room's messages",
    input: strict({ room: roomReference, ...listPaging }),
    output: z.array(sentFile),
  },
  'files.get': {
    summary: 'What a file is, and which message has it',
    input: strict({ id }),
    output: sentFile,
  },
  'files.download': { summary: "A file's bytes", input: strict({ id }), output: attachment },
};
