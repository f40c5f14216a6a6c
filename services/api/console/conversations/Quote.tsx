import type { Message } from '../../../../shared/contract/schemas/messages.js';
import type { Room } from '../../../../shared/contract/schemas/rooms.js';
import { useMessage } from '../data/use-message.js';
import { places } from '../route.js';
import { excerptOf } from './rooms.js';

export function Quote({ room, messageId, atHand }: { room: Room; messageId: string; atHand?: Message }) {
  const message = useMessage(room.id, messageId, atHand, room.erasures);
  return (
    <a class="quote clipped" href={places.message(room.id, messageId)}>
      {message ? (
        <>
          <bdi>{message.sender.name}</bdi> {excerptOf(message)}
        </>
      ) : (
        'An earlier message'
      )}
    </a>
  );
}
