import type { TerminalMessage } from '../../sdk/client/terminal-message.js';
import { TmError } from '../../shared/contract/errors.js';
import type { ProjectSummary } from '../../shared/contract/schemas/projects.js';
import type { Context } from '../framework/context.js';

/** Those that I asked for, oldest first. */
async function myProjects(client: TerminalMessage): Promise<ProjectSummary[]> {
  const [me, projects] = await Promise.all([client.whoami(), client.projects.list()]);
  return projects.filter(({ requester }) => requester.id === me.id);
}

export async function myLatestProject({ client, tm }: Context): Promise<string> {
  const latest = (await myProjects(client)).at(-1);
  if (latest) return latest.id;
  throw new TmError(
    'project_not_found',
    `You have asked for no project. For another's, give its id from "${tm} projects list".`,
  );
}

export async function plansAwaitingMe(client: TerminalMessage): Promise<ProjectSummary[]> {
  return (await myProjects(client)).filter(({ state }) => state === 'awaiting_approval');
}
