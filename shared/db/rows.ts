import { createHash } from 'node:crypto';
import type { QueryArrayConfig, QueryResult } from 'pg';

export function forRows(text: string, values: unknown[] = [], prepared: boolean): QueryArrayConfig {
  return { name: prepared ? statementName(text) : undefined, text, values, rowMode: 'array' };
}

/** The answer to a statement of `forRows`, as objects with keys in camel case. */
export function toRows<Row>({ fields, rows }: QueryResult<unknown[]>): Row[] {
  const keys = fields.map((field) => camelCase(field.name));
  return rows.map((cells) => {
    const row: Record<string, unknown> = {};
    keys.forEach((key, index) => (row[key] = cells[index]));
    return row as Row;
  });
}

function memoize(compute: (text: string) => string): (text: string) => string {
  const known = new Map<string, string>();
  return (text) => {
    if (!known.has(text)) known.set(text, compute(text));
    return known.get(text) as string;
  };
}

const statementName = memoize((text) => createHash('sha256').update(text).digest('base64url').slice(0, 20));
const camelCase = memoize((name) => name.replace(/_(\w)/g, (_, letter: string) => letter.toUpperCase()));
