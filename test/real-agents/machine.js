// A developer's machine: a repository, the four agents set up for the scripted model, and `tm`.
import { execFileSync } from 'node:child_process';
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  realpathSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { hasOnlyLoopback } from '../../scripts/setup/agents.js';
import { Cli, tmScript } from '../support/cli.js';
import { startModel } from './model/server.js';

if (!hasOnlyLoopback()) throw new Error("The agents' programs run only under `npm run test:agents`.");

export const agents = ['claude', 'codex', 'gemini', 'opencode'];

const key = 'made-up-key';

export class Machine {
  // Codex sets up none of its helpers for a home under /tmp.
  root = realpathSync(mkdtempSync('/var/tmp/tm-machine-'));
  home = join(this.root, 'home');
  folder = join(this.root, 'repository');
  cli = new Cli();

  static async open() {
    const machine = new Machine();
    machine.model = await startModel();
    machine.write('notes.txt', 'INSIDE THE FOLDER\n');
    machine.write('../secret.txt', 'OUTSIDE THE FOLDER\n');
    machine.git('init', '--quiet');
    machine.setUpAgents();
    return machine;
  }

  /** `more` has each agent's further settings, as its user might have them. */
  setUpAgents(more = {}) {
    const { url } = this.model;
    this.write('../home/.claude/settings.json', more.claude ?? {});
    this.write(
      '../home/.codex/config.toml',
      `model_provider = "scripted"
check_for_update_on_startup = false
analytics.enabled = false
features.plugins = false
model_providers.scripted = { name = "Scripted", base_url = "${url}/v1", wire_api = "responses", env_key = "OPENAI_API_KEY" }
${more.codex ?? ''}`,
    );
    this.write('../home/.gemini/settings.json', {
      security: { auth: { selectedType: 'gemini-api-key' } },
      general: { enableAutoUpdate: false },
      privacy: { usageStatisticsEnabled: false },
      ...more.gemini,
    });
    this.write('../home/.config/opencode/opencode.json', {
      autoupdate: false,
      model: 'anthropic/claude-sonnet-4-5',
      provider: { anthropic: { options: { baseURL: `${url}/v1` } } },
      ...more.opencode,
    });
    this.agentVariables = {
      ANTHROPIC_BASE_URL: url,
      ANTHROPIC_API_KEY: key,
      CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
      OPENAI_API_KEY: key,
      GOOGLE_GEMINI_BASE_URL: url,
      GEMINI_API_KEY: key,
      OPENCODE_DISABLE_MODELS_FETCH: '1',
    };
  }

  /** What `--command` and `--acp` need, and `--agent` does not. */
  get envFlags() {
    return ['--env', Object.keys(this.agentVariables).join()];
  }

  path(name) {
    return resolve(this.folder, name);
  }

  write(name, content, mode) {
    mkdirSync(dirname(this.path(name)), { recursive: true });
    writeFileSync(this.path(name), typeof content === 'string' ? content : JSON.stringify(content), { mode });
    return this.path(name);
  }

  has(name) {
    return existsSync(this.path(name));
  }

  read(name) {
    return readFileSync(this.path(name), 'utf8');
  }

  git(...args) {
    return execFileSync('git', args, { cwd: this.folder, encoding: 'utf8' });
  }

  /** `uid` is the user that `tm` and the agent then are, in a user namespace. */
  options({ uid, env } = {}) {
    const as =
      uid === undefined
        ? []
        : [
            'bwrap',
            '--dev-bind',
            '/',
            '/',
            '--die-with-parent',
            '--unshare-user',
            '--uid',
            uid,
            '--gid',
            uid,
          ];
    return {
      cwd: this.folder,
      env: { HOME: this.home, XDG_DATA_HOME: undefined, ...this.agentVariables, ...env },
      command: [...as.map(String), process.execPath, tmScript],
    };
  }

  /** `tm worker try`: `{result, error, stderr}`, and what it warned of. */
  async try(flags, { text = 'Go on.', program = [], ...options } = {}) {
    const args = [
      '--json',
      'worker',
      'try',
      ...flags,
      text,
      ...(program.length > 0 ? ['--', ...program] : []),
    ];
    const { stdout, stderr } = await this.cli.run(args, this.options(options));
    if (stdout === '') throw new Error(stderr);
    const trial = JSON.parse(stdout);
    return { ...trial, warnings: stderr, told: JSON.stringify(trial, null, 1) };
  }

  /** `tm worker run`, once it is ready. */
  worker(bot, flags, options) {
    const profile = this.cli.profile('bot', bot);
    return this.cli.ready([...profile, 'worker', 'run', 'assistant', ...flags], this.options(options));
  }

  policy(policy) {
    return ['--policy', this.write('../policy.json', policy)];
  }

  /** All that the model has been sent. */
  heard() {
    return JSON.stringify(this.model.calls.map(({ body }) => body));
  }

  async close() {
    await this.cli.close();
    this.model.close();
    rmSync(this.root, { recursive: true, force: true });
  }
}

/** Call it in a `describe`. Returns the function that gives the running test's own machine. */
export function useMachine() {
  let machine;
  beforeEach(async () => (machine = await Machine.open()));
  afterEach(() => machine.close());
  return () => machine;
}
