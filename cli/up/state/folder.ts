// What `tm up` keeps, beside the profiles and out of every agent's folder.
import { hash } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { configDirectory } from '../../../sdk/config/profiles.js';
import { TmError } from '../../../shared/contract/errors.js';

export const upFolder = (...parts: string[]) => join(configDirectory(), 'up', ...parts);

export const logFolder = () => upFolder('logs');

export const serverRecord = () => upFolder('server.json');

/** It is there while the service is installed. */
export const serviceMark = () => upFolder('service');

export const shortDigest = (text: string) => hash('sha256', text).slice(0, 16);

/** Where all that belongs to one tm.yaml is kept. */
export const folderOf = (file: string, ...parts: string[]) => upFolder('files', shortDigest(file), ...parts);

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

export function readRecord<Value>(path: string): Value | undefined {
  if (!existsSync(path)) return undefined;
  const text = readFileSync(path, 'utf8');
  try {
    return JSON.parse(text) as Value;
  } catch {
    // The parser's own message may quote a token.
    throw new TmError('invalid_config', `${path} is damaged. Remove it, and run "tm up" again.`);
  }
}
