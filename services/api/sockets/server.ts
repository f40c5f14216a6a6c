import type { Server as HttpServer } from 'node:http';
import { Server } from 'socket.io';
import { limits } from '../../../shared/contract/limits.js';
import { socketPings } from '../../../shared/contract/signals.js';
import type { Api } from '../call.js';
import { authenticate, liveTokens, requireScopes, tokenRefused } from '../authenticate.js';
import { stopping, toRefusal } from '../refusal.js';
import { readRuntimeMarks } from './runtime-marks.js';
import { type ClientSocket, type SocketServer, gatherWrites, serveClient } from './client.js';

const readRevocations = 'SELECT revocations, tm_now() AS now FROM watermarks WHERE only_row';

export interface Sockets {
  /** Closes the sockets whose tokens have been revoked or have expired. */
  closeRefused: () => Promise<void>;
  /** Sends `changed` to the watching agents whose runtimes have moved. */
  signalRuntimes: () => Promise<void>;
  /** Resolves when the HTTP server's last request has been answered too. */
  closeWithServer: () => Promise<void>;
}

export function serveSockets(server: HttpServer, api: Api): Sockets {
  // WebSocket only, so that replicas need no sticky sessions.
  const io: SocketServer = new Server(server, {
    transports: ['websocket'],
    serveClient: false,
    ...socketPings,
    maxHttpBufferSize: limits.requestBytes,
  });

  io.engine.on('connection', (conn: ClientSocket['conn']) => {
    gatherWrites(conn);
    // Nothing reads the request that opened it, which would be kept for as long as the socket.
    Object.assign(conn, { request: undefined });
  });

  async function admit(socket: ClientSocket): Promise<void> {
    if (api.hub.closed.aborted) throw stopping();
    socket.data.caller = await authenticate(api, socket.handshake.auth.token);
    requireScopes(socket.data.caller, ['read']);
    takePlace(socket);
  }

  function takePlace(socket: ClientSocket): void {
    const { conn } = socket;
    if (conn.readyState !== 'open') return;
    const giveBack = api.rates.sockets.take(socket.data.caller.id);
    if (!giveBack) throw api.rates.sockets.refusal();
    // One whose connection closes before it is admitted never disconnects.
    const leave = () => {
      conn.off('close', leave);
      socket.off('disconnect', leave);
      giveBack();
    };
    conn.on('close', leave);
    socket.on('disconnect', leave);
  }

  io.use((socket, next) => {
    admit(socket).then(
      () => next(),
      (error: unknown) => {
        const refusal = toRefusal(error, api.log);
        next(Object.assign(new Error(refusal.message), { data: refusal.toJSON() }));
      },
    );
  }).on('connection', (socket) => serveClient(socket, api));

  return {
    async closeRefused() {
      const sockets = [...io.sockets.sockets.values()];
      if (sockets.length === 0) return;
      const [mark] = await api.db.query<{ revocations: string; now: Date }>(readRevocations);
      // A socket is checked once after each revocation, and when its token's time is up.
      const doubted = sockets.filter(
        ({ data }) =>
          !mark ||
          data.checkedAt !== mark.revocations ||
          (data.caller.expiresAt && data.caller.expiresAt <= mark.now),
      );
      if (doubted.length === 0) return;
      const live = await liveTokens(
        api.db,
        doubted.map(({ data }) => data.caller.tokenId),
      );
      for (const socket of doubted) {
        socket.data.checkedAt = mark?.revocations;
        if (live.has(socket.data.caller.tokenId)) continue;
        socket.emit('refused', tokenRefused().toJSON());
        socket.disconnect(true);
      }
    },
    async signalRuntimes() {
      const watching = [...io.sockets.sockets.values()].filter(({ data }) => data.runtimeMark);
      if (watching.length === 0) return;
      const marks = await readRuntimeMarks(
        api.db,
        watching.map(({ data }) => data.caller.id),
      );
      for (const socket of watching) {
        const mark = marks.get(socket.data.caller.id);
        if (mark !== socket.data.runtimeMark) socket.emit('changed');
        socket.data.runtimeMark = mark;
      }
    },
    closeWithServer: () => io.close(),
  };
}
