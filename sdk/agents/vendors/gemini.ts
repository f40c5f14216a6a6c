import { fileURLToPath } from 'node:url';
import { acpRun, acpStartMs } from '../drivers/acp/run.js';
import { type Vendor, withInstructions } from './vendor.js';

const policy = fileURLToPath(new URL('files/gemini-policy.toml', import.meta.url));
/** As the system's settings, these outrank a login that its user has chosen. */
const metered = fileURLToPath(new URL('files/gemini-metered.json', import.meta.url));

export const vendor: Vendor = {
  variables: /^(GEMINI|GOOGLE)_/,
  loosening: /^(-y\b|--(yolo|include-directories|approval-mode|admin-policy|skip-trust))/,
  instructionFiles: ['GEMINI.md'],

  prepare(request) {
    const { program, level, model, session, images, folders } = request;
    const asking = level === 'full' ? [] : ['--approval-mode=default', `--admin-policy=${policy}`];
    // Its tools refuse any path outside these, and never ask.
    const own = folders
      ? [folders.attachments, folders.outbox].map((path) => `--include-directories=${path}`)
      : [];
    const args = ['--acp', ...asking, ...own, ...(model ? [`--model=${model}`] : []), ...program.args];
    const env = {
      ...program.env,
      GEMINI_CLI_TRUST_WORKSPACE: String(level === 'full'),
      ...(request.meter && { GEMINI_CLI_SYSTEM_SETTINGS_PATH: metered }),
    };
    const prompt = withInstructions(request);
    // Only a cancel would have it tell its usage, which the meter knows anyway.
    const isNeverCancelled = request.meter !== undefined;
    return acpRun(
      { ...program, args, env },
      { prompt, images, session, startTimeoutMs: acpStartMs, isNeverCancelled },
    );
  },
};
