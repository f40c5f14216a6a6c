import { useMemo } from 'preact/hooks';
import { type DiffLine, readFiles } from '../../../../shared/text/read-diff.js';
import { figure } from '../format.js';
import { Icon } from './Icon.js';
import { LongList } from './LongList.js';
import { Visible } from './Visible.js';

const linePixels = 20;

/** git's diff, file by file. */
export function Diff({ text }: { text: string }) {
  return useMemo(() => {
    let linesBefore = 0;
    const files = readFiles(text).map(({ path, lines }, index) => {
      const count = (wanted: DiffLine['kind']) => lines.filter(({ kind }) => kind === wanted).length;
      linesBefore += lines.length;
      return (
        <details key={index} class="diff-file card" open>
          <summary>
            <Icon name="next" />
            <code>
              <Visible text={path || 'Changes'} />
            </code>
            <Tally added={count('added')} removed={count('removed')} />
          </summary>
          <DiffLines lines={lines} linesBefore={linesBefore - lines.length} />
        </details>
      );
    });
    return <div class="diff">{files}</div>;
  }, [text]);
}

export function Tally({ added, removed }: { added: number; removed: number }) {
  return (
    <span class="tally number">
      <span class="tone-good">+{figure(added)}</span> <span class="tone-bad">−{figure(removed)}</span>
    </span>
  );
}

export function DiffLines({ lines, linesBefore = 0 }: { lines: DiffLine[]; linesBefore?: number }) {
  const isNumbered = lines.some(({ before, after }) => (before ?? after) !== undefined);
  return (
    <div class={`diff-lines ${isNumbered ? 'numbered' : ''}`} dir="ltr">
      <LongList
        rows={lines}
        draw={drawLine}
        pixelsOf={() => linePixels}
        pixelsBefore={linesBefore * linePixels}
      />
    </div>
  );
}

// The style sheet draws the numbers, so that a selection leaves them out.
function drawLine({ kind, text, before, after }: DiffLine) {
  return (
    <div class={kind} data-before={before} data-after={after}>
      <span>
        <Visible text={text} />
      </span>
    </div>
  );
}
