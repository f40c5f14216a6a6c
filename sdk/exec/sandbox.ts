import { existsSync, realpathSync } from 'node:fs';
import { delimiter } from 'node:path';
import { text } from 'node:stream/consumers';
import { defaultDataDirectory } from '../../shared/installation/data-directory.js';
import { TmError, messageOf } from '../../shared/contract/errors.js';
import { describeExit, startChild } from '../children/child.js';
import { findProgram } from '../children/find-program.js';
import type { LocalOptions } from '../config/local-config.js';
import { configDirectory } from '../config/profiles.js';
import type { Launch } from './protocol.js';
import { isInside, mountArguments, type SandboxView } from './sandbox-mounts.js';
import type { ExecSettings } from '../config/exec-settings.js';
import { socketFolder } from './socket-path.js';

type Program = Launch['program'];

interface Confinement extends LocalOptions {
  settings: ExecSettings;
  workspace: string;
  /** Variables that apply inside only, so that a call cannot steer bwrap with LD_PRELOAD or PATH. */
  added: Record<string, string>;
  pty: boolean;
}

const existing = (paths: (string | undefined)[]) =>
  paths.flatMap((path) => (path !== undefined && existsSync(path) ? [realpathSync.native(path)] : []));

function unavailable(why: string): TmError {
  return new TmError('sandbox_unavailable', `The sandbox cannot start, so the command was not run: ${why}`);
}

/** The program as bubblewrap runs it. It is tried once with nothing in it, to tell bwrap's faults from the command's. */
export async function confine(program: Program, confinement: Confinement): Promise<Program> {
  const { settings, workspace, added, pty } = confinement;
  const options = [
    ...['--unshare-all', '--die-with-parent', '--cap-drop', 'ALL'],
    ...(settings.allowNetwork ? ['--share-net'] : []),
    ...mountArguments(viewFor(program.cwd, confinement)),
    ...['--chdir', program.cwd, '--setenv', 'TMPDIR', '/tmp'],
    ...Object.entries(added).flatMap(([name, value]) => ['--setenv', name, value]),
  ];
  const bwrap = findBubblewrap(workspace);
  // C-c signals the whole foreground group. Were bwrap to die of it, it would take the program along.
  const around = (inner: string[]): Program => ({
    ...program,
    ...(pty
      ? {
          command: '/usr/bin/env',
          args: [
            '--ignore-signal=INT,QUIT',
            bwrap,
            ...options,
            '--',
            '/usr/bin/env',
            '--default-signal=INT,QUIT',
            ...inner,
          ],
        }
      : { command: bwrap, args: [...options, '--', ...inner] }),
  });
  await expectToStart(around(['/bin/sh', '-c', ':']));
  return around([program.command, ...program.args]);
}

function viewFor(workdir: string, { settings, workspace, config, configDir }: Confinement): SandboxView {
  const dataFolders = [process.env.TM_DATA_DIR, defaultDataDirectory()];
  const secrets = existing([configDir, configDirectory(), ...dataFolders, socketFolder(), ...settings.hide]);
  const hidden = [...secrets, ...existing(['/run', '/var/run', '/tmp'])];
  const refuse = (fault: string) =>
    new TmError('invalid_workdir', `workdir: ${JSON.stringify(workdir)} ${fault}.`);
  if (!isInside(workdir, workspace)) throw refuse(`is outside tools.exec.workspace, ${workspace}`);
  const secret = secrets.find((folder) => isInside(workdir, folder));
  if (secret ?? hidden.includes(workdir)) {
    throw refuse(`cannot be used, since the sandbox hides ${secret ?? workdir}. Choose another folder`);
  }
  // On many systems the resolver's file is a link into /run.
  const readable = existing([workspace, config, settings.allowNetwork ? '/etc/resolv.conf' : undefined]);
  return {
    workdir,
    hidden,
    readable: readable.filter((path) => !secrets.some((folder) => isInside(path, folder))),
  };
}

/** Never one from the workspace (npx puts node_modules/.bin on PATH), where a command could have left its own. */
function findBubblewrap(workspace: string): string {
  const folders = existing((process.env.PATH ?? '').split(delimiter)).filter(
    (folder) => !isInside(folder, workspace),
  );
  const bwrap = findProgram('bwrap', folders.join(delimiter));
  if (bwrap) return bwrap;
  throw unavailable(
    `there is no bwrap on PATH outside the workspace, ${workspace}. Install it (apt install bubblewrap).`,
  );
}

async function expectToStart(trial: Program): Promise<void> {
  const child = await startChild(trial).catch((error) => {
    throw unavailable(messageOf(error));
  });
  child.stdout.resume();
  const [complaint, exit] = await Promise.all([text(child.stderr), child.ended]);
  if (exit.code !== 0) throw unavailable(complaint.trim().split('\n')[0] || `bwrap ${describeExit(exit)}.`);
}
