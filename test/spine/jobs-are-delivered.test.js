import { expect } from 'chai';
import { builtins } from '@terminal-message/sdk';
import { useServer } from '../support/server.js';

describe('delivery', () => {
  const server = useServer();
  it('works', async () => {
    const { me, bot } = await server.pair();
    await server.worker(bot, { handler: builtins.echo });
    expect(await me.ask(bot.number, 'hi')).to.include({ state: 'answered', reply: 'hi' });
  });
});
