// The coding agents that `--agent` drives. Light enough for the command line's start.
export const catalog = {
  claude: {
    title: 'Claude Code',
    package: '@anthropic-ai/claude-code',
    oldest: '2.1.358',
    login: 'Run "claude auth login", or set ANTHROPIC_API_KEY and restart the worker',
  },
  codex: {
    title: 'Codex',
    package: '@openai/codex',
    oldest: '0.177.3',
    login: 'Run "codex login", or set CODEX_API_KEY and restart the worker',
  },
  gemini: {
    title: 'Gemini CLI',
    package: '@google/gemini-cli',
    oldest: '0.72.0',
    login: 'Run "gemini" and sign in, or set GEMINI_API_KEY and restart the worker',
  },
  opencode: {
    title: 'OpenCode',
    package: 'opencode-ai',
    oldest: '1.19.5',
    login: 'Run "opencode auth login"',
  },
} as const;

export type AgentName = keyof typeof catalog;
export const agentNames = Object.keys(catalog) as [AgentName, ...AgentName[]];

/** The policy's usual two minutes are too few for coding. */
export const agentHandlerSeconds = 1800;
