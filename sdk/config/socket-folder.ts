import { lstatSync, mkdirSync } from 'node:fs';
import { resolve } from 'node:path';
import { TmError, messageOf } from '../../shared/contract/errors.js';
import { byteLength } from '../../shared/text/text.js';

/** A socket's whole path may have about 100 bytes. */
const longestFolderBytes = 64;

/** It depends on no variable that differs between a login shell, a service and a worker's child. */
export function socketFolder(): string {
  return resolve(process.env.TM_EXEC_DIR || `/tmp/tm-${process.getuid?.()}`);
}

/** The folder is checked each time, since tokens are sent there. */
export function ownSocketFolder(): string {
  const folder = socketFolder();
  const refuse = (fault: string) =>
    new TmError(
      'exec_unavailable',
      `The socket folder ${folder} ${fault}. Set TM_EXEC_DIR to another folder.`,
    );
  if (byteLength(folder) > longestFolderBytes)
    throw refuse(`has a path of more than ${longestFolderBytes} bytes`);
  try {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
  } catch (error) {
    throw refuse(`cannot be made (${messageOf(error)})`);
  }
  const stats = lstatSync(folder);
  if (!stats.isDirectory() || stats.uid !== process.getuid?.() || (stats.mode & 0o077) !== 0) {
    throw refuse('must be yours alone, with mode 700');
  }
  return folder;
}
