import { Fragment } from 'preact';
import { useMemo } from 'preact/hooks';
import { readLines } from '../../../../shared/text/read-diff.js';
import type { ShownAction } from '../../../../shared/words/requests.js';
import { DiffLines } from './Diff.js';
import { Visible } from './Visible.js';

/** All of it, with nothing folded or scrolled out of sight. What the agent wrote stands in boxes, and nothing else does. */
export function RequestedAction({ shown }: { shown: ShownAction }) {
  return useMemo(
    () => (
      <>
        {shown.parts.map(({ label, lines, isDiff }, index) => (
          <Fragment key={index}>
            {label && <p class="hint">{label}:</p>}
            {isDiff ? (
              <div class="judged">
                <DiffLines lines={readLines(lines.join('\n'))} />
              </div>
            ) : (
              <pre class="judged" dir="ltr">
                <Visible text={lines.join('\n')} />
              </pre>
            )}
          </Fragment>
        ))}
      </>
    ),
    [shown],
  );
}
