// A person with an agent, a bot on a local Bot API server, a phone, and the real `tm telegram run` between them.
import { expect } from 'chai';
import { ownedAgent } from '../support/owners.js';
import { BotServer } from './bot-api/server.js';

export class Bridged {
  runs = [];

  static async open(server, cli) {
    const [me, telegram] = [await server.identity('Me', 'human'), await new BotServer().open()];
    cli.profile('default', me);
    return Object.assign(new Bridged(), { server, cli, me, telegram, phone: telegram.phone() });
  }

  /** `{bot, queue}`, where the test is the worker. */
  agent(name = 'coder', policy = {}) {
    return ownedAgent(this.server, this.me, { maxCallsPerHour: 100_000, ...policy }, name);
  }

  command({ flags = ['--pace', '0'], env } = {}) {
    const args = ['telegram', 'run', '--api-root', this.telegram.url, ...flags];
    return [args, { env: { TM_TELEGRAM_TOKEN: this.telegram.token, ...env } }];
  }

  /** Starts the bridge, and does not wait for it. */
  launch(options) {
    const [args, more] = this.command(options);
    this.runs.push((this.running = this.cli.start(['--json', ...args], more)));
    return this.running;
  }

  async start(options) {
    await this.launch(options).events.seen('ready');
    return this.running;
  }

  /** Starts it, and resolves to the greeting. */
  async pair(options) {
    const { code } = await (await this.start(options)).events.seen('pairing');
    this.phone.send(`/start ${code}`);
    return this.phone.sees('This chat now speaks as Me');
  }

  /** All that the person has asked that agent. */
  async questionsTo({ number }) {
    const all = [];
    for (let after = '0'; after !== null;) {
      const page = await this.me.getHistory(number, { after, limit: 100 });
      all.push(
        ...page.messages.filter(
          ({ sender, attention }) => sender.id === this.me.id && attention?.kind === 'question',
        ),
      );
      after = page.next;
    }
    return all;
  }

  async close() {
    await this.cli.stopAll();
    await this.telegram.close();
    expect(JSON.stringify(this.runs.map(({ printed }) => printed))).to.not.include(this.telegram.secret);
  }
}

/** Call it in a `describe`, after `useServer` and `useCli`. Returns the function that gives the running test's own. */
export function useBridge(server, cli) {
  let bridged;
  beforeEach(async () => (bridged = await Bridged.open(server, cli)));
  afterEach(() => bridged.close());
  return () => bridged;
}
