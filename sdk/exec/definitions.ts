import { z } from 'zod';
import { type ToolSchema, toToolSchema } from '../tool-schemas/json-schema.js';
import { execInput, processInput } from './calls.js';

/** A tool as a model is told of it. */
export interface ToolDefinition {
  name: 'exec' | 'process';
  description: string;
  inputSchema: ToolSchema;
}

function define(name: ToolDefinition['name'], schema: z.ZodType, sentences: string[]): ToolDefinition {
  return {
    name,
    description: sentences.join(' '),
    inputSchema: toToolSchema(schema),
  };
}

const later = 'For something that should happen later, make a schedule; never sleep or poll in a loop.';

/** The tools on offer. With no `process` tool, nothing is said of the background. */
export function toolDefinitions({ background = true } = {}): ToolDefinition[] {
  if (!background) {
    const foreground = z.strictObject(execInput.shape).omit({ yieldMs: true, background: true });
    return [
      define('exec', foreground, [
        'Run a shell command to its end, and return its output and exit code.',
        later,
      ]),
    ];
  }
  return [
    define('exec', execInput, [
      'Run a shell command. A quick one returns its output and exit code.',
      'One that outlasts yieldMs, or has background: true, returns status "running" and a sessionId for the process tool.',
      'Start long work once, then do something else or end your turn: an exit event wakes you when it ends.',
      'A success that printed nothing may send no event, so confirm that with one poll.',
      'Do not use & or nohup: whatever a command leaves running ends with it.',
      later,
    ]),
    define('process', processInput, [
      'Look at or drive a background session that exec started.',
      'list: all sessions. poll: the status and the output since the last poll. log: kept output, by lines.',
      'write: to stdin. paste: a block of text. send-keys and submit (Enter): for a session with pty: true.',
      'kill: end it. clear: forget a finished one. remove: kill and forget.',
      'Poll to read a result or to confirm a silent success, not to wait: an exit event wakes you,',
      'unless a poll has already shown you the exit or you killed the session.',
      later,
    ]),
  ];
}
