import { once } from 'node:events';
import { createServer } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { expect } from 'chai';
import { textOf } from '../support/by-hand.js';
import { useCli } from '../support/cli.js';
import { useServer } from '../support/server.js';
import { until } from '../support/waiting.js';
import { buttonOf, buttonsOf } from './bot-api/phone.js';
import { useBridge } from './bridge.js';

const routes = {
  upload: /^POST \/v1\/files/,
  send: /^POST .*\/messages$/,
  answer: /\/answer$/,
  advance: /\/advance$/,
  read: /^GET \/v1\/readers\/./,
};

/** Stands before the API, and awaits `onStep` before and after each call has its effect. */
async function watchCalls(url, onStep) {
  const proxy = createServer(async (request, response) => {
    const [method] =
      Object.entries(routes).find(([, route]) => route.test(`${request.method} ${request.url}`)) ?? [];
    const gone = new AbortController();
    response.on('close', () => gone.abort());
    try {
      const { authorization, 'content-type': type = 'application/json' } = request.headers;
      const body = request.method === 'GET' ? undefined : await buffer(request);
      await onStep('before', { method });
      const headers = { authorization, 'content-type': type };
      const answer = await fetch(url + request.url, {
        method: request.method,
        headers,
        body,
        signal: gone.signal,
      });
      const bytes = Buffer.from(await answer.arrayBuffer());
      await onStep('after', { method });
      response.writeHead(answer.status, { 'content-type': answer.headers.get('content-type') }).end(bytes);
    } catch {
      response.destroy();
    }
  });
  await once(proxy.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${proxy.address().port}`,
    close: () => (proxy.close(), proxy.closeAllConnections()),
  };
}

describe('a Telegram bridge that is killed', () => {
  const [server, cli] = [useServer(), useCli()];
  const current = useBridge(server, cli);
  let proxy, trap;

  /** A call that is caught before its effect never has it, and one that is caught after it is never answered. */
  async function onStep(when, call) {
    if (!trap?.isStep(when, call)) return;
    const { resolve } = trap;
    trap = undefined;
    resolve(current().running.stop('SIGKILL'));
    await new Promise(() => {});
  }

  /** Resolves when the bridge has died at that step. */
  function killAt(step, more = () => true) {
    const isStep = (when, call) => `${when} ${call.method}` === step && more(call);
    return new Promise((resolve) => (trap = { isStep, resolve }));
  }

  beforeEach(async () => {
    const { me, telegram } = current();
    telegram.onStep = onStep;
    proxy = await watchCalls(server.url, onStep);
    cli.profile('default', { ...me, connection: { server: proxy.url } });
  });
  afterEach(() => proxy.close());

  it('at each step in turn makes 200 questions of 200 updates, and brings every answer', async () => {
    const bridged = current();
    const { phone, telegram } = bridged;
    const { bot } = await bridged.agent();
    const handler = ({ message }) => ({ reply: `answer to ${message.payload.text}` });
    await server.worker(bot, { name: 'coder', handler });
    await bridged.pair();

    const isAnswer = ({ fields }) => fields.text.startsWith('answer to');
    const steps = [
      ['after getUpdates', ({ result }) => result.length > 0],
      ['before getFile'],
      ['after download'],
      ['before upload'],
      ['after upload'],
      ['before send'],
      ['after send'],
      ['before getUpdates', ({ fields }) => fields.offset !== undefined],
      ['after read'],
      ['before sendMessage', isAnswer],
      ['after sendMessage', isAnswer],
      ['before advance'],
      ['after advance'],
    ];
    const sent = [];
    function sendUpTo(count) {
      while (sent.length < count) {
        const text = `question ${sent.length + 1}`;
        sent.push(
          sent.length % 4 === 2
            ? phone.sendDocument('log.txt', Buffer.from(text), { caption: text })
            : phone.send(text),
        );
      }
    }
    for (const [index, [step, more]] of steps.entries()) {
      const killed = killAt(step, more);
      if (index > 0) bridged.launch();
      sendUpTo(15 * (index + 1));
      expect((await killed).signal, step).to.equal('SIGKILL');
    }
    sendUpTo(200);
    await bridged.start();
    await telegram.confirmed();
    await phone.sees(({ text }) => text === 'answer to question 200');

    const questions = await bridged.questionsTo(bot);
    const texts = sent.map(({ text, caption }) => text ?? caption);
    expect(questions.map(({ payload }) => payload.text)).to.eql(texts);
    expect(questions.slice(1).map(({ replyTo }) => replyTo)).to.eql(
      questions.slice(0, -1).map(({ messageId }) => messageId),
    );
    expect(questions.map(({ payload }) => payload.files?.length)).to.eql(
      sent.map(({ document }) => document && 1),
    );
    const answers = phone.fromBot.filter(({ text }) => text.startsWith('answer to'));
    const seen = answers.map(({ text, reply_to_message: to }) => `${to.message_id} ${text}`);
    expect([...new Set(seen)]).to.eql(
      sent.map(({ message_id }, at) => `${message_id} answer to ${texts[at]}`),
    );
    expect(answers.length - 200, 'answers that came twice: at most one for a kill').to.be.within(
      1,
      steps.length,
    );
  });

  it('brings the answer to a stored question, also once Telegram has dropped its update', async () => {
    const bridged = current();
    const { bot, queue } = await bridged.agent();
    await bridged.pair();
    const killed = killAt('after send');
    bridged.phone.send('Are you there?');
    await killed;
    await queue.finish(await queue.claim(), { reply: 'I was.' });
    bridged.telegram.updates = [];
    await bridged.start();
    await bridged.phone.sees('I was.');
    expect(await bridged.questionsTo(bot)).to.have.length(1);
  });

  it('obeys no command twice', async () => {
    const bridged = current();
    const { bot, queue } = await bridged.agent();
    await bridged.pair();
    await bridged.running.stop();
    for (const text of ['one', '/cancel', '/new', 'two']) bridged.phone.send(text);
    const killed = killAt(
      'before getUpdates',
      ({ fields }) => fields.offset > bridged.telegram.updates.at(-1).update_id,
    );
    bridged.launch();
    await killed;
    bridged.phone.send('three');
    await bridged.start();
    await bridged.telegram.confirmed();
    const [, two, three, ...more] = await bridged.questionsTo(bot);
    expect([two.replyTo, three.replyTo, more]).to.eql([undefined, two.messageId, []]);
    expect(textOf(await queue.claim())).to.equal('two');
  });

  it('goes on with a long answer where it was, and with a request that it had shown', async () => {
    const bridged = current();
    const { phone } = bridged;
    const { queue } = await bridged.agent();
    await bridged.pair();
    phone.send('Go on.');
    const job = await queue.claim();
    const question = { action: { kind: 'run', command: 'npm test' } };
    await queue.askPerson(job, 1, question);
    await bridged.running.events.seen('request_shown');
    const card = await phone.sees('npm test');
    let killed = killAt('after answer');
    phone.press(card, buttonOf(card, 'Allow'));
    await killed;
    await bridged.start();
    await until(() => buttonsOf(card)[0].text === 'Me answered: allow');
    expect(await queue.askPerson(job, 1, question)).to.include({ choice: 'allow' });
    expect(phone.fromBot.filter(({ text }) => text.includes('npm test'))).to.have.length(1);

    killed = killAt('before sendMessage', ({ fields }) => fields.text.startsWith('CCC'));
    await queue.finish(job, { reply: [...'ABCD'].map((letter) => letter.repeat(3000)).join('\n\n') });
    await killed;
    await bridged.start();
    await phone.sees('DDD');
    expect(phone.fromBot.flatMap(({ text }) => (text.length === 3000 ? text[0] : []))).to.eql([...'ABCD']);
  });
});
