import { existsSync, readFileSync, statSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { cutToBytes } from '../../../shared/text/text.js';
import { handlerLimits } from '../../worker/handler-limits.js';
import { placeIn } from '../access/paths.js';

/** What the named files say, from the repository's top down to the folder. Undefined if there is none. */
export function folderInstructions(
  cwd: string,
  names: string[],
  isShown: (path: string) => boolean = () => true,
): string | undefined {
  const folders = foldersFromTop(cwd) ?? [cwd];
  const [top = cwd] = folders;
  const isOwnFile = (path: string) =>
    placeIn(top, path) && existsSync(path) && statSync(path).isFile() && isShown(path);
  const textOf = (path: string) => new TextDecoder().decode(readFileSync(path)).trim();
  const files = new Set(
    folders.flatMap((folder) => names.map((name) => join(folder, name))).filter(isOwnFile),
  );
  // A line such as `@AGENTS.md` brings in another file, whose own such lines this loop then comes to.
  for (const path of files)
    for (const [, name = ''] of textOf(path).matchAll(/^@(\S+)\s*$/gm))
      if (isOwnFile(join(dirname(path), name))) files.add(join(dirname(path), name));
  // One is often a link to another.
  const fileOfText = new Map([...files].map((path) => [textOf(path), path]));
  const sections = [...fileOfText].map(
    ([text, path]) => `The project's instructions, from ${relative(cwd, path)}:\n\n${text}`,
  );
  return cutToBytes(sections.join('\n\n'), handlerLimits.instructionBytes) || undefined;
}

/** Undefined outside a repository. */
function foldersFromTop(folder: string): string[] | undefined {
  if (existsSync(join(folder, '.git'))) return [folder];
  const above = dirname(folder) === folder ? undefined : foldersFromTop(dirname(folder));
  return above && [...above, folder];
}
