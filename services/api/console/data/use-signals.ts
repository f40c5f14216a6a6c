import { useEffect, useState } from 'preact/hooks';
import { type Socket, io } from 'socket.io-client';
import type { ErrorBody } from '../../../../shared/contract/errors.js';
import type { ClientEvents, ServerEvents } from '../../../../shared/contract/signals.js';
import { apiRoot } from './request.js';
import type { Viewer } from './viewer.js';

export type Link = 'connecting' | 'live' | 'lost';

/** A signal is only a hint and may be lost, so the page also looks by itself. */
const lookEveryMs = { connecting: 3000, live: 30_000, lost: 3000 };
const reconnectMs = 2000;
const connectWithinMs = 5000;

/** Refreshes the viewer whenever the server says that something has changed. */
export function useSignals(viewer: Viewer): Link {
  const [link, setLink] = useState<Link>('connecting');

  useEffect(() => {
    const socket: Socket<ServerEvents, ClientEvents> = io(apiRoot.origin, {
      path: `${apiRoot.pathname}socket.io`,
      transports: ['websocket'],
      auth: { token: viewer.signIn.token },
      forceNew: true,
      timeout: connectWithinMs,
      reconnectionDelayMax: reconnectMs,
    });
    viewer.followed.through(socket);
    let retry: number | undefined;
    const lost = () => {
      setLink('lost');
      // socket.io tries again by itself, except when it was the server that said no.
      if (!socket.active) retry = setTimeout(() => socket.connect(), reconnectMs);
    };
    socket.on('connect', () =>
      socket.emit('watch', () => {
        setLink('live');
        viewer.refresh();
      }),
    );
    socket.on('changed', viewer.refresh).on('refused', viewer.onRefused).on('disconnect', lost);
    socket.on('connect_error', ({ data }: Error & { data?: ErrorBody }) =>
      data?.error.code === 'unauthenticated' ? viewer.onRefused() : lost(),
    );
    document.addEventListener('visibilitychange', viewer.refresh);
    return () => {
      document.removeEventListener('visibilitychange', viewer.refresh);
      clearTimeout(retry);
      socket.off().disconnect();
    };
  }, [viewer]);

  useEffect(() => {
    const timer = setInterval(viewer.refresh, lookEveryMs[link]);
    return () => clearInterval(timer);
  }, [viewer, link]);

  return link;
}
