// Compiles the source into dist/ and puts the files that it reads at run time beside it.
import { spawnSync } from 'node:child_process';
import { chmodSync, cpSync, existsSync, rmSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';

process.chdir(fileURLToPath(new URL('..', import.meta.url)));

const compiler = spawnSync(process.execPath, ['node_modules/typescript/bin/tsc'], { stdio: 'inherit' });
for (const folder of ['shared/db/migrations', 'sdk/agents/vendors/files']) {
  rmSync(`dist/${folder}`, { recursive: true, force: true });
  cpSync(folder, `dist/${folder}`, { recursive: true });
}
if (existsSync('dist/cli/main.js')) chmodSync('dist/cli/main.js', 0o755);

await build({
  entryPoints: [
    { in: 'services/api/console/main.tsx', out: 'console' },
    { in: 'services/api/console/runtimes/plot.ts', out: 'plot' },
    { in: 'services/api/console/styles/index.css', out: 'console' },
    'services/api/console/index.html',
    'services/api/console/icon.svg',
  ],
  loader: { '.html': 'copy', '.svg': 'copy' },
  outdir: 'dist/services/api/console',
  bundle: true,
  // Not `splitting`, whose shared chunk would cost the first page a round trip.
  external: ['./plot.js'],
  minify: true,
  format: 'esm',
  target: ['chrome111', 'firefox119', 'safari16.4'],
});
process.exitCode = compiler.status ?? 1;
