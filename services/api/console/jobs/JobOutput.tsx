import type { ComponentChildren } from 'preact';
import { useMemo } from 'preact/hooks';
import { useRemembered } from '../data/history-entry.js';
import type { Live } from '../data/use-live.js';
import type { Progress } from '../data/use-progress.js';
import { Choice } from '../parts/Choice.js';
import { Tally } from '../parts/Diff.js';
import { Fault } from '../parts/Fault.js';
import { Markdown } from '../parts/Markdown.js';
import { Panel } from '../parts/Panel.js';
import { Transcript } from '../parts/Transcript.js';
import { Committed } from './Committed.js';
import { useChanges } from './use-changes.js';
import { useFollowEnd } from './use-follow-end.js';
import type { Work } from './use-work.js';

type Tab = 'Transcript' | 'Changes' | 'Message';

interface Props {
  messageId: string;
  runtimeId?: string;
  work: Work;
  progress: Live<Progress>;
}

/** One of the long parts at a time, so that none stands at the far end of another. */
export function JobOutput({ messageId, runtimeId, work: { job, message, question }, progress }: Props) {
  const { value: changes, error } = useChanges(job?.projectId ?? messageId, runtimeId);
  const [chosen, choose] = useRemembered<Tab>('tab', 'Transcript');
  const attempts = useMemo(
    () => progress.value?.attempts.filter((each) => !runtimeId || each.runtimeId === runtimeId),
    [progress.value?.attempts, runtimeId],
  );
  const transcript = useFollowEnd(attempts);
  const running = job ? job.state === 'running' : progress.value?.ended === false;

  const tabs: [Tab, ComponentChildren][] = [['Transcript', 'Transcript']];
  if (changes && changes.commit !== changes.base)
    tabs.push([
      'Changes',
      <>
        Changes <Tally {...changes.total} />
      </>,
    ]);
  if (message) tabs.push(['Message', question?.reply ? 'Question and answer' : 'Message']);
  const tab = tabs.some(([name]) => name === chosen) ? chosen : 'Transcript';

  return (
    <Panel
      title={tab}
      aside={tabs.length > 1 && <Choice label="Show" options={tabs} chosen={tab} onChange={choose} />}
    >
      <Fault error={progress.error ?? error} />
      {tab === 'Transcript' && attempts?.length === 0 && (
        <p class="card blank">
          {progress.value?.ended
            ? 'Its handler reported no steps, or they are no longer kept.'
            : 'No steps yet.'}
        </p>
      )}
      {tab === 'Transcript' && !!attempts?.length && (
        <div class="card padded" ref={transcript}>
          <Transcript attempts={attempts} running={running} />
        </div>
      )}
      {tab === 'Changes' && changes && <Committed changes={changes} />}
      {tab === 'Message' &&
        [message?.payload.text, question?.reply].map(
          (text, index) =>
            text && (
              <div key={index} class="card padded">
                <p class="hint">{index === 0 ? <bdi>{message?.sender.name}</bdi> : 'The answer'}</p>
                <Markdown text={text} />
              </div>
            ),
        )}
    </Panel>
  );
}
