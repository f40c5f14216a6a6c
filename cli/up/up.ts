// `tm up`: makes the world match a file. The supervisor then keeps it so.
import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { isatty } from 'node:tty';
import { TmError } from '../../shared/contract/errors.js';
import type { Context } from '../framework/context.js';
import type { EmbeddedFlags } from '../server/embedded.js';
import { Prompter } from '../wizard/prompter.js';
import { locateFile } from './file/locate.js';
import { readUpFile, tryModules } from './file/read.js';
import type { WantedAgent, WantedBridge } from './file/wanted.js';
import { type DraftFlags, checkFlagsAgainst, writeFirstFile } from './first-file.js';
import { lockedLink } from './link/link.js';
import { type Owner, openOwner } from './owner.js';
import { applyPlan } from './plan/apply.js';
import { bridgeChanges } from './plan/bridges.js';
import { makePlan } from './plan/plan.js';
import { claimAgents, requireOwnBridges } from './plan/other-files.js';
import { readWorld } from './plan/world.js';
import { noticesOfStart } from './notices.js';
import { describePlan, reportReady } from './report.js';
import { startServiceIfInstalled } from './service/service.js';
import { readApplied } from './state/applied.js';

export interface UpFlags extends DraftFlags, EmbeddedFlags {
  file?: string;
  detach?: boolean;
  yes?: boolean;
}

/** `attach` is called if this run is the one that brings the file up, before its workers start. */
export async function up(
  context: Context,
  flags: UpFlags,
  attach?: (file: string) => Promise<void>,
): Promise<void> {
  const { globals, output } = context;
  const ask = new Prompter(isatty(0) && isatty(2) && output.mode === 'text' && !flags.yes);
  const file = locateFile(flags.file);
  const config = globals.config && resolve(globals.config);
  if (!existsSync(file)) await writeFirstFile(file, ask, flags, output, config);
  const { agents: wanted, bridges } = await readUpFile(file, config);
  checkFlagsAgainst(file, wanted, flags);

  const link = await lockedLink(() => output.hint('Waiting for another "tm up" to finish.'));
  let owner: Owner | undefined;
  try {
    const { host, port, publicUrl, dataDir } = flags;
    owner = await openOwner(link, globals, { host, port, publicUrl, dataDir });
    const before = await link.call('status');
    const upFiles = before.files.map((each) => each.file);
    await reconcile(context, { file, wanted, bridges, owner, config, upFiles }, (message) =>
      flags.yes ? true : ask.confirm({ flag: '--yes', given: undefined, message, fallback: false }),
    );
    // Run again while it is up, it only applies the difference.
    const attached = attach !== undefined && !upFiles.includes(file);
    if (attached) await attach(file);
    else link.onNotice = noticesOfStart(output);
    await link.call('run', file, process.env);
    if (flags.detach) await link.call('detach', file);
    await link.call('unlock');
    await link.call('ready', file);
    await reportReady(context, { file, wanted, owner, attached, runningVersion: before.version });
    if (!attached) startServiceIfInstalled();
  } finally {
    owner?.client.disconnect();
    link.close();
  }
}

interface Reconciling {
  file: string;
  wanted: WantedAgent[];
  bridges: WantedBridge[];
  owner: Owner;
  config?: string;
  upFiles: string[];
}

async function reconcile(
  { output }: Context,
  { file, wanted, bridges, owner, config, upFiles }: Reconciling,
  confirm: (question: string) => boolean | Promise<boolean>,
): Promise<void> {
  const { client, me, profile, url, dataDir } = owner;
  const recorded = readApplied(file);
  const own = recorded?.ownerId === me.id ? recorded : undefined;
  const { inherited, release } = claimAgents(file, me.id, wanted, upFiles);
  requireOwnBridges(file, me.id, bridges, upFiles);
  const applied = recorded || inherited.length > 0 ? [...(own?.agents ?? []), ...inherited] : undefined;
  const stored = await readWorld(client, [...wanted, ...(applied ?? [])]);
  const plan = makePlan({ wanted, applied, stored });
  plan.changes.push(...bridgeChanges(bridges, applied && (own?.bridges ?? [])));

  if (recorded && !own && recorded.agents.some(({ schedules }) => schedules.length > 0))
    output.warn(
      `Another person applied ${file} before. Their schedules go on until they run "tm schedules remove".`,
    );
  const shown = { event: 'plan', file, changes: plan.changes };
  await output.event(shown, () => describePlan(plan.changes));
  if (plan.changes.some(({ raises }) => raises) && !(await confirm('Allow what is marked with "!"?')))
    throw new TmError(
      'confirmation_needed',
      `${file} gives more access or money than was last applied, so nothing was changed. If you mean it, run "tm up --yes".`,
    );
  await tryModules(wanted);
  const record = {
    format: 1,
    file,
    server: url,
    ownerId: me.id,
    profile,
    embedded: dataDir !== undefined,
    bridges,
  } as const;
  await applyPlan(plan, { client, record, wanted, earlier: own, stored, config });
  release();
}
