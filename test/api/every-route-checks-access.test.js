import { expect } from 'chai';
import request from 'supertest';
import { routes, toRequest } from '#dist/shared/contract/routes.js';
import { byHand } from '../support/by-hand.js';
import { planOf, policyOf } from '../support/projects.js';
import { useServer } from '../support/server.js';

const secret = 'words for members only';
const [ok, scope, noRoom, noRuntime] = [200, 'insufficient_scope', 'room_not_found', 'runtime_not_found'];
const [noQuestion, noProject] = ['question_not_found', 'project_not_found'];

const none = () => ({});
const inRoom = (more) => (world) => ({ room: world.room, ...more?.(world) });
const message = inRoom(({ messageId }) => ({ messageId }));
const member = inRoom(({ owner }) => ({ identity: owner.number }));
const question = ({ messageId }) => ({ messageId });
const runtime = (more) => (world) => ({ runtime: world.runtimeId, ...more });
const note = (more) => (world) => ({ runtime: world.runtimeId, room: world.room, ...more });
const leased =
  (more) =>
  ({ runtimeId, lease }) => ({ runtimeId, lease, ...more });
const noRequest = 'request_not_found';
const asked = (more) => (world) => ({ messageId: world.requestId, ...more });
const project = (more) => (world) => ({ project: world.projectId, ...more });

