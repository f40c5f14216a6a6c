// The manual's pages, and what they show.
import { readFileSync, readdirSync } from 'node:fs';

export const root = new URL('../../', import.meta.url);
export const read = (path) => readFileSync(new URL(path, root), 'utf8');

export const pages = ['.', 'docs'].flatMap((folder) =>
  readdirSync(new URL(folder, root))
    .filter((name) => name.endsWith('.md'))
    .map((name) => `${folder}/${name}`),
);

export const blocksOf = (page, language) =>
  Array.from(read(page).matchAll(new RegExp(`^\`{3}${language}\\n([^]*?)^\`{3}`, 'gm')), ([, text]) => text);

/** In the page's order, and without their comments. */
export function commandsOf(page) {
  return [...read(page).matchAll(/^```(sh|console)\n([^]*?)^```/gm)].flatMap(([, language, text]) =>
    text
      .replaceAll(/\\\n */g, '')
      .split('\n')
      .filter((line) => line && (language === 'sh' || line.startsWith('$ ')))
      .map((line) => line.replace(/^\$ | +# .*/g, '')),
  );
}
