import { resolve } from 'node:path';
import { createConsultation } from '../../agents/access/consult.js';
import { describeAction, optionThatAllows } from '../../agents/access/refused.js';
import { type Access, ruleOn } from '../../agents/access/rules.js';
import { answerSchema } from '../../agents/projects/answer-schema.js';
import { folderInstructions } from '../../agents/prompt/instructions.js';
import { describeFiles, imagesOf } from '../../agents/prompt/files.js';
import { earlierMessages } from '../../agents/prompt/prompt.js';
import { describeTalksTo } from '../../agents/prompt/talks-to.js';
import { createPauses } from '../../agents/refusals/pauses.js';
import { answerJob } from '../../agents/run/answer-job.js';
import { followRun } from '../../agents/run/follow.js';
import { openSessionStore } from '../../agents/sessions/store.js';
import type { Action } from '../../agents/stream/events.js';
import { agentHandlerSeconds, catalog } from '../../agents/vendors/catalog.js';
import { findInstallation } from '../../agents/vendors/installation.js';
import { networkVariables, userVariables } from '../../agents/vendors/vendor.js';
import { vendors } from '../../agents/vendors/vendors.js';
import { type Answer, createCodingHandler } from '../coding-program.js';
import type { HandlerOptions, LocalHandler } from '../local-handler.js';
import { type AgentConfig, checkAgentConfig } from './config.js';
import { type Conversing, createConversation } from './conversation.js';
import { explainFailure } from './start-fault.js';

/** A handler that has Claude Code, Codex, Gemini CLI or OpenCode answer, in one session for each thread. */
export function createAgentHandler(input: AgentConfig, options: HandlerOptions = {}): LocalHandler {
  const {
    agent,
    access: level,
    allowCommands: prefixes,
    talksTo: names,
    model,
    ...config
  } = checkAgentConfig(input);
  const vendor = vendors[agent];
  const { command } = findInstallation(agent);
  const holdSession = openSessionStore(agent, resolve(config.cwd ?? '.'));
  const pauses = createPauses(
    `${catalog[agent].login}; --env passes a key of another name. Then resume the runtime.`,
  );

  const answer: Answer = async (job, program, rules) => {
    const folder = program.cwd;
    const talksTo = job.tm && names.length > 0 && !job.planning ? { tm: job.tm, names } : undefined;
    const access: Access = {
      level: job.planning ? 'read' : level,
      folder,
      prefixes,
      own: job.folders,
      talksTo,
    };
    const allows = (action: Action) => ruleOn(action, access) === 'allow';
    const { decide, clarify, foundNobody } = createConsultation(job, access.folder, rules.onWarning);
    const consult = (action: Action) => (ruleOn(action, access) === 'ask' ? decide(action) : undefined);
    const instructions =
      access.level === 'full' ? undefined : folderInstructions(folder, vendor.instructionFiles, job.isShown);
    const request = {
      program,
      level: access.level,
      model,
      instructions,
      schema: answerSchema(job),
      folders: job.folders,
    };
    const images = await imagesOf(job);
    const run: Conversing['run'] = async (prompt, session, own, isCorrection) => {
      const prepared = await vendor.prepare({
        ...request,
        prompt,
        images: isCorrection ? [] : images,
        session,
        meter: job.meter,
        isSandboxed: job.isShown !== undefined,
        runsTm: talksTo !== undefined,
        budgetUsd: own.allowance?.costUsd,
      });
      return followRun(prepared, { ...rules, ...own, allows, consult, clarify, limitsEachLine: true });
    };

    const held = await holdSession(job);
    try {
      const thread = await earlierMessages(job);
      const files = await describeFiles(job, thread, { offersOutbox: !job.planning });
      const means = [talksTo && describeTalksTo(talksTo), files].filter(Boolean).join('\n\n');
      const conversation = createConversation(job, { held, thread, means, template: config.prompt, run });
      const result = await answerJob(job, {
        ask: conversation.ask,
        pauses,
        explain: (failure, began) => explainFailure(failure, began, program.env),
        refusalOf: (action) => ({
          what: describeAction(action, folder),
          allow: `${optionThatAllows(action, access)}${foundNobody() ? `, or a person among its policy's approvers,` : ''}`,
        }),
      });
      conversation.replied(result);
      return result;
    } finally {
      held.release();
    }
  };

  const alsoPass = Object.keys(process.env).filter((name) =>
    [userVariables, networkVariables, vendor.variables].some((names) => names.test(name)),
  );
  const handler = createCodingHandler({ ...config, command }, options, { alsoPass, answer });
  return Object.assign(handler, {
    policyIfNew: { maxHandlerSeconds: agentHandlerSeconds },
    program: { agent, access: level },
    needsTm: names.length > 0,
  });
}
