/**
 * One spelling for each word: lower case, no accents, and İ, I and ı all as i. So letter case does
 * not matter in either language, and Turkish typed on an English keyboard reads the same.
 */
export function fold(text: string): string {
  return text
    .normalize('NFKD')
    .toLowerCase()
    .replace(/\p{M}|\p{Cf}/gu, '')
    .replaceAll('ı', 'i');
}

/** Apostrophes are left out, so that "let's" is `lets` and "API'si" is `apisi`. */
export function wordsOf(folded: string): string[] {
  return folded.replace(/['’`´]/g, '').match(/[\p{L}\p{N}]+(?:[-.][\p{L}\p{N}]+)*/gu) ?? [];
}

/** A sentence is its clauses, and a clause is its words. */
export type Sentence = string[][];

/** Code, quotations and addresses are not the sender's own request, nor their own question. */
export function ownWords(folded: string): string {
  return folded
    .replace(/```[^]*?(?:```|$)|^[ \t]*>.*$/gm, '\n')
    .replace(/\bhttps?:\/\/\S*[^\s?.,!]|`[^`\n]{1,200}`|["“«][^"“”«»\n]{1,400}["”»]/g, ' quoted ');
}

export function sentencesOf(folded: string): Sentence[] {
  return folded
    .split(/[.!;](?=\s|$)|\n/)
    .map((sentence) =>
      sentence
        .split(/[,:()—–]|\s-\s/)
        .map(wordsOf)
        .filter((clause) => clause.length > 0),
    )
    .filter((sentence) => sentence.length > 0);
}

export function wordSet(words: string): ReadonlySet<string> {
  return new Set(words.trim().split(/\s+/));
}
