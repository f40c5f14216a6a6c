// What a check's `protect` paths held when a project began, for a handler that works in a plain folder.
import { createHash, randomUUID } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { link, mkdir, readFile, rm, stat, writeFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { z } from 'zod';
import type { Check } from '../config/check-settings.js';
import { configDirectory } from '../config/profiles.js';

/** Running a check changes these by itself. */
const generated = ['**/.git/**', '**/node_modules/**', '**/__pycache__/**'];

const baseline = z.array(z.tuple([z.string(), z.string()]));

/** A folder stands for all that it holds, and `!` takes paths out. */
function patternsOf({ protect }: Check): { wanted: string[]; ignore: string[] } {
  const widened = (pattern: string) => [pattern, `${pattern}/**`];
  const given = protect.map((pattern) => pattern.replace(/\/+$/, ''));
  return {
    wanted: given.filter((pattern) => !pattern.startsWith('!')).flatMap(widened),
    ignore: given.flatMap((pattern) => (pattern.startsWith('!') ? widened(pattern.slice(1)) : [])),
  };
}

/** Of paths that are relative to the check's folder. */
export async function protectedAmong(check: Check, paths: string[]): Promise<string[]> {
  const { default: picomatch } = await import('picomatch');
  const { wanted, ignore } = patternsOf(check);
  const matches = picomatch(wanted, { dot: true, ignore });
  return paths.filter((path) => matches(path));
}

/** Notes the files, unless an earlier turn of the project has. The result lists those that differ by then. */
export async function watchProtected(projectId: string, check: Check): Promise<() => Promise<string[]>> {
  const folder = join(configDirectory(), 'protected');
  const key = JSON.stringify([projectId, check.cwd, check.protect]);
  const path = join(folder, createHash('sha256').update(key).digest('hex').slice(0, 32));
  if (!(await stat(path).catch(() => undefined))) {
    await mkdir(folder, { recursive: true, mode: 0o700 });
    // Nobody reads half of it, and of two workers the first one's stands.
    const draft = `${path}.${randomUUID()}`;
    try {
      await writeFile(draft, JSON.stringify(await readBaseline(check)));
      await link(draft, path).catch(() => stat(path));
    } finally {
      await rm(draft, { force: true });
    }
  }
  const files = baseline.parse(JSON.parse(await readFile(path, 'utf8')));
  return async () => {
    const changed: string[] = [];
    for (const [name, digest] of files) if ((await digestOf(check, name)) !== digest) changed.push(name);
    return changed;
  };
}

async function readBaseline(check: Check): Promise<z.output<typeof baseline>> {
  const { glob } = await import('tinyglobby');
  const { wanted, ignore } = patternsOf(check);
  const options = { cwd: check.cwd, dot: true, ignore: [...ignore, ...generated], expandDirectories: false };
  const files: z.output<typeof baseline> = [];
  for (const name of (await glob(wanted, options)).sort()) files.push([name, await digestOf(check, name)]);
  return files;
}

/** Empty for what cannot be read as a file. */
async function digestOf({ cwd }: Check, name: string): Promise<string> {
  const [path, digest] = [resolve(cwd, name), createHash('sha256')];
  try {
    // A pipe in its place would never end.
    if (!(await stat(path)).isFile()) return '';
    await pipeline(createReadStream(path), digest);
    return digest.digest('hex');
  } catch {
    return '';
  }
}
