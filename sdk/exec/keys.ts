// Key names as tmux spells them, and the bytes that an xterm sends for them.

const escape = '\u001b';

const characterKeys = { Enter: '\r', Tab: '\t', Space: ' ', Escape: escape, BSpace: '\u007f' };
/** Sent as `ESC [ letter`, or `ESC O letter` once the program has asked for application cursor mode. */
const cursorKeys = { Up: 'A', Down: 'B', Right: 'C', Left: 'D', End: 'F', Home: 'H' };
/** Always sent as `ESC O letter`. */
const firstFunctionKeys = { F1: 'P', F2: 'Q', F3: 'R', F4: 'S' };
/** Sent as `ESC [ number ~`. */
const numberedKeys = {
  ...{ IC: 2, Insert: 2, DC: 3, Delete: 3, PPage: 5, PageUp: 5, PgUp: 5, NPage: 6, PageDown: 6, PgDn: 6 },
  ...{ F5: 15, F6: 17, F7: 18, F8: 19, F9: 20, F10: 21, F11: 23, F12: 24 },
};
const aliases = { Return: 'Enter', Esc: 'Escape', Backspace: 'BSpace', BTab: 'S-Tab' };

export const keyNames = [characterKeys, cursorKeys, firstFunctionKeys, numberedKeys, aliases].flatMap(
  Object.keys,
);

function find<Value>(table: Record<string, Value>, name: string): Value | undefined {
  return Object.entries(table).find(([known]) => known.toLowerCase() === name.toLowerCase())?.[1];
}

function withControl(character: string): string | undefined {
  if (/^[@-_a-z ]$/.test(character)) return String.fromCharCode(character.charCodeAt(0) & 0x1f);
  return find({ '?': '\u007f', '/': '\u001f', '\u007f': '\b' }, character);
}

/** What the key sends, or undefined if a terminal has no such key. */
export function encodeKey(key: string, applicationCursor = false): string | undefined {
  const [, prefixes = '', name = ''] = /^((?:[CMS]-){0,3})(.+)$/isu.exec(key.replace(/^\^(?=.)/, 'C-')) ?? [];
  const alias = find(aliases, name);
  if (alias) return encodeKey(prefixes + alias, applicationCursor);

  const holds = (prefix: string) => prefixes.toUpperCase().includes(prefix);
  const [shift, meta, control] = [holds('S'), holds('M'), holds('C')];
  const modifiers = 1 + Number(shift) + 2 * Number(meta) + 4 * Number(control);

  const number = find(numberedKeys, name);
  if (number) return `${escape}[${number}${prefixes ? `;${modifiers}` : ''}~`;
  const cursorLetter = find(cursorKeys, name);
  const letter = cursorLetter ?? find(firstFunctionKeys, name);
  if (letter && prefixes) return `${escape}[1;${modifiers}${letter}`;
  if (letter) return `${escape}${cursorLetter && !applicationCursor ? '[' : 'O'}${letter}`;

  let sent = find(characterKeys, name) ?? (/^.$/su.test(name) ? name : undefined);
  if (sent && shift) sent = sent === '\t' ? `${escape}[Z` : sent.toUpperCase();
  if (sent && control) sent = withControl(sent);
  return sent && meta ? escape + sent : sent;
}
