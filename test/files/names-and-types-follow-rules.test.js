import { expect } from 'chai';
import fc from 'fast-check';
import { keepsToOwnFiles } from '#dist/sdk/agents/access/own-files.js';
import { toDiskName } from '#dist/shared/contract/file-names.js';
import { typeOfFile } from '#dist/shared/contract/file-types.js';
import { describeBytes } from '#dist/shared/words/bytes.js';
import { png } from './samples.js';

describe("a file's name on a disk", () => {
  it('keeps what is plain, and mends what is not', () => {
    const table = {
      'Çalışma İzni.txt': 'Çalışma İzni.txt',
      '../../x': 'x',
      'C:\\Users\\a\\b.png': 'b.png',
      'dir/..': 'dir',
      CON: '_CON',
      'nul.tar.gz': '_nul.tar.gz',
      '.envrc': '_envrc',
      '-rf': '_rf',
      'a?.': 'a__',
      '': 'file',
      [`${'a'.repeat(1000)}.log`]: `${'a'.repeat(180)}.log`,
    };
    expect(Object.keys(table).map((name) => toDiskName(name))).to.eql(Object.values(table));
    expect(toDiskName('a.tar.gz', 2)).to.equal('a-2.tar.gz');
  });

  it('is one short, visible name, whatever the label, and another for each copy', () => {
    const piece = fc.oneof(
      fc.string({ unit: 'binary', maxLength: 90 }),
      fc.constantFrom('.', '..', '/', '\\', ' ', '\0', 'con'),
    );
    fc.assert(
      fc.property(fc.array(piece), (pieces) => {
        const name = toDiskName(pieces.join(''));
        expect(name).to.match(/^(?![.~-])[^/\\<>:"|?*\p{Cc}]*[^/\\<>:"|?*\p{Cc}. ]$/u);
        expect(Buffer.byteLength(name)).to.be.below(240);
        expect(toDiskName(pieces.join(''), 2)).to.not.equal(name);
      }),
      { seed: 18, numRuns: 500 },
    );
  });
});

describe("a file's description", () => {
  it('has the type that its bytes show', () => {
    const cutInCharacter = Buffer.from(`a${'ş'.repeat(3000)}`);
    const files = [
      ['x.txt', png],
      ['x.png', Buffer.from('text')],
      ['x.ts', cutInCharacter],
      ['x.JSON', Buffer.from('{}')],
      ['x.md', Buffer.from([97, 0])],
    ];
    expect(files.map((file) => typeOfFile(...file))).to.eql([
      'image/png',
      'text/plain',
      'text/plain',
      'application/json',
      'application/octet-stream',
    ]);
  });

  it('has its size to three digits', () => {
    expect([0, 999, 1000, 999_999, 1_234_567, 1e8].map(describeBytes)).to.eql([
      '0 B',
      '999 B',
      '1 kB',
      '1 MB',
      '1.23 MB',
      '100 MB',
    ]);
  });
});

describe('what an agent may do with its own files at every level', () => {
  const own = { attachments: '/none/job/attachments', outbox: '/none/job/outbox' };
  const allows = (action) => keepsToOwnFiles(action, own, '/none/repository');

  it('is to read them, and to edit in the outbox', () => {
    const table = [
      [{ kind: 'read', paths: [`${own.attachments}/a.log`] }, true],
      [{ kind: 'edit', paths: [`${own.outbox}/sub/r.md`] }, true],
      [{ kind: 'run', command: `grep -n error ${own.attachments}/a.log src/a.ts | head` }, true],
      [{ kind: 'edit', paths: [`${own.attachments}/a.log`] }, false],
      [{ kind: 'edit', paths: [`${own.outbox}/r.md`, '/none/repository/a.ts'] }, false],
      [{ kind: 'edit', paths: [] }, false],
      [{ kind: 'read', paths: [`${own.outbox}/../scratch/x`] }, false],
      [{ kind: 'run', command: `cat ${own.attachments}/a.log /etc/passwd` }, false],
      [{ kind: 'run', command: `sh ${own.attachments}/a.sh` }, false],
      [{ kind: 'run', command: `cat ${own.attachments}/a.log > a.ts` }, false],
    ];
    expect(table.map(([action]) => [action, allows(action)])).to.eql(table);
  });
});
