// The vendors' own programs, and the only way in which they are run: with no network but loopback.
import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { mkdtempSync, rmSync } from 'node:fs';
import { networkInterfaces, tmpdir } from 'node:os';
import { delimiter, dirname, join } from 'node:path';
import { obtainProgram } from './programs.js';
import { fromNpm, say } from './tools.js';

export const testedVersions = {
  '@anthropic-ai/claude-code': '2.1.358',
  '@openai/codex': '0.177.3',
  '@google/gemini-cli': '0.72.0',
  'opencode-ai': '1.19.5',
  '@agentclientprotocol/claude-agent-acp': '0.101.0',
  '@agentclientprotocol/codex-acp': '2.13.0',
};

const links = {
  claude: `@anthropic-ai/claude-code-linux-${process.arch}/claude`,
  opencode: `opencode-linux-${process.arch}/bin/opencode`,
  ...Object.fromEntries(
    ['codex', 'gemini', 'claude-agent-acp', 'codex-acp'].map((name) => [name, `.bin/${name}`]),
  ),
};

export function hasOnlyLoopback() {
  const addresses = Object.values(networkInterfaces()).flat();
  return process.env.AGENTS_ARE_OFFLINE === 'true' && addresses.every(({ internal }) => internal);
}

function refuse(why) {
  say(`${why}. The agents' programs are never run with a network.`);
  return 1;
}

/**
 * Runs a command with the agents on its PATH, in a network namespace of its own, and with none of this user's
 * variables or files of settings. Returns its exit code. `stdio` is as for `spawnSync`.
 */
export function runOffline(command, { variables = {}, stdio = 'inherit' } = {}) {
  const bwrap = process.platform === 'linux' && obtainProgram('bwrap');
  if (!bwrap) return refuse('a network namespace needs Linux and bubblewrap (`sudo apt install bubblewrap`)');
  const namespace = ['--dev-bind', '/', '/', '--unshare-net', '--die-with-parent'];
  const trial = spawnSync(bwrap, [...namespace, 'true'], { encoding: 'utf8' });
  if (trial.status !== 0) return refuse(`no network namespace can be made here (${trial.stderr?.trim()})`);

  const digest = createHash('sha256').update(JSON.stringify(testedVersions)).digest('hex').slice(0, 8);
  const agents = fromNpm(`agents-${digest}`, testedVersions, links);
  if (!agents) return 1;
  const { PATH, CI, LANG, TM_POSTGRES_BIN } = process.env;
  const HOME = mkdtempSync(join(tmpdir(), 'tm-agents-'));
  const path = [agents, dirname(bwrap), PATH].join(delimiter);
  const env = { CI, LANG, TM_POSTGRES_BIN, HOME, PATH: path, AGENTS_ARE_OFFLINE: 'true', ...variables };
  const { status } = spawnSync(bwrap, [...namespace, ...command], { env, stdio });
  rmSync(HOME, { recursive: true, force: true });
  return status ?? 1;
}
