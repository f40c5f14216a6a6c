import { readFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { builtins } from '@terminal-message/sdk';
import { readUpFile } from '#dist/cli/up/file/read.js';
import { useCli } from '../support/cli.js';
import { useServer } from '../support/server.js';
import { refusal, until } from '../support/waiting.js';
import { useHome } from '../up/home.js';
import { BotServer, tooMany } from './bot-api/server.js';
import { Refusal, badRequest } from './bot-api/text-rules.js';
import { useBridge } from './bridge.js';

describe('a Telegram bridge', () => {
  const server = useServer();

  describe('that meets a fault', () => {
    const cli = useCli();
    const current = useBridge(server, cli);

    async function echoing(options) {
      const bridged = current();
      const { bot } = await bridged.agent();
      await server.worker(bot, { name: 'coder', handler: builtins.echo });
      await bridged.pair(options);
      return { ...bridged, bot, bridged };
    }

    /** The next call of that method is refused. */
    function refuseOnce(method, answer) {
      const { telegram } = current();
      telegram.onStep = (when, call) => {
        if (when !== 'before' || call.method !== method) return;
        telegram.onStep = () => {};
        throw answer;
      };
    }

    it('keeps to a message a second by itself, and sends nothing during the pause of a 429', async () => {
      current().telegram.floodLimit = { burst: 4, everyMs: 1000 };
      const { phone, telegram } = await echoing({ flags: [] });
      for (let n = 1; n <= 5; n++) phone.send(`word ${n}`);
      await phone.sees('word 5');
      expect(telegram.refusals).to.eql([]);

      refuseOnce('sendMessage', tooMany(2));
      phone.send('word 6');
      phone.send('/help');
      await Promise.all([phone.sees('word 6'), phone.sees(({ text }) => text.startsWith('What you write'))]);
      const writes = telegram.calls.filter(({ method }) => method !== 'getUpdates');
      const refused = writes.findIndex((call) => call.refusal);
      expect(writes[refused + 1].at - writes[refused].at).to.be.at.least(2000);
    });

    it('sends text without its styles when Telegram refuses those', async () => {
      const { phone } = await echoing();
      refuseOnce('sendMessage', badRequest('ENTITY_TEXT_INVALID'));
      phone.send('See **this** [page](https://example.com/a).');
      expect(await phone.sees('See this page.\nhttps://example.com/a')).to.deep.include({ entities: [] });
    });

    it('gives up on a file that always fails, says where it is, and goes on', async () => {
      const bridged = current();
      const { bot } = await bridged.agent();
      const files = [cli.file('report.txt', 'All is well.')];
      await server.worker(bot, { name: 'coder', handler: () => ({ reply: 'Here.', files }) });
      await bridged.pair();
      bridged.telegram.onStep = (when, { method }) => {
        if (when === 'before' && method === 'sendDocument') throw new Refusal(502, 'Bad Gateway');
      };
      bridged.phone.send('The report, please.');
      await bridged.phone.sees(({ text }) => /It failed 3 times.*tm files get/.test(text));
    });

    it('waits for Telegram and for the server, shows that in tm ps, and loses nothing', async () => {
      const { phone, telegram, running, bot, bridged } = await echoing();
      await telegram.close();
      phone.send('While Telegram was away.');
      await running.events.seen('failing');
      await until(async () =>
        /telegram.*failing since.*cannot be reached/.test((await cli.run(['ps'])).stdout),
      );
      await telegram.open(Number(new URL(telegram.url).port));
      await phone.sees('While Telegram was away.');
      await until(async () => (await bridged.me.readers.list()).every(({ fault }) => !fault));

      await server.stop('api');
      phone.send('While the server was away.');
      await running.events.seen('failing', 2);
      expect(telegram.updates).to.have.length(1);
      await server.start('api');
      await phone.sees('While the server was away.');
      expect(await bridged.questionsTo(bot)).to.have.length(2);
    });

    it('goes on after another program has polled, after a block, and when updates are numbered anew', async () => {
      const { phone, telegram, running } = await echoing();
      await telegram.confirmed();
      await until(async () => {
        await fetch(`${telegram.url}/bot${telegram.token}/getUpdates`);
        return telegram.refusals.some((said) => said.includes('terminated by other getUpdates'));
      });
      phone.hasBlockedBot = true;
      phone.send('Held back.');
      await until(() => telegram.refusals.some((said) => said.includes('blocked')));
      phone.hasBlockedBot = false;
      await phone.sees('Held back.');

      await running.stop();
      telegram.nextUpdateId = 17;
      phone.send('After a quiet week.');
      await current().start();
      await phone.sees('After a quiet week.');
    });

    it('refuses what only a person can mend, and never shows the token', async () => {
      const bridged = current();
      const { telegram } = bridged;
      const { bot } = await bridged.agent();
      async function fault(options) {
        const { code, stderr } = await bridged.launch(options).ended;
        return `${code} ${JSON.parse(stderr).error.message}`;
      }
      const withToken = (token) => fault({ env: { TM_TELEGRAM_TOKEN: token } });
      expect(await withToken('')).to.match(/^2 Set TM_TELEGRAM_TOKEN/);
      expect(await withToken(`"${telegram.token}"`)).to.match(/^2 TM_TELEGRAM_TOKEN is no bot's token/);
      expect(await withToken(`${telegram.token}x`)).to.match(/^2 .*does not know the bot's token/);
      expect(await fault({ flags: ['--api-root', `${telegram.url}/bot${telegram.token}`] })).to.match(
        /^2 --api-root must/,
      );
      expect(await fault({ flags: ['--agent', 'codr'] })).to.match(/^2 "codr" is not the name/);
      expect(await fault({ flags: cli.profile('coder', { ...bot, kind: 'agent' }) })).to.match(
        /^2 .*coder is an agent/,
      );
      refuseOnce('getMe', new Refusal(400, `Cannot POST /bot${telegram.token}/getMe`));
      expect(await fault()).to.include('[token]');
      telegram.hasWebhook = true;
      expect(await fault()).to.match(/^2 This bot has a webhook/);
      telegram.hasWebhook = false;
      const first = await bridged.start();
      expect(await fault()).to.match(/^1 Your Telegram bridge is already running/);
      expect(await first.stop('SIGTERM')).to.include({ code: 0, stderr: '' });
    });
  });

  describe('under tm up', () => {
    const home = useHome(server);
    let telegram;
    beforeEach(async () => (telegram = await new BotServer().open()));
    afterEach(() => telegram.close());
    const write = (section) =>
      home.cli.file(
        'tm.yaml',
        `agents:\n  echo: { builtin: echo }\n  other: { builtin: echo }\n${section}\n`,
      );

    it('takes an empty section, and names the line of a wrong one without its secret', async () => {
      const [{ args }] = (await readUpFile(write('telegram:'))).bridges;
      expect(args).to.eql(['telegram', 'run', '--api-root=https://api.telegram.org', '--agent=echo']);
      const faults = {
        '{ agent: ecoh }': /line 4: telegram.agent: .*"echo"/,
        [`{ token: "${telegram.token}" }`]: /line 4: telegram.token: .*TM_TELEGRAM_TOKEN/,
        [`{ apiRoot: "${telegram.url}/bot${telegram.token}" }`]: /line 4: telegram.apiRoot: must be/,
        [telegram.token]: /line 4: telegram: /,
        true: /line 4: telegram: /,
      };
      for (const [section, fault] of Object.entries(faults)) {
        const { message } = await refusal(readUpFile(write(`telegram: ${section}`)), 'invalid_config');
        expect(message).to.match(fault).and.not.include(telegram.secret);
      }
    });

    it('needs a yes, prints its code, comes back from a kill, and leaves no secret in a log or an argument', async () => {
      const options = { env: { TM_TELEGRAM_TOKEN: telegram.token } };
      write('');
      await home.up();
      write(`telegram: { apiRoot: "${telegram.url}" }`);
      expect(await home.refused([], options)).to.include({ code: 'confirmation_needed' });
      expect((await home.refused(['--yes'])).message).to.include('Set TM_TELEGRAM_TOKEN');

      const { stdout } = await home.cli.run(['up', '--detach'], options);
      const [, code] = /this code: (\w+)/.exec(stdout);
      const phone = telegram.phone();
      phone.send(`/start ${code}`);
      await phone.sees('You are talking to echo.');
      const [{ pid }] = home.running(/ telegram run /);
      process.kill(pid, 'SIGKILL');
      phone.send('Through a kill.');
      await phone.sees('Through a kill.');

      const logs = join(home.cli.configDir, 'up', 'logs');
      const seen = JSON.stringify([
        home.running(/./),
        readdirSync(logs).map((name) => readFileSync(join(logs, name), 'utf8')),
      ]);
      expect(seen).to.include('asked echo');
      for (const secret of [telegram.secret, code, 'Through a kill.']) expect(seen).to.not.include(secret);

      const positions = async () => (await home.cli.json(['notify', 'list'])).map(({ name }) => name);
      await home.refused([]);
      expect(await positions(), 'after a run without the token').to.eql([
        `telegram-${parseInt(telegram.token)}`,
      ]);
      await home.cli.run(['up', '--detach'], options);
      write('');
      await home.up();
      await until(() => home.running(/ telegram run /).length === 0);
      expect(await positions()).to.eql([]);
    });
  });
});
