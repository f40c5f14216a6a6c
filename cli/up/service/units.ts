// The files that have systemd or launchd start the supervisor.
import { TmError } from '../../../shared/contract/errors.js';

export interface Start {
  command: string[];
  variables: Record<string, string>;
}

export const unitName = 'terminal-message.service';
export const launchdLabel = 'terminal-message';

/** The workers' grace, the server's, and some to spare. */
const stopSeconds = 120;

function refuseControls({ command, variables }: Start): void {
  const odd = [...command, ...Object.values(variables)].find((word) => /\p{Cc}/u.test(word));
  if (odd !== undefined)
    throw new TmError(
      'invalid_config',
      `A service cannot be given ${JSON.stringify(odd)}, which holds a control character.`,
    );
}

export function systemdUnit(start: Start): string {
  refuseControls(start);
  const word = (text: string) => `"${text.replace(/["\\]/g, '\\$&').replaceAll('%', '%%')}"`;
  const variables = Object.entries(start.variables).map(
    ([name, value]) => `Environment=${word(`${name}=${value}`)}`,
  );
  // The colon keeps a $ in a path from being read as a variable. env takes any path, where systemd refuses some.
  return `[Unit]
Description=Terminal Message: the agents that "tm up" left running
StartLimitIntervalSec=0

[Service]
ExecStart=:/usr/bin/env ${start.command.map(word).join(' ')}
${variables.join('\n')}
Restart=on-failure
RestartSec=5
RestartPreventExitStatus=2
# SIGTERM goes to the supervisor alone, which lets running jobs finish.
KillMode=mixed
TimeoutStopSec=${stopSeconds}

[Install]
WantedBy=default.target
`;
}

export function launchdPlist(start: Start): string {
  refuseControls(start);
  const string = (text: string) =>
    `<string>${text.replace(/[&<>]/g, (sign) => `&#${sign.charCodeAt(0)};`)}</string>`;
  const variables = Object.entries(start.variables).map(
    ([name, value]) => `<key>${name}</key>${string(value)}`,
  );
  return `<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE plist PUBLIC "-//Apple//DTD PLIST 1.0//EN" "http://www.apple.com/DTDs/PropertyList-1.0.dtd">
<plist version="1.0">
<dict>
  <key>Label</key>${string(launchdLabel)}
  <key>ProgramArguments</key>
  <array>
    ${start.command.map(string).join('\n    ')}
  </array>
  <key>EnvironmentVariables</key>
  <dict>
    ${variables.join('\n    ')}
  </dict>
  <key>RunAtLoad</key><true/>
  <key>KeepAlive</key>
  <dict>
    <key>SuccessfulExit</key><false/>
  </dict>
  <key>ExitTimeOut</key><integer>${stopSeconds}</integer>
</dict>
</plist>
`;
}
