// `tm telegram pair` and `unpair`. They work whether the bridge runs or not.
import { TmError } from '../../../shared/contract/errors.js';
import { quote } from '../../../shared/text/text.js';
import type { Context } from '../../framework/context.js';
import { lines } from '../../output/format.js';
import { folderFor } from './state/folder.js';
import { Pairing, describeInvitation } from './state/pairing.js';

export async function pairingOf({ client }: Context) {
  const me = await client.whoami();
  if (me.kind !== 'human')
    throw new TmError(
      'usage',
      `A Telegram chat speaks as a person, and ${me.name} is an agent. Choose your own --profile.`,
    );
  const folder = folderFor(me.id);
  return { me, folder, pairing: new Pairing(folder) };
}

export async function pair(context: Context): Promise<void> {
  const { pairing } = await pairingOf(context);
  const [invitation, { chat }] = [pairing.invite(), pairing];
  if (invitation.link && context.output.mode === 'text' && process.stdout.isTTY) {
    const { drawQrCode } = await import('../../output/qr-code.js');
    await context.output.styled(drawQrCode(invitation.link, !process.env.NO_COLOR));
  }
  await context.output.result(invitation, () =>
    lines(describeInvitation(invitation), chat && `That chat then takes the place of ${quote(chat.name)}.`),
  );
}

export async function unpair(context: Context): Promise<void> {
  const { pairing } = await pairingOf(context);
  const { chat } = pairing;
  pairing.end();
  await context.output.result({ unpaired: chat?.id ?? null }, () =>
    chat ? `${quote(chat.name)} is no longer heard or written to.` : 'No chat was paired on this machine.',
  );
}
