import type { Action } from '../../stream/events.js';

const fileTools = new Map<string, ['read' | 'edit', string]>([
  ['Read', ['read', 'file_path']],
  ['Grep', ['read', 'path']],
  ['Edit', ['edit', 'file_path']],
  ['Write', ['edit', 'file_path']],
  ['NotebookEdit', ['edit', 'notebook_path']],
]);

/** Its shell stays in whatever folder it has moved to, so only the program knows where a command `reaches`. */
export function actionOfTool(tool: string, input: Record<string, unknown>, reaches?: string): Action {
  const { command, url, query } = input;
  if (tool === 'Bash' && typeof command === 'string') return { tool, kind: 'run', command, reaches };
  const [kind, field = ''] = fileTools.get(tool) ?? [];
  const path = input[field];
  if (kind && typeof path === 'string') return { tool, kind, paths: [path] };
  return {
    tool,
    kind: 'other',
    title: [tool, url ?? query].filter((part) => typeof part === 'string').join(' '),
  };
}
