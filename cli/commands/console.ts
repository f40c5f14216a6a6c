import type { Command } from 'commander';
import { signInUrl } from '../../shared/contract/sign-in-link.js';
import { run } from '../framework/context.js';
import { command } from '../framework/help.js';
import { localTime } from '../output/format.js';
import { linkBase } from '../output/links.js';

export function addConsoleCommand(program: Command): void {
  command(program, 'console', 'Print a one-time link to the web console', 'tm --profile bot console').action(
    run(async ({ client, output }) => {
      const base = await linkBase(client);
      const { secret, expiresAt } = await client.connection.call('links.create', {});
      const url = signInUrl(base.url, secret);
      await output.result({ url, expiresAt }, () => url);
      output.hint(
        `Open it in a browser. It works once, until ${localTime(expiresAt)}, and whoever opens it acts as you.`,
      );
      if (base.caveat) output.hint(base.caveat);
    }),
  );
}
