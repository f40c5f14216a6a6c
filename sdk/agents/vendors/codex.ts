import { realpathSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import { driveCodex } from '../drivers/codex/app-server.js';
import { folderOfAskingRules } from './codex-rules.js';
import type { AgentRequest, Vendor } from './vendor.js';

/** These act without asking. */
const unaskedFeatures = ['apps', 'browser_use', 'computer_use', 'image_generation', 'view_image'];

/** Trust that is stated is not written into the user's own config. It is inherited, so each parent is named. */
function trust(folder: string, trust_level: string): object {
  const own = { [folder]: { trust_level }, [realpathSync(folder)]: { trust_level } };
  return dirname(folder) === folder ? own : { ...trust(dirname(folder), trust_level), ...own };
}

const hasOwnSandbox = ({ level, isSandboxed }: AgentRequest) => level === 'read' && !isSandboxed;

async function accessSettings(request: AgentRequest): Promise<object> {
  const { level, isSandboxed, program } = request;
  const { cwd, env } = program;
  if (level === 'full')
    return {
      cwd,
      approvalPolicy: 'on-request',
      sandbox: 'danger-full-access',
      config: { projects: trust(cwd, 'trusted') },
    };
  const ours = isSandboxed
    ? undefined
    : await folderOfAskingRules(env.CODEX_HOME ?? join(homedir(), '.codex'));
  const projects = {
    ...trust(cwd, 'untrusted'),
    ...(ours && { [realpathSync(ours)]: { trust_level: 'trusted' } }),
  };
  return {
    cwd: ours ? realpathSync(ours) : cwd,
    approvalPolicy: 'untrusted',
    // A command that has been allowed runs as it does for the other agents: once, and with the network.
    sandbox: hasOwnSandbox(request) ? 'read-only' : 'danger-full-access',
    config: {
      projects,
      web_search: 'disabled',
      ...Object.fromEntries(unaskedFeatures.map((name) => [`features.${name}`, false])),
    },
  };
}

/** OpenAI takes only a schema in which every key is required, so one that may be left out may be null. */
function strictSchema(schema: object): unknown {
  return JSON.parse(JSON.stringify(schema), (_, part: { properties?: object; required?: string[] }) => {
    if (!part.properties) return part;
    const properties = Object.entries(part.properties).map(([key, value]: [string, unknown]) => [
      key,
      part.required?.includes(key) ? value : { anyOf: [value, { type: 'null' }] },
    ]);
    const required = Object.keys(part.properties);
    return {
      ...part,
      properties: Object.fromEntries(properties) as object,
      required,
      additionalProperties: false,
    };
  });
}

/** Its own provider prefers a stored login, and a WebSocket. */
function meterOptions(meter: AgentRequest['meter']): string[] {
  if (!meter) return [];
  const provider = `{ name = "Meter", base_url = "${meter.url}/v1", wire_api = "responses", env_key = "OPENAI_API_KEY" }`;
  return ['-c', 'model_provider="metered"', '-c', `model_providers.metered=${provider}`];
}

export const vendor: Vendor = {
  variables: /^(OPENAI|AZURE_OPENAI|CODEX)_/,
  loosening: /^--(dangerously-|yolo|full-auto)/,
  instructionFiles: ['AGENTS.md', 'AGENTS.override.md'],

  async prepare(request) {
    const { program, prompt, model, session, schema, instructions, meter } = request;
    const access = await accessSettings(request);
    const settings = {
      ...access,
      approvalsReviewer: 'user',
      model,
      developerInstructions: instructions,
      // A thread that is resumed would go back to the provider that it began with.
      ...(meter && { modelProvider: 'metered' }),
    };
    // `codex exec` reads this variable, and the app server must be told it. It is not to replace a stored login.
    const apiKey = meter ? undefined : program.env.CODEX_API_KEY;
    const keyStore = apiKey ? ['-c', 'cli_auth_credentials_store="ephemeral"'] : [];
    const outputSchema = schema && (strictSchema(schema) as object);
    const sandboxPolicy =
      request.runsTm && hasOwnSandbox(request) ? { type: 'readOnly', networkAccess: true } : undefined;
    return {
      program: { ...program, args: ['app-server', ...program.args, ...keyStore, ...meterOptions(meter)] },
      drive: (link) =>
        driveCodex(link, {
          prompt,
          images: request.images,
          cwd: program.cwd,
          sessionId: session?.id,
          settings,
          outputSchema,
          sandboxPolicy,
          apiKey,
        }),
      expected: 'completing its turn',
    };
  },
};
