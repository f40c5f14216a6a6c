import { statSync } from 'node:fs';
import { homedir } from 'node:os';
import { resolve } from 'node:path';
import { TmError } from '../../shared/contract/errors.js';

export const help = `/new          begin a new thread
/attach PATH  send a file with your next message; alone, drop those chosen
/help         show this
/quit         leave; the agent goes on working (or Ctrl-D)
Ctrl-C        cancel the running question; with none, leave
//text        send text that begins with a slash`;

export type OwnCommand = { name: 'new' | 'attach' | 'help' | 'quit'; argument: string };

export const isOwnCommand = (line: string) => /^\s*\/(new|attach|help|quit|exit|\?)(\s|$)/i.test(line);

/** A line that begins with a path, such as "/etc/hosts is empty", is a message. */
export function readLine(line: string): OwnCommand | { text: string } {
  if (line.startsWith('//')) return { text: line.slice(1) };
  const [, word, argument = ''] = /^\s*\/([a-z?]+)(?: +(.*?))?\s*$/i.exec(line) ?? [];
  if (word === undefined) return { text: line };
  const name = { exit: 'quit', '?': 'help' }[word] ?? word.toLowerCase();
  if (name === 'attach' || ((name === 'new' || name === 'help' || name === 'quit') && argument === ''))
    return { name, argument };
  throw new TmError(
    'usage',
    `"${line.trim()}" is none of /new, /attach PATH, /help and /quit. To send it, begin with //.`,
  );
}

/** A file that is dragged onto a terminal comes in quotes, or with its spaces escaped. */
export function fileNamed(typed: string): string {
  const spellings = [typed, typed.replace(/^(['"])(.*)\1$/, '$2'), typed.replace(/\\(.)/g, '$1')];
  const path = spellings
    .map((spelling) => resolve(spelling.replace(/^~(?=\/)/, homedir())))
    .find((candidate) => statSync(candidate, { throwIfNoEntry: false })?.isFile());
  if (path === undefined)
    throw new TmError('usage', `There is no file ${typed}. A path counts from ${process.cwd()}.`);
  return path;
}
