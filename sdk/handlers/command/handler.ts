import { z } from 'zod';
import type { HandlerResult, Usage } from '../../../shared/contract/schemas/results.js';
import { strict, validate } from '../../../shared/contract/validate.js';
import { overAllowance, passesAllowance, resultOfAnswer, withUsage } from '../agents/answer.js';
import { agentFields, type AgentTurn, createAgentHandler } from '../agents/program.js';
import { resultOfProviderError } from '../agents/provider-error.js';
import { runAgent, unansweredFault } from '../agents/run-agent.js';
import type { HandlerOptions, LocalHandler } from '../local-handler.js';
import { readClaudeOutput } from './claude-output.js';
import { readCodexOutput } from './codex-output.js';
import { type OutputReader, outputFormats } from './output-reader.js';
import { readTextOutput } from './text-output.js';

const readers = { text: readTextOutput, claude: readClaudeOutput, codex: readCodexOutput };

const commandConfig = strict({ ...agentFields, output: z.enum(outputFormats).default('text') });
export type CommandConfig = z.input<typeof commandConfig>;

const reportedError = {
  code: 'agent_error',
  message: "The program reported an error; see the worker's stderr",
};

/** A handler that writes each job's prompt to a program's stdin and takes the answer from its stdout. */
export function createCommandHandler(input: CommandConfig, options: HandlerOptions = {}): LocalHandler {
  const config = validate(commandConfig, input, 'invalid_config');
  return createAgentHandler(config, (turn) => askCommand(turn, readers[config.output](), options));
}

async function askCommand(
  { job, program, prompt }: AgentTurn,
  reader: OutputReader,
  options: HandlerOptions,
): Promise<HandlerResult> {
  const run = await runAgent(program, options, job.signal);
  let overspent: Usage | undefined;
  run.readStdout((chunk) => {
    reader.write(chunk);
    if (reader.verdict()) return run.expectExit();
    const spent = reader.usageSoFar?.();
    if (
      spent &&
      passesAllowance({ tokens: (spent.inputTokens ?? 0) + (spent.outputTokens ?? 0) }, job.allowance)
    ) {
      overspent = spent;
      run.stop();
    }
  });
  run.stdin.end(prompt);

  const { exit, fault } = await run.ended;
  reader.end(exit.code === 0 && !fault);
  const verdict = reader.verdict();
  const usage = verdict?.usage ?? overspent;

  if (verdict && 'answer' in verdict) return withUsage(resultOfAnswer(verdict.answer), usage);
  if (overspent) return withUsage(overAllowance, usage);
  if (!verdict) throw run.failure(fault ?? unansweredFault(exit, reader.expected));
  if ('limit' in verdict) return withUsage({ fail: `The program reached its ${verdict.limit}` }, usage);
  const result = resultOfProviderError(verdict.error);
  if (result) return withUsage(result, usage);
  throw run.failure(fault ?? reportedError, { usage, said: verdict.error.text });
}
