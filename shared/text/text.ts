const encoder = new TextEncoder();

export function byteLength(text: string): number {
  return encoder.encode(text).length;
}

/** PostgreSQL stores neither NUL nor half a surrogate pair. */
export function isStorable(text: string): boolean {
  return !text.includes('\0') && text.isWellFormed();
}

export function toStorable(text: string): string {
  return text.replaceAll('\0', '\uFFFD').toWellFormed();
}

/** The longest storable start of the text that fits; no character is split. */
export function cutToBytes(text: string, maxBytes: number): string {
  // One unit more than can fit, so that a pair split by this slice is never part of the result.
  const start = toStorable(text.slice(0, maxBytes + 1));
  return start.slice(0, encoder.encodeInto(start, new Uint8Array(maxBytes)).read);
}

/** Storable parts that each fit and that join to the whole text again. */
export function splitByBytes(text: string, maxBytes: number): string[] {
  const parts: string[] = [];
  for (let rest = text; rest !== '';) {
    const part = cutToBytes(rest, maxBytes);
    parts.push(part);
    rest = rest.slice(part.length);
  }
  return parts;
}

/** Text that cannot drive a terminal: only tab and line feed are left of the control characters. */
export function stripControls(text: string): string {
  return (
    text
      // eslint-disable-next-line no-control-regex -- these are what it removes
      .replace(/(?:\u001b\[|\u009b)[0-?]*[ -/]*[@-~]|\u001b\][^\u0007\u001b]*(?:\u0007|\u001b\\)/g, '')
      .replace(/(?![\t\n])[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu, '')
  );
}

export function counted(count: number, noun: string): string {
  return `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;
}

/** On one line, so that what an agent wrote cannot pass for a line of the text around it. */
export function quote(text: string, maxBytes = Infinity): string {
  const flat = stripControls(text).replace(/\s+/g, ' ');
  const cut = maxBytes === Infinity ? flat : cutToBytes(flat, maxBytes);
  return cut === flat ? flat : `${cut}…`;
}

/** One word of a shell command. */
export function quoted(word: string): string {
  return /^[\p{L}\p{N}_@%+=:,./-]+$/u.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`;
}
