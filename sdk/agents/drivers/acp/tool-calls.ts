import type { ToolCallUpdate } from '@agentclientprotocol/sdk';
import { z } from 'zod';
import type { Action, Change } from '../../stream/events.js';

const shellInput = z.object({ command: z.string(), workdir: z.string().optional() });
const diffInput = z.object({ diff: z.string() });
const patchInput = z.object({
  files: z.array(z.object({ filePath: z.string(), movePath: z.string().optional() })),
});

/** What a tool call would do, from all that the agent has told of it. */
export function actionOfCall({ kind, title, locations, content, rawInput }: Partial<ToolCallUpdate>): Action {
  const tool = kind ?? 'other';
  if (tool === 'execute') {
    // Gemini gives the command only as the title, and its folder in a remark.
    const remarked = /^\[in (.*?)\]( \(|$| \[)/.exec(textIn(content))?.[1];
    const { command = title, workdir: cwd = remarked } = shellInput.safeParse(rawInput).data ?? {};
    if (command) return { tool, kind: 'run', command, cwd };
  }
  const paths = [
    ...(locations ?? []).map(({ path }) => path),
    ...(content ?? []).flatMap((part) => (part.type === 'diff' ? part.path : [])),
    ...(patchInput.safeParse(rawInput).data?.files ?? []).flatMap(({ filePath, movePath }) => [
      filePath,
      movePath ?? filePath,
    ]),
  ];
  if (tool === 'read' || tool === 'search') return { tool, kind: 'read', paths: [...new Set(paths)] };
  if (tool === 'edit' || tool === 'move' || tool === 'delete')
    return {
      tool,
      kind: 'edit',
      paths: [...new Set(paths)],
      changes: changesOf(tool, paths, content, rawInput),
    };
  const input = Object.keys(rawInput ?? {}).length > 0 ? JSON.stringify(rawInput, null, 2) : textIn(content);
  return { tool, kind: 'other', title: title ?? tool, detail: input || undefined };
}

export function textIn(content: ToolCallUpdate['content']): string {
  return (content ?? [])
    .map((part) => (part.type === 'content' && part.content.type === 'text' ? part.content.text : ''))
    .join('');
}

function changesOf(
  tool: string,
  [path = '']: string[],
  content: ToolCallUpdate['content'],
  input: unknown,
): Change[] {
  const diffs = (content ?? []).flatMap((part) => (part.type === 'diff' ? part : []));
  const patch = diffInput.safeParse(input).data?.diff;
  // OpenCode tells all of a patch to several files only in its input.
  if (patch !== undefined && (diffs.length === 0 || patchInput.safeParse(input).success))
    return [{ path, patch }];
  if (diffs.length === 0 && tool !== 'edit') return [{ path, patch: '', remark: `it would ${tool} them` }];
  return diffs.map(({ path, oldText, newText }) => ({ path, before: oldText ?? undefined, after: newText }));
}
