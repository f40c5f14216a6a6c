import type { RefObject } from 'preact';
import { useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import { hasCode } from '../../../../shared/contract/errors.js';
import type { Room } from '../../../../shared/contract/schemas/rooms.js';
import { stored } from '../data/stored.js';
import { useLive } from '../data/use-live.js';
import { useViewer } from '../data/viewer.js';
import { Anchor, type Place, messageAt } from './anchor.js';
import { Stretch } from './stretch.js';
import { useChanges } from './use-changes.js';

/** Where the reader is to be taken: to a message, to where they were, or to the end. */
type Goal = { messageId: string } | { place?: Place };

const linkedOffset = 72;

/** Back and a reload come to an entry of the history whose link has been followed, and go where the reader was. */
const isFollowed = (messageId: string) =>
  (history.state as { followed?: string } | null)?.followed === messageId;

/** A room's messages on the page, and the reader's place among them. */
export function useReading(
  room: Room,
  messageId: string | undefined,
  scroller: RefObject<HTMLElement | null>,
) {
  const viewer = useViewer();
  const lastPlace = stored<Place>('sessionStorage', `place.${viewer.me.id}.${room.id}`);
  const stretch = useMemo(() => new Stretch(viewer, room.id), [viewer, room.id]);
  const [isAway, setAway] = useState(false);
  const [linkedSeq, setLinkedSeq] = useState<string>();
  const [trip, setTrip] = useState(0);
  const due = useRef<{ goal?: Goal; erasures?: number; read?: number }>({ read: room.erasures }).current;
  const anchor = useMemo(() => {
    const made: Anchor = new Anchor(
      () => stretch.reachesEnd,
      (away) => {
        setAway(away);
        if (!due.goal && stretch.messages) lastPlace.write(made.place);
      },
    );
    return made;
  }, [stretch]);
  useChanges(stretch);
  due.erasures = room.erasures;

  function go(goal: Goal): void {
    due.goal = goal;
    setTrip((count) => count + 1);
  }

  useLayoutEffect(() => {
    const isNewLink = messageId && !isFollowed(messageId);
    const goal = isNewLink ? { messageId } : { place: lastPlace.read() };
    if (!stretch.messages) due.goal = goal;
    else if (isNewLink) go(goal);
    // The address does not change for a link that is followed again.
    const again = ({ target }: Event) =>
      messageId &&
      target instanceof Element &&
      target.closest('a')?.href === location.href &&
      go({ messageId });
    addEventListener('click', again);
    return () => removeEventListener('click', again);
  }, [messageId]);

  async function findLinked(id: string): Promise<Place | undefined> {
    try {
      const { seq } = await viewer.call('messages.get', { room: room.id, messageId: id });
      return { seq, offset: linkedOffset };
    } catch (error) {
      if (!hasCode(error, 'message_not_found', 'invalid_request')) throw error;
      viewer.report(new Error('The link names no message of this conversation.'));
    }
  }

  async function arrive(goal: Goal): Promise<void> {
    const place = 'messageId' in goal ? await findLinked(goal.messageId) : goal.place;
    await stretch.reach(place?.seq);
    if (due.goal !== goal) return;
    due.goal = undefined;
    anchor.goTo(place);
    if (!('messageId' in goal)) return;
    history.replaceState({ ...(history.state as object), followed: goal.messageId }, '');
    setLinkedSeq(place?.seq);
    // Once it has been drawn.
    requestAnimationFrame(() => {
      if (place && scroller.current) messageAt(scroller.current, place.seq)?.focus({ preventScroll: true });
    });
  }

  const { error } = useLive(async () => {
    const { goal, erasures } = due;
    if (goal) await arrive(goal);
    else await stretch.catchUp(() => !anchor.place);
    if (erasures !== due.read) await stretch.readAgain();
    due.read = erasures;
    return true;
  }, [stretch, trip, room.erasures]);

  useLayoutEffect(() => (scroller.current ? anchor.watch(scroller.current) : undefined), [anchor]);
  useLayoutEffect(() => anchor.hold());

  function toEnd(): void {
    if (stretch.reachesEnd) anchor.goTo(undefined);
    else go({});
  }
  return { stretch, error, isAway, linkedSeq, toEnd };
}
