import type { ToolCallUpdate } from '@agentclientprotocol/sdk';
import { z } from 'zod';
import type { Action } from '../../stream/events.js';

const shellInput = z.object({ command: z.string(), workdir: z.string().optional() });
const patchInput = z.object({
  files: z.array(z.object({ filePath: z.string(), movePath: z.string().optional() })),
});

/** What a tool call would do, from all that the agent has told of it. */
export function actionOfCall({ kind, title, locations, content, rawInput }: Partial<ToolCallUpdate>): Action {
  const tool = kind ?? 'other';
  if (tool === 'execute') {
    // Gemini gives the command only as the title, and its folder in a remark.
    const remarks = (content ?? []).map((part) =>
      part.type === 'content' && part.content.type === 'text' ? part.content.text : '',
    );
    const remarked = /^\[in (.*?)\]( \(|$| \[)/.exec(remarks.join(''))?.[1];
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
    return { tool, kind: 'edit', paths: [...new Set(paths)] };
  return { tool, kind: 'other', title: title ?? tool };
}
