import { existsSync, realpathSync, statSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { TmError } from '../../../shared/contract/errors.js';

const usualName = 'tm.yaml';

/** The one path by which a file is known, however its folder was reached. The file itself need not exist. */
export function locateFile(given?: string): string {
  const typed = resolve(given ?? '.');
  const isFolder = statSync(typed, { throwIfNoEntry: false })?.isDirectory();
  const [folder, name] = isFolder ? [typed, usualName] : [dirname(typed), basename(typed)];
  const path = join(existsSync(folder) ? realpathSync(folder) : folder, name);
  const misnamed = join(folder, 'tm.yml');
  if (isFolder && !existsSync(path) && existsSync(misnamed))
    throw new TmError(
      'invalid_config',
      `${misnamed} is not read. Rename it to ${usualName}, or give it with --file.`,
    );
  return path;
}
