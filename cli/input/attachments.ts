// A message's text and files, from what was typed, `--attach` and stdin.
import { isUtf8 } from 'node:buffer';
import type { FileSource } from '../../sdk/files/sources.js';
import { TmError } from '../../shared/contract/errors.js';
import { startsAsText } from '../../shared/contract/file-types.js';
import { limits } from '../../shared/contract/limits.js';
import { byteLength } from '../../shared/text/text.js';
import { repeated } from './values.js';

export const attachFlag = ['--attach <path>', 'send this file with it; may be repeated', repeated] as const;

/** What is piped in follows what was typed, byte for byte, if a message can hold it. Otherwise it is a file. */
export async function contentFrom(
  typed: string | undefined,
  { stdin, attach = [] }: { stdin?: boolean; attach?: string[] },
): Promise<{ text: string; files: FileSource[] }> {
  if (typed === undefined && !stdin && attach.length === 0)
    throw new TmError('usage', 'Give the text, or pipe it in with --stdin.');
  if (!stdin) return { text: typed ?? '', files: attach };

  const before = typed ? `${typed}\n\n` : '';
  const rest = (process.stdin as AsyncIterable<Buffer>)[Symbol.asyncIterator]();
  const room = Math.max(0, limits.textBytes - byteLength(before));
  const start = await readPast(rest, room);
  if (start.length === 0) return { text: typed ?? '', files: attach };
  if (start.length <= room && isUtf8(start) && !start.includes(0))
    return { text: before + start.toString(), files: attach };

  async function* data() {
    yield start;
    yield* { [Symbol.asyncIterator]: () => rest };
  }
  const name = startsAsText(start) ? 'stdin.txt' : 'stdin.bin';
  return { text: typed ?? '', files: [...attach, { name, data: data() }] };
}

/** All that there is, or as much as shows that there is more than `bytes`. */
async function readPast(input: AsyncIterator<Buffer>, bytes: number): Promise<Buffer> {
  const chunks: Buffer[] = [];
  for (let length = 0; length <= bytes;) {
    const next = await input.next();
    if (next.done) break;
    chunks.push(next.value);
    length += next.value.length;
  }
  return Buffer.concat(chunks);
}