// For each route: its input, and what it gives a stranger, an agent that has lost the room (as a removed
// contact and as a former member), and a read-only token of an agent that has the room.
const table = {
  'server.info': [none, ok, ok, ok],
  'server.health': [none, ok, ok, ok],
  'identities.register': [() => ({ name: 'New' }), ok, ok, ok],
  'identities.me': [none, ok, ok, ok],
  'tokens.create': [() => ({ scopes: ['write'] }), ok, ok, scope],
  'tokens.list': [none, ok, ok, ok],
  'tokens.revoke': [({ spareTokenId }) => ({ id: spareTokenId }), 'token_not_found', ok, scope],
  'links.create': [none, ok, ok, ok],
  'links.redeem': [() => ({ secret: 'made up' }), 'link_refused', 'link_refused', 'link_refused'],
  'contacts.list': [none, ok, ok, ok],
  'contacts.change': [
    ({ outsider }) => ({ identity: outsider.number, action: 'accept' }),
    'contact_request_not_found',
    'contact_request_not_found',
    scope,
  ],
  'rooms.create': [
    ({ outsider }) => ({ name: 'g', members: [outsider.number] }),
    'contact_required',
    'contact_required',
    scope,
  ],
  'rooms.list': [none, ok, ok, ok],
  'rooms.changes': [none, ok, ok, ok],
  'rooms.get': [inRoom(), noRoom, noRoom, ok],
  'rooms.add': [member, noRoom, noRoom, scope],
  'rooms.remove': [member, noRoom, noRoom, scope],
  'rooms.leave': [inRoom(), noRoom, noRoom, scope],
  'messages.send': [inRoom(() => ({ text: 'hi' })), noRoom, noRoom, scope],
  'messages.history': [inRoom(), noRoom, noRoom, ok],
  'messages.get': [message, noRoom, noRoom, ok],
  'messages.thread': [message, noRoom, noRoom, ok],
  'inbox.read': [none, ok, ok, ok],
  'inbox.ack': [inRoom(() => ({ seq: '1' })), noRoom, noRoom, scope],
  'questions.list': [inRoom(), noRoom, noRoom, ok],
  'questions.status': [question, noQuestion, noQuestion, ok],
  'questions.cancel': [question, noQuestion, noQuestion, scope],
  'runtimes.register': [() => ({ name: 'another' }), ok, ok, scope],
  'runtimes.list': [none, ok, ok, ok],
  'runtimes.inspect': [runtime(), noRuntime, ok, ok],
  'runtimes.stats': [runtime(), noRuntime, ok, ok],
  'runtimes.log': [runtime(), noRuntime, ok, ok],
  'runtimes.configure': [runtime({ version: 9, policy: {} }), noRuntime, 'version_conflict', scope],
  'runtimes.retry': [runtime(), noRuntime, ok, scope],
  'jobs.claim': [({ runtimeId, lease }) => ({ runtimeId, owner: lease.owner }), noRuntime, ok, scope],
  'jobs.heartbeat': [leased(), noRuntime, ok, scope],
  'jobs.progress': [leased({ batch: 2, events: [] }), noRuntime, ok, scope],
  'progress.ofMessage': [question, 'message_not_found', 'message_not_found', ok],
  'progress.ofAgent': [({ bot }) => ({ agent: bot.number }), 'forbidden', ok, ok],
  'jobs.ask': [leased({ number: 1, question: { text: secret } }), noRuntime, ok, scope],
  'requests.list': [none, ok, ok, ok],
  'requests.get': [asked(), noRequest, noRequest, ok],
  'requests.answer': [asked({ text: 'Yes' }), noRequest, noRequest, scope],
  'jobs.finish': [leased({ outcome: { type: 'result', result: { reply: 'hi' } } }), noRuntime, noRoom, scope],
  'notes.list': [note(), noRuntime, noRoom, ok],
  'notes.write': [note({ key: 'k', text: 't', version: 1 }), noRuntime, noRoom, scope],
  'notes.delete': [note({ key: 'k', version: 1 }), noRuntime, noRoom, scope],
  'exits.post': [() => ({ sessionId: 's', name: 'true', status: 'completed', exitCode: 0 }), ok, ok, scope],
  'projects.open': [inRoom(() => ({ text: 'work' })), noRoom, noRoom, scope],
  'projects.plan': [inRoom(() => ({ goal: 'work' })), noRoom, noRoom, scope],
  'projects.list': [none, ok, ok, ok],
  'projects.get': [project(), noProject, noProject, ok],
  'projects.receipt': [project(), noProject, noProject, ok],
  'projects.turns': [project(), noProject, noProject, ok],
  'projects.approve': [project(), noProject, noProject, scope],
  'projects.reject': [project(), noProject, noProject, scope],
  'projects.cancel': [project(), noProject, noProject, scope],
  'projects.resume': [project(), noProject, noProject, scope],
  'tasks.add': [project({ title: 't', acceptance: 'a' }), noProject, noProject, scope],
  'tasks.update': [project({ task: '1', title: 't' }), noProject, noProject, scope],
  'tasks.complete': [project({ task: '1', evidence: 'e' }), noProject, noProject, scope],
  'tasks.drop': [project({ task: '1' }), noProject, noProject, scope],
  'schedules.add': [inRoom(() => ({ text: 'hi', inMs: 0 })), noRoom, noRoom, scope],
  'schedules.list': [none, ok, ok, ok],
  'schedules.remove': [({ scheduleId }) => ({ id: scheduleId }), 'schedule_not_found', ok, scope],
  // Last, since they change what the others are tried on.
  'runtimes.pause': [runtime(), noRuntime, ok, scope],
  'runtimes.resume': [runtime(), noRuntime, ok, scope],
  'runtimes.delete': [runtime(), noRuntime, ok, scope],
};

