import { z } from 'zod';
import {
  type ModelApi,
  answerCount,
  limit,
  modelName,
  optionalCount,
  pick,
  tokenCount,
  usdPerSearch,
} from './api.js';

/** For a call that states no limit. The older models of Chat Completions refuse a higher one. */
const unstatedLimits = { responses: 128_000, chat: 16_384 };

const request = z.object({
  model: modelName,
  service_tier: z.unknown().optional(),
  max_output_tokens: limit.nullish(),
  max_completion_tokens: limit.nullish(),
  max_tokens: limit.nullish(),
  n: answerCount,
});

const surchargeOf = (tier: unknown) => (tier === 'priority' || tier === 'fast' ? 2 : 1);

const cached = z.object({ cached_tokens: optionalCount, cache_write_tokens: optionalCount }).nullish();

const cacheOf = (details: z.output<typeof cached>) => ({
  cacheRead: details?.cached_tokens ?? 0,
  cacheWrite: details?.cache_write_tokens ?? 0,
});

// In both, the output takes in the reasoning.
const responseUsage = z.object({
  input_tokens: tokenCount,
  output_tokens: tokenCount,
  input_tokens_details: cached,
});
const chatUsage = z.object({
  prompt_tokens: tokenCount,
  completion_tokens: tokenCount,
  total_tokens: optionalCount,
  prompt_tokens_details: cached,
});

const counted = 'model input instructions tools tool_choice text reasoning previous_response_id conversation';

export const responses: ModelApi = {
  provider: 'openai',
  route: /^\/v1\/responses$/,

  terms(body) {
    const { model, max_output_tokens, service_tier } = request.parse(body);
    const outputLimit = max_output_tokens ?? unstatedLimits.responses;
    return { model, outputLimit, answers: 1, surcharge: surchargeOf(service_tier) };
  },

  limited: (body, max_output_tokens) => ({ ...body, max_output_tokens }),

  counting: (body, path) => ({
    path: `${path}/input_tokens`,
    body: pick(body, counted.split(' ')),
    field: 'input_tokens',
  }),

  usagePaths: ['usage', 'status', 'response.usage', 'response.status', 'output.type', 'response.output.type'],
  feeOf: (path, value) => (path.endsWith('output.type') && value === 'web_search_call' ? usdPerSearch : 0),
  usage(found) {
    const { data } = responseUsage.safeParse(found['response.usage'] ?? found.usage);
    const status = found['response.status'] ?? found.status;
    if (!data || status === 'queued' || (status === 'in_progress' && data.output_tokens === 0))
      return undefined;
    return { input: data.input_tokens, output: data.output_tokens, ...cacheOf(data.input_tokens_details) };
  },
};

export const chatCompletions: ModelApi = {
  provider: 'openai',
  route: /^\/v1\/chat\/completions$/,

  terms(body) {
    const { model, max_completion_tokens, max_tokens, n, service_tier } = request.parse(body);
    const outputLimit = max_completion_tokens ?? max_tokens ?? unstatedLimits.chat;
    return { model, outputLimit, answers: n ?? 1, surcharge: surchargeOf(service_tier) };
  },

  limited(body, outputLimit, isVendor) {
    const stated = ['max_completion_tokens', 'max_tokens'].filter((name) => body[name]);
    const names = stated.length > 0 ? stated : [isVendor ? 'max_completion_tokens' : 'max_tokens'];
    return {
      ...body,
      ...Object.fromEntries(names.map((name) => [name, outputLimit])),
      // A stream has no usage unless it is asked for.
      ...(body.stream === true && {
        stream_options: { ...(body.stream_options as object), include_usage: true },
      }),
    };
  },

  usagePaths: ['usage', 'choices.finish_reason'],
  usage(found) {
    const { data } = chatUsage.safeParse(found.usage);
    if (!data || !found['choices.finish_reason']) return undefined;
    // Some servers that speak this API have the reasoning only in the total.
    const output = Math.max(data.completion_tokens, data.total_tokens - data.prompt_tokens);
    return { input: data.prompt_tokens, output, ...cacheOf(data.prompt_tokens_details) };
  },
};
