import { closest, distance } from 'fastest-levenshtein';
import { z } from 'zod';
import { type ErrorCode, TmError } from './errors.js';
import { placeInPlan } from './place-in-plan.js';
import { cutToBytes } from '../text/text.js';

/** An invalid value, with the place of its first fault so that a file reader can name the line. */
export class ValidationError extends TmError {
  constructor(
    code: ErrorCode,
    message: string,
    readonly path: PropertyKey[],
  ) {
    super(code, message);
  }
}

const faultsShown = 3;

/** For text such as "500,000", "$5" or "yes", by what was expected in its place. */
const mendsOfText: Record<string, string> = {
  number: ' (write digits alone, with no unit, quotes or separator)',
  boolean: ' (write true or false)',
};

/** Parses the value, or throws one line that names its faults. A schema may name a more exact code. */
export function validate<Schema extends z.ZodType>(
  schema: Schema,
  value: unknown,
  code: ErrorCode = 'invalid_request',
): z.output<Schema> {
  const parsed = schema.safeParse(value);
  if (parsed.success) return parsed.data;
  const issues = parsed.error.issues.slice(0, faultsShown);
  const [first] = issues as [z.core.$ZodIssue];
  const ownCode = first.code === 'custom' ? (first.params?.code as ErrorCode | undefined) : undefined;
  const path = first.code === 'unrecognized_keys' ? [...first.path, ...first.keys.slice(0, 1)] : first.path;
  throw new ValidationError(ownCode ?? code, issues.map((issue) => describe(issue, value)).join('; '), path);
}

function describe(issue: z.core.$ZodIssue, value: unknown): string {
  const place = placeInPlan(value, issue.path) ?? z.core.toDotPath(issue.path);
  const fault = issue.message.replace(
    /^Invalid input: expected (.*), received undefined$/,
    'is required ($1)',
  );
  const mended = fault + (mendsOfText[/expected (\w+), received string$/.exec(fault)?.[1] ?? ''] ?? '');
  return cutToBytes(place === '' ? mended : `${place}: ${mended}`, 600);
}

/** Says that a name is unknown, with the nearest known one if any is near. */
export function describeUnknown(what: string, name: string, known: readonly string[]): string {
  const shown = name.slice(0, 60);
  if (known.length === 0) return `unknown ${what} ${JSON.stringify(shown)}`;
  const nearest = closest(shown, known);
  const near = distance(shown.toLowerCase(), nearest.toLowerCase()) <= Math.max(2, nearest.length * 0.6);
  return `unknown ${what} ${JSON.stringify(shown)} (${near ? `did you mean "${nearest}"?` : `known: ${known.join(', ')}`})`;
}

/** An object that refuses an unknown key by name, with the nearest known key. */
export function strict<Shape extends z.ZodRawShape>(shape: Shape) {
  return z.strictObject(shape, {
    error: (issue) =>
      issue.code === 'unrecognized_keys'
        ? issue.keys
            .slice(0, faultsShown)
            .map((key) => describeUnknown('key', key, Object.keys(shape)))
            .join(', ')
        : undefined,
  });
}

/** An array whose length is checked before its items, so that a huge one is refused at once. */
export function list<Item extends z.ZodType>(item: Item, max: number, min = 0) {
  return z.preprocess((value: z.input<Item>[], context) => {
    if (Array.isArray(value) && value.length > max)
      context.addIssue(`has more than the limit of ${max} items`);
    return value;
  }, z.array(item).min(min).max(max));
}

/** It looks no deeper than `levels`, so it is safe on a value that would overflow a recursive reader. */
export function isNestedWithin(value: unknown, levels: number): boolean {
  if (typeof value !== 'object' || value === null) return true;
  return levels > 0 && Object.values(value).every((inner) => isNestedWithin(inner, levels - 1));
}
