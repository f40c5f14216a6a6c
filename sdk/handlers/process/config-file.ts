import { readConfigFile } from '../../config/config-file.js';
import { handlerLimits } from '../../worker/handler-limits.js';
import { requirePosix } from '../program-config.js';
import { type ProcessConfig, processConfig } from './schemas.js';

export function readProcessConfig(path: string): Promise<ProcessConfig> {
  requirePosix();
  return readConfigFile(path, processConfig, { maxBytes: handlerLimits.fileBytes, isSettled: true });
}
