import { expect } from 'chai';
import { needProgram } from '../support/programs.js';
import { runDrill } from './drill.js';

function expectNone(breaches) {
  const broken = Object.entries(breaches).filter(([, rows]) => rows.length > 0);
  expect(broken, JSON.stringify(broken)).to.deep.equal([]);
}

describe('the fault drill, in its short form', function () {
  this.timeout(300_000);

  it('keeps every promise through one fault of each kind', async () => {
    const { breaches, acknowledged, lapsedLeases } = await runDrill({ questions: 400, seed: 1 });
    expectNone(breaches);
    expect(acknowledged).to.be.above(400);
    expect(lapsedLeases).to.be.above(0);
  });

  it('keeps them behind PgBouncer', async function () {
    const [pgbouncer, only] = [needProgram(this, 'pgbouncer'), ['pooler', 'database', 'frozen service']];
    const { breaches, slowestMs } = await runDrill({ questions: 200, seed: 1, pgbouncer, only });
    expectNone(breaches);
    expect(slowestMs).to.include.keys('after pooler');
  });
});
