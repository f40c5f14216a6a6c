import { readFile } from 'node:fs/promises';
import { homedir } from 'node:os';
import { join } from 'node:path';
import jsonc from 'jsonc-parser';
import { z } from 'zod';
import { driveClaudeStream, streamArguments, streamVariables } from '../drivers/claude/stream.js';
import type { AgentRequest, Vendor } from './vendor.js';

/** The others act without asking: they make a worktree, write to other sessions, or bring permissions of their own. */
const askingTools =
  'Read,Glob,Grep,Edit,Write,NotebookEdit,Bash,WebFetch,WebSearch,Agent,TodoWrite,TaskStop,ToolSearch,AskUserQuestion';

/** Its requests name no folder, so each command must start in the one that the person takes for granted. */
const askingVariables = { CLAUDE_BASH_MAINTAIN_PROJECT_WORKING_DIR: '1' };

/** These wait for someone at a terminal, or for a later time. */
const unattendedLacks = 'EnterPlanMode,ExitPlanMode,ScheduleWakeup,CronCreate';

const rules = z.array(z.string()).catch([]);
const settingsFile = z
  .object({ permissions: z.object({ allow: rules, deny: rules }) })
  .catch({ permissions: { allow: [], deny: [] } });

async function rulesIn(path: string) {
  const text = await readFile(path, 'utf8').catch(() => '');
  return settingsFile.parse(jsonc.parse(text)).permissions;
}

/** A rule to ask outranks one to allow. Of the folder's settings, only what forbids is kept. */
async function askingSettings({ cwd, env, args }: AgentRequest['program']): Promise<object> {
  const user = await rulesIn(join(env.CLAUDE_CONFIG_DIR ?? join(homedir(), '.claude'), 'settings.json'));
  const folder = await Promise.all(
    ['settings.json', 'settings.local.json'].map((name) => rulesIn(join(cwd, '.claude', name))),
  );
  const ask = [
    ...['Edit', 'Write', 'NotebookEdit', 'WebFetch', 'WebSearch', 'Agent(isolation:worktree)'],
    // After a `cd`, the program does not see that a link leads out of the folder.
    'Bash(cd *)',
    // What the operator has named for this very worker stays allowed.
    ...user.allow.filter((rule) => /^(Bash|Read|Glob|Grep|mcp__)/.test(rule) && !args.includes(rule)),
  ];
  return {
    permissions: { ask, deny: folder.flatMap(({ deny }) => deny), disableBypassPermissionsMode: 'disable' },
    sandbox: { autoAllowBashIfSandboxed: false },
    autoMemoryEnabled: false,
  };
}

export const vendor: Vendor = {
  variables: new RegExp(
    [
      '^(ANTHROPIC|CLAUDE|DISABLE)_',
      process.env.CLAUDE_CODE_USE_BEDROCK && '^AWS_',
      process.env.CLAUDE_CODE_USE_VERTEX && '^(GOOGLE|CLOUD_ML|VERTEX)_',
    ]
      .filter(Boolean)
      .join('|'),
  ),
  // Only tools of MCP servers may be allowed by name.
  loosening:
    /^--((allow-)?dangerously-skip-permissions|permission-(mode|prompt)|setting|add-dir|tools|agent|allowed-?[tT]ools(?!([=, ]+mcp__[\w*-]+)+($| -)))/,
  instructionFiles: ['CLAUDE.md', '.claude/CLAUDE.md', 'CLAUDE.local.md'],

  async prepare({ program, prompt, images, level, model, session, schema, budgetUsd, instructions, meter }) {
    const settings = {
      ...(level !== 'full' && (await askingSettings(program))),
      ...(meter && { env: { ANTHROPIC_BASE_URL: meter.url } }),
    };
    const options = {
      // Also for `full`, since the program refuses to skip its permissions as root.
      'permission-mode': 'default',
      'disallowed-tools': unattendedLacks,
      model,
      resume: session?.id,
      'json-schema': schema && JSON.stringify(schema),
      'max-budget-usd': budgetUsd,
      'append-system-prompt': instructions,
      ...(level !== 'full' && { tools: askingTools, 'setting-sources': 'user' }),
      settings: Object.keys(settings).length > 0 && JSON.stringify(settings),
    };
    const args = Object.entries(options).flatMap(([name, value]) => (value ? `--${name}=${value}` : []));
    return {
      program: {
        ...program,
        args: [...streamArguments, ...args, ...program.args],
        env: { ...program.env, ...streamVariables, ...(level !== 'full' && askingVariables) },
      },
      drive: (link) => driveClaudeStream(link, prompt, images),
      expected: 'a result',
    };
  },
};
