// What a search takes for a word, on the server and wherever its matches are marked.

/** Scripts that put no space between words, and pictures: each character is a word. */
const single = String.raw`[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}\p{Extended_Pictographic}]`;
const word = new RegExp(String.raw`${single}\p{M}*|(?:(?!${single})[\p{L}\p{N}\p{M}]){1,100}`, 'gu');
/** The colour codes of a pasted log, which would otherwise stick to the next word. */
// eslint-disable-next-line no-control-regex -- an escape is what it finds
const colours = /\u001b\[[\d;]*m/g;

/** Without case or accents. By way of upper case, the four Turkish letters i, ı, İ and I become one. */
export function fold(text: string): string {
  const plain = text.normalize('NFKD').toLowerCase().toUpperCase().toLowerCase();
  return plain.replace(/\p{M}/gu, '').replaceAll('ς', 'σ');
}

export function wordsOf(text: string): string[] {
  return fold(text.replace(colours, ' ')).match(word) ?? [];
}

/** Each term is a run of words: a phrase in quotes, or the parts of something like `use-messages.ts`. */
export function termsOf(search: string): string[][] {
  return search
    .split(/["“”„]/)
    .flatMap((part, index) => (index % 2 === 1 ? [part] : part.split(/\s+/)))
    .map(wordsOf)
    .filter((term) => term.length > 0);
}

/** Where the terms are in the text, as starts and ends, in order and with no overlap. */
export function findTerms(text: string, terms: string[][]): [start: number, end: number][] {
  const words = [...text.matchAll(word)].flatMap(({ 0: found, index }) =>
    wordsOf(found).map((folded) => ({ folded, start: index, end: index + found.length })),
  );
  const ranges: [number, number][] = [];
  for (const [at, { start }] of words.entries()) {
    const here = terms.filter((term) => term.every((part, step) => words[at + step]?.folded === part));
    if (here.length === 0) continue;
    const end = Math.max(...here.map((term) => words[at + term.length - 1]?.end ?? 0));
    const last = ranges.at(-1);
    if (last && start <= last[1]) last[1] = Math.max(last[1], end);
    else ranges.push([start, end]);
  }
  return ranges;
}
