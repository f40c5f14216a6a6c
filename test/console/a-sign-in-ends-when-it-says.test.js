import { limits } from '@terminal-message/sdk';
import { expect } from 'chai';
import { places } from '#dist/shared/contract/console-places.js';
import { linkFor, press, pressByKeys, see, untilLive, useBrowser } from '../support/browser.js';
import { useServer } from '../support/server.js';
import { until } from '../support/waiting.js';

const signIns = async (client) => (await client.tokens.list()).length - 1;
const seeName = (page, name) => see(page.getByRole('banner'), name);

async function newTab(page, url) {
  const tab = await page.context().newPage();
  await tab.goto(url);
  return tab;
}

describe('a sign-in to the console', () => {
  const browser = useBrowser();
  const server = useServer();
  afterEach(() => server.setClock());

  it('stays, for other tabs and later days, only if that is asked for, and until the sign-out', async () => {
    const me = await server.identity('Me', 'human');
    const page = await browser.signIn(me, { at: places.home() });
    await see(await newTab(page, server.url), 'Sign in from your terminal');
    await pressByKeys(page.getByRole('button', { name: 'Stay signed in' }));
    await see(page, 'This browser stays signed in until');

    await server.advanceClock(2 * limits.signInSeconds * 1000);
    const later = await newTab(page, server.url);
    await see(later, 'Nothing needs you');
    expect(await later.getByText('Stay signed in').count()).to.equal(0);
    await pressByKeys(later.getByRole('button', { name: 'Sign out' }));
    await see(later, 'You are signed out');
    expect([await signIns(me), await later.evaluate(() => localStorage.length)]).to.eql([0, 0]);
    await see(page, 'Your sign-in has ended');
  });

  it('lands at the place that a link had asked for before it, also from another tab', async () => {
    const { me, bot, room } = await server.pair();
    const { messageId } = await bot.send(room, 'Look here');
    const page = await browser.visit(`${server.url}/${places.message(room, messageId)}`);
    await see(page, 'Sign in from your terminal');
    const tab = await newTab(page, await linkFor(me));
    await see(tab.getByRole('log'), 'Look here');
    await press(tab, 'Not now');
    await tab.reload();
    await untilLive(tab);
    expect(await tab.getByText('Stay signed in').count()).to.equal(0);
  });

  it('warns while the server cannot revoke its token, and revokes it once it can', async () => {
    const me = await server.identity('Me', 'human');
    const page = await browser.signIn(me);
    const { id } = (await me.tokens.list()).find(({ current }) => !current);
    await server.stop('api');
    await press(page, 'Sign out');
    for (const text of ['Not fully signed out', `tm tokens revoke ${id}`]) await see(page, text);
    await server.start('api');
    await see(page, 'You are signed out');
    expect([await signIns(me), await page.evaluate(() => sessionStorage.length)]).to.eql([0, 0]);
  });

  it("gives way to another identity's link, also after a reload in a room, and leaves no token behind", async () => {
    const { me, bot, room } = await server.pair();
    const page = await browser.signIn(me, { at: places.room(room) });
    await page.reload();
    await see(page, 'No messages yet');
    await page.goto(await linkFor(bot));
    await seeName(page, 'Bot');
    await until(async () => (await signIns(me)) === 0);

    await page.goto(`${server.url}/#link=used`);
    await see(page, 'This browser is still signed in as Bot');
    await press(page, 'Continue');
    await press(page, 'Sign out');
    await see(page, 'You are signed out');
    expect(await signIns(bot)).to.equal(0);
  });

  it('takes with it what the browser keeps for its identity, and names what it keeps for another', async () => {
    const { me, bot } = await server.pair();
    const page = await browser.signIn(me, { at: places.home() });
    await press(page, 'Stay signed in');
    await see(page, 'stays signed in until');
    await page.goto(await linkFor(bot));
    await seeName(page, 'Bot');
    await press(page, 'Sign out');
    await see(page, 'This browser is still signed in as Me');

    await page.goto(await linkFor(me));
    await press(page, 'Sign out');
    await see(page, 'You are signed out');
    expect([await signIns(me), await signIns(bot)]).to.eql([0, 0]);
  });
});
