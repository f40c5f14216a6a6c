// Each statement costs both sides a system call or two, which is more than most of ours cost to run.
// So those that need not see each other's effects are sent as one.

export interface Sql {
  text: string;
  values: unknown[];
}

const combined = new Map<string, string>();

/**
 * `main`, with each of `parts` run as the common table expression of that name. All see one snapshot,
 * so no two may change the same row. Their own expressions' names must differ, and `$` may only start a parameter.
 */
export function combine(parts: Record<string, Sql | undefined>, main: Sql): Sql {
  const given = Object.entries(parts).filter((entry): entry is [string, Sql] => entry[1] !== undefined);
  if (given.length === 0) return main;
  const key = `${given.map(([name, { text }]) => `${name}:${idOf(text)}`).join()},${idOf(main.text)}`;
  if (!combined.has(key)) combined.set(key, joinTexts(given, main));
  return {
    text: combined.get(key) as string,
    values: [...main.values, ...given.flatMap(([, { values }]) => values)],
  };
}

const ids = new Map<string, number>();

function idOf(text: string): number {
  if (!ids.has(text)) ids.set(text, ids.size);
  return ids.get(text) as number;
}

function joinTexts(parts: [string, Sql][], main: Sql): string {
  let parameters = main.values.length;
  const expressions = parts.flatMap(([name, { text, values }]) => {
    const { own, body } = splitWith(shiftParameters(text, parameters));
    parameters += values.length;
    return [...own, `${name} AS (${body})`];
  });
  const { own, body } = splitWith(main.text);
  return `WITH ${[...expressions, ...own].join(',\n')}\n${body}`;
}

export function shiftParameters(text: string, by: number): string {
  return text.replace(/\$(\d+)/g, (_, number: string) => `$${Number(number) + by}`);
}

/** PostgreSQL takes an expression that writes only at the top, so a part's own are lifted there. */
function splitWith(text: string): { own: string[]; body: string } {
  const start = /^\s*WITH\b/.exec(text)?.[0].length;
  if (start === undefined) return { own: [], body: text };
  let depth = 0;
  for (const { 0: token, index } of text.matchAll(/'[^']*'|[()]|\b(?:SELECT|INSERT|UPDATE|DELETE)\b/g)) {
    if (token === '(') depth += 1;
    else if (token === ')') depth -= 1;
    else if (depth === 0 && !token.startsWith("'"))
      return { own: [text.slice(start, index)], body: text.slice(index) };
  }
  throw new Error('A statement has nothing after its WITH.');
}
