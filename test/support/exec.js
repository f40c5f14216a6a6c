import { randomUUID } from 'node:crypto';
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { toolsOf } from '#dist/sdk/exec/tools.js';

/**
 * A config folder, a workspace and a host for one suite, with no server. `toolsWith(settings)` gives
 * that host's tools under other `tools.exec` settings.
 */
export function useExecHost() {
  const place = {
    toolsWith(exec = {}, process = {}) {
      const config = join(mkdtempSync(join(place.root, 'settings-')), 'config.yaml');
      writeFileSync(
        config,
        JSON.stringify({ tools: { exec: { workspace: place.workspace, ...exec }, process } }),
      );
      return toolsOf({ config, configDir: place.configDir });
    },
  };
  before(() => {
    place.root = realpathSync(mkdtempSync(join(tmpdir(), 'tm-exec-')));
    for (const name of ['configDir', 'workspace']) mkdirSync((place[name] = join(place.root, name)));
    place.tools = place.toolsWith();
  });
  after(async () => {
    await place.tools.shutdown();
    rmSync(place.root, { recursive: true, force: true });
  });
  return place;
}

/** Starts a command in the background, and returns the ways to drive it. */
export async function startSession(tools, command, parameters = {}) {
  const { sessionId } = await tools.exec({ command, background: true, ...parameters });
  const act = (action, fields) => tools.process({ action, sessionId, ...fields });
  async function pollUntil(isDone) {
    let output = '';
    for (;;) {
      const result = await act('poll', { waitMs: 20_000 });
      output += result.output;
      if (isDone(output, result)) return { ...result, output };
      if (result.status !== 'running' || result.output === '')
        throw new Error(`gave up at ${JSON.stringify({ ...result, output })}`);
    }
  }
  return {
    sessionId,
    act,
    /** Polls until the new output matches, and returns the match. */
    sees: async (pattern) => pattern.exec((await pollUntil((output) => pattern.test(output))).output),
    ends: () => pollUntil((_, { status }) => status !== 'running'),
    /** Waits for the exit and tells the host nothing, as `poll` would. */
    async endsUnseen() {
      const isRunning = (session) => session.sessionId === sessionId && session.status === 'running';
      while ((await tools.process({ action: 'list' })).sessions.some(isRunning)) await sleep(20);
    },
  };
}

/** A command that prints `text` and exits with `code` once `release()` is called, with no call to its host. */
export function heldCommand(folder, { text = 'built', code = 0 } = {}) {
  const file = join(folder, `release-${randomUUID()}`);
  return {
    command: `until [ -e ${file} ]; do sleep 0.05; done; printf '${text}'; exit ${code}`,
    release: () => writeFileSync(file, ''),
  };
}
