// What each agent is given of its user's home folder, and where it goes to reach its provider.
import { homedir } from 'node:os';
import { join } from 'node:path';
import type { AgentName } from '../agents/vendors/catalog.js';

interface AgentHome {
  /** From the home folder. The user's settings are copied, and the login is shared, since it renews itself. */
  settings: string[];
  login: string[];
  /** The one folder that outlasts a job, and what in there is no session and is removed all the same. */
  sessions: string;
  forgotten?: string[];
  /** If it could write in this folder, it would try to install packages there in every job. */
  sealed?: string;
  /** The variables that move a folder of the home somewhere else. */
  moved: Record<string, string>;
  hosts: string[];
  /** It tries these by itself, and works without them. They are refused without a word. */
  idleHosts: string[];
  variables?: Record<string, string>;
}

const providerHosts = {
  ANTHROPIC: 'api.anthropic.com',
  OPENAI: 'api.openai.com',
  GEMINI: 'generativelanguage.googleapis.com',
  OPENROUTER: 'openrouter.ai',
};

export const agentHomes: Record<AgentName, AgentHome> = {
  claude: {
    settings: ['.claude/settings.json', '.claude/CLAUDE.md'],
    login: ['.claude/.credentials.json'],
    sessions: '.claude/projects',
    moved: { '.claude': 'CLAUDE_CONFIG_DIR' },
    hosts: [providerHosts.ANTHROPIC, 'platform.claude.com', 'console.anthropic.com'],
    idleHosts: [],
    // It would read its memory, as instructions, from among its sessions.
    variables: { CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1', CLAUDE_CODE_DISABLE_AUTO_MEMORY: '1' },
  },
  codex: {
    settings: ['.codex/config.toml', '.codex/AGENTS.md'],
    login: ['.codex/auth.json'],
    sessions: '.codex/sessions',
    moved: { '.codex': 'CODEX_HOME' },
    hosts: [providerHosts.OPENAI, 'chatgpt.com', 'auth.openai.com'],
    idleHosts: ['ab.chatgpt.com'],
  },
  gemini: {
    settings: ['.gemini/settings.json', '.gemini/GEMINI.md'],
    login: ['.gemini/oauth_creds.json', '.gemini/google_accounts.json'],
    sessions: '.gemini/tmp',
    forgotten: ['.gemini/tmp/bin'],
    moved: {},
    hosts: [providerHosts.GEMINI, 'cloudcode-pa.googleapis.com', 'oauth2.googleapis.com'],
    idleHosts: ['play.googleapis.com'],
  },
  opencode: {
    settings: ['opencode.json', 'opencode.jsonc', 'AGENTS.md'].map((name) => `.config/opencode/${name}`),
    login: ['.local/share/opencode/auth.json'],
    sessions: '.local/share/opencode',
    forgotten: ['.local/share/opencode/bin', '.local/share/opencode/mcp-auth.json'],
    sealed: '.config/opencode',
    moved: { '.config': 'XDG_CONFIG_HOME', '.local/share': 'XDG_DATA_HOME' },
    hosts: [...Object.values(providerHosts), 'opencode.ai', 'chatgpt.com', 'auth.openai.com'],
    idleHosts: [],
    variables: { OPENCODE_DISABLE_MODELS_FETCH: '1', OPENCODE_DISABLE_AUTOUPDATE: '1' },
  },
};

/** Where the user has that file of the agent's. */
export function usersFile({ moved }: AgentHome, name: string): string {
  for (const [folder, variable] of Object.entries(moved)) {
    const place = process.env[variable];
    if (place && name.startsWith(`${folder}/`)) return join(place, name.slice(folder.length));
  }
  return join(homedir(), name);
}

/** The providers that a program's variables, and the texts of its settings, send it to. */
export function hostsNamedIn(variables: string[], settings: string[]): string[] {
  const urls = [
    ...variables.filter((name) => name.endsWith('_BASE_URL')).map((name) => process.env[name]),
    ...settings.flatMap((text) =>
      [...text.matchAll(/base_?url"?\s*[:=]\s*["']([^"']+)/gi)].map(([, url]) => url),
    ),
  ];
  return [
    ...urls.flatMap((url) => URL.parse(url ?? '')?.host ?? []),
    ...Object.entries(providerHosts).flatMap(([name, host]) =>
      variables.includes(`${name}_API_KEY`) ? host : [],
    ),
  ];
}
