import { useRef } from 'preact/hooks';
import type { Message } from '../../../../shared/contract/schemas/messages.js';
import type { QuestionProgress } from '../../../../shared/contract/schemas/questions.js';
import { useLive } from '../data/use-live.js';
import { useViewer } from '../data/viewer.js';

/** An asker gets no signal when the other side pauses or loses its worker. */
const lookAtOpenEveryMs = 3000;

type States = Map<string, QuestionProgress>;

export function isOpen({ state }: QuestionProgress): boolean {
  return state === 'waiting' || state === 'running';
}

/** The state of each question among the messages, by its id. One request covers a whole page of them. */
export function useQuestions(room: string, messages: Message[]): States | undefined {
  const viewer = useViewer();
  const questions = messages.filter(({ attention }) => attention?.kind === 'question');
  const shown = useRef<States | undefined>(undefined);

  async function load(): Promise<States> {
    const states: States = new Map();
    for (const { messageId, seq } of questions) {
      const known = shown.current?.get(messageId);
      // Another end may yet be undone, by a retried dead letter.
      if (known?.state === 'answered') states.set(messageId, known);
      if (states.has(messageId)) continue;
      const page = await viewer.call('questions.list', { room, after: String(BigInt(seq) - 1n) });
      for (const question of page) states.set(question.messageId, question);
    }
    return states;
  }

  shown.current = useLive(load, [room, questions[0], questions.at(-1)], (states) =>
    [...states.values()].some(isOpen) ? lookAtOpenEveryMs : undefined,
  ).value;
  return shown.current;
}
