import type { ChangeSummary } from '../contract/schemas/changes.js';
import { counted, quote } from '../text/text.js';

export const shortCommit = (commit: string) => commit.slice(0, 12);

export function describeTotal({ total }: Pick<ChangeSummary, 'total'>): string {
  return `${counted(total.files, 'file')}, +${total.added} -${total.removed}`;
}

/** One line, for beside a message. */
export function describeCommitted({ changes }: { changes?: ChangeSummary }, id: string): string | undefined {
  return changes && `Changes: ${changes.branch} (${describeTotal(changes)})  tm changes diff ${id}`;
}

const filesShown = 20;

/** `id` is what the commands take. Work that has just been done needs none. */
export function describeChanges(changes: ChangeSummary, id: string | undefined, tm = 'tm'): string {
  const { branch, base, commit, files, total } = changes;
  const named = id === undefined ? '' : ` ${id}`;
  const shown = files.slice(0, filesShown);
  return [
    `Changes on ${branch}, from ${shortCommit(base)} to ${shortCommit(commit)} (${describeTotal(changes)}):`,
    ...shown.map(
      ({ path, added, removed, binary }) =>
        `  ${quote(path)} (${binary ? 'binary' : `+${added} -${removed}`})`,
    ),
    ...(total.files > shown.length ? [`  and ${total.files - shown.length} more`] : []),
    `To review: ${tm} changes diff${named}`,
    `To merge: ${tm} changes merge${named}`,
  ].join('\n');
}
