import { expect } from 'chai';
import { startPrivateCluster } from '#dist/shared/cluster/private-cluster.js';
import { query } from '../support/postgres.js';
import { until } from '../support/waiting.js';
import { as, scrape, uppercase, useSite } from './site.js';

describe('services that come and go', () => {
  const site = useSite();
  let cluster, users, database, api, scanner, dispatcher, me, bot;

  const start = (service) =>
    site.serve([service], {
      ...(service !== 'api' && { TM_PORT: '' }),
      DATABASE_URL: database,
      TM_LOG_LEVEL: 'debug',
    });
  const statuses = (path) =>
    Promise.all([api, scanner, dispatcher].map(async ({ url }) => (await fetch(url + path)).status));

  async function startPostgres() {
    cluster = await startPrivateCluster(site.home);
    site.atEnd(cluster.stop);
  }

  async function faultsFound() {
    const { code, stdout } = await site.run(['--json', 'doctor'], { env: as(me) });
    const faults = JSON.parse(stdout).checks.filter(({ status }) => status === 'failed');
    expect(code).to.equal(faults.length > 0 ? 1 : 0);
    return Object.fromEntries(faults.map(({ check, mend }) => [check, mend]));
  }

  before(async () => {
    await startPostgres();
    database = cluster.url;
    api = await start('api');
    users = site.usersOf(api);
    ({ me, bot } = await users.pair());
    await users.worker(bot, uppercase);
  });

  it('take sends with no scanner or dispatcher, name what is missing, and catch up', async () => {
    const sent = [];
    for (const text of ['one', 'two', 'top secret'])
      sent.push(await me.send('Bot', text, { kind: 'question' }));
    const faults = await faultsFound();
    expect(faults).to.have.keys('scanner', 'dispatcher');
    expect(faults.scanner).to.include('tm serve scanner');
    expect((await scrape(api.url)).tm_scan_lag_seconds).to.be.above(0);

    scanner = await start('scanner');
    expect(await faultsFound()).to.have.keys('dispatcher');
    const stalled = await until(async () => {
      const samples = await scrape(scanner.url);
      return samples.tm_waiting_jobs === 3 && samples;
    });
    expect(stalled).to.include({ tm_scan_lag_seconds: 0, 'tm_replicas{service="dispatcher"}': 0 });
    expect(stalled.tm_dispatch_lag_seconds).to.be.above(0);
    expect(stalled.tm_oldest_waiting_job_seconds).to.be.above(0);

    dispatcher = await start('dispatcher');
    const answers = await Promise.all(sent.map(({ messageId }) => me.wait(messageId)));
    expect(answers.map(({ reply }) => reply)).to.deep.equal(['ONE', 'TWO', 'TOP SECRET']);
    expect(await faultsFound()).to.deep.equal({});
    expect(await scrape(api.url)).to.include({ tm_waiting_jobs: 0, tm_question_to_claim_seconds_count: 3 });
  });

  it('count refusals, lapsed leases and dead letters', async () => {
    const pair = await users.pair();
    const policy = { maxAttempts: 1, maxCallsPerHour: 1 };
    const { id: runtimeId } = await pair.bot.runtimes.register({ name: 'assistant', policy });
    const { messageId } = await pair.me.send('Bot', 'lost', { kind: 'question' });
    await pair.bot.connection.call('jobs.claim', { runtimeId, waitMs: 50_000 });
    await query(database, 'UPDATE attempts SET expires_at = claimed_at; UPDATE runtimes SET due_at = now()');
    expect(await pair.me.wait(messageId)).to.include({ state: 'failed' });
    await pair.bot.runtimes.pause('assistant');
    await pair.me.send('Bot', 'held', { kind: 'question' });
    await until(async () => (await scrape(dispatcher.url))['tm_grant_refusals_total{reason="paused"}']);
    expect(await scrape(dispatcher.url)).to.include({ tm_lapsed_leases_total: 1, tm_dead_letters: 1 });
    await pair.bot.runtimes.inspect('none').catch(() => {});
    expect(await scrape(api.url)).to.include({ 'tm_request_refusals_total{reason="runtime_not_found"}': 1 });
  });

  it('outlive a restart of the database, and listen again', async () => {
    expect(await statuses('/readyz')).to.deep.equal([200, 200, 200]);
    await cluster.stop();
    expect(await statuses('/healthz')).to.deep.equal([200, 200, 200]);
    expect(await statuses('/readyz')).to.deep.equal([503, 503, 503]);
    expect(await scrape(scanner.url))
      .to.include({ tm_database_up: 0 })
      .and.not.have.property('tm_waiting_jobs');
    expect(await me.send('Bot', 'top secret').catch((error) => error)).to.include({ code: 'unavailable' });
    expect(await faultsFound()).to.have.keys('database');

    await startPostgres();
    expect(await me.ask('Bot', 'back')).to.include({ reply: 'BACK' });
    const listeners = `SELECT FROM pg_stat_activity WHERE application_name LIKE '% listener'`;
    await until(async () => (await query(database, listeners)).length === 3);
  });

  it('log JSON with request ids, and no token or text', async () => {
    const headers = { 'x-request-id': 'from-the-proxy', authorization: `Bearer ${me.token}` };
    const response = await fetch(`${api.url}/v1/rooms/top%20secret`, { headers });
    expect(response.headers.get('x-request-id')).to.equal('from-the-proxy');
    await until(() => api.printed.stderr.includes('from-the-proxy'));
    const log = [api, scanner, dispatcher].map((service) => service.printed.stderr).join('');
    const entries = log
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line));
    expect(entries.find(({ requestId }) => requestId === 'from-the-proxy')).to.include({
      code: 'room_not_found',
      service: 'api',
    });
    expect(log)
      .to.not.match(/top.{1,3}secret/i)
      .and.not.include(me.token)
      .and.not.include(bot.token);
  });

  it('are missed by tm doctor straight after a SIGKILL', async () => {
    await scanner.stop('SIGKILL');
    expect(await faultsFound()).to.have.keys('scanner');
  });

  it('finish what is in flight on SIGTERM, end long polls, and exit 0', async () => {
    const waiting = `SELECT FROM pg_stat_activity WHERE wait_event = 'PgSleep'`;
    await query(
      database,
      `CREATE FUNCTION slowly() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN PERFORM pg_sleep(2); RETURN NEW; END';
       CREATE TRIGGER slowly BEFORE INSERT ON messages FOR EACH ROW EXECUTE FUNCTION slowly()`,
    );
    const idle = (await users.pair()).me;
    const poll = idle.connection.call('inbox.read', { waitMs: 50_000 }, { retries: 0 });
    const send = me.connection.call('messages.send', { room: 'Bot', text: 'last' }, { retries: 0 });
    await until(async () => (await query(database, waiting)).length > 0);
    for (const ended of [api.stop('SIGTERM'), dispatcher.stop('SIGTERM')])
      expect(await ended).to.include({ code: 0 });
    expect((await send).payload.text).to.equal('last');
    expect((await poll).messages).to.be.empty;
  });
});
