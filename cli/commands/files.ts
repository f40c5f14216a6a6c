import { createWriteStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { pipeline } from 'node:stream/promises';
import type { Command } from 'commander';
import { TmError } from '../../shared/contract/errors.js';
import { toDiskName } from '../../shared/contract/file-names.js';
import type { SentFile } from '../../shared/contract/schemas/files.js';
import { describeBytes } from '../../shared/words/bytes.js';
import { type Context, run } from '../framework/context.js';
import { command } from '../framework/help.js';
import { shortName, withProgress } from '../output/files.js';
import { localTime, table } from '../output/format.js';

export function addFileCommands(program: Command): void {
  const files = command(
    program,
    'files',
    'List and fetch attached files',
    'tm files list coder',
    'tm files get FILE_ID',
  );

  command(files, 'list <room>', "List a room's files", 'tm files list coder').action(
    run(async ({ client, output }, room: string) => {
      const all = await client.files.list(room);
      await output.result(all, () => (all.length === 0 ? 'No files.' : describeList(all)));
    }),
  );

  command(
    files,
    'get <id>',
    'Save a file in this folder, once its hash has been checked',
    'tm files get FILE_ID',
    'tm files get FILE_ID --output - | git apply',
  )
    .option('-o, --output <path>', 'the file or folder to save it as; - is stdout')
    .option('--force', 'overwrite what is there')
    .action(run(getFile));
}

function describeList(all: SentFile[]): string {
  return table([
    ['ID', 'MESSAGE', 'SENT', 'FROM', 'SIZE', 'NAME'],
    ...all.map(({ id, seq, createdAt, sender, bytes, name }) => [
      id,
      `#${seq}`,
      localTime(createdAt),
      sender.name,
      describeBytes(bytes),
      shortName(name),
    ]),
  ]);
}

async function getFile(
  context: Context,
  id: string,
  { output: to = '.', force }: { output?: string; force?: boolean },
) {
  const { client, output } = context;
  const file = await client.files.get(id);
  const signal = context.untilInterrupted();
  const there = await stat(to).catch(() => undefined);
  const path = resolve(there?.isDirectory() || to.endsWith('/') ? join(to, toDiskName(file.name)) : to);
  if (to === '-' && process.stdout.isTTY)
    throw new TmError(
      'usage',
      "A file's bytes could drive the terminal. Pipe them on, for example into less.",
    );
  try {
    await withProgress(output, (onProgress) => {
      const chunks = client.files.stream(file, { signal, onProgress });
      if (to === '-') return pipeline(chunks, process.stdout, { end: false });
      // A device or a pipe is written to, and never replaced.
      if (there?.isCharacterDevice() || there?.isFIFO()) return pipeline(chunks, createWriteStream(to));
      return client.files.save(file, path, { signal, onProgress, overwrite: force });
    });
  } catch (error) {
    if (output.closed.aborted) return;
    throw signal.aborted ? new TmError('file_unwritable', 'Interrupted; nothing was saved.') : error;
  }
  if (to !== '-')
    await output.result({ ...file, path }, () => `Saved ${path} (${describeBytes(file.bytes)}).`);
}
