import { expect } from 'chai';
import { findFolderCycles } from '../../scripts/boundaries/folder-cycles.js';

describe('the check for circles among folders', () => {
  const oneWay = [
    ['src/a/one.ts', 'src/b/deep/two.ts'],
    ['src/b/three.ts', 'src/c.ts'],
    ['src/a/one.ts', 'src/c.ts'],
  ];

  it('passes imports that run one way', () => expect(findFolderCycles(oneWay)).to.eql([]));

  it('names each step of a circle in which no file is part of one', () => {
    const back = ['src/c.ts', 'src/a/four.ts'];
    expect(findFolderCycles([...oneWay, back])).to.have.deep.members([...oneWay, back]);
  });
});
