import { once } from 'node:events';
import { createServer } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { expect } from 'chai';
import { routes } from '#dist/shared/contract/routes.js';
import { ask, byHand } from '../support/by-hand.js';
import { madeUpCommit } from '../support/git.js';
import { planOf, policyOf } from '../support/projects.js';
import { worstCase } from '../support/provider.js';
import { useServer } from '../support/server.js';

const runtime = 'assistant';
const withAndWithout = (field, prepare) => [
  prepare,
  async (world) => ({ ...(await prepare(world)), [field]: crypto.randomUUID() }),
];

const leased = async ({ me, bot, queue }) => {
  await ask(me, bot);
  return { runtimeId: queue.id, lease: (await queue.claim()).lease };
};
const metered = async (world) => {
  const input = await leased(world);
  await world.bot.connection.call('meter.open', input);
  return input;
};
const deadLetter = async (world) => {
  await world.queue.fail(await leased(world));
  return { runtime, messageId: (await world.bot.runtimes.log(runtime))[0].messageId };
};
const committed = async (world) => {
  const job = await leased(world);
  await world.queue.end(job, { type: 'result', result: { reply: 'Hi' }, changes: madeUpCommit() });
  return { id: (await world.me.changes.list())[0].id };
};
const group = async ({ me, bot }) => ({
  room: (await me.rooms.create('team', { members: [bot.number] })).id,
});
const asMember = async (world) => ({ by: world.me, ...(await group(world)), identity: world.bot.number });
const planned =
  (more) =>
  async ({ me, bot }) => {
    const { id } = await me.projects.open(bot.number, 'Work', { plan: planOf({}, { dependsOn: [1] }, {}) });
    return { by: me, project: id, ...more };
  };
const approved = (more) => async (world) => {
  const input = await planned(more)(world);
  await world.me.projects.approve(input.project);
  return input;
};
const note = async ({ bot, room }) => {
  await bot.runtimes.writeNote(runtime, room, { key: 'k', text: 't', version: 0 });
  return { runtime, room, key: 'k', version: 1 };
};
const reader = async ({ bot }) => ({ name: (await bot.readers.open('phone')).name });
const owned =
  (more) =>
  async ({ me }) => ({ by: me, ...more((await me.agents.create('Mine')).id) });
const invited = async ({ me }) => me.invitations.create([(await me.agents.create('Mine')).id]);
const hook = async ({ me }) => me.hooks.add((await me.agents.create('Mine')).id, { name: 'ci' });
const contact =
  (action, before) =>
  async ({ server, me, bot }) => {
    const other = before === 'contacts' ? me : await server.identity('Other');
    if (before === 'asked') await other.contacts.request(bot.number);
    if (before === 'blocked') await bot.contacts.block(other.number);
    return { identity: other.number, action };
  };

