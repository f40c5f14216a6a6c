import { expect } from 'chai';
import { builtins } from '@terminal-message/sdk';
import { useServer } from '../support/server.js';
import { refusal } from '../support/waiting.js';

describe('a token', () => {
  const server = useServer();
  let bot;
  beforeEach(async () => (bot = await server.identity('Bot')));

  async function derive(from, options) {
    const { id, token } = await from.tokens.create(options);
    return Object.assign(server.client(token), { tokenId: id });
  }

  it('is stored only as a hash, and never listed', async () => {
    const { token } = await bot.tokens.create();
    const stored = JSON.stringify([
      await server.sql(`SELECT t::text, encode(hash, 'escape') FROM tokens t`),
      await bot.tokens.list(),
    ]);
    expect(stored).to.not.include(token.slice(3, 20));
  });

  it('makes none that is wider or lives longer', async () => {
    const narrow = await derive(bot, { scopes: ['read', 'write'], expiresInMs: 3_600_000 });
    await refusal(narrow.tokens.create({ scopes: ['contacts'] }), 'insufficient_scope');
    await refusal(narrow.tokens.create({ expiresInMs: 7_200_000 }), 'insufficient_scope');
    const child = await narrow.tokens.create();
    const own = (await narrow.tokens.list()).find(({ current }) => current);
    expect(child).to.deep.include({ scopes: ['read', 'write'], expiresAt: own.expiresAt });
  });

  it('revokes only itself or one that is no wider, with all that that one made', async () => {
    const [reader, writer] = [
      await derive(bot, { scopes: ['read'] }),
      await derive(bot, { scopes: ['read', 'write'] }),
    ];
    const grandchild = await derive(await derive(reader));
    await refusal(reader.tokens.revoke(writer.tokenId), 'insufficient_scope');
    await refusal((await server.identity('Other')).tokens.revoke(reader.tokenId), 'token_not_found');
    await writer.tokens.revoke(reader.tokenId);
    await refusal(grandchild.whoami(), 'unauthenticated');
    await writer.tokens.revoke(writer.tokenId);
    expect(await bot.tokens.list()).to.have.length(1);
  });

  it('that expires ends its socket and its held request, with no notification to say so', async () => {
    const brief = await derive(bot, { expiresInMs: 3_600_000 });
    const worker = await server.worker(brief, { handler: builtins.echo });
    const waiting = refusal(brief.inbox({ waitMs: 50_000 }), 'unauthenticated');
    await brief.whoami();
    await server.advanceClock(3_600_000);
    await Promise.all([waiting, refusal(worker.done, 'unauthenticated')]);
  });

  it('is one of a bounded number', async () => {
    await Promise.all(Array.from({ length: 199 }, () => bot.tokens.create()));
    await refusal(bot.tokens.create(), 'token_limit');
    expect(await bot.tokens.list()).to.have.length(200);
  });
});
