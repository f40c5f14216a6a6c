import { limits } from '@terminal-message/sdk';
import { expect } from 'chai';
import { places } from '#dist/shared/contract/console-places.js';
import { panel, see, useBrowser } from '../support/browser.js';
import { ask, askMany, byHand } from '../support/by-hand.js';
import { ownedAgent } from '../support/owners.js';
import { commitOf, stackTrace, stepOf } from '../support/owners-day.js';
import { planOf, policyOf } from '../support/projects.js';
import { useServer } from '../support/server.js';
import { until } from '../support/waiting.js';

const phone = { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true };
const long = (length) => 'W'.repeat(length);

async function expectToFit(page, ...texts) {
  for (const text of texts) await see(page, text);
  const overflowing = await page
    .locator('html, main, .detail, .sheet, dialog')
    .evaluateAll((boxes) =>
      boxes.filter((box) => box.scrollWidth > box.clientWidth).map((box) => box.className),
    );
  expect(overflowing, String(texts[0])).to.eql([]);
}

describe('the console at 390 px', () => {
  const browser = useBrowser();
  const server = useServer({ leaseSeconds: 600 });

  it('keeps the header of a long title low, and a chain of 100 tasks wide', async () => {
    const { me, bot } = await server.pair();
    await byHand(bot, policyOf({ plan_approval: true }));
    const title = 'A title that goes on '.repeat(20).slice(0, limits.titleChars - 3) + 'end';
    const tasks = Array.from({ length: 100 }, (_, index) => ({ dependsOn: index > 0 ? [index] : [] }));
    const { id } = await me.projects.open(bot.number, 'Work', { plan: { ...planOf(...tasks), title } });
    const page = await browser.signIn(me, { ...phone, at: places.project(id) });
    const last = page.getByRole('article', { name: 'Task 100' });
    await see(last, 'After 99');
    await see(page.getByRole('group', { name: title }), title);
    expect((await page.locator('.detail-header').boundingBox()).height).to.be.below(80);
    expect((await last.locator('.titles').boundingBox()).width).to.be.above(300);
  });

  it('keeps the log near under five stack traces, each of which opens', async () => {
    const { me, bot } = await server.pair();
    const queue = await byHand(bot, { maxAttempts: 1 });
    await askMany(me, bot, 5);
    for (let left = 5; left > 0; left--)
      await queue.fail(await queue.claim(), { message: stackTrace('Disk full') });
    const page = await browser.signIn(bot, { ...phone, at: places.runtime(queue.id) });
    const [letters, log] = [panel(page, 'Dead letters'), panel(page, 'Job log')];
    for (const part of [letters, log]) await see(part, 'question 1');
    expect((await log.boundingBox()).y).to.be.below(2 * phone.viewport.height);
    expect((await log.boundingBox()).height).to.be.below(phone.viewport.height);
    await letters.locator('summary').first().tap();
    await expectToFit(page, 'at step29');
  });

  it('fits the longest words on Home, in the limits and on a job, and works by touch', async () => {
    const me = await server.identity('Me', 'human');
    const { bot, queue } = await ownedAgent(server, me, { maxAttempts: 1 }, long(limits.nameChars));
    await ask(me, bot, long(500));
    await queue.fail(await queue.claim(), { message: long(500) });
    const { messageId } = await ask(me, bot, long(500));
    const job = await queue.claim();
    await queue.progress(job, 1, [...stepOf(long(200)), { type: 'text', text: long(500) }]);
    const changes = await commitOf(bot, { [long(200)]: ['', `${long(500)}\n`] });
    await queue.end(job, { type: 'result', result: { reply: 'Done', usage: { costUsd: 1234.5 } }, changes });
    await ask(me, bot);
    const [running, question] = [await queue.claim(), { action: { kind: 'run', command: long(500) } }];
    await queue.askPerson(running, 1, question);

    const page = await browser.signIn(me, { ...phone, at: places.home() });
    await expectToFit(page, 'gave up', 'changed 1 file', 'The last 7 days', 'Watch the job');
    await page.getByRole('button', { name: 'Deny' }).tap();
    expect(await queue.askPerson(running, 1, question, 30_000)).to.include({ choice: 'deny' });
    await page.getByRole('button', { name: 'Limits' }).tap();
    await expectToFit(page, 'Dollars a day');
    await page.getByLabel('Jobs at once').fill('2');
    await page.getByRole('button', { name: 'Save' }).tap();
    await until(async () => (await queue.inspect()).policy.concurrency === 2);

    await page.goto(server.url + places.job(messageId));
    await expectToFit(page, 'Attempt 1', /^W{200}$/);
    await page.getByRole('radio', { name: 'Changes' }).tap();
    await expectToFit(page, 'tm changes merge', /^W{200}$/);
  });
});
