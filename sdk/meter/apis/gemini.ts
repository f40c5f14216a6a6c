import { z } from 'zod';
import { type Body, type ModelApi, answerCount, limit, optionalCount, tokenCount } from './api.js';

const route = /^\/v1(?:beta|alpha)?\/models\/([\w.-]{1,200}):(?:streamG|g)enerateContent$/;

const unstatedLimit = 65_536;

const searches = 'candidates.groundingMetadata.webSearchQueries';
const usdPerGrounding = 0.035;

const config = z.object({ maxOutputTokens: limit.nullish(), candidateCount: answerCount });

// The thoughts and the tools' prompts are billed, and are in neither of the other counts.
const usage = z.object({
  promptTokenCount: tokenCount,
  cachedContentTokenCount: optionalCount,
  toolUsePromptTokenCount: optionalCount,
  candidatesTokenCount: optionalCount,
  thoughtsTokenCount: optionalCount,
});

/** Google reads `max_output_tokens` as it does `maxOutputTokens`. */
function camelKeys(value: unknown): Body {
  const camel = (key: string) => key.replace(/_([a-z])/g, (_, letter: string) => letter.toUpperCase());
  return Object.fromEntries(Object.entries(value ?? {}).map(([key, field]) => [camel(key), field]));
}

const modelOf = (path: string) => route.exec(path)?.[1] ?? '';

export const generateContent: ModelApi = {
  provider: 'gemini',
  route,

  terms(body, path) {
    const { generationConfig, serviceTier } = camelKeys(body);
    const { maxOutputTokens, candidateCount } = config.parse(camelKeys(generationConfig));
    return {
      model: modelOf(path),
      outputLimit: maxOutputTokens ?? unstatedLimit,
      answers: candidateCount ?? 1,
      surcharge: typeof serviceTier === 'string' && /priority/i.test(serviceTier) ? 2 : 1,
    };
  },

  limited(body, maxOutputTokens) {
    const request = camelKeys(body);
    return { ...request, generationConfig: { ...camelKeys(request.generationConfig), maxOutputTokens } };
  },

  counting: (body, path) => ({
    path: path.replace(/:\w+$/, ':countTokens'),
    body: { generateContentRequest: { ...body, model: `models/${modelOf(path)}` } },
    field: 'totalTokens',
  }),

  // Each piece of a stream has the counts so far.
  usagePaths: ['usageMetadata', 'candidates.finishReason', 'promptFeedback.blockReason', searches],
  usage(found) {
    const { data } = usage.safeParse(found.usageMetadata);
    if (!data || !(found['candidates.finishReason'] ?? found['promptFeedback.blockReason'])) return undefined;
    return {
      input: data.promptTokenCount + data.toolUsePromptTokenCount,
      output: data.candidatesTokenCount + data.thoughtsTokenCount,
      cacheRead: data.cachedContentTokenCount,
      cacheWrite: 0,
      toolsUsd: Array.isArray(found[searches]) ? found[searches].length * usdPerGrounding : 0,
    };
  },
};
