// What the worker lays out for one attempt's sandbox: `tm`, and the agent's settings and login.
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { AgentName } from '../agents/vendors/catalog.js';
import { writeTmScript } from '../gateway/script.js';
import { agentHomes, usersFile } from './agent-homes.js';
import { type Plan, inside } from './plan.js';

export function writeTm(given: string, variables?: Record<string, string>): void {
  mkdirSync(join(given, 'bin'));
  writeTmScript(join(given, 'bin', 'tm'), variables);
  // A login shell takes its PATH from the system.
  writeFileSync(join(given, 'profile'), 'export PATH="${TM_SANDBOX_PATH:-$PATH}"\n');
}

export const profileFile = { path: `${inside.home}/.profile`, copy: `${inside.given}/profile` };

/** By their names from the home folder. */
export function readSettings(agent?: AgentName): Map<string, string> {
  const home = agent && agentHomes[agent];
  const present = home?.settings.filter((name) => existsSync(usersFile(home, name))) ?? [];
  return new Map(present.map((name) => [name, home ? readFileSync(usersFile(home, name), 'utf8') : '']));
}

const secretSetting =
  /((?:api_?key|token|secret|password|authorization)"?\s*[:=]\s*)("(?:[^"\\]|\\.)*"|'[^']*')/gi;

/** Under the meter, its token stands for every secret in the settings, and there is no login. */
export function layOutHome(
  given: string,
  agent: AgentName,
  settings: Map<string, string>,
  meter?: { token: string; keys: string[] },
): { homeFiles: Plan['homeFiles']; mounts: string[]; sealed?: string } {
  const home = agentHomes[agent];
  const scrubbed = (text: string) =>
    meter
      ? meter.keys
          .reduce((rest, key) => rest.replaceAll(key, meter.token), text)
          .replace(secretSetting, `$1"${meter.token}"`)
      : text;
  const homeFiles: Plan['homeFiles'] = [...settings].map(([name, text], index) => {
    writeFileSync(join(given, `setting-${index}`), scrubbed(text));
    return { path: `${inside.home}/${name}`, copy: `${inside.given}/setting-${index}` };
  });
  for (const name of home.forgotten ?? []) homeFiles.push({ path: `${inside.home}/${name}` });
  const mounts = home.login.flatMap((name, index) => {
    const link = !meter && existsSync(usersFile(home, name)) ? `${inside.login}/${index}` : undefined;
    homeFiles.push({ path: `${inside.home}/${name}`, link });
    return link ? ['--bind', usersFile(home, name), link] : [];
  });
  return { homeFiles, mounts, sealed: home.sealed && `${inside.home}/${home.sealed}` };
}
