// One program, as bubblewrap starts it.
import { delimiter } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { Program } from '../children/child.js';
import { confinement } from '../bubblewrap/bubblewrap.js';
import { profileFile } from './given.js';
import { type Doors, socketName } from './network/doors.js';
import { type Plan, inside } from './plan.js';
import { type Ground, type Place, viewOfProgram } from './view.js';

const firstProgram = fileURLToPath(new URL('inside.js', import.meta.url));

/** These name places and services that the sandbox does not have. */
const outerVariables =
  /^(XDG_\w+|DBUS_SESSION_BUS_ADDRESS|SSH_AUTH_SOCK|CLAUDE_CONFIG_DIR|CODEX_HOME|GEMINI_CLI_HOME|ALL_PROXY|all_proxy)$/;

export interface Cell {
  bwrap: string;
  ground: Ground;
  place: Place;
  doors: Doors;
  /** The folder that the sandbox has as `inside.given`. */
  given: string;
  homeFiles: Plan['homeFiles'];
  sealed?: string;
  /** Over the view: its home, its login, and what stands in for a repository's own folder. */
  mounts: string[];
}

export function confine(program: Program, cell: Cell): Program {
  const { bwrap, ground, place, doors } = cell;
  const { view, links } = viewOfProgram(ground, place, program);
  const options = [
    ...confinement(view),
    ...[...links].flatMap(([link, target]) => ['--symlink', target, link]),
    ...['--ro-bind', cell.given, inside.given, ...cell.mounts],
    ...['--remount-ro', '/', '--chdir', program.cwd ?? place.folder],
  ];
  const variables = Object.entries({ ...program.env, ...doors.proxyVariables, ...doors.tmVariables }).filter(
    ([name]) => !outerVariables.test(name),
  );
  const isForNode = ([name]: [string, unknown]) => name.startsWith('NODE_');
  const plan: Plan = {
    nodeVariables: Object.fromEntries(variables.filter(isForNode)),
    homeFiles: [profileFile, ...cell.homeFiles],
    sealed: cell.sealed,
    ports: doors.ports.map((port) => [port, `${inside.given}/${socketName(port)}`]),
    descriptors: program.withSideChannel ? [0, 1, 2, 3] : [0, 1, 2],
  };
  const path = [`${inside.given}/bin`, program.env.PATH ?? '/usr/bin:/bin'].join(delimiter);
  const inner = [process.execPath, firstProgram, program.command, ...program.args];
  return {
    ...program,
    // Were bwrap to die of SIGTERM, it would take the program along with no time to save its session.
    command: '/bin/sh',
    args: ['-c', `trap '' TERM; exec "$@"`, 'sh', bwrap, ...options, '--', ...inner],
    // All that it starts ends with its namespace, so there is nothing to look for.
    marked: false,
    env: {
      ...Object.fromEntries(variables.filter((variable) => !isForNode(variable))),
      // Or each `npm test` would be reported as a refused visit to the registry.
      npm_config_update_notifier: 'false',
      HOME: inside.home,
      TMPDIR: '/tmp',
      PATH: path,
      TM_SANDBOX_PATH: path,
      TM_SANDBOX_PLAN: JSON.stringify(plan),
    },
  };
}
