// Compiles the source into dist/ and puts the files that it reads at run time beside it.
import { spawnSync } from 'node:child_process';
import { chmodSync, cpSync, existsSync, rmSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

process.chdir(fileURLToPath(new URL('..', import.meta.url)));

const compiler = spawnSync(process.execPath, ['node_modules/typescript/bin/tsc'], { stdio: 'inherit' });
rmSync('dist/shared/db/migrations', { recursive: true, force: true });
if (existsSync('shared/db/migrations'))
  cpSync('shared/db/migrations', 'dist/shared/db/migrations', { recursive: true });
if (existsSync('dist/cli/main.js')) chmodSync('dist/cli/main.js', 0o755);
process.exitCode = compiler.status ?? 1;
