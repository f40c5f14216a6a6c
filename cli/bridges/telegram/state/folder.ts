// What the bridge keeps for one person, beside their profile.
import { join } from 'node:path';
import { configDirectory } from '../../../../sdk/config/profiles.js';
import { readRecord } from '../../../../sdk/config/records.js';

export const folderFor = (personId: string) => join(configDirectory(), 'telegram', personId);

export function readKept<Value extends object>(path: string): Partial<Value> {
  return readRecord<Value>(path, 'tm telegram run') ?? {};
}
