import { expect } from 'chai';
import { places } from '#dist/shared/contract/console-places.js';
import { writeHistory } from '../../bench/history.js';
import { audit } from '../support/audit.js';
import { pairWithRuntime, untilScanned } from '../support/backlog.js';
import { goTo, press, pressByKeys, see, useBrowser } from '../support/browser.js';
import {
  hasFocus,
  isInView,
  message,
  narrow,
  openRoom,
  textsOn,
  type,
  untilInView,
} from '../support/conversation.js';
import { useServer } from '../support/server.js';
import { until } from '../support/waiting.js';

const numbered = (from, to) => Array.from({ length: to - from + 1 }, (_, index) => `Message ${from + index}`);
/** From the top of the messages' view, which a notice above it can move. */
const topOf = (part) =>
  part.evaluate(
    (one) => one.getBoundingClientRect().top - one.closest('[role="log"]').getBoundingClientRect().top,
  );

describe("a reader's place in the console", function () {
  this.timeout(240_000);
  const browser = useBrowser();
  const server = useServer();
  let me, bot, room;

  before(async () => {
    const pair = await pairWithRuntime(server);
    ({ me, bot, room } = pair);
    await untilScanned(server);
    await writeHistory(server, pair, 1000);
  });

  const idOf = async (seq) =>
    (await me.getHistory(room, { after: String(seq - 1), limit: 1 })).messages[0].messageId;

  async function post(texts) {
    for (const text of texts) await bot.send(room, text, { kind: 'information' });
  }

  /** Scrolls to it, and returns a check that it has not moved since. */
  async function read(part) {
    await part.evaluate((one) => {
      one.scrollIntoView({ block: 'start' });
      return new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve)));
    });
    const top = await topOf(part);
    return async () => expect(await topOf(part), 'the place being read').to.be.closeTo(top, 2);
  }

  it('is kept through older pages, a flood of new messages, another page and a reload', async () => {
    const page = await openRoom(browser, me, room);
    await untilInView(message(page, 'Message 1000'));
    expect(await textsOn(page)).to.eql(numbered(951, 1000));
    await post(['Message 1001']);
    await untilInView(message(page, 'Message 1001'));

    // At the very top, where a browser holds nothing by itself.
    await page.getByRole('log').evaluate((log) => (log.scrollTop = 0));
    await see(page, 'Go to the latest');
    const top = await topOf(message(page, 'Message 951'));
    await press(page, 'Show older messages');
    await message(page, 'Message 901').waitFor();
    expect(await topOf(message(page, 'Message 951'))).to.be.closeTo(top, 2);

    const expectUnmoved = await read(message(page, 'Message 910'));
    await page.route('**/messages?*', (route) => route.abort());
    await post(numbered(1002, 1111));
    await page.unrouteAll();
    await see(page, '110 new messages');
    await page.getByRole('button', { name: 'Show newer messages' }).waitFor();
    await expectUnmoved();
    expect(await textsOn(page)).to.eql(numbered(901, 1100));

    await goTo(page, 'Projects');
    await page.getByRole('log').waitFor({ state: 'detached' });
    for (const comeBack of [() => page.goBack(), () => page.reload()]) {
      await comeBack();
      await see(message(page, 'Message 909'), 'Answered');
      await expectUnmoved();
    }
    await press(page, 'Go to the latest');
    await untilInView(message(page, 'Message 1111'));
  });

  it('is the message that a link names, from where it reads on with no gap and a bounded page', async () => {
    const page = await browser.signIn(me, { at: places.message(room, await idOf(100)) });
    const linked = message(page, 'Message 100');
    await untilInView(linked);
    await until(() => hasFocus(linked));
    for (let last = 175; last <= 425; last += 50) {
      const expectUnmoved = await read(message(page, `Message ${last - 55}`));
      await page.getByRole('button', { name: 'Show newer messages' }).evaluate((button) => button.click());
      await message(page, `Message ${last}`).waitFor();
      await expectUnmoved();
    }
    expect(await textsOn(page)).to.eql(numbered(126, 425));

    await type(page, 'Back to now');
    await untilInView(message(page, 'Back to now'));
    await page.evaluate((place) => location.assign(place), places.message(room, 'no-such-message'));
    await see(page.getByRole('alert'), 'names no message');
  });

  it('is a hit of a search, by keyboard, and Back leads to the hits again', async () => {
    const mine = await server.pair();
    const other = await mine.me.rooms.create('Elsewhere');
    await mine.bot.send(mine.room, 'The **İSTANBUL** mirror gave `ECONNRESET` <u>twice</u>');
    for (let n = 1; n <= 60; n++) await mine.bot.send(mine.room, `Mirror ${n}`);
    await mine.me.send(other.id, '', { files: [{ name: 'mirror.log', data: 'x' }] });
    const page = await openRoom(browser, mine.me, mine.room);
    await page.getByRole('link', { name: 'Search this conversation' }).press('Enter');
    const words = page.getByRole('searchbox');
    await until(() => hasFocus(words));
    await page.keyboard.type('istanbul econnreset');
    const hits = page.getByRole('list', { name: 'Messages found' }).getByRole('link');
    await until(async () => (await hits.locator('mark').count()) === 2);
    expect(await hits.locator('.text').textContent()).to.equal(
      'The İSTANBUL mirror gave ECONNRESET <u>twice</u>',
    );
    await pressByKeys(hits);
    await untilInView(page.getByRole('article').filter({ hasText: 'ECONNRESET' }));
    await page.goBack();
    await until(() => hasFocus(hits));

    await words.fill('"no such phrase" %/#');
    await see(page, 'No message has all of these words');
    await words.fill('mirror');
    await see(hits.first(), 'Mirror 60');
    await page.getByLabel('Where').selectOption('All conversations');
    await see(hits.first(), 'mirror.log');
    await audit(page, 'The latest 20 messages');
    await press(page, 'Show older hits');
    await hits.filter({ hasText: 'Mirror 25' }).click();
    await untilInView(message(page, 'Mirror 25'));
    await page.goBack();
    await until(() => hasFocus(hits.filter({ hasText: 'Mirror 25' })));
  });

  it('is not buried by five stack traces on a phone', async () => {
    const { me, bot, room } = await server.pair();
    const frames = '    at Object.run (/srv/app/node_modules/runner/lib/index.js:120:17)\n'.repeat(60);
    for (let n = 1; n <= 5; n++)
      await bot.send(room, n % 2 ? `Error ${n}\n${frames}End ${n}` : `\`\`\`\n${frames}\`\`\``);
    const page = await openRoom(browser, me, room, { viewport: narrow });
    const last = page.getByRole('article').nth(4);
    await untilInView(last);
    const log = await page
      .getByRole('log')
      .evaluate(({ scrollHeight, scrollWidth }) => ({ scrollHeight, scrollWidth }));
    expect(log.scrollHeight).to.be.below(2 * narrow.height);
    expect(log.scrollWidth).to.be.at.most(narrow.width);

    const top = await topOf(last);
    await press(last, 'Show all');
    await see(last, 'Show less');
    expect(await isInView(last)).to.equal(false);
    expect(await topOf(last)).to.be.closeTo(top, 2);
  });
});
