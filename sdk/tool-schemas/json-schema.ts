import { z } from 'zod';

export interface ToolSchema {
  type: 'object';
  [keyword: string]: unknown;
}

/** The JSON Schema of a tool's input, less what costs a model tokens and tells it nothing. */
export function toToolSchema(input: z.ZodType): ToolSchema {
  const { $schema, ...schema } = z.toJSONSchema(input, {
    io: 'input',
    override({ jsonSchema }) {
      if (jsonSchema.format) delete jsonSchema.pattern;
      if (jsonSchema.maximum === Number.MAX_SAFE_INTEGER) delete jsonSchema.maximum;
      if (jsonSchema.minimum === Number.MIN_SAFE_INTEGER) delete jsonSchema.minimum;
      if (jsonSchema.minItems === 0) delete jsonSchema.minItems;
    },
  });
  return { ...schema, type: 'object' };
}
