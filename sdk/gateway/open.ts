import { once } from 'node:events';
import { mkdtemp, rm } from 'node:fs/promises';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { ownSocketFolder } from '../config/socket-folder.js';
import type { Connection } from '../connection/connection.js';
import { createGateway } from './gateway.js';
import { writeTmScript } from './script.js';

/** For a program outside the sandbox, whose plain `tm` would act as the person whose profile it finds. */
export async function openGateway(connection: Connection, chain: string) {
  const folder = await mkdtemp(join(ownSocketFolder(), 'job-'));
  const { server, variablesAt } = createGateway(connection, chain);
  async function close(): Promise<void> {
    server.close().closeAllConnections();
    await rm(folder, { recursive: true, force: true });
  }
  const tm = join(folder, 'tm');
  try {
    await once(server.listen(0, '127.0.0.1'), 'listening');
    writeTmScript(tm, variablesAt((server.address() as AddressInfo).port));
  } catch (error) {
    await close();
    throw error;
  }
  return { tm, close };
}
