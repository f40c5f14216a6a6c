import { TmError } from '../../shared/contract/errors.js';
import type { ExecSettings } from '../config/exec-settings.js';
import type { LocalOptions } from '../config/local-config.js';
import {
  confinement,
  faultOfTrial,
  findBubblewrap,
  noBubblewrap,
  ownFolders,
} from '../bubblewrap/bubblewrap.js';
import { type View, existing, isInside } from '../bubblewrap/mounts.js';
import type { Launch } from './protocol.js';

type Program = Launch['program'];

interface Confinement extends LocalOptions {
  settings: ExecSettings;
  workspace: string;
  /** Variables that apply inside only, so that a call cannot steer bwrap with LD_PRELOAD or PATH. */
  added: Record<string, string>;
  pty: boolean;
}

function unavailable(why: string): TmError {
  return new TmError('sandbox_unavailable', `The sandbox cannot start, so the command was not run: ${why}`);
}

/** The program as bubblewrap runs it. It is tried once with nothing in it, to tell bwrap's faults from the command's. */
export async function confine(program: Program, given: Confinement): Promise<Program> {
  const { settings, workspace, added, pty } = given;
  const options = [
    ...confinement(viewFor(program.cwd, given)),
    ...(settings.allowNetwork ? ['--share-net'] : []),
    ...['--chdir', program.cwd, '--setenv', 'TMPDIR', '/tmp'],
    ...Object.entries(added).flatMap(([name, value]) => ['--setenv', name, value]),
  ];
  const bwrap = findBubblewrap(workspace);
  if (!bwrap) throw unavailable(noBubblewrap(`the workspace, ${workspace}`));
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
  const fault = await faultOfTrial(around(['/bin/sh', '-c', ':']));
  if (fault) throw unavailable(fault);
  return around([program.command, ...program.args]);
}

function viewFor(workdir: string, { settings, workspace, config, configDir }: Confinement): View {
  const secrets = existing([...ownFolders({ configDir }), ...settings.hide]);
  const hidden = [...secrets, ...existing(['/run', '/var/run', '/tmp'])];
  const refuse = (fault: string) =>
    new TmError('invalid_workdir', `workdir: ${JSON.stringify(workdir)} ${fault}.`);
  if (!isInside(workdir, workspace)) throw refuse(`is outside tools.exec.workspace, ${workspace}`);
  const secret = secrets.find((folder) => isInside(workdir, folder));
  if (secret ?? hidden.includes(workdir)) {
    throw refuse(`cannot be used, since the sandbox hides ${secret ?? workdir}. Choose another folder`);
  }
  // On many systems the resolver's file is a link into /run.
  const readable = existing(['/', workspace, config, settings.allowNetwork ? '/etc/resolv.conf' : undefined]);
  return {
    writable: [workdir],
    hidden,
    readable: readable.filter(
      (path) => path !== workdir && !secrets.some((folder) => isInside(path, folder)),
    ),
  };
}