describe('every route', () => {
  const server = useServer({ leaseSeconds: 600 });

  /** A room with a running job, a waiting one, a note, a schedule and a project in it. */
  async function createWorld(kind) {
    const { me: owner, bot, room: direct } = await server.pair();
    const room = kind === 'group' ? (await owner.rooms.create('team', { members: [bot.number] })).id : direct;
    const mentions = [bot.number];
    const queue = await byHand(bot, policyOf({ plan_approval: true }, { concurrency: 2 }));
    const { messageId } = await owner.send(room, secret, { kind: 'question', mentions });
    const { lease } = await queue.claim();
    await queue.askPerson({ lease }, 1, { text: secret });
    await queue.progress({ lease }, 1, [{ type: 'text', text: secret }]);
    await owner.send(room, secret, { kind: 'question', mentions });
    await bot.runtimes.writeNote(queue.id, room, { key: 'k', text: secret, version: 0 });
    const opened = await owner.connection.call('projects.open', {
      room,
      text: secret,
      mentions,
      plan: planOf({ title: secret }),
    });
    await queue.counts('suspended', 1);
    const schedule = await bot.connection.call('schedules.add', { room, text: 'later', inMs: 86_400_000 });
    const ids = {
      runtimeId: queue.id,
      requestId: (await owner.requests.list())[0].messageId,
      projectId: opened.id,
      scheduleId: schedule.id,
      spareTokenId: (await bot.tokens.create()).id,
    };
    return { owner, bot, room, messageId, lease, outsider: await server.identity('Outsider'), ...ids };
  }

  function call(name, token, world) {
    const { method, path, body } = toRequest(name, table[name][0](world));
    const started = request(server.url)[method.toLowerCase()](path);
    return started.auth(token, { type: 'bearer' }).type('json').send(body);
  }

  /** Returns all that the routes said. */
  async function expectAnswers(token, world, expectedOf) {
    const stored = () =>
      server.sql(
        'SELECT (SELECT last_seq FROM rooms WHERE id = $1), (SELECT count(*) FROM members WHERE room_id = $1 AND open)',
        [world.room],
      );
    const before = await stored();
    const [answers, expected, bodies] = [{}, {}, []];
    for (const [name, row] of Object.entries(table)) {
      const { status, body, text } = await call(name, token, world);
      [answers[name], expected[name]] = [body.error?.code ?? status, expectedOf(row, name)];
      bodies.push(text);
    }
    expect(answers).to.eql(expected);
    expect(await stored()).to.eql(before);
    return bodies.join('\n');
  }

  it('is in the table', () => {
    expect(Object.keys(table)).to.have.members(Object.keys(routes));
  });

  it('tells a stranger nothing, not even that the room exists', async () => {
    const [world, stranger] = [await createWorld('direct'), await server.identity('Stranger')];
    expect(await expectAnswers(stranger.token, world, (row) => row[1]))
      .to.not.include(secret)
      .and.not.include(world.room);
    for (const name of Object.keys(table).filter((each) => table[each][1] === noRoom)) {
      const [real, madeUp] = [
        await call(name, stranger.token, world),
        await call(name, stranger.token, { ...world, room: crypto.randomUUID() }),
      ];
      expect([real.status, real.text], name).to.eql([madeUp.status, madeUp.text]);
    }
  });

  it('is closed to a removed contact', async () => {
    const world = await createWorld('direct');
    await world.owner.contacts.remove(world.bot.number);
    expect(await expectAnswers(world.bot.token, world, (row) => row[2]))
      .to.not.include(secret)
      .and.not.include('jobKey');
  });

  it('is closed to a former member', async () => {
    const world = await createWorld('group');
    await world.owner.rooms.remove(world.room, world.bot.number);
    expect(await expectAnswers(world.bot.token, world, (row) => row[2]))
      .to.not.include(secret)
      .and.not.include('jobKey');
  });

  it('lets a read-only token read, and nothing else', async () => {
    const world = await createWorld('group');
    const { token } = await world.bot.tokens.create({ scopes: ['read'] });
    expect(await expectAnswers(token, world, (row) => row[3])).to.include(secret);
  });

  it('refuses a revoked token, unless it needs none', async () => {
    const world = await createWorld('direct');
    const { id, token } = await world.bot.tokens.create();
    await world.bot.tokens.revoke(id);
    await expectAnswers(token, world, (row, name) =>
      routes[name].needs === 'public' ? row[1] : 'unauthenticated',
    );
    expect(Object.keys(routes).filter((name) => routes[name].needs === 'public')).to.have.members([
      'server.info',
      'server.health',
      'identities.register',
      'links.redeem',
    ]);
  });
});
