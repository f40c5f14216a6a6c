// What an edit would do to its files, for the person who is to allow it.
import { readFileSync, statSync } from 'node:fs';
import { resolve } from 'node:path';
import { structuredPatch } from 'diff';
import type { Change } from '../stream/events.js';
import { nameIn, placeIn } from './paths.js';

const largestFileBytes = 1_000_000;
/** Past this many changed lines, the search for the shortest diff would hold up the worker. */
const maxEditLength = 1000;

export function diffOf(changes: Change[], folder: string): string {
  return changes
    .map((change) => {
      const heading = changes.length > 1 ? [`=== ${nameIn(folder, change.path)}`] : [];
      const remark = change.remark === undefined ? [] : [`(${change.remark})`];
      return [...heading, ...remark, 'patch' in change ? change.patch.trimEnd() : hunks(change, folder)].join(
        '\n',
      );
    })
    .join('\n');
}

function hunks(change: Extract<Change, { after: string }>, folder: string): string {
  const { before = contentOf(change.path, folder), after } = change;
  const whole = (sign: string, text: string) =>
    text === ''
      ? []
      : text
          .replace(/\n$/, '')
          .split('\n')
          .map((line) => sign + line);
  if (before === undefined) return ['(its whole new content)', ...whole('+', after)].join('\n');
  const patch = structuredPatch('', '', before, after, undefined, undefined, { context: 3, maxEditLength });
  if (!patch) return [...whole('-', before), ...whole('+', after)].join('\n');
  const lines = patch.hunks.flatMap(({ lines }, at) => (at > 0 ? ['…', ...lines] : lines));
  return lines.filter((line) => !line.startsWith('\\')).join('\n') || '(no line changes)';
}

/** A file outside the folder is not read, or a request could carry off what the agent may not see. */
function contentOf(path: string, folder: string): string | undefined {
  try {
    if (!placeIn(folder, path)) return undefined;
    const stats = statSync(resolve(folder, path));
    return stats.isFile() && stats.size <= largestFileBytes
      ? readFileSync(resolve(folder, path), 'utf8')
      : undefined;
  } catch {
    return undefined;
  }
}
