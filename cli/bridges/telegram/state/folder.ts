// What the bridge keeps for one person, beside their profile.
import { join } from 'node:path';
import { configDirectory } from '../../../../sdk/config/profiles.js';
import { TmError, hasCode } from '../../../../shared/contract/errors.js';
import { readRecord } from '../../../up/state/folder.js';

export const folderFor = (personId: string) => join(configDirectory(), 'telegram', personId);

export function readKept<Value extends object>(path: string): Partial<Value> {
  try {
    return readRecord<Value>(path) ?? {};
  } catch (error) {
    if (!hasCode(error, 'invalid_config')) throw error;
    throw new TmError('invalid_config', `${path} is damaged. Remove it, and start the bridge again.`);
  }
}
