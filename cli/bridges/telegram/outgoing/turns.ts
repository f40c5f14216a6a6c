// Which open questions have their progress shown. Answers do not depend on it.
import type { Session } from '../chat/session.js';
import type { Turn } from '../state/memory.js';
import { aLongTimeMs, followTurn } from './progress.js';

/** Each holds two requests open on the server, which allows one person only so many. */
const mostAtOnce = 6;
const mostForAnAgent = 3;

export async function followTurns(session: Session): Promise<void> {
  const { memory, signal, asked } = session;
  const followed = new Set<Turn>();
  let fault: Error | undefined;

  function hasRoomFor({ place }: Turn): boolean {
    const beside = [...followed].filter((other) => other.place.room === place.room);
    const isFirstOfThread = beside.every((other) => other.place.thread !== place.thread);
    return isFirstOfThread && beside.length < mostForAnAgent && followed.size < mostAtOnce;
  }

  async function follow(turn: Turn): Promise<void> {
    await followTurn(session, turn);
    memory.change((kept) => {
      kept.turns = kept.turns.filter((other) => other !== turn);
      // However old the question is by now, its answer must still find it.
      kept.links = [
        ...kept.links.filter(({ at }) => at !== turn.at),
        { at: turn.at, place: turn.place, asked: true },
      ];
    });
    followed.delete(turn);
  }

  while (!signal.aborted) {
    if (fault) throw fault;
    for (const turn of memory.kept.turns) {
      if (!hasRoomFor(turn)) continue;
      followed.add(turn);
      void follow(turn)
        .catch((error: Error) => (fault = error))
        .finally(asked.ring);
    }
    await asked.wait(aLongTimeMs, signal);
  }
}
