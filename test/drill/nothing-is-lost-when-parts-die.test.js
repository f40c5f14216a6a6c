import { expect } from 'chai';
import { runDrill } from './drill.js';

describe('the fault drill, in its short form', function () {
  this.timeout(300_000);

  it('keeps every promise through one fault of each kind', async () => {
    const { breaches, acknowledged, lapsedLeases } = await runDrill({ questions: 400, seed: 1 });
    expect(Object.entries(breaches).filter(([, rows]) => rows.length > 0)).to.deep.equal([]);
    expect(acknowledged).to.be.above(400);
    expect(lapsedLeases).to.be.above(0);
  });
});
