// OpenCode has no mode in which it asks. It is given an agent of ours, whose rules come after all of its user's.
import { randomUUID } from 'node:crypto';
import { fileURLToPath } from 'node:url';
import jsonc from 'jsonc-parser';
import type { AgentRequest } from './vendor.js';

/** Tools of MCP servers have an underscore in their names. A subagent's requests would never reach the client. */
const askingRules = {
  '*_*': 'ask',
  bash: 'ask',
  edit: 'ask',
  webfetch: 'ask',
  websearch: 'ask',
  task: 'deny',
  plan_enter: 'deny',
  plan_exit: 'deny',
};

const agentName = 'terminal-message';
const shell = fileURLToPath(new URL('files/opencode-shell', import.meta.url));

function meteredProviders({ url, token, providers }: NonNullable<AgentRequest['meter']>): object {
  const entries = providers.map((name) => {
    const [ownName, version] = name === 'gemini' ? ['google', 'v1beta'] : [name, 'v1'];
    return [ownName, { options: { baseURL: `${url}/${version}`, apiKey: token } }] as const;
  });
  return { provider: Object.fromEntries(entries), enabled_providers: entries.map(([name]) => name) };
}

/** Its request to leave the folder does not say what for. An edit or a command there still has a request of its own. */
function reaching(folders: AgentRequest['folders']): object {
  if (!folders) return {};
  return { external_directory: { [`${folders.attachments}/*`]: 'allow', [`${folders.outbox}/*`]: 'allow' } };
}

export function openCodeVariables(
  env: NodeJS.ProcessEnv,
  {
    asks,
    runsAnything = !asks,
    meter,
    folders,
  }: { asks: boolean; runsAnything?: boolean } & Pick<AgentRequest, 'meter' | 'folders'>,
): NodeJS.ProcessEnv {
  const given = (jsonc.parse(env.OPENCODE_CONFIG_CONTENT ?? '') ?? {}) as Record<string, object | undefined>;
  const config = {
    ...given,
    default_agent: agentName,
    agent: {
      ...given.agent,
      [agentName]: { mode: 'primary', permission: asks ? { ...askingRules, ...reaching(folders) } : {} },
    },
    // Or a refusal would end the run.
    experimental: { ...given.experimental, continue_loop_on_deny: true },
    // Both run the folder's own programs after an edit.
    ...(asks && { formatter: false, lsp: false }),
    ...(!runsAnything && { shell }),
    ...(meter && meteredProviders(meter)),
  };
  return {
    ...env,
    OPENCODE_CONFIG_CONTENT: JSON.stringify(config),
    // It also serves on a port of this machine, to anyone unless it has a password.
    OPENCODE_SERVER_PASSWORD: randomUUID(),
    // Only its log tells of a model call that it is trying again.
    OPENCODE_PRINT_LOGS: '1',
    OPENCODE_LOG_LEVEL: 'ERROR',
  };
}
