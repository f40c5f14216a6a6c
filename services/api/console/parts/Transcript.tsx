import { useState } from 'preact/hooks';
import { counted, quote, stripControls } from '../../../../shared/text/text.js';
import type { AttemptProgress, Entry } from '../data/progress.js';
import { moment } from '../format.js';
import { Icon } from './Icon.js';
import { LongList } from './LongList.js';
import { Markdown } from './Markdown.js';
import { Visible } from './Visible.js';

interface Props {
  attempts: AttemptProgress[];
  /** Whether a step with no end may yet get one. */
  running: boolean;
}

/** An agent's steps and text. It is as long as they are, and scrolls with what it stands in. */
export function Transcript({ attempts, running }: Props) {
  const isShared = new Set(attempts.map(({ agent }) => agent.id)).size > 1;
  return (
    <div class="transcript">
      {attempts.map(({ agent, runtimeId, step, attempt, at, entries, dropped }, index) => {
        const isLatest = attempts.findLastIndex((each) => each.runtimeId === runtimeId) === index;
        const title = [
          isShared && quote(agent.name),
          step > 1 && `Step ${step}`,
          `Attempt ${attempt}`,
          moment(at),
        ];
        return (
          <div key={index} class={running && isLatest ? 'running' : undefined}>
            {attempts.length > 1 && <p class="day">{title.filter(Boolean).join(' · ')}</p>}
            <LongList rows={entries} draw={drawEntry} pixelsOf={pixelsOf} />
            {dropped > 0 && <p class="note">{counted(dropped, 'event')} of progress could not be kept</p>}
          </div>
        );
      })}
    </div>
  );
}

function pixelsOf(entry: Entry): number {
  return entry.type === 'step'
    ? 28
    : 8 + 21 * (entry.text.split('\n').length + Math.floor(entry.text.length / 150));
}

function drawEntry(entry: Entry) {
  if (entry.type === 'step') return <Step step={entry} />;
  if (entry.type === 'text') return <Markdown text={entry.text} />;
  return <p class="note text">{stripControls(entry.text)}</p>;
}

function Step({
  step: { phase, title, detail, output, failed },
}: {
  step: Extract<Entry, { type: 'step' }>;
}) {
  const [open, setOpen] = useState(false);
  const state = failed ? 'failed' : phase === 'end' ? 'done' : 'begun';
  const name = (
    <>
      <span class="clipped">{quote(title ?? 'A step')}</span>
      {failed && <span class="failure tone-bad">failed</span>}
    </>
  );
  if (!detail && !output) return <p class={`step ${state}`}>{name}</p>;
  return (
    <div>
      <button type="button" class={`step ${state}`} aria-expanded={open} onClick={() => setOpen(!open)}>
        {name}
        <Icon name="next" />
      </button>
      {open && (
        <div class="step-body" dir="ltr">
          {detail && (
            <pre class="text">
              <Visible text={detail} />
            </pre>
          )}
          {output && <pre class="text output">{stripControls(output).trimEnd()}</pre>}
        </div>
      )}
    </div>
  );
}
