// A download onto the disk, which appears there whole or not at all.
import { createWriteStream } from 'node:fs';
import { lstat, rename, rm, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { TmError, messageOf } from '../../shared/contract/errors.js';

export async function saveTo(
  path: string,
  chunks: AsyncIterable<Uint8Array>,
  overwrite = false,
): Promise<void> {
  const partial = join(dirname(path), `.tm-${crypto.randomUUID()}.part`);
  try {
    if (!overwrite && (await lstat(path).catch(() => undefined))) throw exists(path);
    await pipeline(chunks, createWriteStream(partial, { flags: 'wx' }));
    // The name may have been taken meanwhile, and a rename would not say so.
    if (!overwrite) await writeFile(path, '', { flag: 'wx' });
    await rename(partial, path);
  } catch (error) {
    await rm(partial, { force: true }).catch(() => undefined);
    const { code, syscall } = error as NodeJS.ErrnoException;
    if (syscall === undefined) throw error;
    if (code === 'EEXIST') throw exists(path);
    const why = code === 'ENOENT' ? 'its folder does not exist' : messageOf(error).split(',')[0];
    throw new TmError('file_unwritable', `Cannot save ${path}: ${why}.`, { cause: error });
  }
}

function exists(path: string): TmError {
  return new TmError('file_exists', `${path} exists. Name another place with --output, or add --force.`);
}
