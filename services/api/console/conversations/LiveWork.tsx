import { useState } from 'preact/hooks';
import type { Message } from '../../../../shared/contract/schemas/messages.js';
import type { Room } from '../../../../shared/contract/schemas/rooms.js';
import type { AttemptProgress } from '../data/progress.js';
import { useProgress } from '../data/use-progress.js';
import { figure } from '../format.js';
import { Badge } from '../parts/Badge.js';
import { Transcript } from '../parts/Transcript.js';
import { places } from '../route.js';
import { Quote } from './Quote.js';
import { hasAnswered } from './sequence.js';

interface Props {
  room: Room;
  /** What is being worked on. */
  message: Message;
  messages: Message[];
  ownAgents: Set<string>;
}

const latestEntries = 8;

/** Each agent's steps and text as they come, until its answer takes their place. */
export function LiveWork({ room, message, messages, ownAgents }: Props) {
  const { messageId } = message;
  const { value: progress } = useProgress(messageId);
  if (!progress || progress.ended) return null;
  const latest = new Map(progress.attempts.map((attempt) => [attempt.runtimeId, attempt]));
  const followsOn =
    messages.findLast(({ payload, attention }) => !payload.request && attention?.kind !== 'response') ===
    message;
  return (
    <>
      {[...latest.values()]
        .filter(({ agent }) => !hasAnswered(agent.id, messageId, messages))
        .map((attempt) => (
          // A screen reader would otherwise read out every word as it comes, and then the answer.
          <div
            key={attempt.runtimeId}
            class="message work"
            role="group"
            aria-label="Work in progress"
            aria-live="off"
          >
            <p class="byline">
              <bdi class="clipped">{attempt.agent.name}</bdi>
              <Badge tone="busy">{attempt.attempt > 1 ? `Attempt ${attempt.attempt}` : 'Working'}</Badge>
              {ownAgents.has(attempt.agent.id) && (
                <a class="button inline" href={places.job(messageId, attempt.runtimeId)}>
                  Open the job
                </a>
              )}
            </p>
            <div class="bubble">
              {!followsOn && <Quote room={room} messageId={messageId} atHand={message} />}
              <Latest key={attempt.at} attempt={attempt} />
            </div>
          </div>
        ))}
    </>
  );
}

function Latest({ attempt }: { attempt: AttemptProgress }) {
  const [isWhole, setWhole] = useState(false);
  // Once a step is opened, later ones no longer push it out.
  const [heldAt, hold] = useState<number>();
  const earlier = heldAt ?? Math.max(0, attempt.entries.length - latestEntries);
  const entries = attempt.entries.slice(isWhole ? 0 : earlier);
  return (
    <>
      {earlier > 0 && (
        <button class="button inline" aria-expanded={isWhole} onClick={() => setWhole(!isWhole)}>
          {isWhole ? 'Show only the latest' : `Show ${figure(earlier)} earlier`}
        </button>
      )}
      <div key={isWhole} onClick={() => hold(earlier)}>
        <Transcript attempts={[{ ...attempt, entries }]} running />
      </div>
    </>
  );
}
