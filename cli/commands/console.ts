import type { Command } from 'commander';
import { signInUrl } from '../../shared/contract/sign-in-link.js';
import { run } from '../framework/context.js';
import { command } from '../framework/help.js';
import { localTime } from '../output/format.js';
import { linkBase } from '../output/links.js';

export function addConsoleCommand(program: Command): void {
  command(program, 'console', 'Print a one-time link to the web console', 'tm console', 'tm console --qr')
    .option('--qr', "also print it as a QR code, for a phone's camera")
    .action(
      run(async ({ client, output }, { qr }: { qr?: boolean }) => {
        const base = await linkBase(client);
        const { secret, expiresAt } = await client.connection.call('links.create', {});
        const url = signInUrl(base.url, secret);
        if (qr && output.mode === 'text') {
          const { drawQrCode } = await import('../output/qr-code.js');
          await output.styled(drawQrCode(url, process.stdout.isTTY === true && !process.env.NO_COLOR));
        }
        await output.result({ url, expiresAt }, () => url);
        output.hint(
          `${qr ? 'Scan it, or open' : 'Open'} it in a browser. It works once, until ${localTime(expiresAt)}, and whoever opens it acts as you.`,
        );
        if (base.caveat) output.hint(base.caveat);
        else if (!qr) output.hint('For a phone, add --qr.');
      }),
    );
}
