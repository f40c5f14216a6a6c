import { counted } from '../../../../shared/text/text.js';
import { shortCommit } from '../../../../shared/words/changes.js';
import { Badge, type Tone } from '../parts/Badge.js';
import { ChangesDiff } from '../parts/ChangesDiff.js';
import { Command } from '../parts/Command.js';
import { Tally } from '../parts/Diff.js';
import { Visible } from '../parts/Visible.js';
import type { NamedChanges } from './use-changes.js';

const states: Record<NamedChanges['state'], [Tone, string]> = {
  open: ['waiting', 'Not merged'],
  merged: ['good', 'Merged'],
  discarded: ['neutral', 'Discarded'],
};

/** A branch's commits: where they stand, how to merge them, and their diff. */
export function Committed({ changes }: { changes: NamedChanges }) {
  const { state, kind, branch, base, commit, mergedAs, total, diff, reference } = changes;
  if (commit === base) return <p class="card blank">Nothing is committed on {branch} yet.</p>;
  const [tone, label] = states[state];
  return (
    <>
      <div class="card branch">
        <div class="line">
          <strong>
            {counted(total.files, 'file')} changed <Tally {...total} />
          </strong>
          <Badge tone={tone}>{label}</Badge>
        </div>
        <p class="hint text">
          All that the {kind} has committed on <code>{branch}</code>, from <code>{shortCommit(base)}</code> to{' '}
          <code>{shortCommit(commit)}</code>.{' '}
          {state === 'open' && 'To merge it, run this in your repository:'}
          {state === 'merged' && mergedAs && (
            <>
              It is merged as <code>{shortCommit(mergedAs)}</code>.
            </>
          )}
        </p>
        {state === 'open' && <Command>{`tm changes merge ${reference}`}</Command>}
      </div>
      {diff ? <ChangesDiff key={diff} fileId={diff} /> : <FileList changes={changes} />}
    </>
  );
}

function FileList({ changes: { files, total, reference } }: { changes: NamedChanges }) {
  return (
    <>
      <p class="hint">
        The server does not have this diff. <code>tm changes diff {reference}</code> reads it from the
        repository.
      </p>
      <ul class="card entries">
        {files.map(({ path, binary, ...lines }) => (
          <li key={path}>
            <code class="titles text">
              <span>
                <Visible text={path} />
              </span>
            </code>
            {binary ? <span class="hint">Binary</span> : <Tally {...lines} />}
          </li>
        ))}
        {total.files > files.length && <li class="hint">And {total.files - files.length} more</li>}
      </ul>
    </>
  );
}
