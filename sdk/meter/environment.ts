import type { Program } from '../children/child.js';
import { type Providers, keyVariables, meterVariables } from './providers.js';

/** Each of these would take a program to a model some other way. */
const isOtherWay = (name: string) =>
  keyVariables.includes(name) ||
  /^((ANTHROPIC|CLAUDE|OPENAI|AZURE_OPENAI|CODEX|GEMINI|OPENROUTER)_(\w+_)?(KEY|TOKEN)|ANTHROPIC_CUSTOM_HEADERS)$/.test(
    name,
  );

/** Shorter ones are stand-ins for a server that needs none, and may be part of any text. */
const shortestKey = 8;

/** All the providers' keys that the worker has, whether or not the meter uses them. */
export function realKeys(): string[] {
  return Object.keys(process.env)
    .filter(isOtherWay)
    .map((name) => process.env[name]?.trim() ?? '')
    .filter((key) => key.length >= shortestKey);
}

export function withoutKeys(program: Program): Program {
  const keys = realKeys();
  const kept = Object.entries(program.env)
    .filter(([name]) => !isOtherWay(name))
    .map(([name, value]) => [name, keys.reduce((rest, key) => rest?.replaceAll(key, ''), value)] as const);
  return { ...program, env: Object.fromEntries(kept) };
}

export function sentToMeter(
  program: Program,
  providers: Providers,
  { url, token }: { url: string; token: string },
): Program {
  const { env } = withoutKeys(program);
  const direct = [env.NO_PROXY ?? env.no_proxy, '127.0.0.1'].filter(Boolean).join();
  const variables = { ...meterVariables(providers, url, token), NO_PROXY: direct, no_proxy: direct };
  return { ...program, env: { ...env, ...variables } };
}