// For each write: one or more ways to prepare an input that it accepts. The caller is the agent, or `by`.
const table = {
  'identities.register': () => ({ name: 'New' }),
  'tokens.create': () => ({}),
  'tokens.revoke': async ({ bot }) => ({ id: (await bot.tokens.create()).id }),
  'links.create': () => ({}),
  'links.redeem': async ({ bot }) => ({ secret: (await bot.connection.call('links.create', {})).secret }),
  'links.stay': async ({ bot: { connection } }) => {
    const { secret } = await connection.call('links.create', {});
    return { by: await connection.call('links.redeem', { secret }) };
  },
  'contacts.change': [
    contact('request'),
    contact('accept', 'asked'),
    contact('reject', 'asked'),
    contact('remove', 'contacts'),
    contact('block', 'contacts'),
    contact('unblock', 'blocked'),
  ],
  'agents.create': ({ me }) => ({ by: me, name: 'Mine' }),
  'agents.token': owned((agent) => ({ agent })),
  'agents.adopt': ({ me, bot }) => ({ by: me, token: bot.token }),
  'agents.delete': owned((agent) => ({ agent })),
  'invitations.create': owned((agent) => ({ agents: [agent] })),
  'invitations.revoke': async (world) => ({ by: world.me, id: (await invited(world)).id }),
  'invitations.accept': async (world) => ({ secret: (await invited(world)).secret, name: 'New' }),
  'hooks.add': owned((agent) => ({ agent, name: 'ci' })),
  'hooks.remove': async (world) => ({ by: world.me, name: (await hook(world)).name }),
  async 'hooks.deliver'(world) {
    const { id, secret } = await hook(world);
    return { by: { token: secret }, hookId: id };
  },
  'rooms.create': () => ({ name: 'team' }),
  'rooms.add': async ({ me, bot }) => ({
    by: me,
    room: (await me.rooms.create('g')).id,
    identity: bot.number,
  }),
  'rooms.remove': asMember,
  'rooms.leave': group,
  'messages.send': withAndWithout('key', ({ room }) => ({ room, text: 'Hello' })),
  'messages.search': () => ({ words: 'Hello' }),
  'messages.erase': async ({ bot, room }) => ({ room, messageId: (await bot.send(room, 'Oops')).messageId }),
  'files.upload': withAndWithout('key', () => ({ name: 'empty.txt' })),
  'inbox.ack': async ({ me, room }) => ({ room, seq: (await me.send(room, 'Hello')).seq }),
  'readers.open': () => ({ name: 'phone' }),
  'readers.advance': async (world) => ({
    ...(await reader(world)),
    through: [{ conversationId: world.room, seq: '0' }],
  }),
  'readers.report': async (world) => ({ ...(await reader(world)), fault: 'It is away.' }),
  'readers.remove': reader,
  'questions.cancel': async ({ me, bot }) => ({ messageId: (await ask(bot, me)).messageId }),
  'runtimes.register': () => ({ name: 'another' }),
  'runtimes.configure': () => ({ runtime, version: 1, policy: {} }),
  'runtimes.apply': [runtime, 'another'].map((name) => () => ({ runtime: name, policy: { concurrency: 2 } })),
  'runtimes.set': () => ({ runtime, changes: { concurrency: 2 } }),
  'runtimes.release': () => ({ runtime, workerId: crypto.randomUUID() }),
  'runtimes.pause': () => ({ runtime }),
  'runtimes.resume': () => ({ runtime }),
  'runtimes.retry': [deadLetter, async (world) => (await deadLetter(world), { runtime })],
  'runtimes.delete': () => ({ runtime }),
  'jobs.claim': withAndWithout('owner', async ({ me, bot, queue }) => {
    await ask(me, bot);
    return { runtimeId: queue.id, waitMs: 30_000 };
  }),
  'jobs.heartbeat': leased,
  'jobs.progress': async (world) => ({
    ...(await leased(world)),
    batch: 1,
    events: [{ type: 'note', text: 'Hi' }],
  }),
  'jobs.ask': async (world) => ({ ...(await leased(world)), number: 1, question: { text: 'Which?' } }),
  async 'requests.answer'(world) {
    await world.queue.askPerson(await leased(world), 1, { text: 'Which?' });
    return { by: world.me, messageId: (await world.me.requests.list())[0].messageId, text: 'That' };
  },
  'meter.open': leased,
  'meter.reserve': async (world) => ({ ...(await metered(world)), call: 1, worstCase }),
  'meter.settle': async (world) => ({ ...(await metered(world)), call: 1, usage: { costUsd: 1 } }),
  'jobs.finish': async (world) => ({
    ...(await leased(world)),
    outcome: { type: 'result', result: { reply: 'Hi' } },
  }),
  'notes.write': async (world) => ({ ...(await note(world)), text: 'u' }),
  'notes.delete': note,
  'exits.post': () => ({ sessionId: 's', name: 'true', status: 'completed', exitCode: 0 }),
  'projects.open': withAndWithout('key', ({ me, room }) => ({ by: me, room, text: 'Work' })),
  'projects.plan': withAndWithout('key', ({ room }) => ({ room, goal: 'Work' })),
  'projects.approve': planned({ version: 1 }),
  'projects.reject': planned(),
  'projects.cancel': planned(),
  async 'projects.resume'(world) {
    const { by, project } = await planned()(world);
    for (const task of [3, 1]) await by.tasks.drop(project, task);
    await by.tasks.update(project, 2, { dependsOn: [] });
    return { by, project };
  },
  'tasks.add': planned({ title: 'More', acceptance: 'Done' }),
  'tasks.update': planned({ task: '1', title: 'Other' }),
  'tasks.complete': approved({ task: '1', evidence: 'Seen' }),
  'tasks.drop': planned({ task: '3' }),
  'changes.merged': async (world) => {
    const { commit } = madeUpCommit();
    return { ...(await committed(world)), commit, mergedAs: commit };
  },
  'changes.discard': committed,
  'schedules.add': withAndWithout('key', ({ room }) => ({ room, text: 'Later', inMs: 86_400_000 })),
  'schedules.remove': async ({ bot, room }) => ({
    id: (await bot.connection.call('schedules.add', { room, text: 'Later', inMs: 86_400_000 })).id,
  }),
};

