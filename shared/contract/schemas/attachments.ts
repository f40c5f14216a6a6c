import { z } from 'zod';
import { toLabel } from '../file-names.js';
import { limits } from '../limits.js';
import { list } from '../validate.js';
import { count, id } from './primitives.js';

export const fileName = z
  .string()
  .max(limits.fileNameChars, {
    message: `is longer than the limit of ${limits.fileNameChars} characters`,
    abort: true,
  })
  .overwrite(toLabel)
  .describe('Only a label: never use it as a path');

export const attachment = z.object({
  id,
  name: fileName,
  type: z.string().describe('A media type, which the sender may have chosen'),
  bytes: count,
  sha256: z.string(),
});
export type Attachment = z.output<typeof attachment>;

export const uploadIds = list(id, limits.mostFilesPerMessage)
  .refine((ids) => new Set(ids).size === ids.length, 'names an upload twice')
  .describe("The ids of the caller's uploads that no message has taken yet");
