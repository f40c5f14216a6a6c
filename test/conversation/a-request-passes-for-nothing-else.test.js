import { expect } from 'chai';
import fc from 'fast-check';
import { readAnswer } from '#dist/shared/words/answers.js';
import { bar, describePermission, permissionChoices } from '#dist/shared/words/requests.js';

const [agent, asker] = ['Coder', 'Ann'].map((name, id) => ({ id, name, number: '1000000008' }));
const tricks = [
  '\n',
  '\r',
  '\u001b[2K',
  '\u009b',
  '\u202e',
  '\u200f',
  '\u2028',
  '\u200b',
  '\b',
  '\u00a0',
  '\u{e0041}',
  ' ',
];
const hostile = fc.array(fc.constantFrom(...tricks, 'EVIL'), { minLength: 1 }).map((parts) => parts.join(''));

describe("a permission request's text", () => {
  it('has all that the agent wrote behind the bar, and nothing that acts on a screen', () => {
    const actions = fc.oneof(
      fc.record({ kind: fc.constant('run'), command: hostile, cwd: hostile }),
      fc.record({ kind: fc.constant('edit'), paths: fc.array(hostile), diff: hostile }),
      fc.record({ kind: fc.constant('read'), paths: fc.array(hostile) }),
      fc.record({ kind: fc.constant('other'), title: hostile, detail: hostile }),
    );
    fc.assert(
      fc.property(actions, (action) => {
        const text = describePermission(agent, { from: asker }, action);
        expect(text).to.match(/^[\n -~│]*$/);
        expect(
          text
            .split('\n')
            .filter((line) => !line.startsWith(bar))
            .join(),
        ).to.not.match(/EVIL|U\+/);
        expect(text.split('EVIL')).to.have.length(JSON.stringify(action).split('EVIL').length);
      }),
      { seed: 17 },
    );
  });

  it('spells out what would hide a part of the command', () => {
    expect(
      describePermission(
        agent,
        { from: asker },
        { kind: 'run', command: 'rm -rf ~\r\u001b[Kls \u202etxt\nçay' },
      ),
    ).to.equal(
      [
        'Coder, working for Ann (1000000008), asks to run a command of 2 lines:',
        '    │ rm -rf ~<U+000D><U+001B>[Kls <U+202E>txt\n    │ çay',
        'Answer allow (this once), always (this command, for the rest of the thread) or deny, with a reason if you like.',
      ].join('\n\n'),
    );
  });
});

describe('an answer', () => {
  const permission = { kind: 'permission', choices: permissionChoices, allowText: false };
  const colours = { kind: 'question', choices: ['Red', 'Dark red'], allowText: false };
  const table = [
    [permission, ' Allow.\n', { choice: 'allow' }],
    [permission, 'deny', { choice: 'deny' }],
    [permission, 'Deny: use pnpm\nplease', { choice: 'deny', text: 'use pnpm\nplease' }],
    [permission, 'denying'],
    [permission, 'allow?'],
    [permission, 'always: in /tmp'],
    [colours, 'dark RED', { choice: 'Dark red' }],
    [colours, 'red: if there is any', { choice: 'Red', text: 'if there is any' }],
    [colours, 'red is wrong'],
    [{ ...colours, allowText: true }, 'red is wrong', { text: 'red is wrong' }],
  ];
  for (const [offer, said, meaning] of table)
    it(`${JSON.stringify(said)} to a ${offer.kind} ${meaning ? `means ${JSON.stringify(meaning)}` : 'is told the choices'}`, () => {
      if (meaning) expect(readAnswer(offer, said)).to.eql(meaning);
      else expect(() => readAnswer(offer, said)).to.throw(`"${offer.choices.join('", "')}"`);
    });
});
