import { createHash } from 'node:crypto';
import { join } from 'node:path';
import { TmError } from '../../shared/contract/errors.js';
import { ownSocketFolder } from '../config/socket-folder.js';

/** Where the host for this secret listens. */
export function socketPath(secret: string): string {
  if (!process.getuid)
    throw new TmError('exec_unavailable', 'The exec tools need a POSIX system. On Windows use WSL.');
  return join(
    ownSocketFolder(),
    `${createHash('sha256').update(`exec host\n${secret}`).digest('hex').slice(0, 20)}.sock`,
  );
}
