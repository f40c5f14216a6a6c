// The meter's door for one attempt: a port on loopback, and a token that opens nothing else.
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { type IncomingMessage, type ServerResponse, createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { messageOf } from '../../shared/contract/errors.js';
import { Refused, readIncoming, refuse } from './incoming.js';
import type { ModelCalls, Shortfall } from './model-calls.js';
import { type ToolRules, leaveOutProviderTools } from './provider-tools.js';
import type { Providers } from './providers.js';
import { relay } from './relay.js';

const mostConnections = 128;

export async function openProxy(
  providers: Providers,
  calls: ModelCalls,
  toolRules: ToolRules,
  onShortfall: (shortfall: Shortfall) => void,
) {
  const token = `tm-meter-${randomBytes(24).toString('hex')}`;
  let isShort = false;

  async function serve(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const incoming = await readIncoming(request, token, providers);
    leaveOutProviderTools(incoming, toolRules);
    if (!incoming.api) return void (await relay(incoming, incoming.json, response));
    // No answer is given, since the program would take a refusal for the end of its work.
    if (isShort) return;
    const shortfall = await calls.make(incoming.api, incoming, response);
    if (!shortfall) return;
    isShort = true;
    onShortfall(shortfall);
  }

  const server = createServer((request, response) => {
    serve(request, response).catch((error: unknown) => {
      const failed = new Refused(500, `The meter did not make the call: ${messageOf(error)}`);
      refuse(response, error instanceof Refused ? error : failed);
    });
  });
  // A client's own pool would race with a shorter wait, and try again as if the provider had failed.
  Object.assign(server, { maxConnections: mostConnections, keepAliveTimeout: 0 });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    token,
    close: () => server.close().closeAllConnections(),
  };
}
