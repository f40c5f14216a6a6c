import { expect } from 'chai';
import { TerminalMessage, builtins, limits } from '@terminal-message/sdk';
import { ask, askMany, byHand } from '../support/by-hand.js';
import { invited, ownedAgent } from '../support/owners.js';
import { useServer } from '../support/server.js';
import { refusal } from '../support/waiting.js';

const namesOf = (items) => items.map(({ name }) => name);

describe('an owner', () => {
  const server = useServer({ leaseSeconds: 600, registrationKey: 'only the operator has it' });
  let me;
  beforeEach(async () => (me = await server.identity('Me', 'human')));
  afterEach(() => server.setClock());

  it('makes one agent of a name, with no key, and it is their contact and runs by the stored policy', async () => {
    const made = await Promise.all(['coder', 'Coder', 'coder'].map((name) => me.agents.create(name)));
    expect(new Set(made.map(({ id }) => id)).size).to.equal(1);
    expect(made.filter(({ created }) => created)).to.have.length(1);
    await me.runtimes.apply('coder/main', { policy: { maxCallsPerHour: 7 } });
    const bot = server.client((await me.agents.token('coder')).token);
    const handler = Object.assign(() => ({ reply: 'Hi' }), { policyIfNew: { maxCallsPerHour: 9 } });
    await server.worker(bot, { name: 'main', handler });
    expect(await me.ask('coder', 'Hello')).to.include({ reply: 'Hi' });
    expect((await me.runtimes.inspect('coder')).policy.maxCallsPerHour).to.equal(7);
  });

  it('has a limited number, also when they are made at once', async () => {
    await server.sql(
      `INSERT INTO identities (id, number, name, kind, owner_id)
       SELECT gen_random_uuid(), gen_random_uuid(), 'old ' || n, 'agent', $1 FROM generate_series(2, $2) n`,
      [me.id, limits.agentsPerOwner],
    );
    const tries = await Promise.allSettled(['a', 'b', 'c'].map((name) => me.agents.create(name)));
    expect(tries.map(({ reason }) => reason?.code)).to.have.members([
      undefined,
      'agent_limit',
      'agent_limit',
    ]);
    await refusal(me.agents.adopt((await server.identity('Stray')).token), 'agent_limit');
  });

  it('names a runtime by its agent, by both names or by its id, and is told when that leaves a doubt', async () => {
    const { bot, queue } = await ownedAgent(server, me);
    for (const reference of ['coder', 'CODER/coder', bot.number, `${bot.id}/coder`, queue.id])
      expect(await me.runtimes.inspect(reference), reference).to.include({ id: queue.id });
    expect(await me.runtimes.apply('coder/a/b', { policy: {} })).to.include({ name: 'a/b', created: true });
    expect((await refusal(me.runtimes.pause('coder'), 'ambiguous_runtime')).message).to.include(
      'coder/a/b, coder/coder',
    );
    expect((await refusal(me.runtimes.pause('codr'), 'agent_not_found')).message).to.include(
      'did you mean "coder"',
    );
    await refusal(me.runtimes.pause('coder/none'), 'runtime_not_found');
    await refusal(me.runtimes.apply('coder/', { policy: {} }), 'invalid_request');
    await refusal(me.agents.create('a/b'), 'invalid_request');
    // PostgreSQL and JavaScript disagree on the lower case of these.
    for (const name of ['ilk', 'İlk']) expect(await me.agents.create(name)).to.include({ name });
  });

  it('changes keys while a job runs: that attempt keeps its terms, and the next has the new ones', async () => {
    const { bot, queue } = await ownedAgent(server, me, {
      maxCostUsdPerDay: 5,
      reserveCostUsd: 1,
      maxAttempts: 2,
    });
    await askMany(me, bot, 2);
    const first = await queue.claim();
    const changes = {
      reserveCostUsd: 2,
      concurrency: 2,
      maxHandlerSeconds: 9,
      'core_loop.plan_approval': true,
    };
    const { policy, version } = await me.runtimes.set('coder', changes);
    expect([version, policy.maxAttempts, policy.core_loop.plan_approval]).to.eql([2, 2, true]);
    const second = await queue.claim();
    expect([first, second].map((job) => [job.facts.allowance.costUsd, job.maxHandlerMs])).to.eql([
      [1, 120_000],
      [2, 9000],
    ]);
    expect(await queue.finish(first, { reply: 'Done' })).to.include({ state: 'completed' });
    expect((await queue.inspect()).budget.costUsdToday).to.equal(3);

    expect(await me.runtimes.set('coder', changes)).to.include({ version: 2 });
    expect(await me.runtimes.apply('coder', { policy })).to.include({ version: 2, created: false });
    expect((await me.runtimes.set('coder', { maxAttempts: null })).policy.maxAttempts).to.equal(3);
  });

  it('loses no key when several are set at once, and changes nothing with a faulty one', async () => {
    await ownedAgent(server, me);
    const changes = { concurrency: 3, maxAttempts: 1, maxCallsPerHour: 5 };
    await Promise.all(
      Object.entries(changes).map(([key, value]) => me.runtimes.set('coder', { [key]: value })),
    );
    for (const [faulty, mend] of [
      [{ maxCallPerHour: 1 }, 'did you mean "maxCallsPerHour"'],
      [{ plan_approval: true }, 'did you mean "core_loop.plan_approval"'],
      [{ 'core_loop.plan_aproval': null }, 'did you mean'],
      [{ maxCostUsdPerDay: 5 }, 'needs reserveCostUsd'],
    ]) {
      const error = await refusal(me.runtimes.set('coder', { concurrency: 8, ...faulty }), 'invalid_policy');
      expect(error.message).to.include(mend);
    }
    expect((await me.runtimes.inspect('coder')).policy).to.include(changes);
  });

  it('has a pause that the worker can neither lift nor shorten', async () => {
    const { bot, queue } = await ownedAgent(server, me);
    await ask(me, bot);
    const job = await queue.claim();
    await me.runtimes.pause('coder');
    await queue.finish(job, { retryAfterMs: 1 });
    await bot.runtimes.pause('coder');
    await refusal(bot.runtimes.resume('coder'), 'owner_required');
    await server.advanceClock(3_600_000);
    expect([await queue.tryClaim(), (await queue.inspect()).reason]).to.eql([null, 'paused']);
    await me.runtimes.resume('coder');
    await queue.claim();
  });

  it('has a policy that no start of a worker changes, and no second budget beside it', async () => {
    const { bot } = await ownedAgent(server, me, { maxCallsPerHour: 1 });
    const start = (options) => server.worker(bot, { handler: builtins.echo, policy: {}, ...options });
    expect((await refusal(start({ name: 'coder' }))).message).to.include('its owner can change its policy');
    expect((await refusal(start({ name: 'coder', applyPolicy: true }))).message).to.include('has an owner');
    expect((await refusal(start({ name: 'second' }))).message).to.include('Run "coder"');
    expect((await me.runtimes.list()).map(({ name, version }) => [name, version])).to.eql([['coder', 1]]);
  });

  it('makes and ends the contacts of their agents, and answers requests to them', async () => {
    const [coder, reviewer] = [await me.agents.create('coder'), await me.agents.create('reviewer')];
    const contacts = me.agents.contacts('coder');
    expect(await contacts.request(reviewer.number)).to.include({ state: 'accepted' });
    const stranger = await server.identity('Stranger', 'human');
    expect(await stranger.contacts.request(coder.number)).to.include({ state: 'outgoing' });
    await refusal(stranger.agents.contacts(coder.number).accept(stranger.number), 'agent_not_found');
    await contacts.accept(stranger.number);
    expect(await me.agents.contacts('reviewer').request(stranger.number)).to.include({ state: 'outgoing' });
    await contacts.remove(reviewer.number);
    expect(namesOf(await contacts.list())).to.have.members(['Me', 'Stranger']);
    await me.contacts.remove(coder.number);
    expect(await me.contacts.request(coder.number)).to.include({ state: 'accepted' });
  });

  it("makes worker tokens that replace those of their name, and outlive no token of the owner's", async () => {
    await me.agents.create('coder');
    const token = (options, by = me) => by.agents.token('coder', options);
    const whoami = ({ token }) => server.client(token).whoami();
    const [old, other] = [await token({ name: 'box' }), await token({ name: 'laptop' })];
    const renewed = await token({ name: 'box', replace: true });
    await refusal(whoami(old), 'unauthenticated');
    expect((await me.agents.tokens('coder')).map(({ id }) => id)).to.eql([other.id, renewed.id]);
    await me.tokens.revoke(other.id);
    await refusal(whoami(other), 'unauthenticated');

    const brief = await me.tokens.create({ expiresInMs: 3_600_000 });
    const made = await token({}, server.client(brief.token));
    expect(made.expiresAt).to.equal(brief.expiresAt);
    await me.tokens.revoke(brief.id);
    await refusal(whoami(made), 'unauthenticated');
    expect(await whoami(renewed)).to.include({ name: 'coder' });
  });

  it('adopts an agent only by a token that can do everything, and never from another owner', async () => {
    const bot = await server.identity('Bot');
    const queue = await byHand(bot);
    const { secret } = await bot.connection.call('links.create', {});
    const narrower = [
      await bot.tokens.create({ scopes: ['read', 'write'] }),
      await bot.tokens.create({ expiresInMs: 1e9 }),
    ];
    for (const { token } of [...narrower, me, { token: 'made up' }])
      await refusal(me.agents.adopt(token), 'adoption_refused');

    const other = await server.identity('Other', 'human');
    const tries = await Promise.allSettled([me, other].map((person) => person.agents.adopt(bot.token)));
    expect(tries.map(({ reason }) => reason?.code)).to.have.members([undefined, 'forbidden']);
    const owner = tries[0].value ? me : other;
    await ask(owner, bot);
    await queue.finish(await queue.claim());
    await refusal(bot.connection.call('links.redeem', { secret }), 'link_refused');
    await refusal(owner.agents.adopt((await server.identity('bot')).token), 'agent_exists');
  });

  it('deletes an agent: its worker ends, nobody waits for it, and its words in a group stay', async () => {
    const { bot } = await ownedAgent(server, me);
    await me.runtimes.apply('coder/second', { policy: {} });
    const group = await bot.rooms.create('team', { members: [me.number] });
    await bot.send(group.id, 'Still here');
    await me.runtimes.pause('coder/coder');
    const worker = await server.worker(bot, { name: 'coder', handler: builtins.echo });
    const { messageId } = await me.send(group.id, 'Well?', { kind: 'question', mentions: [bot.number] });

    await me.agents.delete('coder');
    expect((await refusal(worker.done)).code).to.be.oneOf(['unauthenticated', 'runtime_not_found']);
    expect(await me.wait(messageId, { timeoutMs: 20_000 })).to.include({ state: 'unanswered' });
    expect([await me.agents.list(), await me.contacts.list()]).to.eql([[], []]);
    expect((await me.getHistory(group.id)).messages[0].sender.name).to.equal('coder');
    expect(await me.rooms.get(group.id)).to.include({ ownerId: me.id });
    await refusal(bot.whoami(), 'unauthenticated');
    await refusal(me.contacts.request(bot.number), 'identity_not_found');
    expect((await me.agents.create('coder')).id).to.not.equal(bot.id);
  });

  it("sees a removed sender's jobs in the log, with their cost and without their words", async () => {
    const { bot, queue } = await ownedAgent(server, me, { maxAttempts: 1 });
    const colleague = await invited(server, me, ['coder']);
    await ask(colleague, bot, 'private words');
    await queue.fail(await queue.claim(), { message: 'on private words', usage: { costUsd: 0.25 } });
    await me.agents.contacts('coder').remove(colleague.number);
    const log = await me.runtimes.log('coder');
    expect(log).to.have.length(1);
    expect(log[0]).to.include({ state: 'dead_letter', costUsd: 0.25, unpriced: 0, closed: true });
    expect(JSON.stringify(log)).to.include(colleague.number).and.not.include('private');
    expect(await bot.runtimes.log('coder')).to.eql([]);
  });

  it("declares a worker dead, which frees its job long before the lease ends, and no other's", async () => {
    const { bot, queue } = await ownedAgent(server, me, { concurrency: 2 });
    const [dead, alive] = [crypto.randomUUID(), crypto.randomUUID()];
    await askMany(me, bot, 3);
    const first = await queue.tryClaim({ waitMs: 30_000, holder: dead, workerId: dead });
    const kept = await queue.tryClaim({ waitMs: 30_000, holder: alive, workerId: alive });
    const { next: lost } = await queue.finish(first, {}, { owner: crypto.randomUUID(), holder: dead });
    await me.runtimes.releaseWorker('coder', dead);
    expect((await queue.inspect()).workerIds).to.eql([alive]);
    expect((await queue.claim()).facts).to.include({ jobKey: lost.facts.jobKey, attempt: 2 });
    await refusal(queue.finish(lost), 'lease_lost');
    expect(await queue.finish(kept)).to.include({ state: 'completed' });
  });

  describe('invites a colleague', () => {
    const join = ({ secret }, name = 'Deniz') => TerminalMessage.join(server.url, { secret, name });

    it('who gets those agents as contacts and nothing else, once', async () => {
      for (const name of ['coder', 'reviewer', 'private']) await me.agents.create(name);
      const invitation = await me.invitations.create(['coder', 'reviewer', 'Coder']);
      await refusal(join(invitation, ''), 'invalid_request');
      const tries = await Promise.allSettled([join(invitation), join(invitation)]);
      expect(tries.map(({ reason }) => reason?.code)).to.have.members([undefined, 'invitation_refused']);
      const colleague = server.client(tries.find(({ value }) => value).value.token);
      expect(namesOf(await colleague.contacts.list())).to.have.members(['coder', 'reviewer']);
      await refusal(colleague.invitations.create(['coder']), 'agent_not_found');
      await refusal(colleague.runtimes.pause('coder'), 'agent_required');
      expect(await me.invitations.list()).to.eql([]);
    });

    it('by a link that ends with its time, its withdrawal, its token or its last agent', async () => {
      await Promise.all([me.agents.create('coder'), me.agents.create('gone')]);
      const spare = await me.tokens.create();
      const ended = [
        await me.invitations.create(['coder']),
        await me.invitations.create(['coder'], { expiresInMs: 60_000 }),
        await server.client(spare.token).invitations.create(['coder']),
        await me.invitations.create(['gone']),
      ];
      const open = await me.invitations.create(['gone', 'coder']);
      await me.invitations.revoke(ended[0].id);
      await server.advanceClock(61_000);
      await me.tokens.revoke(spare.id);
      await me.agents.delete('gone');
      for (const invitation of ended) await refusal(join(invitation), 'invitation_refused');
      expect(namesOf((await join(open)).agents)).to.eql(['coder']);
    });
  });
});
