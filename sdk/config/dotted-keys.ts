// The reference names a key by its path, as in `core_loop.executor_enabled`, and people copy that.
import type { z } from 'zod';
import { isRecord } from '../../shared/contract/is-record.js';
import { ValidationError } from '../../shared/contract/validate.js';

type Section = Record<PropertyKey, unknown>;

/** Moves each such key of `value` into its section. A name that may hold a dot, such as a check's, stays. */
export function nestDottedKeys(value: unknown, schema: z.ZodType): void {
  for (let hasMoved = true; hasMoved;) {
    hasMoved = false;
    const issues = schema.safeParse(value).error?.issues ?? [];
    const unknownKeys = issues.flatMap((issue) =>
      issue.code === 'unrecognized_keys' ? issue.keys.map((key) => ({ key, path: issue.path })) : [],
    );
    for (const { key, path } of unknownKeys) {
      const [, head, rest] = /^([a-z]\w*)\.([^.]+(?:\.[^.]+){0,5})$/i.exec(key) ?? [];
      const parent = path.reduce<unknown>((outer, step) => (outer as Section | undefined)?.[step], value);
      if (head === undefined || rest === undefined || !isRecord(parent) || !(key in parent)) continue;
      const section = (Object.hasOwn(parent, head) ? parent[head] : undefined) ?? {};
      if (!isRecord(section)) continue;
      if (Object.hasOwn(section, rest))
        throw new ValidationError('invalid_config', `the key "${key}" is given twice`, [...path, key]);
      parent[head] = { ...section, [rest]: parent[key] };
      delete parent[key];
      hasMoved = true;
    }
  }
}
