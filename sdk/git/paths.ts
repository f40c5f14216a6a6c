// From a path in the user's checkout to the same place in a worktree.
import { existsSync, realpathSync } from 'node:fs';
import { isAbsolute, join, relative } from 'node:path';

export interface Folders {
  /** Of the user's checkout. */
  top: string;
  /** Of the worktree. */
  root: string;
}

/** The way from `top` to a path, as it is written or as its links lead. Undefined if it lies outside. */
export function pathBelow(top: string, path: string): string | undefined {
  const ways = [path, existsSync(path) ? realpathSync(path) : path].map((each) => relative(top, each));
  return ways.find((way) => way !== '..' && !way.startsWith('../') && !isAbsolute(way));
}

/** Any other path stays as it is. The worktree may itself lie in the checkout, if that is a home folder. */
export function movedPath({ top, root }: Folders, path: string): string {
  const way = pathBelow(root, path) === undefined ? pathBelow(top, path) : undefined;
  return way === undefined ? path : join(root, way);
}

/** A word of a command that is a whole path, alone or as an option's value. */
export const pathWord = /^(-[^=]+=)?(\/.*)$/s;

export function movedWord(
  folders: Folders,
  word: string,
  takes: (moved: string) => boolean = () => true,
): string {
  const [, option = '', path] = pathWord.exec(word) ?? [];
  const moved = path && movedPath(folders, path);
  return moved && takes(moved) ? option + moved : word;
}

/** A script that finds its files from its own path must find the worktree's. What the worktree lacks stays. */
export function movedProgram(
  folders: Folders | undefined,
  { command, args }: { command: string; args: readonly string[] },
) {
  const move = (word: string) => (folders ? movedWord(folders, word, existsSync) : word);
  return { command: move(command), args: args.map(move) };
}
