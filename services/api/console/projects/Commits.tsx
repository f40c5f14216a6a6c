import type { Project } from '../../../../shared/contract/schemas/projects.js';
import { counted } from '../../../../shared/text/text.js';
import { shortCommit } from '../../../../shared/words/changes.js';
import { Tally } from '../parts/Diff.js';
import { Entry } from '../parts/Entry.js';
import { places } from '../route.js';

/** Leads to the diff of what the project has committed, if it has. */
export function Commits({ project: { id, changes } }: { project: Project }) {
  if (!changes || changes.commit === changes.base) return null;
  const { state, branch, base, commit, total } = changes;
  const open = (
    <a class="button" href={places.changes(id)}>
      See the diff
    </a>
  );
  return (
    <ul class="card entries">
      <Entry icon="branch" tone="good" actions={open}>
        <strong>
          {counted(total.files, 'file')} changed <Tally {...total} />
        </strong>
        <span class="hint text">
          <code>{branch}</code>, from <code>{shortCommit(base)}</code> to <code>{shortCommit(commit)}</code>
          {state !== 'open' && ` · ${state}`}
        </span>
      </Entry>
    </ul>
  );
}
