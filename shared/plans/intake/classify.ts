// Taking chat for work is the worse mistake, so whatever is in doubt is chat.
import { asksInEnglish, orderInEnglish } from './english.js';
import { defaultPhrases } from '../../contract/schemas/intake-phrases.js';
import { fold, ownWords, sentencesOf, wordsOf } from './sentences.js';
import { asksInTurkish, orderInTurkish } from './turkish.js';

export interface Classification {
  kind: 'chat' | 'work';
  reason: string;
}

const fewestWords = 5;

/** Sorts a message into chat or work, with no model. `phrases` is a policy's `core_loop`. */
export function classify(text: string, phrases: typeof defaultPhrases = defaultPhrases): Classification {
  const folded = fold(text);
  const words = wordsOf(folded);
  const spaced = ` ${words.join(' ')} `;
  const held = (among: string[]) => among.find((phrase) => holds(spaced, wordsOf(fold(phrase)).join(' ')));

  const chatPhrase = held(phrases.intake_chat_phrases);
  if (chatPhrase) return { kind: 'chat', reason: `it holds the phrase "${chatPhrase}"` };
  const workPhrase = held(phrases.intake_work_phrases);
  if (workPhrase) return { kind: 'work', reason: `it holds the phrase "${workPhrase}"` };

  const own = ownWords(folded);
  const sentences = sentencesOf(own);
  if (own.includes('?') || sentences.some((one) => asksInEnglish(one) || asksInTurkish(one)))
    return { kind: 'chat', reason: 'it is phrased as a question' };
  if (words.length < fewestWords) return { kind: 'chat', reason: 'it has fewer than five words' };

  for (const sentence of sentences) {
    const [verb, thing] = orderInEnglish(sentence) ?? orderInTurkish(sentence) ?? [];
    if (verb)
      return { kind: 'work', reason: `it asks to make ("${verb}") a thing of project size ("${thing}")` };
  }
  return { kind: 'chat', reason: 'it does not ask to make a thing of project size' };
}

/** The polite Turkish ending ("ele alın") still counts; a negation ("ele alma") is another word. */
function holds(spaced: string, phrase: string): boolean {
  return ['', 'in', 'iniz'].some((ending) => spaced.includes(` ${phrase}${ending} `));
}
