// All that the meter forwards.
import { messages } from './anthropic.js';
import type { ModelApi, ProviderName } from './api.js';
import { generateContent } from './gemini.js';
import { chatCompletions, responses } from './openai.js';

const modelApis = [messages, responses, chatCompletions, generateContent];

/** These only count tokens, and cost nothing. */
const freeRoutes: [ProviderName, RegExp][] = [
  ['anthropic', /^\/v1\/messages\/count_tokens$/],
  ['openai', /^\/v1\/responses\/input_tokens$/],
  ['gemini', /^\/v1(beta|alpha)?\/models\/[\w.-]+:countTokens$/],
];

export function findRoute(path: string): { provider: ProviderName; api?: ModelApi } | undefined {
  const api = modelApis.find(({ route }) => route.test(path));
  const provider = api?.provider ?? freeRoutes.find(([, route]) => route.test(path))?.[0];
  return provider && { provider, api };
}
