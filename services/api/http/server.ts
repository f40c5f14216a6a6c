import { type RequestListener, STATUS_CODES, type Server, createServer } from 'node:http';
import type { Socket } from 'node:net';
import type { Duplex } from 'node:stream';
import { TmError } from '../../../shared/contract/errors.js';
import { limits } from '../../../shared/contract/limits.js';

/** Longer than a proxy's or a client's own, so that it is never we who close a connection in use. */
const keepAliveTimeout = 75_000;
const closeWithinMs = 5000;

export function createHttpServer(app: RequestListener): { server: Server; cutStragglers: () => void } {
  const requestTimeout = limits.requestSeconds * 1000;
  const server = createServer({ keepAliveTimeout, requestTimeout, maxHeaderSize: limits.headerBytes }, app);
  const connections = new Set<Socket>();
  server.on('clientError', refuseUnparsed).on('connection', (socket) => {
    connections.add(socket.on('close', () => connections.delete(socket)));
  });
  return {
    server,
    // A client that has stalled halfway through a request, or is frozen, must not hold up a stop.
    cutStragglers: () =>
      void setTimeout(() => connections.forEach((socket) => socket.destroy()), closeWithinMs).unref(),
  };
}

/** Node's own answer to these has no body, and so names no limit. */
function refuseUnparsed({ code }: NodeJS.ErrnoException, socket: Duplex): void {
  if (socket.writableEnded) return;
  if (!socket.writable || !code?.startsWith('HPE_')) return void socket.destroy();
  const refusal =
    code === 'HPE_HEADER_OVERFLOW'
      ? new TmError('request_too_large', `The URL and headers pass the limit of ${limits.headerBytes} bytes.`)
      : new TmError('invalid_request', 'The request is not valid HTTP.');
  const [status, body] = [refusal.kind.status ?? 400, JSON.stringify(refusal)];
  socket.end(
    `HTTP/1.1 ${status} ${STATUS_CODES[status]}\r\nConnection: close\r\nContent-Type: application/json\r\n` +
      `Content-Length: ${body.length}\r\n\r\n${body}`,
  );
  // Closing on a client that is still sending would lose it the answer.
  setTimeout(() => socket.destroy(), 1000).unref();
}
