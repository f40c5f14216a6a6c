import { useState } from 'preact/hooks';
import { useProgress } from '../data/use-progress.js';
import { Fault } from '../parts/Fault.js';
import { Transcript } from '../parts/Transcript.js';
import { places } from '../route.js';

interface Props {
  /** The message that was answered. */
  messageId: string;
  agentId: string;
  /** Only an agent and its owner have its jobs. */
  isOwn: boolean;
}

/** Under an agent's answer: how it came about. */
export function AnswerWork({ messageId, agentId, isOwn }: Props) {
  const [open, setOpen] = useState(false);
  return (
    <>
      <p class="question">
        <button class="button inline" aria-expanded={open} onClick={() => setOpen(!open)}>
          Steps
        </button>
        {isOwn && (
          <a class="button inline" href={places.job(messageId)}>
            Open the job
          </a>
        )}
      </p>
      {open && <Steps messageId={messageId} agentId={agentId} />}
    </>
  );
}

function Steps({ messageId, agentId }: Omit<Props, 'isOwn'>) {
  const { value: progress, error } = useProgress(messageId);
  const attempts = progress?.attempts.filter(({ agent }) => agent.id === agentId);
  if (!attempts) return <Fault error={error} />;
  return (
    <div class="work" role="group" aria-label="Steps">
      <div class="bubble">
        {attempts.length > 0 ? (
          <Transcript attempts={attempts} running={false} />
        ) : (
          <p class="hint">It reported none, or they are no longer kept.</p>
        )}
      </div>
    </div>
  );
}
