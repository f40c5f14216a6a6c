// A coding agent starts afresh at every step, so what it has asked in this turn is kept in the job's `state`.
import { z } from 'zod';
import { limits } from '../../../shared/contract/limits.js';
import type { JobFacts } from '../../../shared/contract/schemas/jobs.js';
import { byteLength, cutToBytes } from '../../../shared/text/text.js';

const keptBytes = 1000;

const kept = z.object({
  earlier: z.array(z.object({ question: z.string(), answer: z.string() })),
  questions: z.array(z.string()),
});
type Kept = z.output<typeof kept>;

export function conversationSoFar({ state, answers = [] }: JobFacts): Kept['earlier'] {
  const { earlier = [], questions = [] } = kept.safeParse(state).data ?? {};
  const latest = answers.map(({ reply, state: outcome }, index) => ({
    question: questions[index] ?? '',
    answer: reply ?? `(none: the question ended as ${outcome})`,
  }));
  return [...earlier, ...latest];
}

/** The oldest exchanges give way when it does not fit. */
export function stateForAsking(job: JobFacts, questions: string[]): Kept {
  const cut = (text: string) => cutToBytes(text, keptBytes);
  const state = {
    earlier: conversationSoFar(job).map(({ question, answer }) => ({
      question: cut(question),
      answer: cut(answer),
    })),
    questions: questions.map(cut),
  };
  while (state.earlier.length > 0 && byteLength(JSON.stringify(state)) > limits.askStateBytes)
    state.earlier.shift();
  return state;
}
