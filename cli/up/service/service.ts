// `tm service`: has the system start, at boot, whatever `tm up` left running.
import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { pickVariables } from '../../../sdk/children/environment.js';
import { configDirectory } from '../../../sdk/config/profiles.js';
import { TmError } from '../../../shared/contract/errors.js';
import type { Context } from '../../framework/context.js';
import { lines, oneLine, quoted, table } from '../../output/format.js';
import { Link, supervisorArgs } from '../link/link.js';
import { isLeftUp, listApplied } from '../state/applied.js';
import { logFolder, serviceMark, writePrivate } from '../state/folder.js';
import { forgetVariables, keepVariables, keptVariables } from '../state/kept-variables.js';
import { serviceManager } from './managers.js';

const leftUp = () => listApplied().filter(({ file }) => isLeftUp(file));

function steer([program, ...args]: [string, ...string[]]): { printed: string; fault?: string } {
  const { status, error, stdout, stderr } = spawnSync(program, args, { encoding: 'utf8', timeout: 150_000 });
  const reason = error?.message ?? (oneLine(stderr.trim()) || `exit code ${status}`);
  return {
    printed: stdout ?? '',
    fault: status === 0 ? undefined : `"${[program, ...args].map(quoted).join(' ')}" failed (${reason})`,
  };
}

export async function installService({ output }: Context): Promise<void> {
  const manager = serviceManager();
  const files = leftUp();
  if (files.length === 0)
    throw new TmError('usage', 'Nothing is up, so there is nothing to start. Run "tm up --detach" first.');
  const variables = { ...pickVariables(['PATH', 'LANG', 'XDG_DATA_HOME']), TM_CONFIG_DIR: configDirectory() };
  mkdirSync(dirname(manager.path), { recursive: true });
  writeFileSync(
    manager.path,
    manager.render({ command: [process.execPath, ...supervisorArgs, '--boot'], variables }),
  );
  writePrivate(serviceMark(), '');
  const link = await Link.open();
  await link?.call('keep').finally(() => link.close());
  for (const applied of files) if (!keptVariables(applied)) keepVariables(applied, process.env);

  for (const command of manager.enable) {
    const { fault } = steer(command);
    if (fault)
      throw new TmError(
        'service_failed',
        `${manager.path} is written, but ${fault}. Run "tm service install" again where ${manager.name} serves this user, or "tm service uninstall".`,
      );
  }
  if (manager.atBoot && steer(manager.atBoot).fault)
    output.warn(
      `It starts only when you log in, until you run: sudo loginctl enable-linger ${quoted(manager.atBoot.at(-1) ?? '')}`,
    );
  const kept = [
    ...new Set(files.flatMap(({ agents }) => agents.flatMap(({ digests }) => Object.keys(digests)))),
  ];
  await output.result(
    { manager: manager.name, path: manager.path, files: files.map(({ file }) => file), variables: kept },
    () =>
      lines(
        `Installed ${manager.path}. It starts what was last applied from:`,
        ...files.map(({ file }) => `  ${file}`),
        kept.length > 0 &&
          `For that, the values of ${kept.join(', ')} are now kept under ${dirname(serviceMark())}.`,
      ),
  );
}

export async function uninstallService({ output }: Context): Promise<void> {
  const { path, disable } = serviceManager();
  const removed = existsSync(path);
  const fault = removed ? steer(disable).fault : undefined;
  if (fault) output.warn(`${fault}.`);
  for (const file of [path, serviceMark()]) rmSync(file, { force: true });
  listApplied().forEach(forgetVariables);
  await output.result({ path, removed }, () =>
    removed
      ? `Removed ${path}, and the variables kept for it. "tm up" starts what it was running.`
      : 'No service is installed.',
  );
}

export async function showService({ output }: Context): Promise<void> {
  const { name, path, query, running } = serviceManager();
  const installed = existsSync(path);
  const status = {
    manager: name,
    path,
    installed,
    running: installed && running.test(steer(query).printed),
    files: leftUp().map(({ file }) => file),
    logs: logFolder(),
  };
  await output.result(status, () =>
    installed
      ? table([
          ['Installed', path],
          ['Running', status.running ? 'yes' : 'no'],
          ['Starts', status.files.join(', ') || 'nothing, until the next "tm up"'],
          ['Logs', status.logs],
        ])
      : 'No service is installed. "tm service install" has what is up start at boot.',
  );
}

/** It ends when nothing is up, so it is started anew to stand behind the supervisor. */
export function startServiceIfInstalled(): void {
  if (existsSync(serviceMark())) steer(serviceManager().start);
}
