import { limits } from '@terminal-message/sdk';
import { expect } from 'chai';
import { goTo, linkFor, press, screens, see, untilLive, useBrowser } from '../support/browser.js';
import { done, projectAgent } from '../support/projects.js';
import { useServer } from '../support/server.js';
import { until } from '../support/waiting.js';

// A message is Markdown, in which an entity stands for its character.
const markup = (place) => `<img src=x onerror=alert(1)><u>${place}</u>${place === 'message' ? '' : '&lt;'}`;

describe('the console, when things go wrong', () => {
  const browser = useBrowser();
  const server = useServer();
  afterEach(() => server.setClock());

  async function expectSignInPage(page, title) {
    await page.getByRole('heading', { name: title }).waitFor();
    await see(page, 'tm console');
    expect(await page.getByRole('navigation').count()).to.equal(0);
  }

  it('shows markup in a name, message, note, error or evidence as text', async () => {
    const [me, bot] = [
      await server.identity(markup('person'), 'human'),
      await server.identity(markup('agent')),
    ];
    const room = await server.befriend(me, bot);
    await (await server.identity(markup('stranger'))).contacts.request(bot.number);
    await bot.rooms.create(markup('group'));
    const { runtimeId } = await server.worker(bot, {
      name: markup('runtime'),
      policy: { maxAttempts: 1, core_loop: { executor_enabled: true } },
      checks: {},
      handler: ({ task }) => (task ? done(markup('evidence')) : Promise.reject(new Error(markup('error')))),
    });
    await bot.runtimes.writeNote(runtimeId, room, { key: markup('key'), text: markup('note'), version: 0 });
    const plan = {
      title: markup('project'),
      tasks: [{ title: markup('task'), acceptance: markup('acceptance') }],
    };
    await me.projects.wait((await me.projects.open(room, 'Work', { plan })).id);
    await me.ask(room, markup('message'));

    const page = await browser.signIn(bot);
    async function expectText(...places) {
      for (const place of places) await see(page, markup(place));
      expect(await page.locator('u, img:not([src="icon.svg"])').count()).to.equal(0);
    }
    await expectText('agent', 'person', 'stranger', 'group', 'message');
    await goTo(page, 'Runtimes');
    await page.getByLabel('Room').selectOption(room);
    await expectText('runtime', 'error', 'message', 'key', 'note');
    await goTo(page, 'Projects');
    await expectText('project', 'task', 'acceptance', 'evidence');
    await goTo(page, 'Home');
    await expectText('runtime', 'stranger', 'message', 'error');
    await page.getByRole('link', { name: markup('message') }).click();
    await see(page, 'Attempt 1');
    await expectText('person', 'message', 'error');
  });

  it('keeps the longest words within a phone screen', async () => {
    const long = (length) => 'W'.repeat(length);
    const { me, bot, room, run } = await projectAgent(server, {
      name: long(limits.nameChars),
      policy: { maxAttempts: 1 },
      handler: ({ task }) => (task ? done(long(500)) : Promise.reject(new Error(long(500)))),
    });
    const tasks = Array.from({ length: 8 }, (_, index) => ({
      title: long(limits.titleChars),
      acceptance: long(100),
      dependsOn: index > 0 ? [index] : [],
    }));
    await run({ title: long(limits.titleChars), tasks });
    await me.ask(room, long(2000));
    const page = await browser.signIn(bot, { viewport: screens.phone });
    for (const [view, shown] of [
      ['Conversations', 'Failed'],
      ['Runtimes', 'From Me'],
      ['Projects', 'Self-reported'],
    ]) {
      await goTo(page, view);
      await page.getByRole('list', { name: view }).getByRole('link').click();
      await see(page, shown);
      const overflowing = await page
        .locator('html, main, .detail, .sheet, .messages')
        .evaluateAll((boxes) =>
          boxes.filter((box) => box.scrollWidth > box.clientWidth).map((box) => box.className),
        );
      expect(overflowing, view).to.eql([]);
    }
  });

  it('ends at the sign-in page with no link, a used one or an expired one, and takes a new one there', async () => {
    const me = await server.identity('Me', 'human');
    const page = await browser.visit(server.url);
    await expectSignInPage(page, 'Sign in from your terminal');
    const [link, late] = [await linkFor(me), await linkFor(me)];
    await page.goto(link);
    await untilLive(page);
    await page.reload();
    await untilLive(page);

    await expectSignInPage(await browser.visit(link), 'This link is used or expired');
    await server.advanceClock(limits.signInLinkSeconds * 1000);
    await expectSignInPage(await browser.visit(late), 'This link is used or expired');
  });

  it('ends at the sign-in page when its token is revoked, and revokes it on signing out', async () => {
    const me = await server.identity('Me', 'human');
    const maker = await me.tokens.create();
    const page = await browser.signIn(server.client(maker.token));
    await me.tokens.revoke(maker.id);
    await expectSignInPage(page, 'Your sign-in has ended');
    expect(await page.evaluate(() => sessionStorage.length)).to.equal(0);

    await page.goto(await linkFor(me));
    await untilLive(page);
    expect(await me.tokens.list()).to.have.length(2);
    await press(page, 'Sign out');
    await expectSignInPage(page, 'You are signed out');
    await until(async () => (await me.tokens.list()).length === 1);
  });

  it('catches up by itself after the API restarts', async () => {
    const { me, bot, room } = await server.pair();
    await bot.send(room, 'Before');
    const page = await browser.signIn(me);
    const log = page.getByRole('log');
    await see(log, 'Before');

    await server.stop('api');
    await see(page, 'Reconnecting');
    await see(log, 'Before');
    const address = server.url;
    const elsewhere = await server.start('api', { port: 0 });
    await server.client(bot.token, elsewhere.url).send(room, 'Meanwhile');
    await server.stop('api');
    server.url = address;
    await server.start('api');

    await untilLive(page);
    await see(log, 'Meanwhile');
    await bot.send(room, 'After');
    await see(log, 'After');
  });

  it('still follows a room when WebSockets are blocked', async () => {
    const { me, bot, room } = await server.pair();
    const page = await browser.visit(server.url);
    await page.routeWebSocket(/socket\.io/, (socket) => socket.close());
    await page.reload();
    await page.goto(await linkFor(me));
    await goTo(page, 'Conversations');
    await see(page, 'No messages yet');
    await bot.send(room, 'Still here');
    await see(page.getByRole('log'), 'Still here');
    await see(page, 'Reconnecting');
  });
});
