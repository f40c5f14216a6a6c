import { expect } from 'chai';
import request from 'supertest';
import { useServer } from '../support/server.js';
import { refusal, until } from '../support/waiting.js';
import { uppercase } from './site.js';

const register = ({ url }, headers = {}, body = {}) =>
  request(url)
    .post('/v1/identities')
    .set(headers)
    .send({ name: 'Ada', ...body });
const metrics = ({ url }, headers = {}) => request(url).get('/metrics').set(headers);

describe('a server with no registration key', () => {
  const server = useServer();

  it('does not listen beyond loopback', async () => {
    for (const host of ['0.0.0.0', '::']) {
      const { message } = await refusal((async () => server.start('api', { host }))(), 'invalid_config');
      expect(message).to.include('TM_REGISTRATION_KEY');
    }
  });

  it('registers local programs and its own page, and gives them the metrics', async () => {
    const { port } = new URL(server.url);
    for (const headers of [
      {},
      { origin: server.url },
      { host: `localhost:${port}` },
      { host: `[::1]:${port}` },
    ]) {
      await register(server, headers).expect(200);
      await metrics(server, headers).expect(200, /tm_waiting_jobs 0/);
    }
  });

  for (const headers of [
    { origin: 'https://example.com' },
    { origin: 'http://127.0.0.1:1' },
    { origin: 'null' },
    { host: 'example.com' },
    { host: '127.0.0.1.example.com' },
    { host: 'localhost.example.com:8686' },
    { forwarded: 'for=127.0.0.1' },
    { 'x-forwarded-for': '127.0.0.1' },
    { 'x-forwarded-proto': 'https' },
  ]) {
    it(`gives neither to a request with ${JSON.stringify(headers)}`, async () => {
      await register(server, headers).expect(401, /registration_refused.*TM_REGISTRATION_KEY/);
      await metrics(server, headers).expect(403);
    });
  }
});

describe('a server with a registration key', () => {
  const registrationKey = 'sesame';
  const server = useServer({ registrationKey });

  it('always wants it, and takes it through a proxy', async () => {
    await register(server).expect(401, /registration_refused/);
    await register(server, {}, { registrationKey: 'Sesame' }).expect(401);
    await register(
      server,
      { host: 'example.com', 'x-forwarded-for': '192.0.2.1' },
      { registrationKey },
    ).expect(200);
  });

  it('lets it read nothing', async () => {
    await request(server.url).get('/v1/me').auth(registrationKey, { type: 'bearer' }).expect(401);
    await metrics(server, { authorization: `Bearer ${registrationKey}` }).expect(403);
  });

  it('gives the metrics only for their own key', async () => {
    await metrics(server).expect(403, /TM_METRICS_KEY/);
    const replica = await server.start('api', { metricsKey: 'figures' });
    await metrics(replica, { authorization: 'Bearer other' }).expect(403);
    await metrics(replica, { authorization: 'Bearer figures' }).expect(200);
  });

  it('limits guesses by address, and believes X-Forwarded-For only from a trusted proxy', async () => {
    const from = (replica, address) => register(replica, { 'x-forwarded-for': address });
    const direct = await server.start('api', { registrationsPerMinute: 1 });
    await from(direct, '192.0.2.1').expect(401);
    const { headers } = await from(direct, '192.0.2.2').expect(429, /limit is 1 registrations/);
    expect(Number(headers['retry-after'])).to.be.within(1, 60);

    const proxied = await server.start('api', { registrationsPerMinute: 1, trustedProxies: 1 });
    await from(proxied, '192.0.2.1').expect(401);
    await from(proxied, '192.0.2.2').expect(401);
    await from(proxied, '192.0.2.3, 192.0.2.2').expect(429);
  });
});

describe("a token's rate limit", () => {
  const server = useServer({ requestsPerSecond: 5 });

  it('refuses that token with Retry-After, and no other', async () => {
    const [hasty, calm] = [await server.identity('Hasty'), await server.identity('Calm')];
    const me = ({ token }) => request(server.url).get('/v1/me').auth(token, { type: 'bearer' });
    const answers = await Promise.all(Array.from({ length: 100 }, () => me(hasty)));
    const { headers, body } = answers.find(({ status }) => status === 429);
    expect(headers['retry-after']).to.equal('1');
    expect(body.error.message).to.include('TM_REQUESTS_PER_SECOND');
    await me(calm).expect(200);
  });

  it('holds on a socket too, where it slows a worker down and loses nothing', async () => {
    const { me, bot } = await server.pair();
    const sender = server.client(me.token, (await server.start('api', { requestsPerSecond: 1000 })).url);
    const answers = Promise.all([...'abcdefghjklm'].map((text) => sender.ask('Bot', text)));
    await until(async () => (await server.sql('SELECT FROM questions')).length === 12);
    const worker = await server.worker(bot, uppercase);
    expect((await answers).map(({ reply }) => reply).join('')).to.equal('ABCDEFGHJKLM');
    expect(worker.events.named('fault')[0]).to.include({ code: 'rate_limited' });
  });
});

describe('a result that would pass a limit of the socket', () => {
  const server = useServer();

  it('ends its job, and is not sent for ever', async () => {
    const { me, bot } = await server.pair();
    const results = {
      large: { fail: 'x'.repeat(2_000_000) },
      deep: { ask: [{ to: 'Me', text: '?' }], state: JSON.parse('['.repeat(3000) + ']'.repeat(3000)) },
    };
    await server.worker(bot, {
      policy: { maxAttempts: 1 },
      handler: ({ message }) => results[message.payload.text],
    });
    for (const text of Object.keys(results))
      expect(await me.ask('Bot', text)).to.include({ state: 'failed' });
    expect(JSON.stringify(await bot.runtimes.log('assistant'))).to.include('nested deeper than the limit');
  });
});
