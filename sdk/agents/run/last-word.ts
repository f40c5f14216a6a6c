import { handlerLimits } from '../../worker/handler-limits.js';

/** Keeps what an agent said last. What it said before a step was narration. */
export function createLastWord() {
  const steps = new Set<string>();
  let text = '';
  let message: string | undefined;
  let isNarration = false;
  return {
    add(piece: { text: string; message?: string }): void {
      if (isNarration && piece.text.trim() === '') return;
      const added = isNarration ? piece.text.trimStart() : piece.text;
      if (isNarration) text = '';
      else if (message && piece.message && piece.message !== message) text += '\n\n';
      [message, isNarration] = [piece.message, false];
      if (text.length <= handlerLimits.agentStdoutBytes) text += added;
    },
    /** A step that ends late does not cut what was said after it began. */
    step(id: string): void {
      isNarration ||= !steps.has(id);
      steps.add(id);
    },
    /** Whether no step has followed it, so that it may be the finished answer. */
    stands: () => text !== '' && !isNarration,
    text: () => text,
  };
}
