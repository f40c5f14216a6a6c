import { userInfo } from 'node:os';
import { isatty } from 'node:tty';
import type { Command } from 'commander';
import { TerminalMessage } from '../../sdk/client/terminal-message.js';
import { parseServer } from '../../sdk/config/profiles.js';
import { TmError } from '../../shared/contract/errors.js';
import { invitationUrl, parseInvitation } from '../../shared/contract/invitation-link.js';
import type { Sender } from '../../shared/contract/schemas/identities.js';
import { type Context, run } from '../framework/context.js';
import { command } from '../framework/help.js';
import { forceFlag, reserveFor } from '../framework/new-profile.js';
import { duration } from '../input/values.js';
import { lines, localTime, named, quoted, table } from '../output/format.js';
import { linkBase } from '../output/links.js';

const namesOf = (agents: Sender[]) => agents.map(({ name }) => name).join(', ');

export function addInvitationCommands(program: Command): void {
  command(
    program,
    'invite <agents...>',
    'Print a one-time link that lets a colleague ask these agents of yours',
    'tm invite coder reviewer --expires 2d',
  )
    .option('--expires <duration>', 'default: 7d', duration)
    .action(run(invite));

  command(
    program,
    'join <link>',
    'Accept an invitation: make an identity, and its profile',
    "tm join 'https://tm.example.com/#invite=SECRET' --name Deniz",
  )
    .option('--name <name>', 'what others see (default: your login name)')
    .option(...forceFlag)
    .action(run(join));

  const invitations = command(program, 'invitations', 'List and withdraw invitations', 'tm invitations list');

  command(invitations, 'list', 'List those that can still be used', 'tm invitations list').action(
    run(async ({ client, output }) => {
      const all = await client.invitations.list();
      const rows = all.map(({ id, agents, expiresAt }) => [id, localTime(expiresAt), namesOf(agents)]);
      await output.result(all, () =>
        all.length > 0 ? table([['ID', 'EXPIRES', 'AGENTS'], ...rows]) : 'No unused invitations.',
      );
    }),
  );

  command(invitations, 'revoke <id>', 'Withdraw one', 'tm invitations revoke INVITATION_ID').action(
    run(async ({ client, output }, id: string) => {
      await output.result(await client.invitations.revoke(id), () => 'Withdrawn.');
    }),
  );
}

async function invite(
  { client, output }: Context,
  agents: string[],
  flags: { expires?: number },
): Promise<void> {
  const base = await linkBase(client);
  const { secret, ...invitation } = await client.invitations.create(agents, { expiresInMs: flags.expires });
  const url = invitationUrl(base.url, secret);
  await output.result({ ...invitation, url }, () => url);
  output.hint(
    `It works once, until ${localTime(invitation.expiresAt)}. Whoever uses it can give work to ${namesOf(invitation.agents)}, ` +
      'with all the access and budget that you have set. They run: tm join LINK',
  );
  if (base.caveat) output.warn(base.caveat);
}

async function join(
  context: Context,
  link: string,
  flags: { name?: string; force?: boolean },
): Promise<void> {
  const invitation = parseInvitation(link);
  if (!invitation)
    throw new TmError(
      'usage',
      'That is no invitation. Give the whole link from "tm invite", with its "#invite=…".',
    );
  const server = parseServer(invitation.server);
  const name = flags.name ?? (await askName(context));
  const { profile, write } = reserveFor(context, name, flags.force);
  const { token, invitedBy, agents, ...identity } = await TerminalMessage.join(server, {
    secret: invitation.secret,
    name,
  });
  const tm = write({ server, identity, token });
  await context.output.result({ ...identity, profile, invitedBy, agents }, () =>
    lines(
      `You are ${named(identity)} in the profile "${profile}". ${invitedBy.name} lets you ask:`,
      ...agents.map((agent) => `  ${tm} ask ${quoted(agent.name)} 'Hello'`),
    ),
  );
}

async function askName({ output }: Context): Promise<string> {
  const { Prompter } = await import('../wizard/prompter.js');
  return new Prompter(isatty(0) && isatty(2) && output.mode === 'text').text({
    flag: '--name',
    given: undefined,
    message: 'Your name, as others will see it',
    fallback: userInfo().username,
    parse: (typed) => typed,
  });
}
