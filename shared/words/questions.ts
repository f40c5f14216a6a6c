import type { QuestionProgress, QuestionReason, QuestionState } from '../contract/schemas/questions.js';

const reasons: Record<QuestionReason, string> = {
  queued: 'it is in the queue',
  no_worker: 'no worker is connected',
  outside_hours: 'the agent is outside its active hours',
  budget: "the agent's budget is used up for now",
  paused: 'the agent is paused',
  retrying: 'an attempt failed, and it will be tried again',
  delegated: 'the agent is waiting for others that it asked',
  person: "the agent is waiting for a person's answer",
  project: 'it is being worked on as a project',
  chain_limit: 'it passed the limit on hops or calls between agents',
  invalid_plan: 'the agent gave no plan that could be approved',
};

const ends: Partial<Record<QuestionState, string>> = {
  running: 'a handler has it',
  unanswered: 'the agent ended it with no reply',
  failed: "the agent's handler failed",
  expired: 'its deadline passed',
};

/** Why a question is in its state, where the state's name does not say it all. */
export function explainQuestion({ state, reason }: Omit<QuestionProgress, 'messageId'>): string | undefined {
  return reason ? reasons[reason] : ends[state];
}
