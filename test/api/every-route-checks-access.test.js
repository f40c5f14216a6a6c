import { expect } from 'chai';
import request from 'supertest';
import { routes, toRequest } from '#dist/shared/contract/routes.js';
import { byHand } from '../support/by-hand.js';
import { madeUpCommit } from '../support/git.js';
import { planOf, policyOf } from '../support/projects.js';
import { worstCase } from '../support/provider.js';
import { useServer } from '../support/server.js';

const secret = 'words for members only';
const progress = 'words for members and the owner';
const [ok, scope, noRoom, noRuntime] = [200, 'insufficient_scope', 'room_not_found', 'runtime_not_found'];
const [noQuestion, noProject] = ['question_not_found', 'project_not_found'];
const [noAgent, forbidden, forOwner] = ['agent_not_found', 'forbidden', 'owner_required'];

const none = () => ({});
const inRoom = (more) => (world) => ({ room: world.room, ...more?.(world) });
const message = inRoom(({ messageId }) => ({ messageId }));
const member = inRoom(({ owner }) => ({ identity: owner.number }));
const question = ({ messageId }) => ({ messageId });
const agent = ({ bot }) => ({ agent: bot.number });
const [file, noFile] = [({ fileId }) => ({ id: fileId }), 'file_not_found'];
const runtime = (more) => (world) => ({ runtime: world.runtimeId, ...more });
const note = (more) => (world) => ({ runtime: world.runtimeId, room: world.room, ...more });
const leased =
  (more) =>
  ({ runtimeId, lease }) => ({ runtimeId, lease, ...more });
const noRequest = 'request_not_found';
const asked = (more) => (world) => ({ messageId: world.requestId, ...more });
const [noChanges, { commit }] = ['changes_not_found', madeUpCommit()];
const work = (more) => (world) => ({ id: world.workId, ...more });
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
  'agents.create': [() => ({ name: 'New' }), forbidden, forbidden, scope],
  'agents.list': [none, ok, ok, ok],
  'agents.token': [agent, noAgent, noAgent, scope],
  'agents.adopt': [({ bot }) => ({ token: bot.token }), forbidden, forbidden, scope],
  'usage.read': [agent, noAgent, noAgent, noAgent],
  'invitations.create': [({ bot }) => ({ agents: [bot.number] }), forbidden, forbidden, scope],
  'invitations.list': [none, ok, ok, ok],
  'invitations.revoke': [
    ({ invitationId = crypto.randomUUID() }) => ({ id: invitationId }),
    'invitation_not_found',
    'invitation_not_found',
    scope,
  ],
  'invitations.accept': [() => ({ secret: 'made up', name: 'New' }), ...Array(3).fill('invitation_refused')],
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
  'messages.search': [() => ({ words: secret }), ok, ok, ok],
  'messages.erase': [message, noRoom, noRoom, scope],
  'files.upload': [inRoom(() => ({ name: 'a.txt' })), noRoom, noRoom, scope],
  'files.list': [inRoom(), noRoom, noRoom, ok],
  'files.get': [file, noFile, noFile, ok],
  'files.download': [file, noFile, noFile, ok],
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
  'progress.ofAgent': [({ bot }) => ({ agent: bot.number }), 'agent_not_found', ok, ok],
  'jobs.ask': [leased({ number: 1, question: { text: secret } }), noRuntime, ok, scope],
  'requests.list': [none, ok, ok, ok],
  'requests.get': [asked(), noRequest, noRequest, ok],
  'requests.answer': [asked({ text: 'Yes' }), noRequest, noRequest, scope],
  'meter.open': [leased(), noRuntime, ok, scope],
  'meter.reserve': [leased({ call: 1, worstCase }), noRuntime, ok, scope],
  'meter.settle': [leased({ call: 1, usage: {} }), noRuntime, ok, scope],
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
  'changes.list': [none, ok, ok, ok],
  'changes.get': [work(), noChanges, noChanges, ok],
  'changes.merged': [work({ commit, mergedAs: commit }), noChanges, noChanges, scope],
  'changes.discard': [work(), noChanges, noChanges, scope],
  'schedules.add': [inRoom(() => ({ text: 'hi', inMs: 0 })), noRoom, noRoom, scope],
  'schedules.list': [none, ok, ok, ok],
  'schedules.remove': [({ scheduleId }) => ({ id: scheduleId }), 'schedule_not_found', ok, scope],
  // Last, since they change what the others are tried on.
  'runtimes.set': [runtime({ changes: { concurrency: 8 } }), noRuntime, ok, scope],
  'runtimes.apply': [runtime({ policy: {} }), noRuntime, ok, scope],
  'runtimes.release': [runtime({ workerId: crypto.randomUUID() }), noRuntime, ok, scope],
  'runtimes.pause': [runtime(), noRuntime, ok, scope],
  'runtimes.resume': [runtime(), noRuntime, ok, scope],
  'runtimes.delete': [runtime(), noRuntime, ok, scope],
  'agents.delete': [agent, noAgent, noAgent, scope],
};

