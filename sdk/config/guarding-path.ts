import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { resolve } from 'node:path';
import { TmError } from '../../shared/contract/errors.js';

/**
 * A path that decides what a sandbox shows, as a shell would read it. What only a shell could make sense of is
 * refused, since taken letter for letter it would guard nothing.
 */
export function guardingPath(setting: string, typed: string, from: string): string {
  const refuse = (fault: string) =>
    new TmError('invalid_config', `${setting}: ${JSON.stringify(typed)} ${fault}.`);
  const placed = (path: string) => resolve(from, path.replace(/^~(?=\/|$)/, homedir));
  // A name may really hold such signs. A stray folder named $HOME must not stand in for the real one.
  if (!typed.startsWith('$') && existsSync(placed(typed))) return placed(typed);
  const variable = /\$(?:([A-Za-z_]\w*)|\{([A-Za-z_]\w*)\})/g;
  if (/^~[^/]|[*?$`]|%\w+%|\{.*,.*\}|\[.*\]/.test(typed.replace(variable, '_')) || typed !== typed.trim())
    throw refuse('is not understood. Write out each path; only ~/, $NAME and ${NAME} are filled in');
  const filled = typed.replace(variable, (_, bare?: string, braced?: string) => {
    const name = bare ?? braced ?? '';
    const value = name === 'HOME' ? homedir() : process.env[name];
    if (!value) throw refuse(`names ${name}, which is not set. Set it, or write the path out`);
    return value;
  });
  return placed(filled);
}
