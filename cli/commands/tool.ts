import type { Command } from 'commander';
import type { ToolCall } from '../../sdk/exec/calls.js';
import { execLimits } from '../../sdk/config/exec-limits.js';
import { TmError, messageOf } from '../../shared/contract/errors.js';
import { run } from '../framework/context.js';
import { command } from '../framework/help.js';
import { toJson } from '../output/output.js';
import { readStdin } from '../input/text-input.js';

export function addToolCommand(program: Command): void {
  command(
    program,
    'tool [call]',
    'Call the exec or the process tool with JSON, given here or on stdin',
    `tm tool '{"tool":"exec","command":"npm run build","background":true}'`,
    `echo '{"tool":"process","action":"list"}' | tm tool`,
  )
    .option('--schemas', "print the tools' descriptions and JSON Schemas, for a model")
    .action(
      run(async ({ tools, output }, typed: string | undefined, { schemas }: { schemas?: boolean }) => {
        const result = schemas ? await tools.definitions() : await tools.call(await readCall(typed));
        await output.result(result, () => toJson(result));
      }),
    );
}

async function readCall(typed: string | undefined): Promise<ToolCall> {
  if (typed === undefined && process.stdin.isTTY)
    throw new TmError('usage', 'Give the call as JSON, or pipe it in. --schemas shows what it may hold.');
  const text = typed ?? (await readStdin(execLimits.callBytes));
  try {
    // To trim is also to drop a BOM.
    return JSON.parse(text.trim()) as ToolCall;
  } catch (error) {
    throw new TmError(
      'invalid_json',
      `The call is not JSON (${messageOf(error)}). It looks like {"tool":"exec","command":"ls"}.`,
    );
  }
}
