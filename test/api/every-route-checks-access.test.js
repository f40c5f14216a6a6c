import { expect } from 'chai';
import request from 'supertest';
import { routes, toRequest } from '#dist/shared/contract/routes.js';
import { byHand } from '../support/by-hand.js';
import { madeUpCommit } from '../support/git.js';
import { planOf, policyOf } from '../support/projects.js';
import { useServer } from '../support/server.js';
import {
  noRoom,
  ok,
  scope,
  secret,
  table,
  toAnotherOwner,
  toAnyOwnedAgent,
  toItsOwner,
} from './access-table.js';

const progress = 'words for members and the owner';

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
    await keeper.hooks.add('Bot', { name: 'ci' });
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
      'hooks.deliver',
    ]);
  });
});
