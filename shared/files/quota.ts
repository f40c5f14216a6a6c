import { TmError } from '../contract/errors.js';
import type { Settings } from '../platform/settings.js';

export type FileSettings = Pick<Settings, 'maxFileMb' | 'fileQuotaMb' | 'filesPerMessage'>;

export const megabyte = 1_000_000;

/** What a row of `files` counts as. Even an empty one takes room. */
export const countedBytes = 'greatest(bytes, 1000)';

/** The SQL for what the identity `$1` has stored: in its messages, and in uploads that none has taken. */
export const usedBytes = `(
  coalesce((SELECT bytes FROM file_usage WHERE identity_id = $1), 0) +
  (SELECT coalesce(sum(${countedBytes}), 0) FROM files WHERE owner_id = $1 AND message_id IS NULL))`;

export function fileTooLarge({ maxFileMb }: FileSettings): TmError {
  return new TmError(
    'file_too_large',
    `The file is larger than the limit of ${maxFileMb} MB (TM_MAX_FILE_MB). Compress it, or send a part.`,
  );
}

export function quotaFull({ fileQuotaMb }: FileSettings): TmError {
  return new TmError(
    'file_quota',
    `The file would pass the quota of ${fileQuotaMb} MB for one identity (TM_FILE_QUOTA_MB). "tm erase" frees what a message holds.`,
  );
}
