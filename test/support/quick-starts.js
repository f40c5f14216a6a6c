// The suite starts Node thousands of times. This shortens each start that inherits its variables.
import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';

export function quickenStarts(folder) {
  const { env, execPath, config } = process;
  env.NODE_COMPILE_CACHE = join(folder, 'compiled');

  // Node's own builds have a snapshot of their start. Those of conda-forge lack it, which costs 80 ms.
  if (config.variables.node_use_node_snapshot) return;
  const [script, blob] = [join(folder, 'empty.cjs'), join(folder, 'start.blob')];
  writeFileSync(script, '');
  execFileSync(execPath, ['--snapshot-blob', blob, '--build-snapshot', script]);
  env.NODE_OPTIONS = `${env.NODE_OPTIONS ?? ''} --snapshot-blob=${JSON.stringify(blob)}`;
}
