import { Bell } from '../../shared/async/bell.js';
import type { TmError } from '../../shared/contract/errors.js';
import { limits } from '../../shared/contract/limits.js';
import type { Message } from '../../shared/contract/schemas/messages.js';
import { onAbort } from '../../shared/async/abort.js';
import type { CallOptions, Connection } from '../connection/connection.js';
import { followRooms } from './room-changes.js';

/** A signal is only a hint, so the rooms are looked at this often in any case. */
const lookEveryMs = 5000;

export interface WatchOptions extends CallOptions {
  /** Called once every later message is sure to be yielded. */
  onReady?: () => void;
}

/** Yields each message that is stored from now on in any open room, once, in its room's order. */
export async function* watchMessages(connection: Connection, options: WatchOptions): AsyncGenerator<Message> {
  const stop = new AbortController();
  const stopListening = onAbort([options.signal, connection.closing], () => stop.abort());
  const bell = new Bell();
  let refusal: TmError | undefined;
  const unsubscribe = (await connection.link()).add({
    subscribe: (socket) => socket.emitWithAck('watch'),
    onListening: (listening) => listening && bell.ring(),
    onSignal: (signal) => signal === 'changed' && bell.ring(),
    onRefused(error) {
      refusal = error;
      stop.abort();
    },
  });
  const patient = { signal: stop.signal, retries: Infinity };
  const changedRooms = followRooms(connection);
  try {
    const seen = new Map(
      (await changedRooms({ signal: stop.signal })).map((room) => [room.id, room.lastSeq]),
    );
    options.onReady?.();
    for (;;) {
      await bell.wait(lookEveryMs, stop.signal);
      for (const room of await changedRooms(patient)) {
        let after = seen.get(room.id) ?? room.readSeq;
        while (BigInt(after) < BigInt(room.lastSeq)) {
          const page = await connection
            .call('messages.history', { room: room.id, after, limit: limits.pageItems }, patient)
            .catch((error: TmError) => (error.code === 'room_not_found' ? undefined : Promise.reject(error)));
          if (!page) break;
          yield* page.messages;
          after = page.messages.at(-1)?.seq ?? room.lastSeq;
        }
        seen.set(room.id, after);
      }
    }
  } catch (error) {
    if (refusal) throw refusal;
    if (!stop.signal.aborted) throw error;
  } finally {
    unsubscribe();
    stopListening();
  }
}
