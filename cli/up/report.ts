// What `tm up` prints.
import { version } from '../../shared/installation/version.js';
import type { Context } from '../framework/context.js';
import { lines, oneLine, quoted } from '../output/format.js';
import type { WantedAgent } from './file/wanted.js';
import type { Owner } from './owner.js';
import type { Change } from './plan/plan.js';
import { logFolder } from './state/folder.js';

const signs = { add: '+', change: '~', remove: '-' };

export function describePlan(changes: Change[]): string {
  if (changes.length === 0) return 'Nothing to change.';
  return lines(
    ...changes.map(({ agent, action, what, raises }) =>
      oneLine(`${raises ? '!' : ' '} ${signs[action]} ${agent}: ${what}`),
    ),
    changes.some(({ raises }) => raises) && '"!" gives more access or money than was last applied.',
  );
}

interface Outcome {
  file: string;
  wanted: WantedAgent[];
  owner: Owner;
  attached: boolean;
  runningVersion: string;
}

export async function reportReady({ output, tm }: Context, outcome: Outcome): Promise<void> {
  const { file, wanted, owner, attached, runningVersion } = outcome;
  if (runningVersion !== version)
    output.warn(
      `Version ${runningVersion} is still running. To change to ${version}: tm down --all, then tm up.`,
    );
  const agents = wanted.map(({ name }) => name);
  const ready = { event: 'ready', url: owner.url, file, agents, logs: logFolder() };
  const question = wanted[0]?.settings.agent ? 'What does this repository do?' : 'Hello';
  await output.event(ready, () =>
    lines(
      owner.isNew && `You are ${owner.me.name}, in the profile "${owner.profile}".`,
      `Ready at ${owner.url}: ${agents.join(', ') || 'no agents'}.`,
      agents[0] &&
        `  Ask${attached ? ', in another terminal' : ''}:  ${tm} ask ${quoted(agents[0])} ${quoted(question)}`,
      attached
        ? `  Ctrl-C stops ${agents.length === 1 ? 'it' : 'them'}.`
        : `  See:  ${tm} ps\n  Stop: tm down`,
    ),
  );
}