const all = (answer, names) => Object.fromEntries(names.split(' ').map((name) => [name, answer]));

const workersRoutes = Object.keys(routes).filter((name) => routes[name].path.includes(':runtimeId'));

// The callers below get what a stranger gets, except as follows.

/** A person who owns some other agent, and has come by this one's token. */
const toAnotherOwner = {
  ...all(ok, 'agents.create'),
  ...all(noAgent, 'invitations.create'),
  ...all('agent_required', `runtimes.register projects.plan ${workersRoutes.join(' ')}`),
};

/** The token of any owned agent, whatever it is tried on. */
const toAnyOwnedAgent = all(
  forOwner,
  'tokens.create tokens.revoke links.create contacts.change runtimes.register runtimes.configure runtimes.apply ' +
    'runtimes.set runtimes.release runtimes.resume runtimes.retry runtimes.delete',
);

/** The agent's owner, who steers it and is no member of its room. */
const toItsOwner = {
  ...toAnotherOwner,
  ...all(ok, 'tokens.revoke agents.token agents.adopt agents.delete usage.read'),
  ...all(ok, 'invitations.create invitations.revoke notes.list notes.write'),
  ...all(ok, 'runtimes.inspect runtimes.stats runtimes.log runtimes.retry runtimes.set runtimes.apply'),
  ...all(ok, 'runtimes.release runtimes.pause runtimes.resume runtimes.delete'),
  ...all(ok, 'progress.ofMessage progress.ofAgent'),
  ...all('version_conflict', 'runtimes.configure notes.delete'),
};

