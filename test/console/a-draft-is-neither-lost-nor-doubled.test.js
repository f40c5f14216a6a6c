import { expect } from 'chai';
import { audit } from '../support/audit.js';
import { goTo, press, see, useBrowser } from '../support/browser.js';
import { ask, textsOf } from '../support/by-hand.js';
import { field, holdRequests, message, narrow, openRoom, type } from '../support/conversation.js';
import { useServer } from '../support/server.js';
import { until } from '../support/waiting.js';

describe('a draft in the console', function () {
  this.timeout(180_000);
  const browser = useBrowser();
  const server = useServer();

  async function untilStored(me, room, texts) {
    await until(async () => (await me.getHistory(room)).messages.length >= texts.length);
    expect(textsOf(await me.getHistory(room))).to.eql(texts);
  }

  it('is still the answer to its question, with its file, after another page and a reload', async () => {
    const { me, bot } = await server.pair();
    const { messageId } = await ask(bot, me, 'May I deploy?');
    const page = await browser.signIn(me);
    await press(message(page, 'May I deploy?'), 'Reply');
    await field(page).fill('Yes, after six');
    await page
      .locator('[type=file]')
      .setInputFiles({ name: 'plan.txt', mimeType: 'text/plain', buffer: Buffer.from('six') });
    await see(page, '3 B');
    await goTo(page, 'Projects');
    await field(page).waitFor({ state: 'detached' });
    await goTo(page, 'Conversations');
    await see(page.locator('.replying'), 'May I deploy?');
    await page.reload();
    await field(page).press('Enter');
    const { state, reply, files } = await bot.wait(messageId);
    expect([state, reply, files[0].name]).to.eql(['answered', 'Yes, after six', 'plan.txt']);
  });

  it('outlasts its tab only for somebody who stays signed in, and goes with their sign-out', async () => {
    const { me, room } = await server.pair();
    const page = await openRoom(browser, me, room);
    const isStored = (where) =>
      page.evaluate((name) => JSON.stringify({ ...window[name] }).includes('Half a'), where);
    await field(page).fill('Half a');
    expect([await isStored('sessionStorage'), await isStored('localStorage')]).to.eql([true, false]);
    await goTo(page, 'Home');
    await press(page, 'Stay signed in');
    await see(page, 'stays signed in until');
    await page.goBack();
    await field(page).fill('Half a thought');
    const later = await page.context().newPage();
    await later.goto(page.url());
    expect(await field(later).inputValue()).to.equal('Half a thought');
    await later.close();
    await press(page, 'Sign out');
    await see(page, 'You are signed out');
    expect([await isStored('sessionStorage'), await isStored('localStorage')]).to.eql([false, false]);
  });

  it('leaves the box at once on a slow network, and is stored once through a switch of rooms and a reload', async () => {
    const { me, room } = await server.pair();
    const other = await me.rooms.create('Elsewhere');
    const page = await openRoom(browser, me, room);
    const sends = await holdRequests(page, '**/messages');
    await type(page, 'One');
    await see(page, 'Sending…');
    await page.getByRole('link', { name: 'Elsewhere' }).click();
    await page.getByRole('heading', { name: other.name }).waitFor();
    await page.goBack();
    await see(page, 'Sending…');
    expect(await field(page).inputValue()).to.equal('');
    await field(page).press('Enter');
    await type(page, 'Two');

    // The first is stored, and the page never hears of it.
    await (await sends.next()).fetch();
    sends.stop();
    await page.reload();
    await message(page, 'Two').waitFor();
    await page.locator('.unsent').waitFor({ state: 'detached' });
    await untilStored(me, room, ['One', 'Two']);
  });

  it('outlasts a lost connection, also when the next message has been begun', async () => {
    const { me, room } = await server.pair();
    const page = await openRoom(browser, me, room);
    const sends = await holdRequests(page, '**/messages');
    await type(page, 'First');
    await type(page, 'Second');
    await field(page).fill('Third');
    for (let lost = 0; lost < 2; lost++) await (await sends.next()).abort();
    sends.stop();
    await until(async () => (await page.getByText('Not sent').count()) === 2);
    await see(page.getByRole('alert'), 'did not answer');
    await page.reload();

    await press(page.locator('.unsent', { hasText: 'First' }), 'Send again');
    await message(page, 'First').waitFor();
    await press(page, 'Edit');
    await field(page).press('Enter');
    await untilStored(me, room, ['First', 'Second\n\nThird']);
  });

  it('mentions only whom it was given, of twelve names that all fit a phone', async () => {
    const me = await server.identity('Me', 'human');
    const agents = [];
    for (let n = 1; n <= 12; n++) agents.push(await server.identity(`Release agent ${n}`));
    for (const agent of agents) await server.befriend(me, agent);
    const { id: room } = await me.rooms.create('Team', { members: agents.map(({ number }) => number) });
    const page = await openRoom(browser, me, room, { viewport: narrow, hasTouch: true, isMobile: true });
    await press(page, 'Mention');
    const names = page.getByRole('group', { name: 'Mention' });
    await names.getByText('Release agent 12').waitFor();
    const whole = await names.evaluate((list) => {
      const { top, bottom } = list.getBoundingClientRect();
      return [...list.querySelectorAll('.clipped')].filter((name) => {
        const box = name.getBoundingClientRect();
        return box.top >= top && box.bottom <= bottom && name.scrollWidth <= name.clientWidth;
      }).length;
    });
    expect(whole).to.equal(12);

    await names.getByRole('checkbox', { name: 'Release agent 11' }).check();
    await type(page, 'Is it out?');
    await field(page).pressSequentially('Say so.');
    await press(page, 'Ask');
    await field(page).fill('Thanks');
    await press(page, 'Ask');
    await untilStored(me, room, ['Is it out?\nSay so.', 'Thanks']);
    const { messages } = await me.getHistory(room);
    expect(messages.map(({ attention }) => attention.mentions)).to.eql([[agents[10].id], undefined]);
    await press(page, 'Mention');
    await audit(page, 'Release agent 12');
  });
});
