import { z } from 'zod';
import type { Link } from '../../stream/driver.js';
import { noAnswerWords } from '../../stream/driver.js';

const option = z.object({ label: z.string(), description: z.string().optional() });
const input = z.object({
  questions: z.array(z.object({ question: z.string(), options: z.array(option).catch([]) })),
});

/** `AskUserQuestion` asks for permission, and finds the answers in the input that it is given back. */
export function passOnQuestions({ emit }: Link, given: object, decide: (decision: object) => void): void {
  const questions = input.safeParse(given).data?.questions ?? [];
  emit({
    type: 'question',
    questions: questions.map(({ question, options }) => ({ text: question, options })),
    answer(said) {
      if (!said) return decide({ behavior: 'deny', message: noAnswerWords });
      const answers = Object.fromEntries(questions.map(({ question }, at) => [question, said[at]]));
      decide({ behavior: 'allow', updatedInput: { ...given, answers } });
    },
  });
}
