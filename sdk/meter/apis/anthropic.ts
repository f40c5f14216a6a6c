import { z } from 'zod';
import {
  type Body,
  type ModelApi,
  limit,
  modelName,
  optionalCount,
  pick,
  tokenCount,
  usdPerSearch,
} from './api.js';

const request = z.object({
  model: modelName,
  max_tokens: limit,
  speed: z.unknown().optional(),
  inference_geo: z.unknown().optional(),
});

const thinking = z.looseObject({ budget_tokens: z.number() });
const leastThinking = 1024;

const counts = z.object({
  input_tokens: tokenCount,
  output_tokens: tokenCount,
  cache_read_input_tokens: optionalCount,
  cache_creation_input_tokens: optionalCount,
  cache_creation: z.object({ ephemeral_1h_input_tokens: optionalCount }).nullish(),
});
const usage = counts.extend({
  server_tool_use: z.object({ web_search_requests: optionalCount }).nullish(),
  iterations: z.array(counts).nullish().catch(null),
});

const stated = (value: unknown): Body =>
  Object.fromEntries(Object.entries(value ?? {}).filter(([, field]) => field !== null));

export const messages: ModelApi = {
  provider: 'anthropic',
  route: /^\/v1\/messages$/,

  terms(body) {
    const { model, max_tokens, speed, inference_geo } = request.parse(body);
    const surcharge = (speed === 'fast' ? 6 : 1) * ((inference_geo ?? 'global') === 'global' ? 1 : 1.1);
    return { model, outputLimit: max_tokens, answers: 1, surcharge };
  },

  limited(body, max_tokens) {
    const asked = thinking.safeParse(body.thinking).data;
    if (max_tokens === body.max_tokens || !asked || asked.budget_tokens < max_tokens)
      return { ...body, max_tokens };
    const budget_tokens = Math.max(leastThinking, Math.floor(max_tokens / 2));
    return { ...body, max_tokens, thinking: { ...asked, budget_tokens } };
  },

  counting: (body, path) => ({
    path: `${path}/count_tokens`,
    body: pick(body, ['model', 'messages', 'system', 'tools', 'tool_choice', 'thinking', 'output_config']),
    field: 'input_tokens',
  }),

  // A stream's first event has the input. Its `message_delta` has the totals, with null for what has not changed.
  usagePaths: ['message.usage', 'usage'],
  usage(found) {
    const last = stated(found.usage);
    const { data } = usage.safeParse({ ...stated(found['message.usage']), ...last });
    if (!data || last.output_tokens === undefined) return undefined;
    // The totals leave out what the provider did by itself, such as a compaction.
    const total = (of: (part: z.output<typeof counts>) => number) =>
      Math.max(
        of(data),
        (data.iterations ?? []).reduce((sum, part) => sum + of(part), 0),
      );
    const cacheRead = total((part) => part.cache_read_input_tokens);
    const cacheWrite = total((part) => part.cache_creation_input_tokens);
    return {
      input: total((part) => part.input_tokens) + cacheRead + cacheWrite,
      output: total((part) => part.output_tokens),
      cacheRead,
      cacheWrite,
      cacheWriteLong: total((part) => part.cache_creation?.ephemeral_1h_input_tokens ?? 0),
      toolsUsd: (data.server_tool_use?.web_search_requests ?? 0) * usdPerSearch,
    };
  },
};
