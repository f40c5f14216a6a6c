// Files in the config folder that tm itself writes.
import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { TmError } from '../../shared/contract/errors.js';

/** Whole or not at all, and for this user alone. */
export function writePrivate(path: string, text: string): void {
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  const draft = `${path}.${process.pid}.new`;
  writeFileSync(draft, text, { mode: 0o600, flush: true });
  renameSync(draft, path);
}

export function writeRecord(path: string, value: object): void {
  writePrivate(path, `${JSON.stringify(value, null, 2)}\n`);
}

export function readRecord<Value>(path: string, command = 'tm up'): Value | undefined {
  if (!existsSync(path)) return undefined;
  const text = readFileSync(path, 'utf8');
  try {
    return JSON.parse(text) as Value;
  } catch {
    // The parser's own message may quote a token.
    throw new TmError('invalid_config', `${path} is damaged. Remove it, and run "${command}" again.`);
  }
}
