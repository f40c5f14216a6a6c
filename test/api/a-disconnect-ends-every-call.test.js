import { join } from 'node:path';
import { expect } from 'chai';
import { ask } from '../support/by-hand.js';
import { useCli } from '../support/cli.js';
import { useServer } from '../support/server.js';
import { refusal } from '../support/waiting.js';

describe('a disconnect', () => {
  const server = useServer();
  const cli = useCli();
  const source = { name: 'log.txt', data: Buffer.from('a line\n') };
  let me, bot, question, file;
  beforeEach(async () => {
    ({ me, bot } = await server.pair());
    await bot.runtimes.apply('assistant', { policy: {} });
    await me.readers.open('feed');
    question = await ask(me, bot, 'Go on.');
    [file] = (await me.send(bot.number, 'A log.', { files: [source] })).payload.files;
  });

  const calls = {
    'a send with a file': () => me.send(bot.number, 'See this.', { files: [source] }),
    'an upload': () => me.files.upload(source),
    'a read': () => me.files.read(file),
    'a save': () => me.files.save(file, join(cli.home, 'saved.txt')),
    'a stream': () => me.files.stream(file).next(),
    'a wait': () => me.wait(question.messageId),
  };
  for (const [name, begin] of Object.entries(calls))
    it(`rejects ${name} that has only just begun`, async () => {
      const call = begin();
      me.disconnect();
      expect(await refusal(call)).to.include({ name: 'AbortError' });
    });

  const followers = {
    progress: () => me.progress(question.messageId),
    watch: () => me.watch(),
    'a reader': () => me.readers.follow('feed'),
  };
  for (const [name, follow] of Object.entries(followers))
    it(`ends ${name} that has only just begun`, async () => {
      const first = follow().next();
      me.disconnect();
      expect(await first).to.include({ done: true });
    });

  it('ends a reader whose entries are being dealt with', async () => {
    await bot.send(me.number, 'News.');
    const reader = me.readers.follow('feed');
    expect((await reader.next()).value).to.not.be.empty;
    me.disconnect();
    expect(await reader.next()).to.include({ done: true });
  });
});
