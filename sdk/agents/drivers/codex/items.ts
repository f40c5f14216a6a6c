// The items of a Codex turn: what each does, and how it ended.
import { z } from 'zod';
import type { Action, Change } from '../../stream/events.js';
import { lineOfShell } from './shell-line.js';

const words = z.string().optional().catch(undefined);

export const item = z.object({
  type: z.string(),
  id: z.string(),
  text: z.string().optional(),
  command: z.string().optional(),
  changes: z
    .array(
      z.object({
        path: z.string(),
        diff: z.string().catch(''),
        kind: z.object({ type: words, move_path: z.string().nullish() }),
      }),
    )
    .optional(),
  /** On a message that asks the user something. The turn goes on, and hears the answer as further input. */
  questions: z.array(z.object({ title: z.string(), options: z.array(z.string()).catch([]) })).catch([]),
  status: words,
  aggregatedOutput: words,
  tool: words,
  query: words,
});
export type Item = z.output<typeof item>;

export function actionOfItem({ type: tool, command, changes, tool: name, query }: Item): Action {
  if (command) return { tool, kind: 'run', command: lineOfShell(command) };
  if (!changes) return { tool, kind: 'other', title: [name ?? tool, query].filter(Boolean).join(' ') };
  const paths = changes.flatMap(({ path, kind }) => [path, kind.move_path ?? []].flat());
  return { tool, kind: 'edit', paths, changes: changes.map(toChange) };
}

/** For a file that is added or deleted, its `diff` is the content. */
function toChange({ path, diff, kind }: NonNullable<Item['changes']>[number]): Change {
  if (kind.type === 'add') return { path, after: diff };
  if (kind.type === 'delete') return { path, before: diff, after: '', remark: 'the file is deleted' };
  return { path, patch: diff, remark: kind.move_path ? `the file is moved to ${kind.move_path}` : undefined };
}
