// `claude -p --output-format json` prints one result; with `--verbose`, an array of messages that ends in it;
// with `stream-json`, those messages a line each. The shapes follow `SDKMessage` of the Claude Agent SDK.
import { z } from 'zod';
import { count } from '../../../shared/contract/schemas/primitives.js';
import { type Usage, usage } from '../../../shared/contract/schemas/results.js';
import { createJsonLines } from '../agents/json-lines.js';
import type { OutputReader, Verdict } from './output-reader.js';

const modelUsage = z.object({
  inputTokens: count,
  outputTokens: count,
  cacheReadInputTokens: count.default(0),
  cacheCreationInputTokens: count.default(0),
});

// Usage that cannot be read is unknown, which is no reason to lose the answer.
const resultMessage = z.object({
  type: z.literal('result'),
  subtype: z.string(),
  is_error: z.boolean(),
  result: z.string().optional(),
  errors: z.array(z.string()).catch([]),
  api_error_status: z.number().nullish(),
  num_turns: count.catch(1),
  total_cost_usd: z.number().catch(0),
  modelUsage: z.record(z.string(), modelUsage).catch({}),
});
type ResultMessage = z.output<typeof resultMessage>;

const assistantMessage = z.object({
  type: z.literal('assistant'),
  message: z.object({
    id: z.string(),
    usage: z.object({
      input_tokens: count,
      output_tokens: count,
      cache_read_input_tokens: count.catch(0),
      cache_creation_input_tokens: count.catch(0),
    }),
  }),
});

const rateLimitEvent = z.object({
  type: z.literal('rate_limit_event'),
  rate_limit_info: z.object({ status: z.string(), resetsAt: z.number().optional() }),
});

const claudeMessage = z.discriminatedUnion('type', [resultMessage, assistantMessage, rateLimitEvent]);

const ownLimits: Record<string, string> = {
  error_max_budget_usd: '--max-budget-usd',
  error_max_turns: '--max-turns',
};

export function readClaudeOutput(): OutputReader {
  let verdict: Verdict | undefined;
  let resetsAt: number | undefined;
  const soFar = { modelCalls: 0, inputTokens: 0, outputTokens: 0 };
  // One model call is printed once for each block of its content, under one id.
  const calls = new Map<string, { input: number; output: number }>();

  function countCall({ id, usage }: z.output<typeof assistantMessage>['message']): void {
    const input = usage.input_tokens + usage.cache_read_input_tokens + usage.cache_creation_input_tokens;
    soFar.inputTokens += input - (calls.get(id)?.input ?? 0);
    soFar.outputTokens += usage.output_tokens - (calls.get(id)?.output ?? 0);
    soFar.modelCalls = calls.set(id, { input, output: usage.output_tokens }).size;
  }

  function hear(value: unknown): void {
    const message = claudeMessage.safeParse(value).data;
    if (message?.type === 'result') verdict = { ...verdictOf(message, resetsAt), usage: usageOf(message) };
    if (message?.type === 'assistant') countCall(message.message);
    if (message?.type === 'rate_limit_event' && message.rate_limit_info.status === 'rejected')
      resetsAt = message.rate_limit_info.resetsAt;
  }

  return {
    ...createJsonLines((value) => [value].flat().forEach(hear)),
    verdict: () => verdict,
    usageSoFar: () => ({ ...soFar }),
    expected: 'a result in JSON; run claude with -p --output-format json',
  };
}

function verdictOf(message: ResultMessage, resetsAt?: number): Verdict {
  const { subtype, result } = message;
  // An API error comes with the subtype `success`, and its words where the answer would be.
  if (subtype === 'success' && !message.is_error && result !== undefined) return { answer: result };
  const limit = ownLimits[subtype];
  if (limit) return { limit };
  const text = [result ?? subtype, ...message.errors].join('\n');
  return { error: { text, httpStatus: message.api_error_status, resetsAt } };
}

/** From `modelUsage`, since the plain `usage` leaves out subagents. Zeros come from a crash, and mean unknown. */
function usageOf(message: ResultMessage): Usage | undefined {
  let [inputTokens, outputTokens] = [0, 0];
  for (const model of Object.values(message.modelUsage)) {
    inputTokens += model.inputTokens + model.cacheReadInputTokens + model.cacheCreationInputTokens;
    outputTokens += model.outputTokens;
  }
  if (inputTokens + outputTokens === 0) return undefined;
  const cost = message.total_cost_usd > 0 && { costUsd: message.total_cost_usd };
  return usage.safeParse({ modelCalls: Math.max(1, message.num_turns), inputTokens, outputTokens, ...cost })
    .data;
}
