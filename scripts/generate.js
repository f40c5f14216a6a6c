// Writes the files that derive from the source. A test of each fails when it is out of date.
import { writeFileSync } from 'node:fs';
import { processSchema } from './generate/process-schema.js';
import { reference } from './generate/reference.js';
import { upSchema } from './generate/up-schema.js';

const generated = {
  'docs/tm.schema.json': upSchema,
  'docs/process.schema.json': processSchema,
  'docs/reference.md': reference,
};

for (const [path, generate] of Object.entries(generated)) {
  writeFileSync(new URL(`../${path}`, import.meta.url), await generate());
}
