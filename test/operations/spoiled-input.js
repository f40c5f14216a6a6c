// Inputs made from a route's JSON Schema: valid but for one awkward value, so that they get as far as they can.
const awkward = {
  string: [
    '',
    '\0',
    '\ud800',
    `'"\\%_$1{}`,
    '__proto__',
    'x'.repeat(9000),
    '9223372036854775807',
    '9223372036854775808',
  ],
  time: [
    '0000-01-01T00:00:00Z',
    '0001-01-01T00:00:00Z',
    '9999-12-31T23:59:59.9999999Z',
    '2030-02-30T00:00:00Z',
  ],
  number: [-1, 0.5, 2 ** 31, Number.MAX_SAFE_INTEGER, 1e308],
};

const variantsOf = (schema) => schema.oneOf ?? schema.anyOf ?? [schema];

function plain(schema, known, field) {
  if (field in known) return known[field];
  const [{ type, format, pattern, properties = {}, required = [], items, minItems = 0, minimum, ...rest }] =
    variantsOf(schema);
  if (rest.const ?? rest.enum) return rest.const ?? rest.enum[0];
  if (type === 'object')
    return Object.fromEntries(required.map((name) => [name, plain(properties[name], known, name)]));
  if (type === 'array') return Array.from({ length: minItems }, () => plain(items, known));
  if (type === 'integer' || type === 'number') return Math.max(1, minimum ?? 1);
  if (type === 'boolean') return true;
  if (format === 'uuid') return crypto.randomUUID();
  if (format === 'date-time') return '2100-01-01T00:00:00Z';
  return ['word', '1', '09:00', 'mon'].find((text) => new RegExp(pattern ?? '').test(text)) ?? 'word';
}

function* valuesFor(schema, known, depth) {
  yield null;
  for (const variant of variantsOf(schema)) {
    const { type, format, items, maximum } = variant;
    if (type === 'object' || type === 'array') {
      if (depth === 0) continue;
      if (type === 'object') yield* spoiled(variant, known, depth - 1);
      else if (items) for (const item of valuesFor(items, known, depth - 1)) yield [item];
    } else if (type === 'integer' || type === 'number')
      yield* [...awkward.number, ...(maximum ? [maximum] : [])];
    else if (format === 'date-time') yield* awkward.time;
    else if (format === 'uuid') yield* ['\0', crypto.randomUUID()];
    else if (type === 'boolean' || variant.enum || variant.const) yield '\0';
    else yield* awkward.string;
  }
}

/** `known` has real values by field name, such as a room that exists. */
export function* spoiled(schema, known, depth = 4) {
  for (const [field, inner] of Object.entries(schema.properties ?? {})) {
    // The longest wait is a valid one, and would only hold the test up.
    const tried = field === 'waitMs' ? { type: 'integer' } : inner;
    for (const value of valuesFor(tried, known, depth)) yield { ...plain(schema, known), [field]: value };
  }
}
