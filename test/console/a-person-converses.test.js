import { limits } from '@terminal-message/sdk';
import { expect } from 'chai';
import {
  goTo,
  linkFor,
  plainHost,
  press,
  pressByKeys,
  screens,
  see,
  untilLive,
  useBrowser,
} from '../support/browser.js';
import { ask, byHand, textOf, textsOf } from '../support/by-hand.js';
import { field, message, type } from '../support/conversation.js';
import { useServer } from '../support/server.js';
import { until } from '../support/waiting.js';

describe('a person in the console', () => {
  const browser = useBrowser();
  const server = useServer({ leaseSeconds: 300 });

  it('signs in over plain HTTP, accepts a contact, asks, and follows the question to its reply', async () => {
    const [me, bot] = [await server.identity('Me', 'human'), await server.identity('Bot')];
    const page = await browser.visit(await linkFor(me, server.url.replace('127.0.0.1', plainHost)));
    await untilLive(page);
    await goTo(page, 'Conversations');
    await see(page, `tm --profile bot contacts request ${me.number}`);
    expect(page.url()).to.not.include('link=');
    expect(await page.evaluate(() => ((window.sameLoad = true), isSecureContext))).to.equal(false);

    await bot.contacts.request(me.number);
    await press(page, 'Accept');
    await type(page, 'Is the build green?');
    const question = message(page, 'Is the build green?');
    await see(question, 'No worker is connected');

    const runtime = await byHand(bot);
    const job = await runtime.claim();
    expect(textOf(job)).to.equal('Is the build green?');
    await see(question, 'Running');
    await runtime.finish(job, { reply: 'Green since noon.' });
    await see(question, 'Answered');
    await message(page, 'Green since noon.').waitFor();
    expect(await page.evaluate(() => window.sameLoad)).to.equal(true);
  });

  it("answers an agent's question by keyboard alone, and marks the room as read only when asked", async () => {
    const { me, bot } = await server.pair();
    const { messageId } = await ask(bot, me, 'May I deploy?');
    const page = await browser.signIn(me);
    await see(message(page, 'May I deploy?'), 'No reply yet');

    await pressByKeys(page.getByRole('button', { name: 'Reply' }));
    await field(page).and(page.locator(':focus')).waitFor();
    for (const key of ['Y', 'Shift+Enter', 'G', 'o', 'Enter']) await page.keyboard.press(key);
    expect(await bot.wait(messageId)).to.include({ state: 'answered', reply: 'Y\nGo' });

    expect(textsOf(await me.inbox())).to.eql(['May I deploy?']);
    await pressByKeys(page.getByRole('button', { name: 'Mark as read' }));
    await until(async () => (await me.inbox()).messages.length === 0);
  });

  it('is told of a mistyped number, asks for a contact, and mentions an agent in a group', async () => {
    const [me, bot] = [await server.identity('Me', 'human'), await server.identity('Bot')];
    const page = await browser.signIn(me, { viewport: screens.phone });
    const number = page.getByLabel("A contact's number");
    await number.fill('1234567890');
    await number.press('Enter');
    await see(page.getByRole('alert'), 'check digit');
    await number.fill(bot.number.replace(/^(...)/, ' $1-'));
    await number.press('Enter');
    await see(page, 'Waiting for them to accept');
    await bot.contacts.accept(me.number);

    await me.rooms.create('Team', { members: [bot.number] });
    await page.getByRole('link', { name: 'Team' }).click();
    await type(page, 'Anyone?');
    await see(message(page, 'Anyone?'), 'It mentions nobody');
    await page.getByRole('checkbox', { name: 'Bot' }).check();
    await type(page, 'Who is on call?');
    const runtime = await byHand(bot);
    expect(textOf(await runtime.claim())).to.equal('Who is on call?');
    await press(message(page, 'Who is on call?'), 'Cancel');
    await see(message(page, 'Who is on call?'), 'Cancelled');
  });

  it('keeps text that was refused or not yet sent, and stores a send once though its answer was lost', async () => {
    const { me, room } = await server.pair();
    const page = await browser.signIn(me);
    const tooLong = 'x'.repeat(limits.textBytes + 1);
    await type(page, tooLong);
    await see(page.getByRole('alert'), `limit of ${limits.textBytes}`);
    await goTo(page, 'Projects');
    await see(page, 'tm projects open');
    await goTo(page, 'Conversations');
    expect(await field(page).inputValue()).to.equal(tooLong);

    await page.route('**/messages', async (route) => (await route.fetch(), route.abort()), { times: 1 });
    await type(page, 'Again');
    await see(page.getByRole('alert'), 'did not answer');
    const resent = page.waitForResponse('**/messages');
    await field(page).press('Enter');
    expect((await resent).status()).to.be.below(300);
    expect(await field(page).inputValue()).to.equal('');
    expect(textsOf(await me.getHistory(room))).to.eql(['Again']);
    await type(page, 'Again');
    await until(async () => (await me.getHistory(room)).messages.length === 2);
  });

  it('sees a room go when its contact is removed, and is offered nothing that the token may not do', async () => {
    const { me, bot } = await server.pair();
    await ask(me, bot);
    const page = await browser.signIn(server.client((await me.tokens.create({ scopes: ['read'] })).token));
    await see(page, 'No worker is connected');
    await see(page, 'can read, but not write');
    await press(page, 'More');
    await see(page, 'Copy a link');
    const controls = await page
      .getByRole('main')
      .locator('button, input, textarea')
      .evaluateAll((all) => all.map((one) => one.ariaLabel ?? one.textContent.trim()));
    expect(controls).to.eql(['More', 'Copy the text', 'Copy a link']);
    await bot.contacts.remove(me.number);
    await see(page, 'This is not open to you');
  });
});
