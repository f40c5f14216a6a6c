// Which work a `tm changes` command means.
import type { TerminalMessage } from '../../sdk/client/terminal-message.js';
import { contains, openRepository } from '../../sdk/git/repository.js';
import { TmError } from '../../shared/contract/errors.js';
import type { Changes } from '../../shared/contract/schemas/changes.js';
import { shortId } from '../../shared/plans/standing.js';
import type { Context } from '../framework/context.js';

export const repositoryAt = (folder: string) => openRepository(folder).catch(() => undefined);

export async function listUnmerged(client: TerminalMessage): Promise<Changes[]> {
  const [open, here] = await Promise.all([client.changes.list(), repositoryAt(process.cwd())]);
  const unmerged: Changes[] = [];
  // The server does not hear of a plain `git merge`.
  for (const changes of open)
    if (!here || !(await contains(here, 'HEAD', changes.commit))) unmerged.push(changes);
  return unmerged;
}

/** With no id it is the work that changed last, and `others` counts those that could have been meant. */
export async function findWork(
  { client }: Context,
  id: string | undefined,
  agent: string | undefined,
): Promise<{ changes: Changes; others: number }> {
  if (id !== undefined) return { changes: await namedWork(client, id, agent), others: 0 };
  const [latest, ...others] = (await listUnmerged(client))
    .filter(
      (each) => agent === undefined || [each.runtimeId, each.agent.number, each.agent.name].includes(agent),
    )
    .sort((one, other) => Date.parse(other.updatedAt) - Date.parse(one.updatedAt));
  if (!latest) throw new TmError('changes_not_found', 'Nothing waits to be merged.');
  return { changes: latest, others: others.length };
}

async function namedWork(client: TerminalMessage, id: string, agent: string | undefined): Promise<Changes> {
  const changes = await client.changes.get(id, { agent });
  if (changes.state !== 'discarded' && changes.commit !== changes.base) return changes;
  const fault = changes.state === 'discarded' ? 'were discarded' : 'hold no finished commit yet';
  throw new TmError('changes_not_found', `The changes of ${shortId(changes.id)} ${fault}.`);
}
