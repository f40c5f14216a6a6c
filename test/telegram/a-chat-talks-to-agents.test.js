import { expect } from 'chai';
import { splitByBytes } from '#dist/shared/text/text.js';
import { textOf } from '../support/by-hand.js';
import { useCli } from '../support/cli.js';
import { useServer } from '../support/server.js';
import { until } from '../support/waiting.js';
import { buttonOf, buttonsOf, styled } from './bot-api/phone.js';
import { useBridge } from './bridge.js';

function png(width, height) {
  const bytes = Buffer.concat([Buffer.from('89504e470d0a1a0a0000000d49484452', 'hex'), Buffer.alloc(17)]);
  bytes.writeUInt32BE(width, 16);
  bytes.writeUInt32BE(height, 20);
  return bytes;
}

describe('a paired Telegram chat', () => {
  const [server, cli] = [useServer(), useCli()];
  const current = useBridge(server, cli);

  async function paired(policy) {
    const bridged = current();
    const agent = await bridged.agent('coder', policy);
    await bridged.pair();
    return { ...bridged, ...agent, bridged };
  }

  it('asks in the current thread, goes back to one by a reply, and chooses its agent', async () => {
    const bridged = current();
    const { phone, telegram } = bridged;
    const [coder, writer] = [await bridged.agent('coder'), await bridged.agent('writer')];
    const greeting = await bridged.pair();
    phone.send('Too early.');
    await phone.sees('That was not sent. Choose an agent');
    phone.press(greeting, buttonOf(greeting, 'coder'));
    const first = phone.send('first');
    await coder.queue.finish(await coder.queue.claim(), { reply: 'The **first** answer.' });
    const answer = await phone.sees('The first answer.');
    expect([styled(answer, 'bold'), answer.reply_to_message]).to.eql([['first'], first]);
    expect(answer.fields).to.deep.include({ link_preview_options: { is_disabled: true } });

    for (const text of [
      'second',
      '/new',
      '/etc/hosts is empty',
      '/agent WRITER',
      '//new',
      '/new with words',
      '/nwe',
    ])
      phone.send(text);
    phone.send('back', { replyTo: answer, quote: { text: 'first', position: 4, is_manual: true } });
    phone.send('run ls now', { entities: [{ type: 'code', offset: 4, length: 2 }] });
    phone.send('lost', { replyTo: { ...answer, message_id: 99_999 } });
    phone.send(undefined, { sticker: { file_id: 'x' } });
    await telegram.confirmed();

    const names = new Map();
    const shape = async ({ bot }) => {
      const { messages } = await bridged.me.getHistory(bot.number, { limit: 100 });
      for (const { messageId, payload } of messages) names.set(messageId, payload.text);
      return (await bridged.questionsTo(bot)).map(({ payload, replyTo }) => [
        payload.text,
        names.get(replyTo),
      ]);
    };
    expect(await shape(coder)).to.eql([
      ['first', undefined],
      ['second', 'first'],
      ['/etc/hosts is empty', undefined],
      ['> first\n\nback', 'The **first** answer.'],
      ['run `ls` now', '> first\n\nback'],
    ]);
    expect(await shape(writer)).to.eql([
      ['/new', undefined],
      ['with words', undefined],
    ]);
    for (const words of ['none of /new', 'replies to is not known', 'text, photos and files'])
      await phone.sees(words);
    await bridged.me.agents.delete('coder');
    phone.send('Are you there?');
    await phone.sees('Choose another with /agent.');
    expect(telegram.refusals).to.eql([]);
  });

  it('sees why a question waits, cancels a thread or all, and hears of a failure', async () => {
    const { phone, queue, me, bot, bridged } = await paired({ maxAttempts: 1 });
    for (const text of ['one', '/new two', 'three']) phone.send(text);
    await bridged.running.events.seen('asked', 3);
    await me.runtimes.pause('coder');
    await queue.heldFor('paused');
    phone.send('/status');
    expect((await phone.sees('You are talking to coder.\n\n“one”')).text).to.match(
      /“three” to coder: waiting.*paused/,
    );
    phone.send('/cancel');
    await phone.sees('Cancelled 2 questions. For the 1 in other threads: /cancel all');
    const states = async () =>
      Promise.all(
        (await bridged.questionsTo(bot)).map(async ({ messageId }) => (await me.status(messageId)).state),
      );
    expect(await states()).to.eql(['waiting', 'cancelled', 'cancelled']);
    phone.send('/cancel all');
    await bridged.telegram.confirmed();
    expect(await states()).to.eql(['cancelled', 'cancelled', 'cancelled']);

    await me.runtimes.resume('coder');
    const doomed = phone.send('four');
    await queue.fail(await queue.claim());
    const failure = await phone.sees('No answer from coder');
    expect(failure.reply_to_message).to.equal(doomed);
    expect(failure.text).to.include('(handler_error: boom)');
  });

  it('shows progress in one silent message that is edited, and then the answer in one that rings', async () => {
    const { phone, queue, telegram } = await paired();
    phone.send('Make the tests pass.');
    const job = await queue.claim();
    await queue.progress(job, 1, [{ type: 'step', id: 'a', title: 'Run npm test' }]);
    const progress = await phone.sees('… Run npm test');
    await queue.progress(job, 2, [
      { type: 'step', id: 'a', phase: 'end', failed: true },
      { type: 'note', text: 'Mending' },
    ]);
    for (let batch = 3; batch < 40; batch++)
      await queue.progress(job, batch, [{ type: 'text', text: `w${batch} ` }]);
    await until(() => progress.text.includes('w39'));
    expect(progress.text).to.match(/^coder · working\n✗ Run npm test\n· Mending\n\nw3 w4 /);
    await queue.finish(job, { reply: 'They pass.' });
    const answer = await phone.sees('They pass.');
    await until(() => progress.text === 'coder · answered\n✗ Run npm test\n· Mending');
    expect(phone.fromBot.slice(1)).to.eql([progress, answer]);
    expect(progress.edits.length).to.be.below(10);
    expect([progress, answer].map(({ fields }) => fields.disable_notification)).to.eql([true, undefined]);
    expect(telegram.refusals).to.eql([]);
  });

  it('sends photos, documents and albums, and gets them', async () => {
    const { phone, queue, me, bot, telegram, bridged } = await paired();
    const photo = Buffer.from('ffd8ffe000104a464946', 'hex');
    phone.sendDocument('huge.bin', Buffer.alloc(21 * 2 ** 20), { caption: 'Too large.' });
    await phone.sees('Nothing was done. Telegram refused it: Bad Request: file is too big');
    const first = phone.sendPhoto(photo, { caption: 'What is wrong here?', media_group_id: '7' });
    await until(() => telegram.updates.length === 1);
    phone.sendDocument('../ölçüm "1".log', Buffer.from('a log'), { media_group_id: '7' });
    const job = await queue.claim();
    const { text, files } = job.facts.message.payload;
    expect([text, files[0].name, files[0].type]).to.eql([
      'What is wrong here?',
      `photo-${first.message_id}.jpg`,
      'image/jpeg',
    ]);
    expect(await Promise.all(files.map((file) => me.files.read(file)))).to.eql([photo, Buffer.from('a log')]);
    expect(await bridged.questionsTo(bot)).to.have.length(1);

    const back = {
      'chart.png': png(800, 600),
      'strip.png': png(4000, 10),
      'empty.txt': Buffer.alloc(0),
      'ölçüm.csv': Buffer.from('a,b'),
    };
    const ids = [];
    for (const [name, data] of Object.entries(back)) ids.push((await bot.files.upload({ name, data })).id);
    await queue.finish(job, { reply: 'Here.', files: ids });
    const last = await phone.sees(({ file }) => file?.name === 'ölçüm.csv');
    expect(phone.fromBot.flatMap(({ file }) => file ?? [])).to.eql([
      { kind: 'photo', name: 'chart.png', bytes: back['chart.png'] },
      { kind: 'document', name: 'strip.png', bytes: back['strip.png'] },
      { kind: 'document', name: 'ölçüm.csv', bytes: back['ölçüm.csv'] },
    ]);
    expect(styled(await phone.sees('empty.txt (0 B) cannot be sent here'), 'code')).to.eql([
      `tm files get ${ids[2]}`,
    ]);
    phone.send('And this?', { replyTo: last });
    expect(textOf(await queue.claim())).to.equal('And this?');
  });

  it('gets a long block of code whole, a very long answer as a file, and word that comes later', async () => {
    const { phone, bot, telegram, me } = await paired();
    const lines = Array.from({ length: 900 }, (_, at) => `  const línea${at} = '😀 <b>';`);
    const replies = {
      code: `Look:\n\n\`\`\`js\n${lines.join('\n')}\n\`\`\`\n\nDone.`,
      book: 'A sentence. '.repeat(6000),
    };
    await server.worker(bot, {
      name: 'coder',
      handler: ({ message }) => ({ replyParts: splitByBytes(replies[message.payload.text], 16_000) }),
    });
    phone.send('code');
    await phone.sees('Done.');
    expect(phone.fromBot.flatMap((message) => styled(message, 'pre')).join('\n')).to.equal(lines.join('\n'));
    phone.send('book');
    const { file } = await phone.sees((message) => message.file);
    expect([file.name, file.bytes.toString()]).to.eql(['answer.md', replies.book]);

    const [{ messageId }] = await current().questionsTo(bot);
    await bot.send(me.number, 'Outside any thread.');
    await bot.send(me.number, 'The build has ended.', { replyTo: messageId });
    await phone.sees('The build has ended.');
    expect(phone.fromBot.filter(({ text }) => text?.includes('A sentence.'))).to.have.length(10);
    expect(phone.fromBot.filter(({ text }) => text?.includes('Outside'))).to.eql([]);
    expect(telegram.refusals).to.eql([]);
  });

  it('is shown the whole of a command before its buttons, and can deny with a reason', async () => {
    const { phone, queue, telegram } = await paired();
    phone.send('Release it.');
    const job = await queue.claim();
    const outcome = (number, command, waitMs) =>
      queue.askPerson(job, number, { action: { kind: 'run', command } }, waitMs);
    const long = `echo '\`\`\`</pre>\u202e'\n${'true && \\\n'.repeat(900)}rm -r ~`;
    await outcome(1, long);
    const last = await phone.sees((message) => buttonOf(message, 'Allow'));
    expect(phone.fromBot.flatMap((message) => styled(message, 'pre')).join('\n')).to.equal(
      long.replace('\u202e', '<U+202E>'),
    );
    expect(last.text).to.include('rm -r ~');
    phone.send('allow, but gently', { replyTo: last });
    await phone.sees('That is none of the choices');
    phone.send('deny Use pnpm.', { replyTo: last });
    expect(await outcome(1, long, 30_000)).to.include({ choice: 'deny', text: 'Use pnpm.' });

    const huge = `${'x'.repeat(100_000)}; rm -r ~`;
    await outcome(2, huge);
    const card = await phone.sees('Read all of it in request.txt');
    expect(phone.fromBot.find(({ file }) => file).file.bytes.toString()).to.include(huge);
    phone.press(card, buttonOf(card, 'Always'));
    expect(await outcome(2, huge, 30_000)).to.include({ choice: 'always' });
    expect(telegram.refusals).to.eql([]);
  });

  it("answers an agent's questions by a button, or in words", async () => {
    const { phone, queue, bot, bridged } = await paired();
    phone.send('Release it.');
    const job = await queue.claim();
    const [which, why] = [
      { text: 'Which *release*?', choices: ['minor', 'ğ'.repeat(64)] },
      { text: 'And why?' },
    ];
    await queue.askPerson(job, 1, which);
    const card = await phone.sees('coder asks:\n\nWhich release?');
    await queue.askPerson(job, 2, why);
    await bridged.running.events.seen('request_shown', 2);
    phone.send('It is Friday.');
    expect(await queue.askPerson(job, 2, why, 30_000)).to.include({ text: 'It is Friday.' });
    phone.press(card, buttonsOf(card)[1]);
    expect(await queue.askPerson(job, 1, which, 30_000)).to.include({ choice: which.choices[1] });
    expect(await bridged.questionsTo(bot)).to.have.length(1);
  });
});
