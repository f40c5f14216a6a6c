// Reads tm.yaml, and tries all that can be tried before anything changes.
import { hash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { dirname } from 'node:path';
import { userVariables } from '../../../sdk/agents/vendors/vendor.js';
import { prepareChecks } from '../../../sdk/config/check-settings.js';
import { readConfigFileThen, readTextFile } from '../../../sdk/config/config-file.js';
import { nestDottedKeys } from '../../../sdk/config/dotted-keys.js';
import { baseVariables, requireFolder } from '../../../sdk/handlers/program-config.js';
import { providerVariables } from '../../../sdk/meter/providers.js';
import { TmError } from '../../../shared/contract/errors.js';
import { isRecord } from '../../../shared/contract/is-record.js';
import { type Policy, policy, requirePlainZones } from '../../../shared/contract/schemas/policy.js';
import { ValidationError, validate } from '../../../shared/contract/validate.js';
import { type HandlerKind, keyOutOfPlace } from '../../worker/handler-options.js';
import { loadHandler } from '../../worker/load-handler.js';
import { wantedBridges } from './bridges.js';
import { checkEntry, faultAt } from './entry-rules.js';
import { type AgentEntry, type UpFile, upFile } from './schema.js';
import {
  type WantedAgent,
  type WantedBridge,
  type WorkerSettings,
  policyOf,
  projectsPolicy,
  workerSettings,
} from './wanted.js';

export function readUpFile(
  path: string,
  config?: string,
): Promise<{ agents: WantedAgent[]; bridges: WantedBridge[] }> {
  return readConfigFileThen(path, upFile, async (file) => ({
    agents: await wantedAgents(file, dirname(path), config),
    bridges: await wantedBridges(file),
  }));
}

export async function wantedAgents(file: UpFile, folder: string, config?: string): Promise<WantedAgent[]> {
  const wanted: WantedAgent[] = [];
  for (const [name, entry] of Object.entries(file.agents)) {
    const kind = checkEntry(name, entry, Object.keys(file.agents));
    wanted.push(await wantedAgent(name, kind, entry, folder, config));
  }
  return wanted;
}

async function wantedAgent(
  name: string,
  kind: HandlerKind,
  entry: AgentEntry,
  folder: string,
  config?: string,
): Promise<WantedAgent> {
  async function at<Value>(path: (string | number)[], work: () => Value | Promise<Value>): Promise<Value> {
    try {
      return await work();
    } catch (error) {
      throw faultAt(['agents', name, ...path], error);
    }
  }
  const { runtime, workers = 1, talksTo = [], schedules = [] } = entry;
  const settings = workerSettings(entry, folder);
  // A module is given every variable; those that it names are the ones kept for a start at boot.
  const flags = kind === 'handler' ? { ...settings, env: undefined } : settings;
  const misplaced = keyOutOfPlace(flags, kind);
  if (misplaced)
    throw faultAt(['agents', name, misplaced.key], `is for ${misplaced.kinds.join(', ')}, not for ${kind}`);

  const checked = await at(['policy'], () => checkPolicy(policyOf(entry), entry.projects));
  if ((settings.handlerTimeout ?? 0) > checked.maxHandlerSeconds * 1000)
    throw faultAt(['agents', name, 'handlerTimeout'], "is above the policy's maxHandlerSeconds");
  for (const [index, { cron, tz }] of schedules.entries()) {
    const { tryCron } = await import('../../server/try-cron.js');
    await at(['schedules', index], () => tryCron(cron, tz));
  }
  await at(['checks'], () => prepareChecks(settings.checks ?? {}, settings.cwd ?? folder));
  const { cwd, prompt, process: processFile } = settings;
  if (cwd) await at(['cwd'], () => requireFolder(cwd));
  if (settings.worktree) {
    const obstacle = await (await import('../../../sdk/git/repository.js')).worktreeObstacle(cwd ?? folder);
    if (obstacle) throw faultAt(['agents', name, 'worktree'], obstacle);
  }
  if (prompt) settings.promptText = await at(['prompt'], () => readTextFile(prompt));
  if (processFile) settings.processText = await at(['process'], () => readTextFile(processFile));
  const given = await variablesOfHandler(settings, config).catch((error: unknown) => {
    const namesKey = error instanceof ValidationError && String(error.path[0]) in entry;
    throw faultAt(namesKey ? ['agents', name] : ['agents', name, kind], error);
  });

  const variables = [...new Set([...given, ...(settings.meter ? providerVariables() : [])])];
  const digests = digestsOf(variables);
  return { name, runtime, settings, workers, policy: checked, talksTo, schedules, variables, digests };
}

function checkPolicy(given: { core_loop?: unknown }, takesProjects = false): Policy {
  nestDottedKeys(given, policy);
  const { core_loop: own = {} } = given;
  if (takesProjects && isRecord(own)) given.core_loop = { ...projectsPolicy, ...own };
  const checked = validate(policy, given);
  requirePlainZones(checked.activeWindows);
  return checked;
}

/** Rejects if the handler could not run. A module is not loaded yet, since that would run code which nobody has allowed. */
async function variablesOfHandler(settings: WorkerSettings, config?: string): Promise<string[]> {
  if (settings.handler !== undefined) {
    if (existsSync(settings.handler)) return settings.env ?? [];
    throw new TmError('invalid_config', `${settings.handler} does not exist.`);
  }
  // Its warnings come from the worker.
  const handler = await loadHandler(settings, settings.program ?? [], { config, onWarning: () => undefined });
  return handler.variables ?? [];
}

export async function tryModules(wanted: WantedAgent[]): Promise<void> {
  for (const { settings } of wanted)
    if (settings.handler) await loadHandler({ handler: settings.handler }, []);
}

/** Leaves out what differs from one terminal to the next, so that a second `tm up` there changes nothing. */
function digestsOf(variables: string[]): Record<string, string> {
  return Object.fromEntries(
    Object.entries(process.env)
      .filter(
        ([name]) => variables.includes(name) && !baseVariables.includes(name) && !userVariables.test(name),
      )
      .map(([name, value = '']) => [name, hash('sha256', value)]),
  );
}
