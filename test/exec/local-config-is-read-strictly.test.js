import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { homedir, tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect } from 'chai';
import { settingVariables } from '#dist/sdk/config/exec-settings.js';
import { loadLocalConfig } from '#dist/sdk/config/local-config.js';
import { refusal } from '../support/waiting.js';

describe('the local config', () => {
  let configDir;
  beforeEach(() => (configDir = mkdtempSync(join(tmpdir(), 'tm-config-'))));
  afterEach(() => {
    rmSync(configDir, { recursive: true });
    for (const name of Object.values(settingVariables)) delete process.env[name];
  });

  async function load(text, name = 'config.yaml') {
    if (text !== undefined) writeFileSync(join(configDir, name), text);
    return (await loadLocalConfig({ configDir })).tools.exec;
  }

  it('has its defaults with no file, an empty one, or empty sections', async () => {
    for (const text of [undefined, '', 'tools:\n', 'tools:\n  exec:\n    # enabled: true\n']) {
      expect(await load(text)).to.include({
        ...{
          enabled: false,
          backgroundMs: 10_000,
          timeoutSec: 1800,
          maxOutputChars: 200_000,
          pendingMaxOutputChars: 30_000,
        },
        ...{
          cleanupMs: 1_800_000,
          notifyOnExit: true,
          notifyOnExitEmptySuccess: false,
          notifyTailChars: 0,
          sandbox: 'off',
        },
      });
    }
  });

  it("lets OpenClaw's variables override the file", async () => {
    Object.assign(process.env, {
      PI_BASH_YIELD_MS: '1',
      PI_BASH_MAX_OUTPUT_CHARS: '2',
      OPENCLAW_BASH_PENDING_MAX_OUTPUT_CHARS: '3',
      PI_BASH_JOB_TTL_MS: '70000',
    });
    expect(await load('tools: {exec: {backgroundMs: 500}}')).to.include({
      backgroundMs: 1,
      maxOutputChars: 2,
      pendingMaxOutputChars: 3,
      cleanupMs: 70_000,
    });
  });

  it('clamps cleanupMs, wherever it is set', async () => {
    expect((await load('tools: {exec: {cleanupMs: 5}}')).cleanupMs).to.equal(60_000);
    process.env.PI_BASH_JOB_TTL_MS = '99999999999';
    expect((await load()).cleanupMs).to.equal(10_800_000);
  });

  it("reads folders from the file's own folder, and ~ as the home folder", async () => {
    expect(await load('tools: {exec: {workspace: work, hide: [~/.ssh]}}')).to.deep.include({
      workspace: join(configDir, 'work'),
      hide: [join(homedir(), '.ssh')],
    });
  });

  it('names a misnamed file, a misspelt key with its line, and a bad variable', async () => {
    expect((await refusal(load('{}', 'config.yml'))).message).to.include('Rename it to config.yaml');
    expect((await refusal(load('tools:\n  exec:\n    sandbx: bubblewrap\n'))).message).to.match(
      /line 3.*"sandbx".*"sandbox"/,
    );
    process.env.PI_BASH_YIELD_MS = '10s';
    expect((await refusal(load(''))).message).to.include('PI_BASH_YIELD_MS: must be a whole number');
  });
});
