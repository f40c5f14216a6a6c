import { resolve } from 'node:path';
import { fileURLToPath } from 'node:url';

/** Where the project's files go: the folder in WORKSPACE, or `out` beside this file. */
export const workspace = resolve(process.env.WORKSPACE ?? fileURLToPath(new URL('out', import.meta.url)));
