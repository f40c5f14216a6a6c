import { expect } from 'chai';
import { TestServer } from '../support/server.js';

describe('two agents that ask each other at full speed', () => {
  const server = new TestServer();
  after(() => server.close());

  it('never deadlock', async () => {
    await server.open(['api', 'scanner', 'dispatcher', 'scanner', 'dispatcher']);
    const second = await server.start('api');
    const agents = [await server.identity('Left'), await server.identity('Right')];
    const room = await server.befriend(...agents);
    // Each passes a question back once, so that sends, replies and resumptions cross in one room.
    const handler = ({ message, answers }) => {
      if (answers) return { reply: answers[0].reply };
      return message.payload.text === 'back' ? { reply: 'done' } : { ask: [{ to: room, text: 'back' }] };
    };
    const policy = { concurrency: 8, maxCallsPerHour: 100_000 };
    for (const agent of agents) {
      for (const client of [agent, server.client(agent.token, second.url)])
        await Promise.all([1, 2, 3, 4].map(() => server.worker(client, { handler, policy })));
    }

    const askInTurn = async (agent) => {
      for (let asked = 0; asked < 12; asked++)
        expect(await agent.ask(room, 'forth')).to.include({ reply: 'done' });
    };
    await Promise.all(agents.flatMap((agent) => Array.from({ length: 8 }, () => askInTurn(agent))));

    // A deadlock would have been retried unseen. A connection reports its count at the latest when it ends.
    await server.stopWorkers();
    for (const name of ['api', 'scanner', 'dispatcher']) await server.stop(name);
    const counts = await server.sql(
      'SELECT deadlocks FROM pg_stat_database WHERE datname = current_database()',
    );
    expect(counts).to.deep.equal([{ deadlocks: '0' }]);
  });
});
