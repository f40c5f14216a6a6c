import { z } from 'zod';

export type ProviderName = 'anthropic' | 'openai' | 'gemini';
export type Body = Record<string, unknown>;

/** What a call used. `input` takes in the cached tokens, and `output` the reasoning. */
export interface CallTokens {
  input: number;
  output: number;
  cacheRead: number;
  cacheWrite: number;
  /** Of `cacheWrite`, those that are kept for an hour. */
  cacheWriteLong?: number;
  /** The fees of the provider's own tools. */
  toolsUsd?: number;
}

/** What a request says about its price. */
export interface Terms {
  model: string;
  /** For each of its `answers`. */
  outputLimit: number;
  answers: number;
  /** How much dearer its tier of service is. */
  surcharge: number;
}

/** One of the providers' ways to call a model. */
export interface ModelApi {
  provider: ProviderName;
  /** The path, as the program sends it. */
  route: RegExp;
  /** Throws for a request whose price it cannot tell. */
  terms: (body: Body, path: string) => Terms;
  /** The request as it is sent. `isVendor` is false for a server that only speaks the vendor's API. */
  limited: (body: Body, outputLimit: number, isVendor: boolean) => Body;
  /** The free call with which the provider counts a request's input. */
  counting?: (body: Body, path: string) => { path: string; body: Body; field: string };
  /** Where a reply has its usage, and the signs that this is its last. */
  usagePaths: readonly string[];
  /** From the latest value at each of those paths. Nothing unless the count is whole and final. */
  usage: (found: Body) => CallTokens | undefined;
  /** The fee for the use of a tool that a value at one of those paths shows. */
  feeOf?: (path: string, value: unknown) => number;
}

export const usdPerSearch = 0.01;

export const modelName = z.string().min(1).max(200);
export const limit = z.int().min(1).max(10_000_000);
export const answerCount = z.int().min(1).max(64).nullish();
export const tokenCount = z.int().min(0).max(1e10);
export const optionalCount = tokenCount.nullish().transform((count) => count ?? 0);

export function pick(body: Body, names: string[]): Body {
  return Object.fromEntries(Object.entries(body).filter(([name]) => names.includes(name)));
}
