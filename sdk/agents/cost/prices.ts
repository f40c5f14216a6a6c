import type { Prices } from '../../config/price-settings.js';
import type { ModelTokens } from '../stream/events.js';

/** In dollars. Undefined for a model with no known price. */
export type PriceList = (tokens: ModelTokens) => number | undefined;

/** The operator's prices, and behind them the library's, which it carries with it. */
export async function loadPriceList(own: Prices): Promise<PriceList> {
  const { calcPrice } = await import('@pydantic/genai-prices');
  return ({ model, calls, input, output, cacheRead, cacheWrite }) => {
    const fresh = input - cacheRead - cacheWrite;
    if (model === undefined || Math.min(fresh, output, cacheRead, cacheWrite) < 0) return undefined;
    // OpenCode puts the provider before the model's name.
    const name = model.slice(model.indexOf('/') + 1);
    const price = Object.entries(own).find(([priced]) => priced === model || priced === name)?.[1];
    if (price) {
      const cached =
        cacheRead * (price.cacheRead ?? price.input) + cacheWrite * (price.cacheWrite ?? price.input);
      return (fresh * price.input + cached + output * price.output) / 1e6;
    }
    // Some models cost more for a long prompt, which the sum of many short ones must not pass for.
    const share = (tokens: number) => Math.floor(tokens / calls);
    const usual = {
      input_tokens: Math.ceil(input / calls),
      output_tokens: Math.round(output / calls),
      cache_read_tokens: share(cacheRead),
      cache_write_tokens: share(cacheWrite),
    };
    const listed = calcPrice(usual, name)?.total_price;
    return listed === undefined ? undefined : listed * calls;
  };
}
