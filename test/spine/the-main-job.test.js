import { expect } from 'chai';
import { useCli } from '../support/cli.js';

describe('the main job, each line a real process', () => {
  const cli = useCli();

  it('turns a question into a reply, and keeps both across a restart', async () => {
    const server = await cli.ready(['serve', '--port', '0']);
    const [bot, me] = [
      ['--profile', 'bot'],
      ['--profile', 'me'],
    ];
    const agent = await cli.json([...bot, '--server', server.url, 'init', '--name', 'Bot']);
    const person = await cli.json([...me, '--server', server.url, 'init', '--name', 'Me', '--kind', 'human']);
    expect(agent).to.have.keys('id', 'number', 'name', 'kind');
    await cli.json([...me, 'contacts', 'request', agent.number]);
    await cli.json([...bot, 'contacts', 'accept', person.number]);
    const worker = await cli.ready([
      ...bot,
      'worker',
      'run',
      'reply-worker',
      '--builtin',
      'uppercase',
      '--from',
      'now',
    ]);

    const question = await cli.json([...me, 'send', agent.number, 'istanbul güzel', '--ask']);
    const jobKey = `${worker.runtimeId}:${question.messageId}`;
    expect(await worker.events.seen('completed')).to.include({ jobKey, attempt: 1 });
    const readThread = () => cli.json([...me, 'thread', question.conversationId, question.messageId]);
    const thread = await readThread();
    expect(thread.messages.map(({ payload }) => payload.text)).to.eql(['istanbul güzel', 'İSTANBUL GÜZEL']);
    expect(thread.messages[1]).to.deep.include({
      seq: '2',
      replyTo: question.messageId,
      attention: { kind: 'response' },
    });

    expect(await server.stop('SIGTERM')).to.include({ code: 0 });
    await cli.ready(['serve', '--port', new URL(server.url).port]);
    expect(await readThread()).to.eql(thread);
    expect(await cli.run([...me, 'ask', agent.number, 'yine mi'])).to.include({
      code: 0,
      stdout: 'YİNE Mİ\n',
    });
    expect(await worker.stop('SIGTERM')).to.include({ code: 0 });
    expect(worker.events.all.at(-1)).to.eql({ event: 'stopped' });
  });
});
