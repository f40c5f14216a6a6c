import { request } from 'node:http';
import { limits } from '@terminal-message/sdk';
import { expect } from 'chai';
import { io } from 'socket.io-client';
import { inputSchemaOf } from '#dist/services/api/http/openapi.js';
import { hasBody, routes } from '#dist/shared/contract/routes.js';
import { socketEndpoints } from '#dist/shared/contract/signals.js';
import { spoiled } from './spoiled-input.js';
import { useSite } from './site.js';

const nested = (levels) => `${'{"a":['.repeat(levels / 2)}${']}'.repeat(levels / 2)}`;

describe('bad input, on a server with a heap of 128 MB', () => {
  const site = useSite();
  let server, me, bot, known;

  /** Resolves at the answer, whether or not the body has been ended. */
  function send(name, { fields = {}, query = '', body, headers, end = true }) {
    const { method, path: pattern } = routes[name];
    const path = pattern.replace(/:(\w+)/g, (_, field) => fields[field] ?? known[field] ?? bot.id) + query;
    const length = body !== undefined && end ? { 'content-length': Buffer.byteLength(body) } : {};
    const options = {
      method,
      path,
      headers: { authorization: `Bearer ${bot.token}`, ...length, ...headers },
    };
    return new Promise((resolve, reject) => {
      const sending = request(server.url, options, async (response) => {
        const { error } = JSON.parse(Buffer.concat(await response.toArray()));
        if (!sending.writableFinished) sending.destroy();
        resolve({ status: response.statusCode, ...error });
      });
      sending.on('error', reject)[end ? 'end' : 'write'](body);
    });
  }

  async function takeLease() {
    await bot.runtimes.resume(known.runtimeId);
    await me.send('Bot', 'work', { kind: 'question' });
    known.lease = (
      await bot.connection.call('jobs.claim', { runtimeId: known.runtimeId, waitMs: 20_000 })
    ).job.lease;
  }

  before(async () => {
    const env = { DATABASE_URL: await site.emptyDatabase(), NODE_OPTIONS: '--max-old-space-size=128' };
    server = await site.serve([], { ...env, TM_LOG_LEVEL: 'warn', TM_LEASE_SECONDS: '600' });
    let room;
    ({ me, bot, room } = await site.usersOf(server).pair());
    const { messageId } = await bot.send(room, 'anyone?', { kind: 'question' });
    const policy = { concurrency: 8, maxCallsPerHour: 10_000, maxAttempts: 1 };
    const { id: runtimeId } = await bot.runtimes.register({ name: 'busy', policy });
    await bot.runtimes.register({ name: 'idle', policy: { triggers: [] } });
    known = { room, to: room, messageId, runtime: 'idle', runtimeId, identity: me.number, action: 'request' };
    await takeLease();
    await bot.runtimes.register({ name: 'planner', policy: { core_loop: { executor_enabled: true } } });
    const plan = { title: 'Plan', tasks: [{ title: 'Task', acceptance: 'Done' }] };
    const { id: project } = await me.connection.call('projects.open', { room, text: 'Go', plan });
    Object.assign(known, { project, task: '1' });
  });

  afterEach(() => {
    expect(server.printed.stderr).to.equal('');
    expect(server.child.exitCode).to.equal(null);
  });

  const everyRoute = Object.keys(routes);
  const withBodies = everyRoute.filter((name) => hasBody(routes[name]));

  async function expectRefusals(names, input, status, code, naming = '') {
    for (const name of names) {
      const answer = await send(name, input);
      expect(answer, name).to.include({ status, code });
      expect(answer.message, name).to.include(naming);
    }
  }

  it('refuses a body that is declared too large before it has arrived', async () => {
    const input = { headers: { 'content-length': 10 ** 10 }, body: '{', end: false };
    const others = everyRoute.filter((name) => name !== 'files.upload');
    await expectRefusals(others, input, 413, 'request_too_large', limits.requestBytes);
    await expectRefusals(['files.upload'], { ...input, query: '?name=a' }, 413, 'file_too_large', '100 MB');
  });

  it('refuses an endless body once it passes the limit', async () => {
    const input = { body: Buffer.alloc(limits.requestBytes + 1, ' '), end: false };
    await expectRefusals(withBodies, input, 413, 'request_too_large', limits.requestBytes);
  });

  it('refuses an oversized URL', async () => {
    const input = { query: `?after=${'1'.repeat(limits.headerBytes)}` };
    await expectRefusals(everyRoute, input, 413, 'request_too_large', limits.headerBytes);
  });

  it('refuses deep nesting, from just past the limit', async () => {
    for (const body of [`[${nested(limits.jsonDepth)}]`, nested(250_000)])
      await expectRefusals(withBodies, { body }, 400, 'json_too_deep', limits.jsonDepth);
    const deepest = { body: nested(limits.jsonDepth) };
    const others = withBodies.filter((name) => name !== 'runtimes.apply');
    await expectRefusals(others, deepest, 400, 'invalid_request');
    await expectRefusals(['runtimes.apply'], deepest, 400, 'invalid_policy');
  });

  it('refuses what is not one JSON object in UTF-8', async () => {
    for (const body of ['{"a":', 'null', '[]', '"a"', 'a=1', Buffer.from('{"a":"\xff"}', 'latin1')])
      await expectRefusals(withBodies, { body }, 400, 'invalid_json');
  });

  it('refuses a path that is not UTF-8', async () => {
    const fields = new Proxy({}, { get: () => '%ff%' });
    const names = everyRoute.filter((name) => routes[name].path.includes(':'));
    await expectRefusals(names, { fields }, 400, 'invalid_request');
  });

  it('refuses frames that are too large, too deep or of the wrong types on a socket', async () => {
    const socket = io(server.url, {
      transports: ['websocket'],
      auth: { token: bot.token },
      reconnection: false,
    });
    site.atEnd(() => socket.disconnect());
    const codeOf = async (...args) => (await socket.emitWithAck(...args)).error.code;
    for (const name of socketEndpoints) {
      expect(await codeOf('call', name, JSON.parse(nested(200)))).to.equal('json_too_deep');
      for (const input of [null, 1, [], Buffer.alloc(1000), { runtimeId: Buffer.alloc(500_000) }])
        expect(await codeOf('call', name, input)).to.equal('invalid_request');
    }
    expect(await codeOf('call', { toString: 1 }, {})).to.equal('route_not_found');
    expect(await codeOf('attach', null)).to.equal('invalid_request');
    socket.emit('detach', null).emit('call').emit('watch', 1).emit('error', 'no').emit('unknown');
    expect(await codeOf('call', 'identities.me', {})).to.equal('route_not_found');

    const closed = new Promise((resolve) => socket.on('disconnect', (_, details) => resolve(details)));
    socket.emit('call', 'jobs.claim', 'x'.repeat(limits.requestBytes));
    expect((await closed).context.code, 'the WebSocket code for "too big"').to.equal(1009);
  });

  it('gives no 500 for an awkward value in any field of any route', async function () {
    this.timeout(300_000);
    const [faults, reached] = [[], new Set()];
    const lastly = (name) => Number(routes[name].method === 'DELETE');
    for (const name of everyRoute.toSorted((a, b) => lastly(a) - lastly(b))) {
      for (const input of spoiled(inputSchemaOf(name), known)) {
        const inPath = ([field]) => routes[name].path.split('/').includes(`:${field}`);
        const asText = ([field, value]) => [field, encodeURIComponent(String(value).toWellFormed())];
        const others = Object.entries(input).filter((entry) => !inPath(entry));
        const answer = await send(name, {
          fields: Object.fromEntries(Object.entries(input).filter(inPath).map(asText)),
          ...(hasBody(routes[name])
            ? { body: JSON.stringify(Object.fromEntries(others)) }
            : { query: `?${others.map((entry) => asText(entry).join('=')).join('&')}` }),
        });
        if (answer.status >= 500) faults.push(`${name} ${JSON.stringify(input).slice(0, 300)}`);
        if (answer.status === 200) reached.add(name);
        if (name === 'jobs.finish' && answer.status === 200) await takeLease();
      }
    }
    expect(faults).to.deep.equal([]);
    expect([...reached]).to.include.members([
      'messages.send',
      'jobs.finish',
      'runtimes.register',
      'tasks.add',
    ]);
    expect(await me.whoami()).to.include({ name: 'Me' });
  });
});
