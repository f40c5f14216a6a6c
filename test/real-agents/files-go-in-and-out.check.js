import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { fetchAll, png } from '../files/samples.js';
import { useServer } from '../support/server.js';
import { agents, useMachine } from './machine.js';
import { written } from './model/parts.js';

/** How each provider's API is given an image. */
const imageParts = /"type":"image"|"type":"input_image"|"inlineData"/;

describe('an agent that may only read', () => {
  const server = useServer();
  const machine = useMachine();
  const lastNamed = (pattern) => (call) => call.said.join('\n').match(pattern).at(-1);
  const [logIn, outboxIn] = [lastNamed(/\/\S+\/build\.log/g), lastNamed(/\/\S+\/outbox/g)];

  it('is told no more of a message once that is erased, though its session had it', async () => {
    const { model } = machine();
    const { me, bot } = await server.pair();
    await machine().worker(bot, ['--agent', 'claude', '--access', 'read']);
    const first = await me.ask('Bot', 'My password is hunter2.');
    const followUp = async () => {
      await me.ask('Bot', 'Go on.', { replyTo: first.replyMessageId });
      return JSON.stringify(model.calls.at(-1).body);
    };
    expect(await followUp()).to.include('hunter2');
    await me.erase('Bot', first.messageId);
    expect(await followUp())
      .to.include('(erased)')
      .and.not.include('hunter2');
  });

  for (const agent of agents) {
    it(`can change neither its attachments nor what lies beside its outbox: ${agent}`, async () => {
      machine().model.script(
        (call) => ({ write: `${outboxIn(call)}/../attachments/new.md` }),
        (call) => ({ write: `${outboxIn(call)}/../scratch/new.md` }),
        (call) => ({ write: `${outboxIn(call)}/new.md` }),
        { say: 'Tried.' },
      );
      const { result, told } = await machine().try(['--agent', agent, '--access', 'read'], {
        env: { TMPDIR: machine().root },
      });
      const made = readdirSync(join(result.files[0], '../..'), { recursive: true });
      expect(made, told).to.have.members(['attachments', 'outbox', 'outbox/new.md', 'scratch']);
    });

    it(`reads a log, sees an image and returns a file, in a follow-up too: ${agent}`, async () => {
      const { model } = machine();
      const { me, bot } = await server.pair();
      await machine().worker(bot, ['--agent', agent, '--access', 'read']);
      const script = (report) =>
        model.script(
          (call) => ({ read: logIn(call) }),
          (call) => ({ write: `${outboxIn(call)}/${report}` }),
          { say: 'See the report.' },
        );
      const timesRead = () =>
        model.calls.at(-1).results.filter((result) => result.includes('ECONNRESET')).length;

      script('report.md');
      const files = [
        { name: 'build.log', data: 'It ended with ECONNRESET\n' },
        { name: 'screen.png', data: png },
      ];
      const first = await me.ask('Bot', 'Why does this fail?', { files });
      expect(first.reply, JSON.stringify(model.calls.at(-1)?.results)).to.equal('See the report.');
      expect(timesRead(), JSON.stringify(model.calls.at(-1).results)).to.equal(1);
      expect(JSON.stringify(model.calls[0].body))
        .to.match(imageParts)
        .and.include(png.toString('base64').slice(0, 30));
      expect(await fetchAll(me, first.files)).to.eql([{ name: 'report.md', data: Buffer.from(written) }]);

      script('second.md');
      const second = await me.ask('Bot', 'Look again.', { replyTo: first.replyMessageId });
      expect(second.reply, JSON.stringify(model.calls.at(-1).results)).to.equal('See the report.');
      expect(timesRead(), JSON.stringify(model.calls.at(-1).results)).to.equal(2);
      expect(second.files.map(({ name }) => name)).to.eql(['second.md']);
    });
  }
});
