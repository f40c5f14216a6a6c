import { TmError } from '../../shared/contract/errors.js';

/** The text that was typed or, with `--stdin`, piped in. It is passed on byte for byte. */
export async function textFrom(
  typed: string | undefined,
  { stdin }: { stdin?: boolean },
  maxBytes: number,
): Promise<string> {
  if (typed !== undefined && stdin) throw new TmError('usage', 'Give the text or --stdin, not both.');
  if (typed === undefined && !stdin) throw new TmError('usage', 'Give the text, or pipe it in with --stdin.');
  return typed ?? readStdin(maxBytes);
}

/** It stops reading at the limit, so that an endless pipe is refused at once. */
export async function readStdin(maxBytes: number): Promise<string> {
  const chunks: Buffer[] = [];
  let bytes = 0;
  for await (const chunk of process.stdin as AsyncIterable<Buffer>) {
    chunks.push(chunk);
    bytes += chunk.length;
    if (bytes > maxBytes)
      throw new TmError(
        'invalid_text',
        `The text on stdin is longer than the limit of ${maxBytes} UTF-8 bytes.`,
      );
  }
  try {
    return new TextDecoder('utf-8', { fatal: true, ignoreBOM: true }).decode(Buffer.concat(chunks));
  } catch {
    throw new TmError(
      'invalid_text',
      'The text on stdin is not UTF-8. Convert it first, for example with iconv.',
    );
  }
}
