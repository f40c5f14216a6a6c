// Codex and OpenCode ask about every command, and Codex has no other way to read a file.
import { existsSync } from 'node:fs';
import { isAbsolute } from 'node:path';
import { placeIn } from './paths.js';
import { type SimpleCommand, simpleCommands } from './shell-words.js';

const always = () => true;
const without = (option: RegExp) => (args: string[]) => !args.some((arg) => option.test(arg));

const gitQueries = ['status', 'diff', 'log', 'show', 'ls-files', 'blame', 'rev-parse'];

/** Whether these arguments leave a program only reading: they write nothing, run nothing and follow no link. */
const readers = new Map<string, (args: string[]) => boolean>(
  Object.entries({
    cat: always,
    echo: always,
    head: always,
    nl: always,
    pwd: always,
    tail: always,
    ls: without(/^-[^-]*L|^--de/),
    sort: (args) => args.every((arg) => /^-[nruhVf]+$/.test(arg)),
    wc: without(/^--f/),
    grep: without(/^-[^-]*[RS]|^--der/),
    rg: without(/^-[^-]*[Lz]|^--(pre|hostname-bin|search-zip|follow)/),
    find: without(/^-(exec|ok|delete|fprint|fls|follow|files0|L)/),
    sed: ([quiet, script = '', ...files]) =>
      quiet === '-n' && /^\d+(,(\d+|\$))?p$/.test(script) && without(/^-/)(files),
    // git takes any start of an option's name for the whole.
    git: ([query = '', ...args]) => gitQueries.includes(query) && without(/^--(ou|ext|te|show-s|h)/)(args),
  } satisfies Record<string, (args: string[]) => boolean>),
);

/** Whether one more command may stand among those that read. */
export type MoreCommands = (words: string[], staysInside: (path: string) => boolean) => boolean;

/** Whether the line does nothing but read inside the folder, and inside `others`. */
export function onlyReads(
  line: string,
  folder: string,
  cwd: string,
  others: string[] = [],
  more?: MoreCommands,
): boolean {
  // A `cd` may have failed, or have been left out, so what follows it is judged from each folder.
  const places = [cwd];

  function reads({ words: [program = '', ...args], expands }: SimpleCommand): boolean {
    if (expands) return false;
    if (program === 'cd') {
      const [to = '', second] = args;
      if (second !== undefined || !/^\/?\w([\w/-]|\.\w)*$/.test(to) || places.length > 2) return false;
      places.push(...(isAbsolute(to) ? [to] : places.map((from) => `${from}/${to}`)));
      return places.every((place) => placeIn(folder, place));
    }
    // Below the top of its repository, git also shows what lies beside the folder.
    if (program === 'git' && !existsSync(`${folder}/.git`)) return false;
    // A pattern such as "/api/users" only looks like a path.
    const isPattern = (path: string) => /^(rg|grep)$/.test(program) && isAbsolute(path) && !existsSync(path);
    const staysInside = (path: string) =>
      isPattern(path) ||
      places.every((from) => [folder, ...others].some((root) => placeIn(root, path, from)));
    if (more?.([program, ...args], staysInside)) return true;
    return readers.get(program)?.(args) === true && args.flatMap(pathsIn).every(staysInside);
  }
  return simpleCommands(line)?.every(reads) ?? false;
}

/** Whatever in an argument a program could take for a path, as in `--file=PATH` and `-nfPATH`. */
function pathsIn(arg: string): string[] {
  if (arg.startsWith('--')) return [arg, arg.slice(arg.indexOf('=') + 1)];
  const letters = /^-\w*/.exec(arg)?.[0].length ?? 0;
  return Array.from({ length: letters + 1 }, (_, start) => arg.slice(start));
}
