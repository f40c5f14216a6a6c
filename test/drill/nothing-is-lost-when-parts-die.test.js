import { expect } from 'chai';
import { needProgram } from '../support/programs.js';
import { runDrill } from './drill.js';

describe('the fault drill, in its short form', function () {
  this.timeout(300_000);

  it('keeps every promise through one fault of each kind', async () => {
    const { breaches, acknowledged, lapsedLeases } = await runDrill({ questions: 400, seed: 1 });
    expect(Object.entries(breaches).filter(([, rows]) => rows.length > 0)).to.deep.equal([]);
    expect(acknowledged).to.be.above(400);
    expect(lapsedLeases).to.be.above(0);
  });

  it('keeps them behind PgBouncer', async function () {
    const [pgbouncer, only] = [needProgram(this, 'pgbouncer'), ['pooler', 'database', 'frozen service']];
    const { breaches, slowestMs } = await runDrill({ questions: 200, seed: 1, pgbouncer, only });
    expect(Object.entries(breaches).filter(([, rows]) => rows.length > 0)).to.deep.equal([]);
    expect(slowestMs).to.include.keys('after pooler');
  });
});
