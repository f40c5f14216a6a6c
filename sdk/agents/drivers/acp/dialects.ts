// The protocol says little of cost and of refusals, so each agent tells them in a way of its own.
import { z } from 'zod';
import { count } from '../../../../shared/contract/schemas/primitives.js';
import type { ProviderError, Spend } from '../../stream/events.js';

/** What the driver saw of one prompt. */
export interface Seen {
  model?: string;
  usageUpdates: number;
  steps: number;
}

export interface Dialect {
  /** `response` is the agent's answer to `session/prompt`, which the ACP SDK hands on unchecked. */
  tokensOf: (response: unknown, seen: Seen) => Spend;
  /** The failed model call, if this thought or this line of its log tells of one. */
  refusalInThought?: (thought: string) => ProviderError | undefined;
  refusalInLog?: (line: string) => ProviderError | undefined;
  /** Its request for a command lacks the folder, which comes in an update just before or just after it. */
  tellsFolderApart?: boolean;
  /** A tool call has only its tool's name until it is under way. */
  namesStepsLate?: boolean;
}

/** Not yet in the stable protocol, so an agent may leave it out. */
const tokenReport = z.object({
  usage: z.object({
    totalTokens: count.min(1),
    outputTokens: count,
    cachedReadTokens: count.catch(0),
    cachedWriteTokens: count.catch(0),
    thoughtTokens: count.catch(0),
  }),
});

const plain: Dialect = {
  tokensOf(response, { model, steps }) {
    const usage = tokenReport.safeParse(response).data?.usage;
    if (!usage) return {};
    const { outputTokens: output, cachedReadTokens: cacheRead, cachedWriteTokens: cacheWrite } = usage;
    const input = usage.totalTokens - output;
    return { modelCalls: 1, tokens: [{ model, calls: steps + 1, input, output, cacheRead, cacheWrite }] };
  },
};

const geminiReport = tokenReport.extend({
  _meta: z.object({
    quota: z.object({
      model_usage: z
        .array(
          z.object({
            model: z.string(),
            token_count: z.object({ input_tokens: count.min(1), output_tokens: count }),
          }),
        )
        .min(1),
    }),
  }),
});

const gemini: Dialect = {
  /** It tells each model's tokens, but the cached ones, the thoughts and the calls only for all together. */
  tokensOf(response, seen) {
    const { usage, _meta } = geminiReport.safeParse(response).data ?? {};
    if (!usage || !_meta) return plain.tokensOf(response, seen);
    const modelCalls = Math.max(1, seen.usageUpdates);
    const tokens = _meta.quota.model_usage.map(
      ({ model, token_count: { input_tokens: input, output_tokens } }) => {
        const share = (whole: number) =>
          Math.round((whole * input) / (usage.totalTokens - usage.outputTokens));
        const [output, cacheRead] = [
          output_tokens + share(usage.thoughtTokens),
          share(usage.cachedReadTokens),
        ];
        return { model, calls: Math.max(1, share(modelCalls)), input, output, cacheRead, cacheWrite: 0 };
      },
    );
    return { modelCalls, tokens };
  },
  refusalInThought(thought) {
    const text = /^\[Retry \d+\/\d+\] (.*)/.exec(thought)?.[1];
    return text === undefined
      ? undefined
      : { text, kind: text.startsWith('SERVER_ERROR') ? 'overload' : undefined };
  },
};

const openCode: Dialect = {
  tellsFolderApart: true,
  namesStepsLate: true,
  /** It tells the tokens of its last call alone, which are all of them only if it took no step. */
  tokensOf: (response, seen) => (seen.steps === 0 ? plain.tokensOf(response, seen) : {}),
  refusalInLog(line) {
    const text = /message="stream error" .* small=false .* error\.error="(.*)"/.exec(line)?.[1];
    return text === undefined ? undefined : { text };
  },
};

/** By the name that the agent gives itself. */
export function dialectOf(name: string | undefined): Dialect {
  return name === 'gemini-cli' ? gemini : name === 'OpenCode' ? openCode : plain;
}
