import { hasCode } from '../../shared/contract/errors.js';
import { limits } from '../../shared/contract/limits.js';
import type { Message } from '../../shared/contract/schemas/messages.js';
import type { RoomPosition } from '../../shared/contract/schemas/rooms.js';
import type { Connection } from '../connection/connection.js';

/** The last message that was read. A restored backup gives its `seq` out again, so its time says which one it was. */
interface Place {
  seq: string;
  createdAt?: string;
}

/** A room has lost its latest messages, as when a backup is restored. Those after `seq` are new. */
export interface Rewind {
  roomId: string;
  seq: string;
}

/** Keeps a place in each room, and reads on from it. */
export class RoomReader {
  readonly #places = new Map<string, Place>();

  constructor(
    private readonly connection: Connection,
    private readonly call: Parameters<Connection['call']>[2],
    private readonly onRewind?: (rewind: Rewind) => void,
  ) {}

  skipToEnd({ id, lastSeq, lastAt }: RoomPosition): void {
    this.#places.set(id, lastSeq === '0' ? { seq: '0' } : { seq: lastSeq, createdAt: lastAt });
  }

  async *readOn(room: RoomPosition): AsyncGenerator<Message> {
    const { id, lastSeq, lastAt, readSeq } = room;
    let place = this.#places.get(id) ?? { seq: readSeq };
    if (place.seq === lastSeq && (place.createdAt ?? lastAt) === lastAt) return this.skipToEnd(room);
    try {
      for (let more = true; more; this.#places.set(id, place)) {
        // The page begins with the message at the place, to show that it is still there.
        const { seq, createdAt } = place;
        const { messages, next } = await this.#page(id, {
          after: createdAt ? String(BigInt(seq) - 1n) : seq,
        });
        if (createdAt && messages.shift()?.createdAt !== createdAt) {
          place = await this.#lastAsOf(id, createdAt, seq);
          this.onRewind?.({ roomId: id, seq: place.seq });
          continue;
        }
        yield* messages;
        const last = messages.at(-1);
        if (last) place = { seq: last.seq, createdAt: last.createdAt };
        more = next !== null && BigInt(place.seq) < BigInt(lastSeq);
      }
    } catch (error) {
      if (!hasCode(error, 'room_not_found')) throw error;
    }
  }

  /** What the backup held is no later than the last message that was read, and what came after the restore is. */
  async #lastAsOf(room: string, time: string, before: string): Promise<Place> {
    for (;;) {
      const { messages } = await this.#page(room, { tail: true, before });
      const last = messages.findLast(({ createdAt }) => createdAt <= time);
      if (last) return { seq: last.seq, createdAt: last.createdAt };
      if (!messages[0]) return { seq: '0' };
      before = messages[0].seq;
    }
  }

  #page(room: string, paging: { after?: string; before?: string; tail?: true }) {
    return this.connection.call('messages.history', { room, ...paging, limit: limits.pageItems }, this.call);
  }
}
