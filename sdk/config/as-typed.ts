// YAML guesses what a bare word is. Here the schema decides, and what could mean two things is a doubt.
import { type Document, type Scalar, visit } from 'yaml';
import type { z } from 'zod';
import { doubtAboutNumber } from '../../shared/text/numbers.js';
import { nestDottedKeys } from './dotted-keys.js';

export interface Doubt {
  message: string;
  offset: number;
}

/** Stands for a number or a switch while the schema is asked what it wants there. */
class Probe extends Date {
  constructor(readonly scalar: Scalar) {
    super(0);
  }
}

/** Where the schema wants text, `007` and `1.10` stay as they are. Returns what is still in doubt. */
export function keepAsTyped(document: Document, text: string, schema?: z.ZodType): Doubt[] {
  const bare: Scalar[] = [];
  visit(document, {
    Scalar: (key, node) => void (key !== 'key' && node.type === 'PLAIN' && bare.push(node)),
  });
  const guessed = bare.filter(({ value, tag }) => !tag && ['number', 'boolean'].includes(typeof value));
  if (schema) for (const scalar of wantedAsText(document, guessed, schema)) scalar.value = scalar.source;
  return bare.flatMap(({ value, source = '', range }) => {
    const [offset = 0, end = 0] = range ?? [];
    const message =
      typeof value === 'number'
        ? doubtAboutNumber(source)
        : typeof value === 'string' && doubtAboutComment(value, text, end);
    return message ? { message, offset } : [];
  });
}

function wantedAsText(document: Document, guessed: Scalar[], schema: z.ZodType): Scalar[] {
  if (guessed.length === 0) return [];
  const values = guessed.map(({ value }) => value);
  for (const scalar of guessed) scalar.value = new Probe(scalar);
  const probed: unknown = document.toJS();
  guessed.forEach((scalar, at) => (scalar.value = values[at]));
  try {
    nestDottedKeys(probed, schema);
  } catch {
    // The real value has the same fault, and is refused with its line.
  }
  const issues = schema.safeParse(probed, { reportInput: true }).error?.issues ?? [];
  return issues.flatMap(({ input, ...issue }) =>
    issue.code === 'invalid_type' && issue.expected === 'string' && input instanceof Probe
      ? input.scalar
      : [],
  );
}

/** A comment has a space after its sign. "issue #12" and "post in #general" have none. */
function doubtAboutComment(value: string, text: string, end: number): string | undefined {
  const [, cut] = /^ (#[\p{L}\p{N}].*)/u.exec(text.slice(end, end + 60)) ?? [];
  if (cut === undefined || !(/^#\d/.test(cut) || value.includes(' '))) return undefined;
  return `YAML takes ${JSON.stringify(cut)} for a comment. If it is part of the text, put all of that in quotes; if not, put a space after the #`;
}
