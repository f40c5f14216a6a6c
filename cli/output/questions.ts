import type {
  QuestionReason,
  QuestionState,
  QuestionStatus,
} from '../../shared/contract/schemas/questions.js';
import { counted, dollars, indented, lines } from './format.js';

const reasons: Record<QuestionReason, string> = {
  queued: 'it is in the queue',
  no_worker: 'no worker is connected',
  outside_hours: 'the agent is outside its active hours',
  budget: "the agent's budget is used up for now",
  paused: 'the agent is paused',
  retrying: 'an attempt failed, and it will be tried again',
  delegated: 'the agent is waiting for others that it asked',
  project: 'it is being worked on as a project',
  chain_limit: 'it passed the limit on hops or calls between agents',
};

const ends: Partial<Record<QuestionState, string>> = {
  running: 'a handler has it',
  unanswered: 'the agent ended it with no reply',
  failed: "the agent's handler failed",
  expired: 'its deadline passed',
};

export function describeState({ state, reason }: QuestionStatus): string {
  const why = reason ? reasons[reason] : ends[state];
  return `${state}${reason ? ` (${reason})` : ''}${why ? `: ${why}` : ''}`;
}

export function describeStatus(status: QuestionStatus): string {
  const { reply, chain } = status;
  return lines(
    describeState(status),
    reply === undefined ? undefined : indented(reply),
    chain &&
      chain.calls > 0 &&
      `${counted(chain.calls, 'handler call')}; reported: ${counted(chain.inputTokens + chain.outputTokens, 'token')}, ${dollars(chain.costUsd)}`,
  );
}
