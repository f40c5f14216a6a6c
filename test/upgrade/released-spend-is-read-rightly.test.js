import { readFileSync } from 'node:fs';
import { expect } from 'chai';
import { query } from '../support/postgres.js';
import { TestServer } from '../support/server.js';
import { tokenOf } from './reading.js';

const read = (file) => readFileSync(new URL(`dumps/${file}`, import.meta.url), 'utf8');

describe('the spend that release 0.1.0 stored', () => {
  const { seen } = JSON.parse(read('004.json'));
  const idOf = (text) => seen.messages.find(({ payload }) => payload.text === text).messageId;
  const server = new TestServer();

  // One hour had tokens with no cost, and the job of "answer" was asked for by that of "skip".
  before(async () => {
    await server.open([]);
    await query(server.databaseUrl, read('004.sql'));
    await query(
      server.databaseUrl,
      `INSERT INTO usage_hours SELECT id, '2020-01-01Z', 100, 100, 0, 0, 100, 900, 100, 0, 1000, 0 FROM runtimes;
       UPDATE jobs SET chain_id = '${idOf('skip')}' WHERE message_id = '${idOf('answer')}';
       UPDATE messages SET lineage = jsonb_build_object('ancestors', ARRAY(SELECT id FROM jobs WHERE message_id = '${idOf('skip')}'))
       WHERE id = '${idOf('answer')}'`,
    );
    await server.start('api');
  });
  after(() => server.close());

  it('has an unknown cost where it has tokens and no cost', async () => {
    const { claims, unpriced } = await server.client(tokenOf('Bot')).runtimes.stats('assistant');
    expect([claims - seen.stats.claims, claims - unpriced]).to.eql([100, 1]);
  });

  it('still counts what a question led to', async () => {
    const { chain } = await server.client(tokenOf('Me')).status(idOf('skip'));
    expect(chain).to.include({ calls: 2, costUsd: 0.25, unpriced: 1 });
  });
});
