// What a model call costs, at worst and in fact.
import type { WorstCase } from '../../shared/contract/schemas/meter.js';
import type { PriceList } from '../agents/cost/prices.js';
import type { CallTokens, Terms } from './apis/api.js';
import type { Prompt } from './prompt.js';

/** Dollars for a million tokens of a model whose price is not known: above those of the usual coding models. */
export const assumedPrice = { input: 15, output: 75, cacheRead: 1.5, cacheWrite: 18.75 };

const leastOutputTokens = 2048;

function assumedCost({ input, output, cacheRead, cacheWrite }: CallTokens): number {
  const fresh = Math.max(0, input - cacheRead - cacheWrite);
  const cached = cacheRead * assumedPrice.cacheRead + cacheWrite * assumedPrice.cacheWrite;
  return (fresh * assumedPrice.input + cached + output * assumedPrice.output) / 1e6;
}

export function createTariff(priceOf: PriceList, onUnknown: (model: string) => void) {
  function listed(model: string, tokens: CallTokens): number {
    const price = priceOf({ ...tokens, model, calls: 1 });
    if (price === undefined) onUnknown(model);
    return price ?? assumedCost(tokens);
  }

  function costOf({ model, surcharge }: Terms, tokens: CallTokens): number {
    const { input, cacheWrite, cacheWriteLong = 0, toolsUsd = 0 } = tokens;
    // What is cached for an hour costs twice as much as what is not cached.
    const long = Math.min(cacheWriteLong, cacheWrite);
    const uncached = { input, output: 0, cacheRead: 0, cacheWrite: 0 };
    const again = long > 0 ? (listed(model, uncached) * long) / input : 0;
    const once = listed(model, { ...tokens, cacheWrite: cacheWrite - long });
    return (once + again) * surcharge + toolsUsd;
  }

  /** No cache is counted on, since any may have lapsed. */
  function worstCase(terms: Terms, { cache }: Prompt, inputTokens: number, mayWrite: boolean): WorstCase {
    const plain = { input: inputTokens, output: 0, cacheRead: 0, cacheWrite: 0 };
    const written = { ...plain, cacheWrite: inputTokens, cacheWriteLong: cache === 'long' ? inputTokens : 0 };
    const uncachedUsd = costOf(terms, plain);
    const outputTokens = terms.outputLimit * terms.answers;
    return {
      inputTokens,
      inputCostUsd: Math.max(uncachedUsd, cache || mayWrite ? costOf(terms, written) : 0),
      outputTokens,
      leastOutputTokens: Math.min(leastOutputTokens * terms.answers, outputTokens),
      usdPerOutputToken: (costOf(terms, { ...plain, output: outputTokens }) - uncachedUsd) / outputTokens,
    };
  }

  return { costOf, worstCase };
}
export type Tariff = ReturnType<typeof createTariff>;
