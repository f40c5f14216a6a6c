import type { Action, Change } from '../../stream/events.js';

const fileTools = new Map<string, ['read' | 'edit', string]>([
  ['Read', ['read', 'file_path']],
  ['Edit', ['edit', 'file_path']],
  ['Write', ['edit', 'file_path']],
  ['NotebookEdit', ['edit', 'notebook_path']],
]);

/** `reaches` is a path outside the folder that the program itself has found in a command. */
export function actionOfTool(tool: string, input: Record<string, unknown>, reaches?: string): Action {
  const { command, url, query, pattern } = input;
  if (tool === 'Bash' && typeof command === 'string') return { tool, kind: 'run', command, reaches };
  if (tool === 'Grep' || tool === 'Glob') {
    const from = typeof input.path === 'string' ? input.path : '.';
    const mayLeave = tool === 'Glob' && /^[/~]|[{,][/~]|\.\./.test(String(pattern));
    return { tool, kind: 'read', paths: mayLeave ? ['/'] : [from] };
  }
  const [kind, field = ''] = fileTools.get(tool) ?? [];
  const path = input[field];
  if (kind && typeof path === 'string')
    return { tool, kind, paths: [path], changes: kind === 'edit' ? [changeOf(path, input)] : undefined };
  return {
    tool,
    kind: 'other',
    title: [tool, url ?? query].filter((part) => typeof part === 'string').join(' '),
    detail: JSON.stringify(input, null, 2),
  };
}

function changeOf(path: string, input: Record<string, unknown>): Change {
  const { content, old_string: before, new_string: after, replace_all: everywhere } = input;
  if (typeof content === 'string') return { path, after: content };
  if (typeof before !== 'string' || typeof after !== 'string')
    return { path, patch: JSON.stringify(input, null, 2) };
  return {
    path,
    before: `${before}\n`,
    after: `${after}\n`,
    remark: everywhere ? 'wherever it occurs' : undefined,
  };
}
