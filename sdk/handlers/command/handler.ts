import { basename } from 'node:path';
import { z } from 'zod';
import { strict, validate } from '../../../shared/contract/validate.js';
import { optionThatAllows } from '../../agents/access/refused.js';
import { driveClaudePrint } from '../../agents/drivers/claude/print.js';
import { driveCodexExec } from '../../agents/drivers/codex/exec.js';
import { driveText } from '../../agents/drivers/text.js';
import { type Protocol, anyProgramFields, createAnyProgramHandler } from '../any-program.js';
import type { HandlerOptions, LocalHandler } from '../local-handler.js';
import { outputFormats } from './output-formats.js';

const commandConfig = strict({ ...anyProgramFields, output: z.enum(outputFormats).default('text') });
export type CommandConfig = z.input<typeof commandConfig>;

const formats: Record<(typeof outputFormats)[number], Protocol['prepare']> = {
  text: (program, prompt) => ({ program, drive: (link) => driveText(link, prompt), expected: 'an answer' }),

  claude(program, prompt, { costUsd }) {
    // It prints its cost only at its end, so only the program itself can stop in time.
    const needsBudget =
      costUsd &&
      basename(program.command) === 'claude' &&
      !program.args.some((arg) => arg.startsWith('--max-budget-usd'));
    return {
      program: needsBudget ? { ...program, args: [`--max-budget-usd=${costUsd}`, ...program.args] } : program,
      drive: (link) => driveClaudePrint(link, prompt),
      expected: 'a result in JSON; run claude with -p --output-format json',
    };
  },

  codex(program, prompt) {
    const model = /(?:^|\0)(?:-m|--model)[\0=]([^\0]+)/.exec(program.args.join('\0'))?.[1];
    return {
      program,
      drive: (link) => driveCodexExec(link, prompt, model),
      expected: 'a completed turn in JSON; run codex with exec --json -',
    };
  },
};

/** A handler that writes each job's prompt to a program's stdin and takes the answer from its stdout. */
export function createCommandHandler(input: CommandConfig, options: HandlerOptions = {}): LocalHandler {
  const { output, ...config } = validate(commandConfig, input, 'invalid_config');
  return createAnyProgramHandler(config, options, {
    prepare: formats[output],
    takesRawText: output === 'text',
    // Such a program cannot ask. It can only tell what it has refused by itself.
    allows: () => false,
    optionThatAllows: (action, folder) =>
      `--agent ${output} ${action.kind === 'edit' && action.paths.length === 0 ? '--access edit' : optionThatAllows(action, { level: 'read', folder })}`,
  });
}
