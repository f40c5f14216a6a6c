import { readFileSync, readdirSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { ask } from '../support/by-hand.js';
import { useCli } from '../support/cli.js';
import { useServer } from '../support/server.js';
import { until } from '../support/waiting.js';
import { buttonOf, buttonsOf } from './bot-api/phone.js';
import { useBridge } from './bridge.js';

const run = (command) => ({ action: { kind: 'run', command } });

describe('who a Telegram bridge hears', () => {
  const [server, cli] = [useServer(), useCli()];
  const current = useBridge(server, cli);
  const folder = () => join(cli.configDir, 'telegram', current().me.id);

  it('nobody for a guessed code, a code in a group, or one that has been used', async () => {
    const bridged = current();
    const { phone, telegram } = bridged;
    const { bot } = await bridged.agent();
    const { code, link } = await (await bridged.start()).events.seen('pairing');
    expect(link).to.equal(`https://t.me/agents_test_bot?start=${code}`);
    const stranger = telegram.phone({ name: 'Mallory' });
    const group = telegram.phone({ chat: { id: -100, type: 'supergroup', title: 'Team' } });
    const nearly = [...code].map((letter, at) => [...code].with(at, letter === '2' ? '3' : '2').join(''));
    for (const guess of [...nearly, code.slice(0, -1), `${code}2`, '', 'undefined'])
      stranger.send(`/start ${guess}`);
    stranger.send('Delete everything.');
    group.send(`/start ${code}`);
    await telegram.confirmed();
    expect(bridged.running.events.named('paired')).to.eql([]);

    phone.send('Sent before the code.');
    phone.send(code.toLowerCase());
    stranger.send(`/start ${code}`);
    stranger.send('/status');
    stranger.sendDocument('a.txt', Buffer.from('a'));
    Object.assign(group, { user: phone.user }).send('The owner, in a group.');
    phone.send('Sent after it.');
    await telegram.confirmed();
    expect((await bridged.questionsTo(bot)).map(({ payload }) => payload.text)).to.eql(['Sent after it.']);
    expect([stranger.fromBot, group.fromBot, stranger.menu]).to.eql([[], [], undefined]);
    expect(phone.menu.map(({ command }) => command)).to.eql(['new', 'agent', 'status', 'cancel', 'help']);
    expect(telegram.calls.map(({ method }) => method)).to.not.include('getFile');
    for (const name of readdirSync(folder()).filter((each) => each.endsWith('.json'))) {
      expect(statSync(join(folder(), name)).mode & 0o077).to.equal(0);
      const kept = readFileSync(join(folder(), name), 'utf8');
      for (const secret of [telegram.secret, code, 'Sent after it.']) expect(kept).to.not.include(secret);
    }
  });

  it('nobody for a code whose time is over; a new code moves it to another chat, and unpair to none', async () => {
    const bridged = current();
    const { phone, telegram, me } = bridged;
    const { bot, queue } = await bridged.agent();
    await bridged.pair();
    const other = telegram.phone({ name: 'New phone' });
    const late = await cli.json(['telegram', 'pair']);
    const path = join(folder(), 'pairing.json');
    writeFileSync(
      path,
      readFileSync(path, 'utf8').replace(late.expiresAt, new Date(Date.now() - 1).toISOString()),
    );
    other.send(late.code);
    await telegram.confirmed();
    expect(other.fromBot).to.eql([]);

    other.send((await cli.json(['telegram', 'pair'])).code);
    await other.sees('This chat now speaks as Me');
    phone.send('From the old phone.');
    other.send('From the new phone.');
    const job = await queue.claim();
    expect(await cli.json(['telegram', 'unpair'])).to.eql({ unpaired: other.chat.id });
    await queue.finish(job, { reply: 'A secret.' });
    await me.wait(job.facts.message.messageId);
    other.send('Still there?');
    await telegram.confirmed();
    expect((await bridged.questionsTo(bot)).map(({ payload }) => payload.text)).to.eql([
      'From the new phone.',
    ]);
    expect(JSON.stringify(other.fromBot.map(({ text }) => text))).to.not.include('A secret.');
  });

  it('no button from before the chat was paired again, so a request that waits comes anew', async () => {
    const bridged = current();
    const { phone, telegram, me } = bridged;
    const { bot, queue } = await bridged.agent();
    await bridged.pair();
    await ask(me, bot, 'Asked in a terminal.');
    const job = await queue.claim();
    const outcome = () => queue.askPerson(job, 1, run('make'));
    await outcome();
    const old = await phone.sees((message) => buttonOf(message, 'Allow'));
    await bridged.running.events.seen('request_shown');
    await cli.json(['telegram', 'unpair']);
    phone.send((await cli.json(['telegram', 'pair'])).code);
    const anew = await phone.sees((message) => message !== old && buttonOf(message, 'Allow'));
    phone.press(old, buttonOf(old, 'Deny'));
    await telegram.confirmed();
    await phone.toastFor(phone.press(anew, buttonOf(anew, 'Allow')));
    expect(await outcome()).to.include({ choice: 'allow' });
  });

  it("no stranger's press, and no button twice or late", async () => {
    const bridged = current();
    const { phone, telegram, me } = bridged;
    const { bot, queue } = await bridged.agent();
    await bridged.pair();
    await ask(me, bot, 'Asked in a terminal.');
    const job = await queue.claim();
    const outcome = (number, command) => queue.askPerson(job, number, run(command));
    await outcome(1, 'rm -r build');
    const first = await phone.sees('rm -r build');
    const [allow, deny] = [buttonOf(first, 'Allow'), buttonOf(first, 'Deny')];
    telegram.phone({ name: 'Mallory' }).press(first, allow);
    phone.send('allow', {
      replyTo: first,
      forward_origin: { type: 'hidden_user', sender_user_name: 'X', date: 1 },
    });
    for (const data of [
      allow.callback_data.replace(/0$/, '7'),
      `answer:${crypto.randomUUID()}:0`,
      'answer:',
      'agent:x',
    ])
      await phone.toastFor(phone.press(first, { callback_data: data }));
    expect(await outcome(1, 'rm -r build')).to.eql({ state: 'waiting' });

    expect(await phone.toastFor(phone.press(first, deny))).to.equal('Me answered: deny');
    await outcome(2, 'rm -r build');
    const second = await phone.sees((message) => message !== first && buttonOf(message, 'Allow'));
    for (const replayed of [allow, deny])
      expect(await phone.toastFor(phone.press(first, replayed))).to.include('changes nothing');
    expect(await outcome(1, 'rm -r build')).to.include({ choice: 'deny' });
    expect(await outcome(2, 'rm -r build')).to.eql({ state: 'waiting' });
    expect(buttonsOf(first).map(({ text }) => text)).to.eql(['Me answered: deny']);

    const late = buttonOf(second, 'Always');
    await queue.finish(job, { reply: 'Only for the terminal.' });
    await until(() => buttonsOf(second)[0].text === 'The request was withdrawn.');
    expect(await phone.toastFor(phone.press(second, late))).to.include('withdrawn');
    expect(await server.sql('SELECT FROM standing_permissions')).to.eql([]);
    expect(phone.fromBot.filter(({ text }) => text.includes('Only for the terminal.'))).to.eql([]);
  });
});
