import { execFileSync, spawnSync } from 'node:child_process';
import { statSync } from 'node:fs';
import { TmError } from '../contract/errors.js';

export interface Account {
  /** Put before a command, it runs the command as this account. */
  launcher: string[];
  /** Makes the account the owner of a folder of ours. */
  own(folder: string): void;
}

const nobody = 65534;

/**
 * PostgreSQL refuses to run as root, yet a plain change of user would lock it out of /root, where root's
 * data and perhaps the programs are. Both of these give it another user id and keep the way in.
 */
const standInsForRoot = [
  // In a user namespace the process has no capabilities, and its files are still root's.
  { uid: 0, launcher: ['unshare', '--user'] },
  // Containers often forbid namespaces, but allow handing one capability to another user.
  {
    uid: nobody,
    launcher: [
      'setpriv',
      `--reuid=${nobody}`,
      `--regid=${nobody}`,
      '--clear-groups',
      '--securebits=+no_setuid_fixup',
      '--inh-caps=+dac_override',
      '--ambient-caps=+dac_override',
    ],
  },
];

/** The account under which PostgreSQL can run `program` and write in `folder`. */
export function chooseAccount(program: string, folder: string): Account {
  if (process.getuid?.() !== 0) return { launcher: [], own: () => {} };
  const check = ['sh', '-c', 'test -x "$0" && test -w "$1"', program, folder];
  const standIn = standInsForRoot.find(
    ({ launcher }) => spawnSync('env', [...launcher, ...check]).status === 0,
  );
  if (!standIn) {
    throw new TmError(
      'invalid_config',
      'PostgreSQL cannot run as root, and neither `unshare` nor `setpriv` works here; ' +
        'install util-linux, run as another user, or set DATABASE_URL.',
    );
  }
  const { uid, launcher } = standIn;
  return {
    launcher,
    own(owned) {
      if (statSync(owned).uid !== uid) execFileSync('chown', ['-R', `${uid}:${uid}`, owned]);
    },
  };
}
