import type { JobRecord } from '../../../../shared/contract/schemas/job-records.js';
import type { JobState } from '../../../../shared/contract/schemas/jobs.js';
import type { QuestionStatus } from '../../../../shared/contract/schemas/questions.js';
import type { Runtime } from '../../../../shared/contract/schemas/runtimes.js';
import { explainQuestion } from '../../../../shared/words/questions.js';
import { tones as questionTones } from '../conversations/QuestionState.js';
import { useViewer } from '../data/viewer.js';
import { capitalized } from '../format.js';
import { Action } from '../parts/Action.js';
import { Callout } from '../parts/Callout.js';
import { Icon } from '../parts/Icon.js';
import { Trace } from '../parts/Trace.js';
import { jobTones } from '../runtimes/job-tones.js';
import { standingsOf } from '../runtimes/standing.js';

const meanings: Partial<Record<JobState, string>> = {
  queued: 'It waits for its turn.',
  running: 'A worker has it.',
  suspended: "It waits for others' answers, or for its plan's approval.",
  skipped: 'It ended with no answer.',
  failed: 'It failed for good, and is not tried again.',
  dead_letter: 'It has run out of attempts. Mend the cause, then retry it.',
  expired: 'Its deadline passed.',
  cancelled: 'It was called off.',
};

interface Props {
  job: JobRecord;
  runtime?: Runtime;
  /** Only a question can be cancelled. */
  isQuestion: boolean;
}

export function JobStanding({ job, runtime, isQuestion }: Props) {
  const { me } = useViewer();
  const { state, messageId, sender, lastError, closed, projectId } = job;
  const causes = state === 'queued' && runtime?.waits.length ? standingsOf(runtime) : [];
  const isOpen = state === 'queued' || state === 'running' || state === 'suspended';
  const actions = (
    <>
      {state === 'dead_letter' && (
        <Action call="runtimes.retry" input={{ runtime: job.runtime.id, messageId }} look="primary">
          <Icon name="retry" /> Retry
        </Action>
      )}
      {isOpen && isQuestion && sender.id === me.id && !projectId && (
        <Action call="questions.cancel" input={{ messageId }} confirm="Cancel this job for good?">
          Cancel
        </Action>
      )}
    </>
  );
  return (
    <Callout tone={jobTones[state]} title={capitalized(state)} actions={actions}>
      {causes.length === 0 && state in meanings && <p>{meanings[state]}</p>}
      {causes.map(({ title, advice }) => (
        <p key={title}>
          {title}. {advice}
        </p>
      ))}
      {closed && <p>Its agent has lost the room, so its words and errors are not shown.</p>}
      {lastError && state !== 'completed' && <Trace text={lastError} />}
    </Callout>
  );
}

/** All that is told to somebody who asked another's agent. */
export function QuestionStanding({ question }: { question: QuestionStatus }) {
  const why = explainQuestion(question);
  return (
    <Callout tone={questionTones[question.state]} title={capitalized(question.state)}>
      {why && <p>{capitalized(why)}.</p>}
    </Callout>
  );
}
