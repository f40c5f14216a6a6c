import { TmError } from '../../../shared/contract/errors.js';
import { quote } from '../../../shared/text/text.js';
import { withoutCredentials } from '../../children/environment.js';
import { findProgram } from '../../children/find-program.js';
import { shortOutput } from '../../children/short-output.js';
import { type AgentName, catalog } from './catalog.js';

const versionWithinMs = 60_000;

/** The agent's program on PATH. Throws, with the mend, if it is missing or too old. */
export function findInstallation(name: AgentName): { command: string; version: string } {
  const { title, oldest, package: published } = catalog[name];
  const install = `"npm install --global ${published}@latest"`;
  const refuse = (message: string) => new TmError('invalid_config', message);
  const command = findProgram(name);
  if (!command) throw refuse(`The program "${name}" is not on PATH. Install ${title}, as with ${install}.`);

  const env = withoutCredentials();
  const printed = shortOutput({ command, args: ['--version'], env }, versionWithinMs);
  const version = /^(?:[\w-]+ )?v?(\d+\.\d+\.\d+)/m.exec(printed)?.[1];
  if (!version)
    throw refuse(
      `"${command} --version" gave ${printed ? `no version, but: ${quote(printed, 200)}` : 'nothing'}. Install ${title} again, as with ${install}.`,
    );
  if (version.localeCompare(oldest, 'en', { numeric: true }) < 0)
    throw refuse(
      `${title} ${version} is too old: ${oldest} or later is needed. Update it, as with ${install}.`,
    );
  return { command, version };
}
