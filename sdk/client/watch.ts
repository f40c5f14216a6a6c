import { Bell } from '../../shared/async/bell.js';
import type { TmError } from '../../shared/contract/errors.js';
import type { Message } from '../../shared/contract/schemas/messages.js';
import { onAbort } from '../../shared/async/abort.js';
import type { CallOptions, Connection } from '../connection/connection.js';
import { followRooms } from './room-changes.js';
import { type Rewind, RoomReader } from './room-reader.js';

/** A signal is only a hint, so the rooms are looked at this often in any case. */
const lookEveryMs = 5000;

export interface WatchOptions extends CallOptions {
  /** Called once every later message is sure to be yielded. */
  onReady?: () => void;
  /** Called when a room is found to have lost messages, as by a restore. Those sent since are still yielded. */
  onRewind?: (rewind: Rewind) => void;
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
  const reader = new RoomReader(connection, patient, options.onRewind);
  const changedRooms = followRooms(connection);
  try {
    for (const room of await changedRooms({ signal: stop.signal })) reader.skipToEnd(room);
    options.onReady?.();
    for (;;) {
      await bell.wait(lookEveryMs, stop.signal);
      for (const room of await changedRooms(patient)) yield* reader.readOn(room);
    }
  } catch (error) {
    if (refusal) throw refusal;
    if (!stop.signal.aborted) throw error;
  } finally {
    unsubscribe();
    stopListening();
  }
}
