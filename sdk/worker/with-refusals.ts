import { describeRefusals } from '../../shared/words/refusals.js';
import { replyOf } from './reply-of.js';
import type { Wrapper } from './wrapper.js';

/** Ends an answer with what the agent was refused. For a project's turns the receipt says it. */
export const withRefusals: Wrapper = async (attempt, next) => {
  const end = await next(attempt);
  const { outcome } = end;
  if (outcome.type !== 'result' || !outcome.result.refused?.length) return end;
  const { job, nameOptions = (flags) => flags } = attempt;
  const { refused: given, reply, replyParts, ...rest } = outcome.result;
  const refused = given.map(({ what, allow }) => ({ what, allow: nameOptions(allow) }));
  const endWith = (result: typeof outcome.result) => ({ ...end, outcome: { ...outcome, result } });
  const answers = !rest.skip && (rest.fail ?? rest.pause ?? rest.retryAfterMs ?? rest.ask) === undefined;
  if (job.planning || job.task || !answers) return endWith({ ...outcome.result, refused });

  const answer = reply ?? replyParts?.join('') ?? '';
  const ending = `${answer && '\n\n'}${describeRefusals(refused)}`;
  return endWith({ ...rest, ...replyOf(answer + ending) });
};
