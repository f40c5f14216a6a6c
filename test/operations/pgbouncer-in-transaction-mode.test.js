import { expect } from 'chai';
import { startPooler } from '../support/pooler.js';
import { needProgram } from '../support/programs.js';
import { as, useSite } from './site.js';

describe('behind PgBouncer in transaction mode', () => {
  const site = useSite();
  let direct, pooled;

  before(async function () {
    const pgbouncer = needProgram(this, 'pgbouncer');
    direct = await site.emptyDatabase();
    const pooler = await startPooler(pgbouncer, direct, site.home);
    site.atEnd(pooler.stop);
    pooled = pooler.url;
  });

  /** Resolves to what `tm doctor` finds of notifications. */
  async function answerAll(variables) {
    const server = await site.serve([], {
      DATABASE_URL: pooled,
      TM_PREPARED_STATEMENTS: 'false',
      ...variables,
    });
    const users = site.usersOf(server);
    const { me, bot } = await users.pair();
    const handler = ({ message, attempt }) => {
      if (message.payload.text === '0' && attempt === 1) throw new Error('once');
      return { reply: `re: ${message.payload.text}` };
    };
    await Promise.all([1, 2, 3].map(() => users.worker(bot, { handler, policy: { concurrency: 3 } })));
    const texts = Array.from({ length: 20 }, (_, index) => String(index));
    const answers = await Promise.all(texts.map((text) => me.ask('Bot', text)));
    expect(answers.map(({ reply }) => reply)).to.deep.equal(texts.map((text) => `re: ${text}`));

    const { stdout } = await site.run(['--json', 'doctor'], { env: as(me) });
    bot.disconnect();
    expect(await server.stop()).to.include({ code: 0 });
    expect(server.printed.stderr).to.not.match(/"level":"(warn|error)"/);
    return JSON.parse(stdout).checks.find(({ check }) => check === 'notifications');
  }

  it('migrates and answers on sweeps alone, and tm doctor names the setting that would be quicker', async () => {
    const finding = await answerAll({ TM_SWEEP_MS: '100' });
    expect(finding.status).to.equal('warning');
    expect(finding.mend).to.include('TM_LISTEN_DATABASE_URL');
  });

  it('hears notifications over a direct URL', async () => {
    expect(await answerAll({ TM_LISTEN_DATABASE_URL: direct })).to.include({ status: 'ok' });
  });
});
