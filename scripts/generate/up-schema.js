import { z } from 'zod';
import { upFile } from '#dist/cli/up/file/schema.js';
import { policy } from '#dist/shared/contract/schemas/policy.js';

/** The text of docs/tm.schema.json, from the schemas that `tm up` itself uses. */
export function upSchema() {
  const { $schema, ...file } = z.toJSONSchema(upFile, { io: 'input' });
  // The policy is checked apart, once `budget` and `workers` have been put into it.
  const keys = file.properties.agents.additionalProperties.properties;
  keys.policy = {
    description: keys.policy.description,
    ...z.toJSONSchema(policy, { io: 'input' }),
    $schema: undefined,
  };
  const document = {
    $schema,
    title: 'tm.yaml of Terminal Message',
    description: 'Generated. Which keys go together is in up.md.',
    ...file,
  };
  return `${JSON.stringify(document, null, 2)}\n`;
}