describe('every route', () => {
  const server = useServer({ leaseSeconds: 600 });

  /** A room with a running job, a waiting one, a note, a schedule and a project in it. */
  async function createWorld(kind) {
    const { me: owner, bot, room: direct } = await server.pair();
    const room = kind === 'group' ? (await owner.rooms.create('team', { members: [bot.number] })).id : direct;
    const mentions = [bot.number];
    const queue = await byHand(bot, policyOf({ plan_approval: true }, { concurrency: 2 }));
    const { messageId: workId } = await owner.send(room, secret, { kind: 'question', mentions });
    await queue.end(await queue.claim(), { type: 'result', result: {}, changes: madeUpCommit() });
    const { messageId } = await owner.send(room, secret, { kind: 'question', mentions });
    const { lease } = await queue.claim();
    await queue.askPerson({ lease }, 1, { text: secret });
    await queue.progress({ lease }, 1, [{ type: 'text', text: progress }]);
    const files = [{ name: secret, data: secret }];
    const { payload } = await owner.send(room, secret, { kind: 'question', mentions, files });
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
      fileId: payload.files[0].id,
      runtimeId: queue.id,
      workId,
      requestId: (await owner.requests.list())[0].messageId,
      projectId: opened.id,
      scheduleId: schedule.id,
      spareTokenId: (await bot.tokens.create()).id,
    };
    return { owner, bot, room, messageId, lease, outsider: await server.identity('Outsider'), ...ids };
  }

  /** The same, with an owner for the agent who is not in the room. The agent's token has every scope. */
  async function createOwnedWorld(kind) {
    const [world, keeper] = [await createWorld(kind), await server.identity('Keeper', 'human')];
    await keeper.agents.adopt(world.bot.token);
    return { ...world, keeper, invitationId: (await keeper.invitations.create(['Bot'])).id };
  }

  function call(name, token, world) {
    const { method, path, body } = toRequest(name, table[name][0](world));
    const started = request(server.url)[method.toLowerCase()](path);
    return started.auth(token, { type: 'bearer' }).type('json').send(body);
  }

  /** Returns all that the routes said. */
  async function expectAnswers(token, world, expectedOf, names = Object.keys(table)) {
    const stored = () =>
      server.sql(
        'SELECT (SELECT last_seq FROM rooms WHERE id = $1), (SELECT count(*) FROM members WHERE room_id = $1 AND open)',
        [world.room],
      );
    const before = await stored();
    const [answers, expected, bodies] = [{}, {}, []];
    for (const name of names) {
      const { status, body, text } = await call(name, token, world);
      [answers[name], expected[name]] = [body.error?.code ?? status, expectedOf(table[name], name)];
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
      .and.not.include(progress)
      .and.not.include('jobKey');
  });

  it('is closed to a former member', async () => {
    const world = await createWorld('group');
    await world.owner.rooms.remove(world.room, world.bot.number);
    expect(await expectAnswers(world.bot.token, world, (row) => row[2]))
      .to.not.include(secret)
      .and.not.include(progress)
      .and.not.include('jobKey');
  });

  it('lets a read-only token read, and nothing else', async () => {
    const world = await createWorld('group');
    const { token } = await world.bot.tokens.create({ scopes: ['read'] });
    expect(await expectAnswers(token, world, (row) => row[3])).to.include(secret);
  });

  it("tells another agent's owner nothing", async () => {
    const [world, other] = [await createOwnedWorld('direct'), await server.identity('Other', 'human')];
    await other.agents.create('Bot');
    expect(await expectAnswers(other.token, world, (row, name) => toAnotherOwner[name] ?? row[1]))
      .to.not.include(secret)
      .and.not.include(world.runtimeId);
  });

  it("tells another owned agent nothing, be it another person's or its owner's", async () => {
    const [world, other] = [await createOwnedWorld('direct'), await server.identity('Other', 'human')];
    for (const person of [other, world.keeper]) {
      const { id } = await person.agents.create('Rival');
      const rival = await server.identity('Adopted');
      await person.agents.adopt(rival.token);
      const expected = (row, name) => toAnyOwnedAgent[name] ?? row[1];
      const withFewerScopes = (row, name) =>
        toAnyOwnedAgent[name] ?? (routes[name].needs.includes('contacts') ? scope : row[1]);
      const said = [
        await expectAnswers(rival.token, world, expected),
        await expectAnswers((await person.agents.token(id)).token, world, withFewerScopes),
      ];
      expect(said.join()).to.not.include(secret).and.not.include(world.runtimeId);
    }
  });

  it("lets an owned agent's own token work, and widen nothing", async () => {
    const world = await createOwnedWorld('group');
    await world.owner.rooms.remove(world.room, world.bot.number);
    await expectAnswers(world.bot.token, world, (row, name) => toAnyOwnedAgent[name] ?? row[2]);
    const runtimes = await world.keeper.runtimes.list();
    expect(runtimes.map(({ version, state }) => [version, state])).to.eql([[1, 'paused']]);
  });

  it("lets an owner steer their agent, but neither do its work nor read its rooms' messages", async () => {
    const world = await createOwnedWorld('group');
    await world.bot.runtimes.writeNote(world.runtimeId, world.room, { key: 'k', text: 'noted', version: 1 });
    await world.bot.runtimes.deleteNote(world.runtimeId, world.room, { key: 'k', version: 2 });
    await world.bot.runtimes.writeNote(world.runtimeId, world.room, { key: 'k', text: 'noted', version: 0 });
    const before = Object.keys(table).filter((name) => !name.endsWith('.delete') || name === 'notes.delete');
    const expected = (row, name) => toItsOwner[name] ?? row[1];
    expect(await expectAnswers(world.keeper.token, world, expected, before)).to.not.include(secret);
    for (const name of ['runtimes.delete', 'agents.delete'])
      expect((await call(name, world.keeper.token, world)).status).to.equal(ok);
  });

  it("lets an owner's read-only token change nothing", async () => {
    const world = await createOwnedWorld('group');
    const { token } = await world.keeper.tokens.create({ scopes: ['read'] });
    await expectAnswers(token, world, (row, name) =>
      row[3] === scope ? scope : (toItsOwner[name] ?? row[1]),
    );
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
      'invitations.accept',
    ]);
  });
});
