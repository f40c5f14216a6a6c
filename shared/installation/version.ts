import { createRequire } from 'node:module';

export const { version } = createRequire(import.meta.url)('@terminal-message/sdk/package.json') as {
  version: string;
};
