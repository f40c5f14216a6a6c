// A diff as files and numbered lines. Any text can be read: what is not understood stays, as a remark.

export interface DiffLine {
  kind: 'added' | 'removed' | 'same' | 'remark';
  /** With its sign. */
  text: string;
  /** Its numbers in the old and the new file, where a hunk's header gives them. */
  before?: number;
  after?: number;
}

export interface DiffFile {
  path: string;
  lines: DiffLine[];
}

const kinds: Record<string, DiffLine['kind']> = { '+': 'added', '-': 'removed', ' ': 'same' };

/** Every line of the text. */
export function readLines(text: string): DiffLine[] {
  let next: { before: number; after: number } | undefined;
  return text
    .replace(/\n$/, '')
    .split('\n')
    .map((line) => {
      const kind = kinds[line.charAt(0)] ?? 'remark';
      const hunk = /^@@ -(\d+)(?:,\d+)? \+(\d+)/.exec(line);
      if (hunk) next = { before: Number(hunk[1]), after: Number(hunk[2]) };
      else if (kind === 'remark' && !line.startsWith('\\')) next = undefined;
      if (kind === 'remark' || !next) return { kind, text: line };
      const before = kind === 'added' ? undefined : next.before++;
      return { kind, text: line, before, after: kind === 'removed' ? undefined : next.after++ };
    });
}

/** The files of git's diff, less the lines that only name them. */
export function readFiles(diff: string): DiffFile[] {
  // Not the `m` flag, for which a carriage return in a file's content would start a line too.
  return diff.split(/(?<=\n)(?=diff --git )/).flatMap((section) => {
    if (section === '') return [];
    if (!section.startsWith('diff --git ')) return { path: '', lines: readLines(section) };
    const bodyAt = section.includes('\n@@ ') ? section.indexOf('\n@@ ') + 1 : section.length;
    const header = section.slice(0, bodyAt).trimEnd().split('\n');
    const remarks = header
      .filter((line) => !/^(diff --git|index|---|\+\+\+|rename to|copy to) /.test(line))
      .map((text): DiffLine => ({ kind: 'remark', text }));
    const body = bodyAt < section.length ? readLines(section.slice(bodyAt)) : [];
    return { path: pathIn(header), lines: [...remarks, ...body] };
  });
}

function pathIn(header: string[]): string {
  const moved = header.find((line) => /^(rename|copy) to /.test(line));
  if (moved) return unquoted(moved.replace(/^\w+ to /, ''));
  // Else both names are the same, so the second is the latter half, whatever spaces it holds.
  const names = header[0]?.slice('diff --git '.length) ?? '';
  return unquoted(names.slice(Math.ceil(names.length / 2))).replace(/^b\//, '');
}

/** git puts an unusual name in quotes, with its bytes in octal. */
function unquoted(name: string): string {
  if (!name.startsWith('"')) return name;
  return name.slice(1, -1).replace(/\\(["\\])|(?:\\[0-7]{3})+/g, (octals, plain?: string) => {
    const bytes = octals.split('\\').slice(1);
    return plain ?? new TextDecoder().decode(Uint8Array.from(bytes, (byte) => parseInt(byte, 8)));
  });
}
