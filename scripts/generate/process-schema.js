import { z } from 'zod';
import { processConfig, processRequest, processResponse } from '#dist/sdk/handlers/process/schemas.js';

/** The text of docs/process.schema.json, from the schemas that the worker itself uses. */
export function processSchema() {
  const define = (schema) => ({ ...z.toJSONSchema(schema, { io: 'input' }), $schema: undefined });
  const document = {
    $schema: 'https://json-schema.org/draft/2020-12/schema',
    title: 'The process ABI of Terminal Message',
    description: 'Generated. Byte limits, and which keys of a result go together, are in process-abi.md.',
    $defs: {
      config: define(processConfig),
      request: define(processRequest),
      response: define(processResponse),
    },
  };
  return `${JSON.stringify(document, null, 2)}\n`;
}
