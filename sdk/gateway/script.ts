import { writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { quoted } from '../../shared/text/text.js';

const main = fileURLToPath(new URL('../../cli/main.js', import.meta.url));

/** An agent passes few variables on to its commands and MCP servers, and its settings may name a profile. */
export function writeTmScript(path: string, variables: Record<string, string> = {}): void {
  const script = [
    '#!/bin/sh',
    ...Object.entries(variables).map(([name, value]) => `export ${name}=${quoted(value)}`),
    'if [ "$1" = --profile ]; then shift 2; elif [ "$2" = --profile ]; then c=$1; shift 3; set -- "$c" "$@"; fi',
    `exec ${quoted(process.execPath)} ${quoted(main)} "$@"`,
  ];
  writeFileSync(path, `${script.join('\n')}\n`, { mode: 0o700 });
}
