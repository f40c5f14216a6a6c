import { stripVTControlCharacters } from 'node:util';
import { limits } from '@terminal-message/sdk';
import { expect } from 'chai';
import jsQR from 'jsqr';
import { drawQrCode } from '#dist/cli/output/qr-code.js';
import { secretIn } from '#dist/shared/contract/sign-in-link.js';
import { useCli } from '../support/cli.js';
import { useServer } from '../support/server.js';
import { refusal } from '../support/waiting.js';

/** Reads a terminal's characters as a camera would, with the ink that the screen gives them. */
function scan(text, { ink }) {
  const lines = text.split('\n').filter((line) => /^[ ▀▄█]+$/.test(line));
  const scale = 4;
  const [width, height] = [lines[0].length * scale, lines.length * 2 * scale];
  const pixels = Uint8ClampedArray.from({ length: width * height * 4 }, (_, index) => {
    const [column, row] = [(index >> 2) % width, (index >> 2) / width].map((at) => Math.floor(at / scale));
    return (row % 2 ? '▄█' : '▀█').includes(lines[row >> 1][column]) ? ink : 255 - ink;
  });
  return jsQR(pixels, width, height, { inversionAttempts: 'dontInvert' })?.data;
}

describe('a sign-in link', () => {
  const server = useServer();
  const cli = useCli();
  afterEach(() => server.setClock());

  const create = (client) => client.connection.call('links.create', {});
  const redeem = ({ secret }) => server.client().connection.call('links.redeem', { secret });

  it('is printed by tm console, with its secret in the fragment alone', async () => {
    const me = await server.identity('Me', 'human');
    const { stdout, stderr } = await cli.run([...cli.profile('me', me), 'console']);
    const url = new URL(stdout);
    expect(url.href.replace(url.hash, '')).to.equal(`${server.url}/`);
    expect(stdout).to.not.include(me.token);
    expect(stderr).to.include('works once');
    expect((await redeem({ secret: secretIn(url.hash) })).identity).to.include({ id: me.id });
  });

  it('is printed as a QR code that a reader takes for the link', async () => {
    const me = cli.profile('me', await server.identity('Me', 'human'));
    const { stdout, stderr } = await cli.run([...me, 'console', '--qr']);
    const url = stdout.trim().split('\n').at(-1);
    expect(scan(stdout, { ink: 255 }), stdout).to.equal(url);
    expect(scan(stripVTControlCharacters(drawQrCode(url, true)), { ink: 0 })).to.equal(url);
    expect(stderr).to.include('Only this machine can open the link');
    expect(JSON.parse((await cli.run([...me, '--json', 'console', '--qr'])).stdout)).to.have.keys(
      'url',
      'expiresAt',
    );
  });

  it('can be made to stay while it is fresh, but not past its maker, and no other token can', async () => {
    const me = await server.identity('Me');
    const dayMs = 86_400_000;
    const signIn = async (maker) => server.client((await redeem(await create(maker))).token);
    const stay = (client) => client.connection.call('links.stay', {});
    const brief = await me.tokens.create({ expiresInMs: 3 * dayMs });
    const [kept, late, bounded] = [
      await signIn(me),
      await signIn(me),
      await signIn(server.client(brief.token)),
    ];
    await refusal(stay(server.client(brief.token)), 'forbidden');
    await stay(kept);
    expect(await stay(bounded)).to.eql({ expiresAt: brief.expiresAt });
    await server.advanceClock(limits.stayOfferSeconds * 1000);
    await refusal(stay(late), 'forbidden');

    await server.advanceClock((limits.stayDays - 1) * dayMs);
    await refusal(late.whoami(), 'unauthenticated');
    expect(await kept.whoami()).to.include({ id: me.id });
    await server.advanceClock(dayMs);
    await refusal(kept.whoami(), 'unauthenticated');
  });

  it('gives one token however many race for it, and is no token itself', async () => {
    const link = await create(await server.identity('Me'));
    await refusal(server.client(link.secret).whoami(), 'unauthenticated');
    const tries = await Promise.allSettled(Array.from({ length: 8 }, () => redeem(link)));
    expect(tries.map(({ reason }) => reason?.code).toSorted()).to.eql([
      ...Array(7).fill('link_refused'),
      undefined,
    ]);
  });

  it('expires, and so in time does its token', async () => {
    const me = await server.identity('Me');
    const [inTime, late] = [await create(me), await create(me)];
    await server.advanceClock((limits.signInLinkSeconds - 60) * 1000);
    const page = server.client((await redeem(inTime)).token);
    await server.advanceClock(61_000);
    await refusal(redeem(late), 'link_refused');
    expect(await page.whoami()).to.include({ id: me.id });
    await server.advanceClock(limits.signInSeconds * 1000);
    await refusal(page.whoami(), 'unauthenticated');
  });

  it('gives no more than the token that made it has, and ends with that token', async () => {
    const me = await server.identity('Me');
    const narrow = await me.tokens.create({ scopes: ['read'], expiresInMs: 200_000 });
    const maker = server.client(narrow.token);
    const [used, unused] = [await create(maker), await create(maker)];
    const { token, scopes, expiresAt } = await redeem(used);
    expect([scopes, expiresAt, used.expiresAt]).to.eql([['read'], narrow.expiresAt, narrow.expiresAt]);

    await me.tokens.revoke(narrow.id);
    await refusal(server.client(token).whoami(), 'unauthenticated');
    await refusal(redeem(unused), 'link_refused');
  });

  it('pushes out the oldest unused one at the limit', async () => {
    const me = await server.identity('Me');
    const links = [];
    while (links.length <= limits.signInLinks) {
      links.push(await create(me));
      await server.advanceClock(1000);
    }
    await refusal(redeem(links[0]), 'link_refused');
    expect((await redeem(links[1])).identity).to.include({ id: me.id });
  });
});
