import { execFileSync } from 'node:child_process';
import { readFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { stringify } from 'yaml';
import { retryDelayMs } from '#dist/cli/bridges/notify/notifier.js';
import { retryAfterMs } from '#dist/cli/bridges/notify/post.js';
import { readUpFile } from '#dist/cli/up/file/read.js';
import { bridgeChanges } from '#dist/cli/up/plan/bridges.js';
import { ask } from '../support/by-hand.js';
import { startNtfy, startSlack, startWebhookReceiver, webhookSecret } from '../support/notifications.js';
import { invited, ownedAgent } from '../support/owners.js';
import { needProgram } from '../support/programs.js';
import { useServer } from '../support/server.js';
import { refusal, until } from '../support/waiting.js';
import { useHome } from '../up/home.js';

const signed = { env: { TM_WEBHOOK_SECRET: webhookSecret } };

describe('a notifier', () => {
  const server = useServer({ leaseSeconds: 600, registrationsPerMinute: 1000 });
  const home = useHome(server);
  const { cli } = home;
  const running = [];
  const started = async (starting) => (running.push(await starting), running.at(-1));
  afterEach(() => Promise.all(running.splice(0).map((each) => each.stop())));

  const notifier = (...args) => cli.ready(['notify', 'run', ...args], signed);
  const atLeast = (count, list) => until(async () => [await list()].find(({ length }) => length >= count));

  /** An agent whose `deadLetter()` makes an event, and resolves to the id of the colleague's question. */
  async function failingAgent(name) {
    const { bot, queue } = await ownedAgent(server, home.me, { maxAttempts: 1, maxCallsPerHour: 1000 }, name);
    const colleague = await invited(server, home.me, [bot.id]);
    async function deadLetter() {
      const { messageId } = await ask(colleague, bot);
      await queue.fail(await queue.claim());
      return messageId;
    }
    return { bot, queue, deadLetter };
  }

  describe('to the real ntfy', () => {
    let program;
    before(function () {
      program = needProgram(this, 'ntfy');
    });

    it('tells of a request, a slow answer and a failure, with a link and no text, and not of a quick answer', async () => {
      const ntfy = await started(startNtfy(program));
      const { bot, queue, deadLetter } = await failingAgent('Çağrı 😀');
      await deadLetter();
      await notifier('--ntfy', `${ntfy.url}/phone`);
      await ask(home.me, bot);
      await queue.finish(await queue.claim(), { reply: 'swordfish' });
      await ask(home.me, bot, 'swordfish');
      const job = await queue.claim();
      await queue.askPerson(job, 1, { action: { kind: 'run', command: 'echo swordfish' } });
      const [request] = await atLeast(1, () => ntfy.messages('phone'));
      const [{ messageId, conversationId }] = await home.me.requests.list();
      expect(request).to.include({
        priority: 4,
        click: `${server.url}/#/conversations/${conversationId}/${messageId}`,
      });
      await home.me.requests.answer(messageId, 'allow');
      await server.advanceClock(90_000);
      await queue.finish(job, { reply: 'swordfish' });
      await ask(home.me, bot);
      await queue.fail(await queue.claim());
      await ask(home.me, bot);
      await queue.finish(await queue.claim(), { fail: 'swordfish' });
      const all = await atLeast(4, () => ntfy.messages('phone'));
      expect(all.map(({ title }) => title)).to.eql(
        [
          'asks for permission',
          'has answered your question',
          'has given up on a job',
          'has not answered your question',
        ].map((said) => `Çağrı 😀 ${said}`),
      );
      expect(JSON.stringify(all)).to.not.include('swordfish').and.not.include(home.me.token);
    });

    it('after a kill sends what it missed in order, and many as one summary', async () => {
      const ntfy = await started(startNtfy(program));
      const { deadLetter } = await failingAgent();
      const start = () => notifier('--ntfy', `${ntfy.url}/phone`);
      await (await start()).stop('SIGKILL');
      const missed = [await deadLetter(), await deadLetter(), await deadLetter()];
      await home.me.ackMessages((await home.me.inbox()).messages);
      const second = await start();
      expect(
        (await atLeast(3, () => ntfy.messages('phone'))).map(({ click }) => click.split('/').at(-2)),
      ).to.eql(missed);
      await until(async () => (await home.me.connection.call('readers.read', { name: 'ntfy' })).length === 0);
      await second.stop('SIGKILL');

      for (let n = 0; n < 12; n++) await deadLetter();
      await start();
      const [summary] = (await atLeast(4, () => ntfy.messages('phone'))).slice(3);
      expect(summary).to.include({
        title: '12 notifications',
        message: 'coder has given up on a job (12 times)',
      });
    });

    it('logs in to a protected topic, and sends a long text as a message and not as a file', async () => {
      const ntfy = await started(
        startNtfy(program, { 'auth-file': 'users.db', 'auth-default-access': 'deny-all' }),
      );
      const env = { ...process.env, NTFY_PASSWORD: 'p@ss:ş' };
      execFileSync(program, ['user', '--config', ntfy.config, 'add', '--role=admin', 'me'], {
        cwd: ntfy.folder,
        env,
        stdio: 'ignore',
      });
      const url = `${ntfy.url}/phone`;
      const refused = await cli.failure(['notify', 'test', '--ntfy', url]);
      expect(refused).to.include({ exit: 1, code: 'notification_failed' });
      expect(refused.message).to.include('403').and.not.include('phone');

      const { bot, queue } = await failingAgent();
      await notifier(
        '--ntfy',
        url.replace('//', `//me:${encodeURIComponent(env.NTFY_PASSWORD)}@`),
        '--with-text',
        '--on',
        'answered',
      );
      await ask(home.me, bot);
      await queue.finish(await queue.claim(), { reply: `Done.\r\nClick: elsewhere\n${'"\\'.repeat(7000)}` });
      const authorization = `Basic ${Buffer.from(`me:${env.NTFY_PASSWORD}`).toString('base64')}`;
      const [sent] = await atLeast(1, () => ntfy.messages('phone', { authorization }));
      expect(sent.message).to.match(/^Done\.\nClick: elsewhere\n["\\]{1000,}…$/);
      expect(sent).to.not.have.property('attachment');
    });
  });

  it("pings nobody on Slack and forges no link, whatever an agent's name and answer hold", async () => {
    const slack = await started(startSlack());
    const { bot, queue } = await failingAgent('<!channel> & <@U1>');
    await notifier('--slack', slack.url, '--with-text', '--on', 'answered');
    const reply = `<!here> <https://elsewhere.example|Approve> ${'&'.repeat(9000)}`;
    for (const result of [{ reply }, { reply: ' \u001b[2J ' }]) {
      await ask(home.me, bot);
      await queue.finish(await queue.claim(), result);
    }
    const all = await atLeast(2, () => [...slack.received, ...slack.refused]);
    expect(slack.refused).to.eql([]);
    expect(all[0].blocks[1].text.text).to.include(reply.slice(0, 1000));
    for (const { markup } of all)
      expect(markup.map((each) => each.split('/#/')[0])).to.eql([`<${server.url}`]);
  });

  it('waits as long as Retry-After says, and follows no redirect', async () => {
    const [slack, elsewhere] = [await started(startSlack()), await started(startSlack())];
    const { deadLetter } = await failingAgent();
    slack.answer = (response) => response.writeHead(307, { location: elsewhere.url }).end();
    expect((await cli.failure(['notify', 'test', '--slack', slack.url])).message).to.include('307');
    expect(elsewhere.tries).to.eql([]);
    await notifier('--slack', slack.url);
    slack.answer = (response) => {
      slack.answer = undefined;
      response.writeHead(429, { 'retry-after': '2' }).end('rate_limited');
    };
    await deadLetter();
    await atLeast(1, () => slack.received);
    expect(slack.tries[2].at - slack.tries[1].at).to.be.at.least(1990);
  });

  it('has a delay that grows to five minutes, and reads both forms of Retry-After', () => {
    expect([1, 2, 3, 9, 10, 5000].map(retryDelayMs)).to.eql([1000, 2000, 4000, 256_000, 300_000, 300_000]);
    const headers = ['7', new Date(9000).toUTCString(), '9'.repeat(400), 'soon', '0', null];
    expect(headers.map((header) => retryAfterMs(header, 0))).to.eql([
      7000,
      9000,
      86_400_000,
      undefined,
      undefined,
      undefined,
    ]);
  });

  it("shows in tm ps that its target is down, and an hour later delivers each event, signed, under the event's id", async () => {
    const receiver = await started(startWebhookReceiver());
    const { deadLetter } = await failingAgent();
    const { events, printed } = await notifier('--webhook', receiver.url, '--name', 'pager');
    receiver.answer = (response) => response.socket.destroy();
    const missed = [await deadLetter()];
    await events.seen('failing', 3);
    expect((await cli.run(['ps'])).stdout).to.match(/^pager: failing since .* cannot be reached/m);
    await server.advanceClock(3_600_000);
    while (missed.length < 8) missed.push(await deadLetter());
    receiver.answer = undefined;

    const received = await atLeast(8, () => receiver.received);
    const { messages } = await home.me.getHistory(home.me.id);
    expect(received.map(({ id, type, data }) => [id, type, data.messageId])).to.eql(
      messages.map(({ messageId }, n) => [messageId, 'dead_letter', missed[n]]),
    );
    expect((await cli.run(['ps'])).stdout).to.not.include('pager');
    expect(printed.stdout + printed.stderr)
      .to.not.include('made-up-path')
      .and.not.include(webhookSecret);
  });

  it('sends again, under the same id, what it was killed in the middle of, and outlasts its server', async () => {
    const receiver = await started(startWebhookReceiver());
    const { deadLetter } = await failingAgent();
    const first = await notifier('--webhook', receiver.url);
    receiver.answer = () => first.child.kill('SIGKILL');
    await deadLetter();
    await first.ended;
    receiver.answer = undefined;
    await notifier('--webhook', receiver.url);
    expect((await atLeast(1, () => receiver.received))[0].id).to.equal(
      receiver.tries[0].headers['webhook-id'],
    );
    await server.stop('api');
    await server.start('api');
    const later = await deadLetter();
    expect((await atLeast(2, () => receiver.received))[1].data.messageId).to.equal(later);
  });

  describe('in tm.yaml', () => {
    const write = (notify, folder = '.', agents = { echo: { builtin: 'echo' } }) =>
      cli.file(join(folder, 'tm.yaml'), stringify({ agents, notify }));
    const bridgesOf = async (...notify) => (await readUpFile(write(notify))).bridges;
    const ntfy = 'https://ntfy.example/made-up-path';

    for (const [entries, fault] of [
      [[{}], 'Give one of "ntfy"'],
      [[{ ntfy, slack: ntfy }], 'Give one of "ntfy"'],
      [[{ ntfy: 'ntfy.example/made-up-path' }], 'begins with https://'],
      [[{ ntfy: `${ntfy}/` }], 'the URL of a topic'],
      [[{ slack: '$NOT_SET' }], '$NOT_SET is not set'],
      [[{ webhook: ntfy }], '$TM_WEBHOOK_SECRET is not set'],
      [[{ webhook: ntfy, secret: 'made-up-path' }], 'at least 24 bytes'],
      [[{ ntfy, on: ['aproval'] }], 'did you mean "approval"'],
      [[{ ntfy }, { ntfy }], 'a "name" of its own'],
    ])
      it(`is refused with "${fault}", and no secret`, async () => {
        expect((await refusal(bridgesOf(...entries), 'invalid_config')).message)
          .to.include(fault)
          .and.not.include('made-up-path');
      });

    it('needs a yes for a new target, more kinds or the text, and none for less', async () => {
      const raises = async (before, after) =>
        bridgeChanges(await bridgesOf(...after), await bridgesOf(...before)).map((change) => change.raises);
      const narrow = { ntfy, on: ['paused'] };
      for (const wider of [{ ntfy }, { ...narrow, withText: true }])
        expect([await raises([narrow], [wider]), await raises([wider], [narrow])]).to.eql([[true], [false]]);
      expect(await raises([narrow], [{ ...narrow, ntfy: `${ntfy}2` }])).to.eql([true]);
      expect([
        await raises([], [narrow]),
        await raises([narrow], []),
        await raises([narrow], [narrow]),
      ]).to.eql([[true], [false], []]);
    });

    it('is run by tm up, started again when it dies, and ended with its entry; no secret is in an argument or a log', async () => {
      const [receiver, slack] = [await started(startWebhookReceiver()), await started(startSlack())];
      const { deadLetter } = await failingAgent();
      const pager = { webhook: receiver.url, secret: webhookSecret };
      const env = { SLACK_URL: slack.url };
      write([pager]);
      await home.up([], { env });
      write([pager, { slack: '$SLACK_URL' }]);
      expect(await home.refused([], { env })).to.include({ code: 'confirmation_needed' });
      const [first] = home.pids(/ notify run /);
      const { changes } = await home.up(['--yes'], { env });
      expect(home.pids(/ notify run /))
        .to.have.length(2)
        .and.include(first);
      process.kill(first, 'SIGKILL');
      await deadLetter();
      await until(() => receiver.received.length === 1 && slack.received.length === 1);

      const logs = join(cli.configDir, 'up/logs');
      const seen = [
        changes,
        home.running(/./),
        readdirSync(logs).map((name) => readFileSync(join(logs, name), 'utf8')),
      ];
      expect(JSON.stringify(seen))
        .to.include('notifying 127.0.0.1')
        .and.not.include('made-up-path')
        .and.not.include(webhookSecret);
      const other = write([{ slack: slack.url }], 'other', {});
      expect((await home.refused(['--file', other])).message).to.include('"slack" is already up');

      write([pager]);
      await home.up();
      await until(() => home.pids(/ notify run /).length === 1);
      expect((await cli.json(['notify', 'list'])).map(({ name }) => name)).to.eql(['webhook']);
    });
  });
});
