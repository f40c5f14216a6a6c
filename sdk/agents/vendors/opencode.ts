import { acpRun, acpStartMs } from '../drivers/acp/run.js';
import { openCodeVariables } from './opencode-settings.js';
import { type Vendor, withInstructions } from './vendor.js';

export const vendor: Vendor = {
  variables: /^(OPENCODE|ANTHROPIC|OPENAI|GEMINI|GOOGLE_GENERATIVE_AI|OPENROUTER)_/,
  loosening: /^--(auto|yolo|dangerously-)/,
  instructionFiles: ['AGENTS.md', 'CLAUDE.md'],

  prepare(request) {
    const { program, level, model, session, images, meter, folders } = request;
    const env = openCodeVariables(program.env, { asks: level !== 'full', meter, folders });
    if (level !== 'full') env.OPENCODE_DISABLE_PROJECT_CONFIG = '1';
    const [args, prompt] = [['acp', ...program.args], withInstructions(request)];
    return acpRun({ ...program, args, env }, { prompt, images, session, model, startTimeoutMs: acpStartMs });
  },
};
