// No shell reads what is typed at a prompt, so these do the little that people expect of one.
import { homedir } from 'node:os';
import { resolve } from 'node:path';
import { TmError } from '../../shared/contract/errors.js';

const withHome = (word: string) => word.replace(/^~(?=\/|$)/, homedir);

/** Absolute, so that the worker's command runs from any folder. */
export function typedPath(typed: string): string {
  return resolve(withHome(typed.trim()));
}

/** Words are split at spaces, except inside quotes. */
export function typedCommand(typed: string): string[] {
  const word = /(?:[^\s'"]|'[^']*'|"[^"]*")+/g;
  if (typed.replace(word, '').trim() !== '') throw new TmError('usage', 'A quote is not closed.');
  return (typed.match(word) ?? []).map((found) => withHome(found).replace(/'([^']*)'|"([^"]*)"/g, '$1$2'));
}
