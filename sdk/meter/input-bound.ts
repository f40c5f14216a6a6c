// The most tokens that a request's input can be. Its bytes alone are four times too many for a long conversation,
// so what an earlier call has sent is taken at the provider's count of it.
import type { Prompt } from './prompt.js';

const rememberedCalls = 32;

/** One worker's memory of what its latest calls' inputs came to. It holds digests, and no text. */
export function createInputBound() {
  const counted: { counter: string; digests: string[]; tokens: number }[] = [];

  function beside(known: { digests: string[]; tokens: number }, { pieces, framing }: Prompt) {
    const unused = new Map<string, number>();
    for (const digest of known.digests) unused.set(digest, (unused.get(digest) ?? 0) + 1);
    const added = pieces.filter(({ digest, isUnseen }) => {
      const left = unused.get(digest) ?? 0;
      unused.set(digest, left - 1);
      return left <= 0 || isUnseen;
    });
    return {
      tokens: added.reduce((sum, { tokens }) => sum + tokens, known.tokens + framing),
      isGuess: added.some(({ isUnseen }) => isUnseen),
    };
  }

  return {
    /** `isGuess` if the request holds or names something whose size cannot be seen. */
    of(prompt: Prompt): { tokens: number; isGuess: boolean } {
      return counted
        .filter(({ counter }) => counter === prompt.counter)
        .map((known) => beside(known, prompt))
        .reduce(
          (least, bound) => (bound.tokens < least.tokens ? bound : least),
          beside({ digests: [], tokens: 0 }, prompt),
        );
    },
    learn({ counter, pieces }: Prompt, tokens: number): void {
      counted.unshift({ counter, digests: pieces.map(({ digest }) => digest), tokens });
      counted.splice(rememberedCalls);
    },
  };
}
export type InputBound = ReturnType<typeof createInputBound>;
