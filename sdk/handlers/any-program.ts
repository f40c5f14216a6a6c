// What `--command` and `--acp` share: a program of the operator's choosing, which begins afresh for each prompt.
import { basename } from 'node:path';
import type { Allowance } from '../../shared/contract/schemas/jobs.js';
import { describeAction } from '../agents/access/refused.js';
import { keepsToOwnFiles } from '../agents/access/own-files.js';
import { correctionPrompt } from '../agents/projects/prompts.js';
import { describeFiles, imagesOf } from '../agents/prompt/files.js';
import { buildPrompt, earlierMessages, isFirstQuestion } from '../agents/prompt/prompt.js';
import { createPauses } from '../agents/refusals/pauses.js';
import { type Asking, answerJob } from '../agents/run/answer-job.js';
import { followRun } from '../agents/run/follow.js';
import type { Run } from '../agents/stream/driver.js';
import type { Action } from '../agents/stream/events.js';
import type { AgentRequest } from '../agents/vendors/vendor.js';
import { systemText } from '../config/system-text.js';
import { movedProgram } from '../git/paths.js';
import { type ProgramConfig, createCodingHandler, programFields } from './coding-program.js';
import type { HandlerOptions, LocalHandler } from './local-handler.js';

export const anyProgramFields = {
  command: systemText.min(1).describe('A path, or a name to find on PATH'),
  ...programFields,
};

export interface Protocol {
  prepare: (
    program: Run['program'],
    prompt: string,
    allowance: Allowance,
    files: Pick<AgentRequest, 'images' | 'folders'>,
  ) => Run | Promise<Run>;
  allows: (action: Action) => boolean;
  optionThatAllows: (action: Action, cwd: string) => string;
  /** Whether a first question reaches the program byte for byte. */
  takesRawText?: boolean;
}

/** What such a program is most likely to miss. */
const keysAndProxies =
  /^((ANTHROPIC|OPENAI|CODEX|GEMINI|GOOGLE|OPENROUTER)_(API_KEY|AUTH_TOKEN|BASE_URL)|CLAUDE_CODE_OAUTH_TOKEN|(HTTPS?|ALL)_PROXY|(https?|all)_proxy)$/;

function hintOfWithheld(named: string[]): string | undefined {
  const withheld = Object.keys(process.env).filter(
    (name) => keysAndProxies.test(name) && process.env[name] && !named.includes(name),
  );
  if (withheld.length === 0) return undefined;
  return `The program is not given ${withheld.join(', ')}; if it needs that, add ${withheld.map((name) => `--env ${name}`).join(' ')}`;
}

/** Whether the command line names such a program, directly or behind a launcher such as npx. */
export function runs({ command, args }: ProgramConfig, name: RegExp): boolean {
  return [command, ...args].some((word) => name.test(basename(word)));
}

export function createAnyProgramHandler(
  config: ProgramConfig,
  options: HandlerOptions,
  protocol: Protocol,
): LocalHandler {
  const isCodex = runs(config, /^codex/);
  const isStranger = protocol.takesRawText && !runs(config, /^(claude|codex|gemini|opencode)/);
  // With `--output-format json`, or behind its ACP adapter, Claude Code tries a wrong key for minutes in silence.
  const fewRetries = runs(config, /^claude/) && { CLAUDE_CODE_MAX_RETRIES: '3' };
  const hint = hintOfWithheld(config.env);
  const pauses = createPauses(
    `${hint ?? 'A key reaches it only if --env names its variable'}. Or log in, then resume the runtime.`,
  );
  const explain: Asking['explain'] = ({ fault: { code, message } }) => ({
    message: hint && ['agent_error', 'process_exit_code'].includes(code) ? `${message}. ${hint}` : message,
  });

  return createCodingHandler(config, options, {
    alsoPass: ['HOME'],
    warnings: hint ? [hint] : [],
    async answer(job, program, rules) {
      const template = config.prompt;
      const thread = (template?.includes('{thread}') ?? true) ? await earlierMessages(job) : [];
      const isGuarded = !(
        protocol.takesRawText &&
        isFirstQuestion(job.message) &&
        !job.planning &&
        !job.task
      );
      const actsOn = { commands: isGuarded, files: isGuarded, skills: isGuarded && isCodex };
      const [means, images] = [await describeFiles(job, thread), await imagesOf(job)];
      // A coding agent that may only edit must not be able to edit its own program or settings.
      const moved = isStranger && movedProgram(job.worktree, program);
      return answerJob(job, {
        pauses,
        explain,
        async ask(allowance, correction) {
          const postscript = correction && correctionPrompt(correction, false);
          const prompt = await buildPrompt(job, { template, thread, actsOn, postscript, means });
          const run = await protocol.prepare(
            { ...program, ...moved, env: { ...fewRetries, ...program.env } },
            prompt,
            allowance,
            { images, folders: job.folders },
          );
          // No command is run that the operator has not allowed, not even one that only reads.
          const allows = (action: Action) =>
            protocol.allows(action) ||
            (action.kind !== 'run' && keepsToOwnFiles(action, job.folders, program.cwd));
          return followRun(run, { ...rules, allowance, allows, isStranger });
        },
        refusalOf: (action) => ({
          what: describeAction(action, program.cwd),
          allow: protocol.optionThatAllows(action, program.cwd),
        }),
      });
    },
  });
}
