import { expect } from 'chai';
import { countBuffers, operations } from './growth/operations.js';

describe('the buffers that an operation touches at most double with ten times the', () => {
  for (const group of Object.keys(operations)) {
    it(group.toLowerCase(), async () => {
      const [small, large] = [await countBuffers(group, 50), await countBuffers(group, 500)];
      for (const name of Object.keys(small)) expect(large[name], name).to.be.within(1, 2 * small[name]);
    });
  }
});
