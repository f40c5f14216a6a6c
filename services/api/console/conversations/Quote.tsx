import type { Message } from '../../../../shared/contract/schemas/messages.js';
import { useMessage } from '../data/use-message.js';
import { excerptOf } from './rooms.js';

export function Quote({ room, messageId, atHand }: { room: string; messageId: string; atHand?: Message }) {
  const message = useMessage(room, messageId, atHand);
  return (
    <blockquote class="quote clipped">
      {message ? (
        <>
          <bdi>{message.sender.name}</bdi> {excerptOf(message)}
        </>
      ) : (
        'An earlier message'
      )}
    </blockquote>
  );
}
