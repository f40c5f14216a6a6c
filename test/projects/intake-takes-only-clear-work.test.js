import { expect } from 'chai';
import * as fc from 'fast-check';
import { classify } from '#dist/shared/plans/intake/classify.js';
import { labelledMessages } from '../support/projects.js';

const misread = (messages, label) =>
  messages
    .filter(({ kind, text }) => kind === label && classify(text).kind !== label)
    .map(({ text }) => text);

describe('intake', () => {
  const tuning = labelledMessages('tuning');

  it('sorts the messages that its rules were written for, but for three indirect orders', () => {
    expect(misread(tuning, 'chat')).to.eql([]);
    expect(misread(tuning, 'work')).to.eql([
      'I need a mobile app for our drivers, so please get started on it today.',
      'Port the old PHP storefront to a new Next.js application',
      'Veteriner kliniği için randevu uygulaması lazım, hemen geliştirmeye başla',
    ]);
  });

  it('does no worse than it was measured to on the messages written after its rules', () => {
    const heldOut = labelledMessages('held-out');
    expect(misread(heldOut, 'chat')).to.eql([]);
    expect(misread(heldOut, 'work').length).to.be.at.most(9);
  });

  it('reads a message alike in any letter case, by English or Turkish rules, and in any Unicode form', () => {
    for (const { text } of tuning) {
      const forms = [
        text.toUpperCase(),
        text.toLocaleUpperCase('tr'),
        text.toLowerCase(),
        text.toLocaleLowerCase('tr'),
      ];
      for (const form of [...forms, text.normalize('NFD'), text.replaceAll(' ', '\u00a0')])
        expect(classify(form), form).to.eql(classify(text));
    }
  });

  it('lets the first rule that fits decide', () => {
    for (const [text, kind, reason] of [
      ['Just a question: treat this as a project', 'chat', 'just a question'],
      ['Can you treat this as a project?', 'work', 'treat this as a project'],
      ['Build a small app for invoices?', 'chat', 'question'],
      ['Build a small app', 'chat', 'fewer than five'],
      ['Build a small app please', 'work', '"app"'],
      ['Readjust a questionnaire and build it', 'chat', 'does not ask'],
    ]) {
      expect(classify(text).kind, text).to.equal(kind);
      expect(classify(text).reason).to.include(reason);
    }
  });

  it("uses a policy's phrases in place of its own, as plain words", () => {
    const phrases = { intake_work_phrases: ['İŞ EMRİ', 'a.*z'], intake_chat_phrases: [] };
    expect(classify('iş emri: temizlik', phrases).kind).to.equal('work');
    for (const text of ['treat this as a project', 'abc xyz'])
      expect(classify(text, phrases).kind).to.equal('chat');
  });

  it('takes no message for work that ends in a question mark or holds a chat phrase', () => {
    const work = tuning.filter(
      ({ kind, text }) => kind === 'work' && !classify(text).reason.includes('phrase'),
    );
    const property = fc.property(
      fc.constantFrom(...work),
      fc.string({ unit: 'binary' }),
      ({ text }, noise) => {
        expect(classify(`${text}?`).kind).to.equal('chat');
        expect(classify(`${noise}\nSADECE BİR SORU ${text}`).kind).to.equal('chat');
      },
    );
    fc.assert(property, { seed: 7 });
  });
});
