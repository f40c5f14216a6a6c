// The providers whose keys the worker holds, from the vendors' usual variables.
import { TmError } from '../../shared/contract/errors.js';
import { type AgentName, catalog } from '../agents/vendors/catalog.js';
import type { ProviderName } from './apis/api.js';

export interface Provider {
  /** With no trailing slash. The path that a program sends is added, less `basePath`. */
  baseUrl: string;
  basePath: string;
  isVendor: boolean;
  /** The key, among others. */
  headers: Record<string, string>;
  key: string;
}
export type Providers = Partial<Record<ProviderName, Provider>>;

const vendors = {
  anthropic: {
    keys: { ANTHROPIC_API_KEY: 'x-api-key', ANTHROPIC_AUTH_TOKEN: 'authorization' },
    baseVariable: 'ANTHROPIC_BASE_URL',
    origin: 'https://api.anthropic.com',
    basePath: '',
  },
  openai: {
    keys: { CODEX_API_KEY: 'authorization', OPENAI_API_KEY: 'authorization' },
    baseVariable: 'OPENAI_BASE_URL',
    origin: 'https://api.openai.com',
    basePath: '/v1',
  },
  gemini: {
    keys: {
      GEMINI_API_KEY: 'x-goog-api-key',
      GOOGLE_API_KEY: 'x-goog-api-key',
      GOOGLE_GENERATIVE_AI_API_KEY: 'x-goog-api-key',
    },
    baseVariable: 'GOOGLE_GEMINI_BASE_URL',
    origin: 'https://generativelanguage.googleapis.com',
    basePath: '',
  },
} satisfies Record<ProviderName, object>;

const allNames = Object.keys(vendors) as ProviderName[];
const namesOfAgent: Partial<Record<AgentName, ProviderName[]>> = {
  claude: ['anthropic'],
  codex: ['openai'],
  gemini: ['gemini'],
};
const providersOf = (agent?: AgentName) => (agent && namesOfAgent[agent]) ?? allNames;

/** With one of these the agent calls a cloud's own API, which the meter does not speak. */
const cloudSwitches: Partial<Record<AgentName, string[]>> = {
  claude: ['CLAUDE_CODE_USE_BEDROCK', 'CLAUDE_CODE_USE_VERTEX', 'CLAUDE_CODE_USE_FOUNDRY'],
  gemini: ['GOOGLE_GENAI_USE_VERTEXAI', 'GOOGLE_GENAI_USE_GCA'],
};

export const keyVariables = allNames.flatMap((name) => Object.keys(vendors[name].keys));

export const hasAnyKey = () => keyVariables.some((name) => process.env[name]?.trim());
/** The names of those that the worker reads for the meter. */
export const providerVariables = () => [
  ...keyVariables,
  ...allNames.map((name) => vendors[name].baseVariable),
];

const stillApply = 'Without --meter, the ceilings on calls and tokens still apply.';

function providerOf(name: ProviderName, env: NodeJS.ProcessEnv): Provider | undefined {
  const { keys, baseVariable, origin, basePath } = vendors[name];
  const [variable, header] = Object.entries(keys).find(([variable]) => env[variable]?.trim()) ?? [];
  if (!variable || !header) return undefined;
  const key = env[variable]?.trim() ?? '';
  if (!/^[!-~]+$/.test(key))
    throw new TmError('invalid_config', `${variable} holds a space or a sign that no key has. Set it anew.`);
  const base = URL.parse(env[baseVariable]?.trim() || origin + basePath);
  if (!base || !/^https?:$/.test(base.protocol) || base.username || base.search)
    throw new TmError('invalid_config', `${baseVariable} must be an address such as ${origin}${basePath}.`);
  return {
    baseUrl: base.origin + base.pathname.replace(/\/+$/, ''),
    basePath,
    isVendor: base.origin === origin,
    headers: {
      ...(name === 'anthropic' && customHeaders(env.ANTHROPIC_CUSTOM_HEADERS)),
      [header]: header === 'authorization' ? `Bearer ${key}` : key,
    },
    key,
  };
}

function customHeaders(lines = ''): Record<string, string> {
  const found = [...lines.matchAll(/^\s*([\w-]+):[ \t]*([ -~]*)/gm)];
  return Object.fromEntries(found.map(([, name = '', value = '']) => [name.toLowerCase(), value]));
}

/** Those that the agent can use, or with no agent any program. Throws, with the mend, if there is none. */
export function findProviders(agent?: AgentName, env: NodeJS.ProcessEnv = process.env): Providers {
  const cloud = (agent && cloudSwitches[agent])?.find((name) => /^(1|true)$/i.test(env[name] ?? ''));
  if (cloud)
    throw new TmError(
      'invalid_config',
      `The meter cannot follow an agent that has ${cloud} set. ${stillApply}`,
    );
  const names = providersOf(agent);
  const found = names.flatMap((name) => {
    const provider = providerOf(name, env);
    return provider ? [[name, provider] as const] : [];
  });
  if (found.length > 0) return Object.fromEntries(found);
  const usual = names.map((name) => `${name.toUpperCase()}_API_KEY`).join(' or ');
  throw new TmError(
    'invalid_config',
    `The meter needs an API key for ${agent ? catalog[agent].title : 'the program'}, in ${usual}: a subscription login has no key and no price. ${stillApply}`,
  );
}

/** Why `--meter` cannot work here, or nothing if it can. It reads only the environment. */
export function meterObstacle(agent?: AgentName, env: NodeJS.ProcessEnv = process.env): string | undefined {
  try {
    findProviders(agent, env);
    return undefined;
  } catch (error) {
    if (error instanceof TmError) return error.message;
    throw error;
  }
}

/** What sends a program to the meter. */
export function meterVariables(providers: Providers, url: string, token: string): Record<string, string> {
  const entries = allNames.flatMap((name): [string, string][] => {
    const { baseVariable, basePath } = vendors[name];
    if (!providers[name]) return [];
    return [
      [baseVariable, url + basePath],
      [`${name.toUpperCase()}_API_KEY`, token],
    ];
  });
  return Object.fromEntries(entries);
}