const counted =
  'identities tokens sign_in_links invitations rooms members messages files runtimes attempts progress requests notes projects tasks schedules';
const countRows = `SELECT ${counted.replace(/\w+/g, '(SELECT count(*) FROM $&) AS $&,')} (SELECT sum(version) FROM projects)`;

/** What may differ in a second answer: the time, how far the services have got, and which call made the runtime. */
const passing = new Set(['leaseMs', 'updatedAt', 'spend', 'created']);

describe('a write whose response is lost', () => {
  const server = useServer({ leaseSeconds: 600, registrationsPerMinute: 1000 });
  let proxy, calls;

  before(async () => {
    proxy = createServer(async (request, response) => {
      const { method, url, headers } = request;
      const body = await buffer(request);
      const { authorization = '' } = headers;
      const answer = await fetch(server.url + url, {
        method,
        headers: { authorization, 'content-type': 'application/json' },
        body: body.length > 0 ? body : undefined,
      });
      const text = await answer.text();
      const said = JSON.parse(text, (key, value) => (passing.has(key) ? undefined : value));
      calls.push({ status: answer.status, said, rows: await server.sql(countRows) });
      if (calls.length === 1) request.socket.destroy();
      else response.writeHead(answer.status, { 'content-type': 'application/json' }).end(text);
    });
    await once(proxy.listen(0, '127.0.0.1'), 'listening');
  });
  after(() => proxy.close().closeAllConnections());

  it('is in this table, whatever its route', () => {
    expect(Object.keys(table)).to.have.members(
      Object.keys(routes).filter((name) => routes[name].method !== 'GET'),
    );
  });

  for (const [name, ways] of Object.entries(table)) {
    it(`is not repeated, or is repeated to the same effect and answer: ${name}`, async () => {
      for (const prepare of [ways].flat()) {
        const { me, bot, room } = await server.pair();
        const queue = await byHand(bot, policyOf({ plan_approval: true }, { maxAttempts: 1 }));
        const { by = bot, ...input } = await prepare({ server, me, bot, room, queue });
        calls = [];
        const { connection } = server.client(by.token, `http://127.0.0.1:${proxy.address().port}`);
        const error = await connection.call(name, input).then(
          () => undefined,
          (fault) => fault,
        );
        expect(calls[0].status, JSON.stringify(calls[0].said)).to.equal(routes[name].status ?? 200);
        if (calls.length === 1) expect(error).to.include({ code: 'server_unreachable' });
        else expect(calls.slice(1)).to.eql([calls[0]]);
      }
    });
  }
});
