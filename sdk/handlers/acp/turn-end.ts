// How an ACP turn ended, as a handler's result. The ACP SDK hands on an agent's response unchecked.
import { z } from 'zod';
import { count } from '../../../shared/contract/schemas/primitives.js';
import { type HandlerResult, type Usage, usage } from '../../../shared/contract/schemas/results.js';
import { resultOfAnswer } from '../agents/answer.js';

const turnEnd = z.object({ stopReason: z.string() });

/** Not yet in the stable protocol, so an agent may leave it out. */
const tokenReport = z.object({
  usage: z.object({ totalTokens: count.min(1), outputTokens: count }),
});

/** Another attempt would end the same way, and spend as much again. */
const finalStops = new Map([
  ['refusal', 'The agent refused to go on'],
  ['max_tokens', 'The agent reached its limit of tokens before it had answered'],
  ['max_turn_requests', 'The agent reached its limit of model calls before it had answered'],
]);

/** Undefined for a turn that was cancelled, or that ended in a way which the protocol lacks. */
export function resultOfTurn(response: unknown, answer: string): HandlerResult | undefined {
  const stopReason = turnEnd.safeParse(response).data?.stopReason ?? '';
  if (stopReason === 'end_turn') return resultOfAnswer(answer);
  const fail = finalStops.get(stopReason);
  return fail === undefined ? undefined : { fail };
}

export function usageOfTurn(response: unknown, costUsd: number | undefined): Usage | undefined {
  const tokens = tokenReport.safeParse(response).data?.usage;
  if (!tokens) return undefined;
  const { totalTokens, outputTokens } = tokens;
  const cost = costUsd !== undefined && { costUsd };
  return usage.safeParse({ modelCalls: 1, inputTokens: totalTokens - outputTokens, outputTokens, ...cost })
    .data;
}
