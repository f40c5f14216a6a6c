import { existsSync, realpathSync } from 'node:fs';
import { messageOf } from '../../shared/contract/errors.js';
import { type AgentName, catalog } from '../agents/vendors/catalog.js';
import { meterObstacle } from '../meter/providers.js';
import { agentHomes, usersFile } from './agent-homes.js';
import { confinement, faultOfTrial } from '../bubblewrap/bubblewrap.js';
import { namespaceMend, requireBubblewrap, unavailable } from './ground.js';

/** Why `--sandbox` cannot work here, or nothing if it can. It starts one empty sandbox, and writes nothing. */
export async function sandboxObstacle(agent?: AgentName, folder = '.'): Promise<string | undefined> {
  try {
    const command = requireBubblewrap(realpathSync.native(folder));
    const args = [...confinement({ writable: [], readable: ['/'], hidden: [] }), '--', '/bin/sh', '-c', ':'];
    const fault = await faultOfTrial({ command, args, env: {} });
    if (fault) return unavailable(`${fault} ${namespaceMend}`).message;
  } catch (error) {
    return messageOf(error);
  }
  if (!agent || hasLogin(agent)) return undefined;
  const { title, login } = catalog[agent];
  return `${title} has no key, and no login in a file; one in the system's keyring cannot be reached from the sandbox. ${login}.`;
}

function hasLogin(agent: AgentName): boolean {
  const home = agentHomes[agent];
  if (agent === 'claude' && process.env.CLAUDE_CODE_OAUTH_TOKEN) return true;
  return meterObstacle(agent) === undefined || home.login.some((name) => existsSync(usersFile(home, name)));
}
