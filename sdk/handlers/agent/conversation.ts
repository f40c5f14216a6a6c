// One attempt's prompts to an `--agent`, in the session of the job's thread or task.
import type { Allowance } from '../../../shared/contract/schemas/jobs.js';
import type { Message } from '../../../shared/contract/schemas/messages.js';
import type { HandlerResult } from '../../../shared/contract/schemas/results.js';
import { type Correction, correctionPrompt } from '../../agents/projects/prompts.js';
import { buildPrompt, usualTemplate } from '../../agents/prompt/prompt.js';
import type { RunReport, RunRules } from '../../agents/run/follow.js';
import { afterPrompt, afterReply, knowsErased, unseenBy } from '../../agents/sessions/seen.js';
import type { HeldSession, Session } from '../../agents/sessions/store.js';
import type { Job } from '../../worker/handler.js';

export interface Conversing {
  held: HeldSession;
  thread: Message[];
  template?: string;
  /** What the agent is told of its files, and of whom it may ask. */
  means?: string;
  run: (
    prompt: string,
    session: Session | undefined,
    rules: Pick<RunRules, 'allowance' | 'onEvent'>,
    /** Whether the session has had the message already. */
    isCorrection: boolean,
  ) => Promise<RunReport>;
}

export function createConversation(job: Job, { held, thread, template, means, run }: Conversing) {
  const { message } = job;
  let session = held.stored && knowsErased(held.stored, thread) ? undefined : held.stored;

  function promptFor(known: Session | undefined, correction?: Correction): Promise<string> | string {
    if (known && correction) return correctionPrompt(correction, true);
    const place = { thread: unseenBy(known, thread), resumes: known !== undefined };
    const withThread = template?.includes('{thread}')
      ? template
      : template?.replace('{text}', usualTemplate(message, place));
    const postscript = correction && correctionPrompt(correction, false);
    // The drivers see to mentions, where their programs know any.
    return buildPrompt(job, {
      ...place,
      template: withThread,
      postscript,
      means,
      actsOn: { commands: true },
    });
  }

  async function askIn(known: Session | undefined, allowance: Allowance, correction?: Correction) {
    // An event's own seq is of another room.
    const given = message.payload.origin
      ? thread
      : [...thread.filter(({ payload }) => payload.erased), message];
    let current: Session | undefined;
    return run(
      await promptFor(known, correction),
      known,
      {
        allowance,
        onEvent(event, began) {
          if (event.type === 'session')
            current = { ...afterPrompt(event.id, known, given), costUsd: event.costUsd };
          // Not before the model is heard from, or a run that never started would replace a session that has a past.
          if (began && current && current !== session) held.save((session = current));
        },
      },
      Boolean(known && correction),
    );
  }

  return {
    ask: async (allowance: Allowance, correction?: Correction): Promise<RunReport> => {
      const resumed = session;
      const report = await askIn(resumed, allowance, correction);
      // Each program has its own words for a session that is gone, garbled or too long to go on.
      const isLost = resumed && !report.began && report.end.type === 'failed' && !job.signal.aborted;
      return isLost ? askIn(undefined, allowance, correction) : report;
    },
    replied(result: HandlerResult): void {
      if (session) held.save(afterReply(session, (message.payload.origin ?? message).messageId, result));
    },
  };
}
