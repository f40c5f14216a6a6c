import { createReadStream } from 'node:fs';
import { resolve } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { z } from 'zod';
import { placeIn } from '../../../sdk/agents/access/paths.js';
import type { FileSource } from '../../../sdk/files/sources.js';
import { handlerLimits } from '../../../sdk/worker/handler-limits.js';
import { TmError } from '../../../shared/contract/errors.js';
import { imageTypeOf, sniffedBytes, startsAsText } from '../../../shared/contract/file-types.js';
import { limits } from '../../../shared/contract/limits.js';
import { fileName } from '../../../shared/contract/schemas/attachments.js';
import { count, id } from '../../../shared/contract/schemas/primitives.js';
import { list, strict } from '../../../shared/contract/validate.js';
import { byteLength } from '../../../shared/text/text.js';
import { mcpLimits } from '../limits.js';
import { type CallContext, serverTool, shownImage, untrusted } from '../tool.js';

export const filesField = list(
  z.union([z.string().min(1), strict({ name: fileName, text: z.string() })]),
  limits.mostFilesPerMessage,
)
  .optional()
  .describe('Files to attach: each a path in the working folder, or {name, text}');

/** A host's own rules do not see what this server reads, so it keeps to the folders that it was given. */
export function toSources(
  files: z.output<typeof filesField>,
  { folders }: CallContext,
): FileSource[] | undefined {
  return files?.map((file) => {
    if (typeof file !== 'string') return { name: file.name, data: file.text };
    if (folders.some((folder) => placeIn(folder, resolve(file)))) return resolve(file);
    throw new TmError(
      'file_unreadable',
      `${file} is outside the folders that files may come from (${folders.join(', ') || 'none'}). Give {name, text}, or have "tm mcp" started with --allow-path.`,
    );
  });
}

export const readFile = serverTool({
  name: 'read_file',
  title: 'Read an attached file',
  description: [
    'Read one of the files of a message or an answer. Text comes in pages: if the result has next, pass it as offset.',
    'An image is shown. Any other file has no content here; its path is given when you pass save.',
  ],
  effect: 'reads',
  input: strict({
    id: id.describe("The file's id"),
    offset: count.default(0).describe('The byte to start at'),
    save: z.boolean().optional().describe('Fetch it into a temporary folder, and give its path'),
  }),
  async run({ id, offset, save }, { client, signal, downloads }) {
    const file = await client.files.get(id, { signal });
    const about = { name: file.name, type: file.type, bytes: file.bytes };
    const { path } = await downloads.fetch(file);
    if (save) return untrusted({ ...about, path });
    return untrusted({ ...about, ...(await contentOf(path, file.bytes, offset)) });
  },
});

async function contentOf(path: string, bytes: number, offset: number): Promise<object> {
  const read = (start: number, length: number) =>
    buffer(createReadStream(path, { start, end: start + length - 1 }));
  const start = await read(0, sniffedBytes);
  const mimeType = imageTypeOf(start);
  if (mimeType && bytes <= handlerLimits.imageBytes)
    return { [shownImage]: { type: 'image', mimeType, data: (await read(0, bytes)).toString('base64') } };
  if (!startsAsText(start)) return { hint: 'It is not text. Pass save to get it as a file.' };
  // JSON's escapes can make a page six times as long.
  for (let length: number = mcpLimits.pageBytes * 2; ; length /= 2) {
    const page = await read(offset, length);
    const end = offset + page.length < bytes ? startOfLastCharacter(page) : page.length;
    const text = page.toString('utf8', 0, end);
    if (byteLength(JSON.stringify(text)) <= mcpLimits.pageBytes * 2.5)
      return { text, next: offset + end < bytes ? offset + end : undefined };
  }
}

function startOfLastCharacter(page: Buffer): number {
  const isContinuation = (byte: number) => (byte & 0xc0) === 0x80;
  return (
    page.length -
    4 +
    Math.max(
      0,
      page.subarray(-4).findLastIndex((byte) => !isContinuation(byte)),
    )
  );
}
