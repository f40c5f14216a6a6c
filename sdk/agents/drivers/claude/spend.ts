// What one run of Claude Code has spent. Its results count from the start of the session, not of the run.
import type { ModelTokens, Spend } from '../../stream/events.js';
import type { AssistantMessage, ModelUsage, ResultMessage } from './messages.js';

export function createClaudeSpend() {
  // One model call is printed once for each block of its content, under one id.
  const callsSinceResult = new Map<string, ModelTokens>();
  let callsBeforeResult = 0;
  let beforeRun: { models: ModelUsage; costUsd: number } | undefined;
  let reported: Spend = {};

  /** A lower bound, since it misses the program's own side calls. */
  function soFar(): Spend {
    if (callsSinceResult.size === 0) return reported;
    const tokens = [...(reported.tokens ?? []), ...callsSinceResult.values()];
    return { modelCalls: callsBeforeResult + callsSinceResult.size, tokens };
  }

  return {
    countCall({ id, model, usage }: AssistantMessage['message']): Spend {
      const { cache_read_input_tokens: cacheRead, cache_creation_input_tokens: cacheWrite } = usage;
      const input = usage.input_tokens + cacheRead + cacheWrite;
      const output = Math.max(usage.output_tokens, callsSinceResult.get(id)?.output ?? 0);
      callsSinceResult.set(id, { model, calls: 1, input, output, cacheRead, cacheWrite });
      return soFar();
    },

    countOutput(id: string, output: number): Spend {
      const call = callsSinceResult.get(id);
      if (call) call.output = output;
      return soFar();
    },

    /** From `modelUsage`, since the plain `usage` leaves out subagents. Zeros come from a crash, and mean unknown. */
    countResult(result: ResultMessage): Spend {
      beforeRun ??= spentBefore(result);
      const models = less(result.modelUsage, beforeRun.models);
      const modelCalls = callsBeforeResult + callsSinceResult.size || Math.max(1, result.num_turns);
      const tokens = Object.entries(models)
        .map(([model, used]) => tokensOf(model, used, modelCalls))
        .filter(({ input, output }) => input + output > 0);
      if (tokens.length === 0) return soFar();
      const costUsd = result.total_cost_usd - beforeRun.costUsd;
      // For a model that it does not know, the program's figure is a guess.
      const isPriced = costUsd > 0 && Object.values(models).every(({ costBasis }) => costBasis !== 'unknown');
      callsBeforeResult += callsSinceResult.size;
      callsSinceResult.clear();
      return (reported = { modelCalls, tokens, costUsd: isPriced ? costUsd : undefined });
    },
  };
}

/** If the run's first result was not printed, nothing tells its share from that of earlier runs. */
function spentBefore(result: ResultMessage): { models: ModelUsage; costUsd: number } {
  const own = result.result_index === 0 ? result.model_usage_since_last_result : undefined;
  const models = own ? less(result.modelUsage, own) : {};
  return { models, costUsd: Object.values(models).reduce((sum, { costUSD }) => sum + costUSD, 0) };
}

function less(whole: ModelUsage, part: ModelUsage): ModelUsage {
  const figures = [
    'inputTokens',
    'outputTokens',
    'cacheReadInputTokens',
    'cacheCreationInputTokens',
    'costUSD',
  ] as const;
  const rest = structuredClone(whole);
  for (const [model, used] of Object.entries(rest))
    for (const figure of figures) used[figure] -= part[model]?.[figure] ?? 0;
  return rest;
}

function tokensOf(model: string, used: ModelUsage[string], calls: number): ModelTokens {
  const { cacheReadInputTokens: cacheRead, cacheCreationInputTokens: cacheWrite } = used;
  const input = used.inputTokens + cacheRead + cacheWrite;
  return { model, calls, input, output: used.outputTokens, cacheRead, cacheWrite };
}
