// Where each system keeps a user's service, and the commands that it is steered with.
import { homedir, userInfo } from 'node:os';
import { join } from 'node:path';
import { type Start, launchdLabel, launchdPlist, systemdUnit, unitName } from './units.js';

type Command = [string, ...string[]];

export interface Manager {
  name: 'systemd' | 'launchd';
  path: string;
  render: (start: Start) => string;
  enable: Command[];
  disable: Command;
  start: Command;
  /** What it prints matches `running` while the service runs. */
  query: Command;
  running: RegExp;
  /** Without it, the service runs only while the user is logged in. */
  atBoot?: Command;
}

export function serviceManager(platform: string = process.platform): Manager {
  return platform === 'darwin' ? launchd() : systemd();
}

function systemd(): Manager {
  const systemctl = (...args: string[]): Command => ['systemctl', '--user', ...args];
  return {
    name: 'systemd',
    path: join(process.env.XDG_CONFIG_HOME || join(homedir(), '.config'), 'systemd', 'user', unitName),
    render: systemdUnit,
    enable: [systemctl('daemon-reload'), systemctl('enable', '--now', unitName)],
    disable: systemctl('disable', '--now', unitName),
    start: systemctl('start', '--no-block', unitName),
    query: systemctl('is-active', unitName),
    running: /^active$/m,
    atBoot: ['loginctl', '--no-ask-password', 'enable-linger', userInfo().username],
  };
}

function launchd(): Manager {
  const domain = `gui/${userInfo().uid}`;
  const [path, target] = [
    join(homedir(), 'Library', 'LaunchAgents', `${launchdLabel}.plist`),
    `${domain}/${launchdLabel}`,
  ];
  return {
    name: 'launchd',
    path,
    render: launchdPlist,
    enable: [['launchctl', 'load', '-w', path]],
    disable: ['launchctl', 'bootout', target],
    start: ['launchctl', 'kickstart', target],
    query: ['launchctl', 'print', target],
    running: /^\s*state = running$/m,
  };
}
