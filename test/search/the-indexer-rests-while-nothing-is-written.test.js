import { expect } from 'chai';
import { indexRooms } from '#dist/services/dispatcher/search-index.js';
import { Database } from '#dist/shared/db/database.js';
import { useServer } from '../support/server.js';

describe('the indexer', () => {
  const server = useServer();

  it('rests ever longer while it finds nothing, up to a bound, and briefly once it has', async () => {
    await server.stop('dispatcher');
    const { me, room } = await server.pair();
    const db = new Database({ url: server.databaseUrl, name: 'test', poolSize: 1, preparedStatements: true });
    try {
      const step = indexRooms(db, 10);
      const rests = [];
      while (rests.length < 6) rests.push(await step());
      expect(rests).to.eql([20, 40, 80, 160, 240, 240]);
      await me.send(room, 'Hello');
      expect(await step()).to.equal(10);
      expect(await server.sql('SELECT FROM search_entries')).to.have.length(1);
    } finally {
      await db.close();
    }
  });
});
