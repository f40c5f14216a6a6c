import { parseDocument } from 'yaml';
import { keepAsTyped } from '../../sdk/config/as-typed.js';
import { TmError } from '../../shared/contract/errors.js';
import { policy } from '../../shared/contract/schemas/policy.js';

/** `KEY=VALUE` words. A value is YAML, a list needs no brackets, and nothing stands for the default. */
export function parseChanges(words: string[]): Record<string, unknown> {
  const { core_loop: coreLoop, ...top } = policy.parse({});
  const defaults = new Map<string, unknown>([
    ...Object.entries(top),
    ...Object.entries(coreLoop).map(([key, value]) => [`core_loop.${key}`, value] as const),
  ]);
  return Object.fromEntries(
    words.map((word) => {
      const [, key, text] = /^\s*([^=\s]+)\s*=(.*)$/s.exec(word) ?? [];
      if (key === undefined || text === undefined)
        throw new TmError('usage', `${JSON.stringify(word)} is not KEY=VALUE, such as maxCallsPerHour=30.`);
      const lacksBrackets = Array.isArray(defaults.get(key)) && !/^\s*(\[|null\s*$|$)/.test(text);
      return [key, valueOf(key, lacksBrackets ? `[${text}]` : text)];
    }),
  );
}

function valueOf(key: string, text: string): unknown {
  const refusal = (fault: string) => new TmError('invalid_policy', `${key}: ${fault}`);
  const document = parseDocument(text, { prettyErrors: false });
  const [fault] = document.errors;
  if (fault) throw refusal(`cannot be read (${fault.message})`);
  const [doubt] = keepAsTyped(document, text);
  if (doubt) throw refusal(doubt.message);
  let value: unknown;
  try {
    // JSON would send these as null, which takes a ceiling away.
    value = document.toJS({
      reviver: (_, part) => (typeof part === 'number' && !Number.isFinite(part) ? String(part) : part),
    });
  } catch {
    throw refusal('cannot be read');
  }
  // So would a value that YAML takes for a comment.
  if (value === null && !/^\s*(null)?\s*$/.test(text)) throw refusal(`${JSON.stringify(text)} is no value`);
  return value;
}
