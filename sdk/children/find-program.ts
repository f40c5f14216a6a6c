import { accessSync, constants, statSync } from 'node:fs';
import { delimiter, resolve } from 'node:path';

/** The absolute path of the executable file that a shell would run for this name, if there is one. */
export function findProgram(name: string, searchPath = process.env.PATH ?? ''): string | undefined {
  const folders = name.includes('/') ? ['.'] : searchPath.split(delimiter).filter(Boolean);
  return folders.map((folder) => resolve(folder, name)).find(isExecutableFile);
}

function isExecutableFile(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}
