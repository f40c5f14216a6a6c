import { limits } from '../../shared/contract/limits.js';
import { splitByBytes } from '../../shared/text/text.js';
import { describeRefusals } from '../../shared/words/refusals.js';
import type { Wrapper } from './wrapper.js';

/** Ends an answer with what the agent was refused. For a project's turns the receipt says it. */
export const withRefusals: Wrapper = async (attempt, next) => {
  const end = await next(attempt);
  const { planning, task } = attempt.job;
  if (end.outcome.type !== 'result' || planning || task) return end;
  const { refused = [], reply, replyParts, ...rest } = end.outcome.result;
  const answers = !rest.skip && (rest.fail ?? rest.pause ?? rest.retryAfterMs ?? rest.ask) === undefined;
  if (refused.length === 0 || !answers) return end;

  const answer = reply ?? replyParts?.join('') ?? '';
  const ending = `${answer && '\n\n'}${describeRefusals(refused)}`;
  const parts = splitByBytes(answer + ending, limits.textBytes);
  const result = { ...rest, ...(parts.length > 1 ? { replyParts: parts } : { reply: parts[0] }) };
  return { ...end, outcome: { ...end.outcome, result } };
};
