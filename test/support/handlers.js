import { execFileSync } from 'node:child_process';
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { trialJob } from '#dist/sdk/handlers/trial-job.js';
import { callHandler } from '#dist/sdk/worker/call-handler.js';

export const jobKey = 'runtime:message';

export const inProject = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));

export const acpExampleAgent = inProject('node_modules/acp-example-agent/dist/examples/agent.js');

/** The interpreter itself: a version manager's shim needs variables that a handler is not given. */
export function pythonPath() {
  return execFileSync('python3', ['-c', 'import sys; print(sys.executable)'], { encoding: 'utf8' }).trim();
}

/** One attempt as a worker makes it, with no server: `{type, result}` or `{type, cause, message, detail}`. */
export async function attempt(handler, options = {}) {
  const { text = 'hello', stop = new AbortController(), timeoutMs = 25_000, ...facts } = options;
  const { outcome, ...more } = await callHandler(
    handler,
    trialJob(text, { jobKey, ...facts }),
    stop,
    timeoutMs,
  );
  return { stuck: undefined, ...outcome, ...more };
}

/** A folder for the files of one `describe`. */
export function useFolder() {
  let root;
  let count = 0;
  before(() => (root = mkdtempSync(join(tmpdir(), 'tm-handlers-'))));
  after(() => rmSync(root, { recursive: true, force: true }));
  const path = (name) => join(root, `${++count}-${name}`);
  return {
    root: () => root,
    /** A path that nothing has used yet. */
    path,
    write(name, content, mode) {
      const file = path(name);
      writeFileSync(file, content, { mode });
      return file;
    },
  };
}

/** The first whole line that a program writes to the file. */
export async function lineIn(file) {
  const deadline = Date.now() + 25_000;
  while (Date.now() < deadline) {
    const text = existsSync(file) ? readFileSync(file, 'utf8') : '';
    if (text.includes('\n')) return text.split('\n')[0];
    await sleep(10);
  }
  throw new Error(`nothing was written to ${file}`);
}

export async function withVariables(variables, run) {
  const before = Object.keys(variables).map((name) => [name, process.env[name]]);
  Object.assign(process.env, variables);
  try {
    return await run();
  } finally {
    for (const [name, value] of before) {
      if (value === undefined) delete process.env[name];
      else process.env[name] = value;
    }
  }
}
