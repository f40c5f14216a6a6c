import type { Server } from 'node:http';
import { type AddressInfo, isIPv6 } from 'node:net';
import { TmError } from '../contract/errors.js';

/** A running service. */
export interface Service {
  url: string;
  /** Takes no more work, and resolves when what was in flight is done. */
  stop(): Promise<void>;
}

/** Returns the server's address. */
export function listenOn(server: Server, host: string, port: number): Promise<string> {
  return new Promise((resolve, reject) => {
    server.once('error', (error: NodeJS.ErrnoException) => {
      reject(
        new TmError(
          'invalid_config',
          `Cannot listen on ${host}:${port} (${error.code}). Choose another with --host or --port.`,
        ),
      );
    });
    server.listen(port, host, () => {
      resolve(`http://${isIPv6(host) ? `[${host}]` : host}:${(server.address() as AddressInfo).port}`);
    });
  });
}
