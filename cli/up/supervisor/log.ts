import { appendFileSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { limitLog } from '../../../shared/installation/log-limit.js';
import { stripControls } from '../../../shared/text/text.js';
import { logFolder } from '../state/folder.js';

export function writeLog(name: string, text: string): void {
  const path = join(logFolder(), `${name.replace(/[^\p{L}\p{N}_-]/gu, '_')}.log`);
  try {
    mkdirSync(logFolder(), { recursive: true, mode: 0o700 });
    limitLog(path);
    appendFileSync(path, `${stripControls(text)}\n`, { mode: 0o600 });
  } catch {
    // A full disk must not stop the agents.
  }
}
