// One attempt's model calls. Each is bounded, reserved, made and settled.
import type { ServerResponse } from 'node:http';
import { json } from 'node:stream/consumers';
import { ZodError } from 'zod';
import type { Usage } from '../../shared/contract/schemas/results.js';
import { sumOfUsage } from '../agents/cost/usage.js';
import type { Account, Decision } from './account.js';
import { type Body, type ModelApi, tokenCount } from './apis/api.js';
import { type Incoming, Refused } from './incoming.js';
import type { InputBound } from './input-bound.js';
import { readPrompt } from './prompt.js';
import { relay } from './relay.js';
import type { Tariff } from './tariff.js';
import { send } from './upstream.js';

export type Shortfall = Exclude<Decision, { verdict: 'granted' }>;

const countWithinMs = 10_000;
/** Providers call their count an estimate. */
const countMargin = 1.05;

const nothing: Usage = { modelCalls: 0, inputTokens: 0, outputTokens: 0, costUsd: 0 };

export class ModelCalls {
  /** By number: what each call used or, until that is known, what was reserved for it. */
  readonly #charges = new Map<number, Usage>();
  readonly #underWay = new Set<Promise<unknown>>();
  readonly #settling = new Set<Promise<unknown>>();
  #count = 0;

  constructor(
    private readonly account: Account,
    private readonly tariff: Tariff,
    private readonly inputBound: InputBound,
  ) {}

  get count(): number {
    return this.#count;
  }

  get usage(): Usage {
    return sumOfUsage([nothing, ...this.#charges.values()]) ?? {};
  }

  /** Resolves when the calls that have been granted so far are over and settled. */
  async ended(): Promise<void> {
    await Promise.all(this.#underWay);
  }

  /** Counts what was spent without the meter. */
  async add(usage: Usage): Promise<void> {
    await this.#settle(++this.#count, usage);
  }

  /** If the ceilings have no room for the call, the program is left waiting, and this resolves to why. */
  async make(api: ModelApi, incoming: Incoming, response: ServerResponse): Promise<Shortfall | undefined> {
    const left = new AbortController();
    response.once('close', () => left.abort());
    const terms = termsOf(api, incoming);
    const prompt = readPrompt(terms.model, incoming.json);
    const number = ++this.#count;
    // Some of OpenAI's models write their cache unasked, and charge for it.
    const worstOf = (tokens: number) =>
      this.tariff.worstCase(terms, prompt, tokens, api.provider === 'openai');

    // The money of the last call is on its way back.
    await Promise.all(this.#settling);
    const bound = this.inputBound.of(prompt);
    let worst = worstOf(bound.tokens);
    let decision: Decision | undefined;
    try {
      if (!bound.isGuess) decision = await this.account.reserve(number, worst, true, left.signal);
      if (decision?.verdict !== 'granted') {
        const counted = await countInput(api, incoming);
        if (counted !== undefined && (bound.isGuess || counted < bound.tokens)) worst = worstOf(counted);
        decision = await this.account.reserve(number, worst, false, left.signal);
      }
    } catch (error) {
      // It may have been granted, with the answer lost.
      void tracked(this.#underWay, this.#settle(number, nothing));
      throw error;
    }
    if (decision.verdict !== 'granted') return decision;

    const { outputTokens } = decision;
    const reservedUsd = worst.inputCostUsd + outputTokens * worst.usdPerOutputToken;
    const reserved = { ...nothing, modelCalls: 1, costUsd: reservedUsd, estimated: true };
    this.#charges.set(number, reserved);
    const outputLimit = Math.floor(outputTokens / terms.answers);
    const body = api.limited(incoming.json, outputLimit, incoming.provider.isVendor);
    const forward = async () => {
      const used = left.signal.aborted ? 'nothing' : await relay(incoming, body, response);
      if (used === 'nothing') return this.#settle(number, nothing);
      if (!used) return this.account.settle(number, {});
      if (used.input > 0) this.inputBound.learn(prompt, used.input);
      const costUsd = this.tariff.costOf(terms, used);
      return this.#settle(number, {
        modelCalls: 1,
        inputTokens: used.input,
        outputTokens: used.output,
        costUsd,
        estimated: true,
      });
    };
    await tracked(this.#underWay, forward());
    return undefined;
  }

  #settle(number: number, usage: Usage): Promise<void> {
    this.#charges.set(number, usage);
    return tracked(this.#settling, this.account.settle(number, usage));
  }
}

/** Keeps the work in the set, as a promise that never rejects, for as long as it lasts. */
function tracked(set: Set<Promise<unknown>>, work: Promise<void>): Promise<void> {
  const over: Promise<unknown> = work.catch(() => undefined).finally(() => set.delete(over));
  set.add(over);
  return work;
}

function termsOf(api: ModelApi, { json, path }: Incoming) {
  try {
    return api.terms(json, path);
  } catch (error) {
    if (!(error instanceof ZodError)) throw error;
    const fields = error.issues.map((issue) => issue.path.join('.')).join(' and ');
    throw new Refused(400, `The meter cannot price the call: its ${fields} is missing or out of range.`);
  }
}

/** Nothing if the provider will not count it. */
async function countInput(api: ModelApi, incoming: Incoming): Promise<number | undefined> {
  const asked = api.counting?.(incoming.json, incoming.path);
  if (!asked) return undefined;
  const query = new URLSearchParams([...incoming.query].filter(([name]) => name !== 'alt'));
  const request = { path: asked.path, query, headers: incoming.headers, body: JSON.stringify(asked.body) };
  try {
    const reply = await send(incoming.provider, request, AbortSignal.timeout(countWithinMs)).reply;
    const tokens = tokenCount.min(1).parse(((await json(reply)) as Body)[asked.field]);
    return Math.ceil(tokens * countMargin);
  } catch {
    return undefined;
  }
}
