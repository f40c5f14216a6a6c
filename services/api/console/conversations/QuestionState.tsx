import { explainQuestion } from '../../../../shared/words/questions.js';
import type { Message } from '../../../../shared/contract/schemas/messages.js';
import type { QuestionProgress } from '../../../../shared/contract/schemas/questions.js';
import type { Room } from '../../../../shared/contract/schemas/rooms.js';
import { useViewer } from '../data/viewer.js';
import { capitalized, moment } from '../format.js';
import { Action } from '../parts/Action.js';
import { Badge, type Tone } from '../parts/Badge.js';
import { ProjectLink } from './ProjectLink.js';
import { addresseesOf } from './rooms.js';
import { isOpen } from './use-questions.js';

export const tones: Record<QuestionProgress['state'], Tone> = {
  waiting: 'waiting',
  running: 'busy',
  answered: 'good',
  unanswered: 'neutral',
  failed: 'bad',
  expired: 'neutral',
  cancelled: 'neutral',
};

interface Props {
  room: Room;
  message: Message;
  /** Absent until it has been read. */
  question?: QuestionProgress;
}

export function QuestionState({ room, message, question }: Props) {
  const { me } = useViewer();
  if (!question) return <div class="question" />;

  const { messageId, sender, attention } = message;
  const why = explain(question, addresseesOf(message, room));
  return (
    <div class="question">
      <Badge tone={tones[question.state]}>{capitalized(question.state)}</Badge>
      {why && <span>{capitalized(why)}</span>}
      {isOpen(question) && attention?.deadline && <span>Expires {moment(attention.deadline)}</span>}
      {question.reason === 'project' && <ProjectLink room={room.id} messageId={messageId} />}
      {isOpen(question) && sender.id === me.id && (
        <Action call="questions.cancel" input={{ messageId }} look="inline">
          Cancel
        </Action>
      )}
    </div>
  );
}

/** "No worker" would mislead where no agent was asked. */
function explain(question: QuestionProgress, addressees: Room['members']): string | undefined {
  if (question.reason !== 'no_worker' || addressees.some(({ kind }) => kind === 'agent'))
    return explainQuestion(question);
  return addressees.length > 0 ? 'no reply yet' : 'it mentions nobody, so no agent takes it up';
}
