import type { Command } from 'commander';
import type { Scope } from '../../shared/contract/routes.js';
import { run } from '../framework/context.js';
import { command } from '../framework/help.js';
import { localTime, table } from '../output/format.js';
import { duration, several } from '../input/values.js';

export function addTokenCommands(program: Command): void {
  const tokens = command(
    program,
    'tokens',
    'Create, list and revoke tokens',
    'tm tokens create --scopes read --expires 30d',
  );

  command(
    tokens,
    'create',
    'Create a token, which is shown only once',
    'tm tokens create --scopes read,write --expires 30d',
  )
    .option('--scopes <list>', "any of read, write, contacts; default: this token's", several)
    .option('--expires <duration>', 'default: when this token does', duration)
    .action(
      run(async ({ client, output }, { scopes, expires }: { scopes?: Scope[]; expires?: number }) => {
        const created = await client.tokens.create({ scopes, expiresInMs: expires });
        await output.result(created, () => created.token);
        output.hint(
          `It is shown only this once. Use it as TM_TOKEN, with TM_SERVER=${client.connection.server}. Its id is ${created.id}.`,
        );
      }),
    );

  command(tokens, 'list', 'List your live tokens', 'tm tokens list')
    .option('--for <agent>', 'those of an agent that you own')
    .action(
      run(async ({ client, output }, flags: { for?: string }) => {
        const all = await (flags.for === undefined ? client.tokens.list() : client.agents.tokens(flags.for));
        await output.result(all, () =>
          table([
            ['ID', 'SCOPES', 'CREATED', 'EXPIRES', ''],
            ...all.map((token) => [
              token.id,
              token.scopes.join(','),
              localTime(token.createdAt),
              token.expiresAt ? localTime(token.expiresAt) : 'never',
              token.current ? '(in use here)' : token.name,
            ]),
          ]),
        );
      }),
    );

  command(
    tokens,
    'revoke <id>',
    "Revoke a token of yours or your agent's, with the tokens and schedules that it made",
    'tm tokens revoke TOKEN_ID',
  ).action(
    run(async ({ client, output }, id: string) => {
      await output.result(await client.tokens.revoke(id), () => 'Revoked.');
    }),
  );
}
