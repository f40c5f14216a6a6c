import type { Tool } from '@modelcontextprotocol/sdk/types.js';
import type { z } from 'zod';
import type { TerminalMessage } from '../../sdk/client/terminal-message.js';
import type { JobFolders } from '../../sdk/worker/handler.js';
import { toToolSchema } from '../../sdk/tool-schemas/json-schema.js';
import { TmError } from '../../shared/contract/errors.js';
import { validate } from '../../shared/contract/validate.js';
import { mcpLimits } from './limits.js';

export interface CallContext {
  client: TerminalMessage;
  /** Fires when the host cancels the call or hangs up. */
  signal: AbortSignal;
  /** The chain of the job that this server was started under. */
  chain?: string;
  /** Those from which files may be sent. */
  folders: string[];
  /** Keeps the files that were read for as long as this server runs. */
  downloads: Pick<JobFolders, 'fetch'>;
  /** Tells the host what the call is waiting for. */
  report: (state: string) => void;
}

/** The key under which a result holds an image for the model to see. */
export const shownImage = Symbol('image');

export interface McpTool {
  definition: Tool;
  call(input: unknown, context: CallContext): Promise<object>;
}

export const effects = {
  reads: { readOnlyHint: true },
  adds: { readOnlyHint: false, destructiveHint: false },
  destroys: { readOnlyHint: false, destructiveHint: true },
};

/** A tool that works through the server. */
export function serverTool<Schema extends z.ZodType>(tool: {
  name: string;
  title: string;
  description: string[];
  effect: keyof typeof effects;
  input: Schema;
  run: (input: z.output<Schema>, context: CallContext) => Promise<object>;
}): McpTool {
  const { name, title, description, effect, input, run } = tool;
  return {
    definition: {
      name,
      title,
      description: description.join(' '),
      inputSchema: toToolSchema(input),
      annotations: effects[effect],
    },
    async call(given, context) {
      const checked = validate(input, given);
      const overdue = new AbortController();
      const silence = new TmError('server_unreachable', 'The server did not answer in time.');
      const timer = setTimeout(() => overdue.abort(silence), mcpLimits.callMs);
      try {
        return await run(checked, { ...context, signal: AbortSignal.any([context.signal, overdue.signal]) });
      } finally {
        clearTimeout(timer);
      }
    },
  };
}

/** Marks a result that holds what somebody else wrote, as the process ABI does. */
export function untrusted<Result extends object>(result: Result) {
  return { untrustedExternalData: true, ...result };
}
