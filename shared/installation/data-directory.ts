import { homedir } from 'node:os';
import { isAbsolute, join } from 'node:path';

export function defaultDataDirectory(): string {
  const dataHome = process.env.XDG_DATA_HOME ?? '';
  // The XDG specification says to ignore a relative path.
  return join(isAbsolute(dataHome) ? dataHome : join(homedir(), '.local', 'share'), 'terminal-message');
}
