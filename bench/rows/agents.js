// What `--agent` adds to a question. It is measured by ../agents-offline.js, where the real programs may run.
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { runOffline } from '../../scripts/setup/agents.js';

export function measure() {
  const folder = mkdtempSync(join(tmpdir(), 'tm-bench-'));
  try {
    const [script, rows] = [
      fileURLToPath(new URL('../agents-offline.js', import.meta.url)),
      join(folder, 'rows.json'),
    ];
    if (runOffline([process.execPath, script, rows]) !== 0)
      throw new Error('The agents could not be measured.');
    return JSON.parse(readFileSync(rows, 'utf8'));
  } finally {
    rmSync(folder, { recursive: true });
  }
}
