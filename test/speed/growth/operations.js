// Operations whose cost must not grow with the data. Each fills a server to a size, and resolves to the
// work that is counted. The tests and the benchmark run them at one size and at ten times that.
import { expect } from 'chai';
import { pairWithRuntime, storeMessages, storeQuestions, untilScanned } from '../../support/backlog.js';
import { Cli } from '../../support/cli.js';
import { TestServer } from '../../support/server.js';
import { buffersOf, settle } from './buffers.js';
import {
  addAttempts,
  addContacts,
  addEndedJobs,
  addIdleRuntimes,
  addProjects,
  addWeekOfUsage,
} from './bulk.js';

/** An agent with that many more contacts, each of whom has asked it a question. */
async function busyAgent(server, rooms) {
  const pair = await server.pair();
  const contacts = await addContacts(server, pair.bot, rooms);
  await storeMessages(server, rooms, (index) => {
    const { id, room } = contacts[index];
    return { roomId: room, senderId: id, attention: 'question' };
  });
  return { ...pair, contacts };
}

/** `count` takes the work to measure, how many things it returns or does if that grows too, and what must come just before it. */
export const operations = {
  async Projects(server, size, count) {
    const { bot, contacts } = await busyAgent(server, size);
    await addProjects(server, bot, contacts);
    await count('A page of projects', async () =>
      expect(await bot.connection.call('projects.list', { limit: 20 })).to.have.length(20),
    );
    await count(
      'All projects, for each',
      async () => expect(await bot.projects.list()).to.have.length(size),
      size,
    );
  },

  async Rooms(server, size, count) {
    const { me, bot } = await busyAgent(server, size);
    const cli = new Cli();
    await count('An inbox page', async () => expect((await bot.inbox()).messages).to.have.length(20));
    await count('`tm inbox --limit 1`', async () => {
      const { stdout } = await cli.run([...cli.profile('bot', bot), 'inbox', '--limit', '1']);
      expect(stdout).to.match(/Contact \d+/);
    }).finally(() => cli.close());
    await server.sql('UPDATE members SET read_seq = (SELECT last_seq FROM rooms WHERE id = room_id)');
    await count('An empty inbox', async () => expect((await bot.inbox()).messages).to.have.length(0));
    await count('A send by name', () => bot.send('Contact 7', 'Hello'));
    await count('Creating a group', () => bot.rooms.create('Team', { members: [me.number] }));

    await bot.runtimes.register({ name: 'assistant' });
    const scan = () => server.start('scanner').then(() => untilScanned(server));
    await count('A scan with work in every room, for each', scan, size);
    expect((await bot.runtimes.inspect('assistant')).jobs.queued).to.equal(size);
  },

  async 'Watched rooms'(server, size, count) {
    const { me, bot } = await busyAgent(server, size);
    await server.advanceClock(60_000);
    const watch = bot.watch({ onReady: () => void me.send(bot.number, 'First') });
    async function receive() {
      await me.send(bot.number, 'Second');
      expect((await watch.next()).value.payload.text).to.equal('Second');
    }
    await count('One message in `watch`', receive, 1, () => watch.next());
    await watch.return();
  },

  async 'Unread messages of its own'(server, size, count) {
    const pair = await server.pair();
    const { me, bot } = pair;
    await storeQuestions(server, pair, 10 * size);
    await count('An empty inbox', async () => expect((await me.inbox()).messages).to.have.length(0));
    // After the statistics were taken, which therefore know of one author only.
    async function answerTwice() {
      await bot.send(me.number, 'One');
      await storeQuestions(server, pair, 10 * size);
      await bot.send(me.number, 'Two');
    }
    await count(
      'An inbox page',
      async () => expect((await me.inbox()).messages).to.have.length(2),
      1,
      answerTwice,
    );
  },

  async Jobs(server, size, count) {
    const pair = await pairWithRuntime(server);
    await addEndedJobs(server, pair, 'failed', 5);
    await addEndedJobs(server, pair, 'completed', 10 * size);
    await addEndedJobs(server, pair, 'skipped', 10 * size);
    const log = (state, length) => async () =>
      expect(await pair.bot.runtimes.log('assistant', { state, limit: 20 })).to.have.length(length);
    await count('The job log of a rare state', log('failed', 5));
    await count('The job log of a common state', log('completed', 20));
    await count('The job log of all states', log(undefined, 20));
  },

  async Attempts(server, size, count) {
    const pair = await pairWithRuntime(server);
    const { me, bot } = pair;
    await me.agents.adopt(bot.token);
    await addEndedJobs(server, pair, 'completed', 10 * size);
    await addEndedJobs(server, pair, 'queued', 10 * size);
    await addAttempts(server, pair);
    await addWeekOfUsage(server, pair, 20 * size);
    await count('`tm ps`', async () => expect(await me.runtimes.list()).to.have.length(1));
    for (const by of ['agent', 'day', 'sender'])
      await count(
        `\`tm usage --by ${by}\``,
        async () => expect((await me.usage({ by })).rows).to.not.be.empty,
      );
  },

  async 'Open questions'(server, size, count) {
    const pair = await server.pair();
    const { runtimes } = pair.bot;
    await storeQuestions(server, pair, 3 * size);
    await count('Registering `--from now`', () => runtimes.register({ name: 'first', from: 'now' }));
    await runtimes.register({ name: 'second', from: 'now' });
    await storeQuestions(server, pair, 3 * size);
    await count('Deleting a runtime', () => runtimes.delete('second'));
  },

  async Runtimes(server, size, count) {
    await addIdleRuntimes(server, await addContacts(server, await server.identity('Owner'), 10 * size));
    await count('`/metrics`', async () =>
      expect(await (await fetch(`${server.url}/metrics`)).text()).to.match(/^tm_waiting_jobs 0$/m),
    );
  },
};

/** Resolves to the buffers of each of that group's operations. Only the API runs, and it hardly sweeps. */
export async function countBuffers(group, size) {
  const server = await new TestServer({ sweepMs: 60_000 }).open(['api']);
  const counts = {};
  async function count(name, work, things = 1, prepare = () => {}) {
    await settle(server);
    await prepare();
    counts[name] = (await buffersOf(server, work)) / things;
  }
  await operations[group](server, size, count).finally(() => server.close());
  return counts;
}
