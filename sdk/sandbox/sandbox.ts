// With the sandbox, a handler's program, all that it starts, and the checks run confined by the operating system.
import { mkdirSync, mkdtempSync, realpathSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { messageOf } from '../../shared/contract/errors.js';
import { limits } from '../../shared/contract/limits.js';
import { dayMs } from '../../shared/async/time.js';
import type { AccessLevel } from '../agents/access/levels.js';
import type { AgentName } from '../agents/vendors/catalog.js';
import type { Program } from '../children/child.js';
import { pickVariables } from '../children/environment.js';
import { ownSocketFolder } from '../config/socket-folder.js';
import { failure } from '../worker/call-handler.js';
import type { Job } from '../worker/handler.js';
import type { Attempt, Wrapper } from '../worker/wrapper.js';
import { agentHomes, hostsNamedIn } from './agent-homes.js';
import { faultOfTrial } from '../bubblewrap/bubblewrap.js';
import { confine } from './confine.js';
import { withConfinedEnd } from './end.js';
import { standInForGit } from './git-stand-in.js';
import { layOutHome, readSettings, writeTm } from './given.js';
import {
  type GroundOptions,
  namespaceMend,
  prepareGround,
  requireBubblewrap,
  unavailable,
} from './ground.js';
import { homesOf, mountHomes, removeUnusedHomes } from './homes.js';
import { ownPackage } from './installations.js';
import { existing, isInside, shows } from '../bubblewrap/mounts.js';
import { openDoors } from './network/doors.js';
import { type Host, describeHost, isLoopbackName, parseRule, readHost } from './network/hosts.js';
import { createSurvey } from './survey.js';
import { viewOfPlace } from './view.js';
import { findWithheld } from './withheld.js';

export interface SandboxOptions extends GroundOptions {
  agent?: AgentName;
  access?: AccessLevel;
  /** The names of the variables that the handler's program is given. */
  variables: string[];
  allowHosts: string[];
  isMetered: boolean;
  warn: (text: string) => void;
}

/** A check runs the agent's code, so it is given no more of the worker's environment than the agent is. */
const checkVariables = ['PATH', 'LANG', 'LC_ALL', 'TZ', 'CI'];

type Occasion = Pick<Attempt, 'client' | 'worktree' | 'worktrees'> & {
  job: Pick<Job, 'runtimeId' | 'threadId' | 'cwd' | 'chain' | 'meter' | 'guard' | 'folders' | 'planning'>;
};

/** Rejects, with the mend, unless a confined program has run. */
export async function createSandbox(options: SandboxOptions): Promise<Wrapper> {
  const { agent, access, variables, warn } = options;
  const folder = realpathSync.native(resolve(options.folder));
  const allowedHosts = options.allowHosts.map(parseRule);
  const bwrap = requireBubblewrap(folder);
  ownSocketFolder();
  const ground = prepareGround({ ...options, folder });
  const vendor = agent && agentHomes[agent];
  const survey = createSurvey(ground.keys, ground.secrets, warn);

  async function open(occasion: Occasion, onRefused: (host: Host) => void) {
    const { client, worktree, job } = occasion;
    const own = mkdtempSync(join(ownSocketFolder(), 'box-'));
    const given = join(own, 'in');
    const remove = () => rm(own, { recursive: true, force: true }).catch(() => undefined);
    try {
      mkdirSync(given, { mode: 0o700 });
      // A trial leaves nothing behind.
      const homes = mountHomes(client ? join(homesOf(job.runtimeId), job.threadId) : own, agent);
      const root = worktree ? realpathSync.native(worktree.root) : folder;
      const { keyFiles, gitDirs, linked } = await findWithheld(survey, ground, root, occasion);
      const git = standInForGit(own, gitDirs, linked);
      const settings = readSettings(agent);
      const meter = job.meter && { token: job.meter.token, keys: ground.keys };
      const home = agent ? layOutHome(given, agent, settings, meter) : { homeFiles: [], mounts: [] };
      const providers = [...(vendor?.hosts ?? []), ...hostsNamedIn(variables, [...settings.values()])];
      const rules = [...allowedHosts, ...(options.isMetered ? [] : providers.flatMap(ruleOfProvider))];
      const doors = await openDoors(given, { client, job }, rules, (host) => {
        if (!vendor?.idleHosts.includes(host.name)) onRefused(host);
      });
      writeTm(given, doors.tmVariables);

      const place = {
        folder: root,
        isWritable: !agent || (access !== 'read' && !job.planning),
        withheld: [...keyFiles, ...gitDirs],
        attachments: job.folders?.attachments,
        outbox: job.folders?.outbox,
      };
      const cell = { bwrap, ground, place, doors, given };
      function guard(started: Program, role?: 'check'): Program {
        const isCheck = role === 'check';
        const env = isCheck
          ? pickVariables([...checkVariables, ...variables], started.env)
          : { ...vendor?.variables, ...started.env };
        const program = job.guard?.({ ...started, env }, role) ?? { ...started, env };
        if (!isCheck)
          return confine(program, { ...cell, ...home, mounts: [...git, ...homes.program, ...home.mounts] });
        // In a home of its own, the agent cannot have left settings that make a check pass.
        const forChecks = { place: { ...place, isWritable: true }, mounts: [...git, ...homes.checks] };
        return confine(program, { ...cell, ...forChecks, homeFiles: [] });
      }
      const isShown = (path: string) =>
        existing([path]).some((real) => shows(viewOfPlace(ground, place), real));
      return { guard, isShown, close: () => (doors.close(), remove()) };
    } catch (error) {
      await remove();
      throw error;
    }
  }

  const trial = await open({ job: { runtimeId: '', threadId: '', chain: '' } }, () => undefined);
  const idle = { command: '/bin/sh', args: ['-c', ':'], env: pickVariables(['PATH']), guard: trial.guard };
  const fault = await faultOfTrial(idle).finally(trial.close);
  if (fault) throw unavailable(`${fault} ${namespaceMend}`);
  if (existing([ownPackage]).some((path) => isInside(path, folder)))
    warn(
      `tm itself is installed in ${folder}, where the agent could change it. Install it outside that folder.`,
    );

  let tidiedAt = 0;
  return async (attempt, next) => {
    const refused = new Set<string>();
    let sandbox: Awaited<ReturnType<typeof open>>;
    try {
      sandbox = await open(attempt, (host) => {
        const name = describeHost(host);
        if (refused.has(name) || refused.size >= limits.refusals) return;
        refused.add(name);
        const flag = `--allow-host ${name}`;
        attempt.job.progress(
          `The sandbox refused ${name}; ${attempt.nameOptions?.(flag) ?? flag} would allow it.`,
        );
      });
    } catch (error) {
      const { code, message } = unavailable(messageOf(error));
      return { outcome: failure(code, message, undefined, code) };
    }
    if (attempt.client && Date.now() > tidiedAt + dayMs) {
      tidiedAt = Date.now();
      void removeUnusedHomes(attempt.job.runtimeId);
    }
    const { guard, isShown } = sandbox;
    const job = { ...attempt.job, guard, isShown, tm: attempt.client && 'tm' };
    const end = await next({ ...attempt, job }).finally(sandbox.close);
    return withConfinedEnd(end, [...refused], isShown);
  };
}

/** A port below 1024 cannot be carried into the sandbox's loopback. */
function ruleOfProvider(text: string): Host[] {
  const host = readHost(text);
  return host && !(isLoopbackName(host.name) && (host.port ?? 0) < 1024) ? [host] : [];
}
