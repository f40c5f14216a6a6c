import { z } from 'zod';
import { strict } from '../../shared/contract/validate.js';

const dollars = z.number('must be a number of dollars for a million tokens, such as 2.5').min(0).max(1e6);

const price = strict({
  input: dollars.describe('Dollars for a million input tokens that are not cached'),
  output: dollars.describe('Dollars for a million output tokens'),
  cacheRead: dollars.optional().describe('Default: `input`'),
  cacheWrite: dollars.optional().describe('Default: `input`'),
});

export const priceSettings = z.record(z.string(), price);
export type Prices = z.output<typeof priceSettings>;
