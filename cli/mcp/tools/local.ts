import type { TerminalMessage } from '../../../sdk/client/terminal-message.js';
import type { ToolCall } from '../../../sdk/exec/calls.js';
import { mcpLimits } from '../limits.js';
import { type McpTool, effects, untrusted } from '../tool.js';

const titles = { exec: 'Run a command', process: 'Drive a background command' };

/** `exec` and `process`, if the local config offers them. */
export async function localTools({ tools }: TerminalMessage): Promise<McpTool[]> {
  if (!(await tools.enabled())) return [];
  return (await tools.definitions()).map(({ name, description, inputSchema }) => ({
    definition: {
      name,
      title: titles[name],
      description: `${description} Events arrive in the inbox tool, which can wait for them.`,
      inputSchema,
      annotations: effects.destroys,
    },
    async call(input, { signal }) {
      const call = { ...(input as object), tool: name } as ToolCall;
      return untrusted(await tools.call(call, { signal, maxWaitMs: mcpLimits.waitMs }));
    },
  }));
}
