import { limits } from '@terminal-message/sdk';
import { expect } from 'chai';
import { places } from '#dist/shared/contract/console-places.js';
import { audit } from '../support/audit.js';
import { linkFor, plainHost, press, pressByKeys, see, useBrowser } from '../support/browser.js';
import { ask } from '../support/by-hand.js';
import { field, hasFocus, message, openRoom, untilInView } from '../support/conversation.js';
import { invited, ownedAgent } from '../support/owners.js';
import { commitOf } from '../support/owners-day.js';
import { useServer } from '../support/server.js';
import { until } from '../support/waiting.js';

const step = (id, title, end) => [
  { type: 'step', id, title },
  { type: 'step', id, phase: 'end', ...end },
];

describe("an agent's work in a conversation", function () {
  this.timeout(180_000);
  const browser = useBrowser();
  const server = useServer({ leaseSeconds: 600 });
  afterEach(() => server.setClock());

  async function atWork(asker) {
    const me = await server.identity('Me', 'human');
    const { bot, queue } = await ownedAgent(server, me, { maxHandlerSeconds: 600 });
    const reader = asker ? await invited(server, me, ['coder'], asker) : me;
    const { messageId, conversationId: room } = await ask(reader, bot, 'Fix the build');
    const job = await queue.claim();
    return { me, bot, queue, job, room, messageId, page: await openRoom(browser, reader, room) };
  }

  it('shows steps and text as they come, and then the answer, which leads to them and to its job', async () => {
    const { queue, job, messageId, page } = await atWork();
    const work = page.getByRole('group', { name: 'Work in progress' });
    await queue.progress(job, 1, [
      ...step('a', '<u>npm</u> test', { output: '\u001b[31m1 failing', failed: true }),
      { type: 'text', text: 'It is **the' },
    ]);
    await see(work, 'It is **the');
    await queue.progress(job, 2, [{ type: 'text', text: ' retry**.' }]);
    await see(work.locator('strong'), 'the retry');
    await pressByKeys(work.getByRole('button', { name: '<u>npm</u> test failed' }));
    await queue.progress(
      job,
      3,
      Array.from({ length: 20 }, (_, n) => ({ type: 'note', text: `Note ${n}` })),
    );
    await see(work, 'Note 19');
    expect(await work.locator('.output').textContent()).to.equal('1 failing');
    expect(await work.getByRole('link', { name: 'Open the job' }).getAttribute('href')).to.equal(
      places.job(messageId, queue.id),
    );

    await queue.fail(job);
    await server.advanceClock(60_000);
    const again = await queue.claim();
    await queue.progress(again, 1, [{ type: 'note', text: 'Once more' }]);
    await see(work, 'Once more');
    expect(await work.textContent())
      .to.include('Attempt 2')
      .and.not.include('the retry');
    await queue.finish(again, { reply: 'Mended.' });
    const answer = message(page, 'Mended.');
    await press(answer, 'Steps');
    for (const text of ['Attempt 1', 'the retry', 'Attempt 2', 'Once more']) await see(answer, text);
    expect(await work.count()).to.equal(0);
    expect(await answer.getByRole('link', { name: 'Open the job' }).getAttribute('href')).to.equal(
      places.job(messageId),
    );
  });

  it("shows a webhook's question, and the request that it leads to, as the webhook's and not as mine", async () => {
    const me = await server.identity('Me', 'human');
    const { queue } = await ownedAgent(server, me, { maxHandlerSeconds: 600 });
    const { url, secret } = await me.hooks.add('coder', { name: 'ci', template: 'The build is red' });
    await fetch(url, { method: 'POST', headers: { authorization: `Bearer ${secret}` } });
    const job = await queue.claim();
    await queue.askPerson(job, 1, { action: { kind: 'run', command: 'make' } });
    const page = await openRoom(browser, me, job.facts.message.conversationId);
    await see(message(page, 'The build is red').locator('.byline'), 'Webhook ci');
    await see(page.getByRole('group', { name: 'Permission request' }), 'It is working for the webhook ci.');
  });

  it('leads from an answer to its changes, and back', async () => {
    const { bot, queue, job, page } = await atWork();
    const commit = await commitOf(bot, { 'a.ts': ['old\n', 'new\n'] });
    await queue.end(job, { type: 'result', result: { reply: 'Done.' }, changes: commit });
    const changes = page.getByRole('link', { name: 'Review the changes' });
    expect(await changes.textContent()).to.match(/1 file on tm\/.*\+1 −1$/);
    await changes.click();
    await see(page, 'tm changes merge');
    await see(page.locator('.diff'), '+new');
    await page.goBack();
    await untilInView(changes);
    expect(await page.getByRole('log').textContent()).to.not.include('changes.diff');
  });

  it('shows the end of 10,000 events, and all of them on request, and to another asker only that steps happen', async () => {
    const { queue, job, page } = await atWork('Deniz');
    const events = Array.from({ length: 2500 }, (_, n) => [
      ...step(`s${n}`, `Secret ${n}`, {}),
      { type: 'text', text: 'Said ' },
      { type: 'text', text: `${n}.` },
    ]);
    await queue.progress(job, 1, events.flat());
    const work = page.getByRole('group', { name: 'Work in progress' });
    await untilInView(work.getByText('Said 2499.'));
    await press(work, 'Show 4,992 earlier');
    await untilInView(work.getByText('Said 0.'));
    await page.getByRole('button', { name: 'Go to the latest' }).click();
    await untilInView(work.getByText('Said 2499.'));
    expect(await work.textContent())
      .to.include('A step')
      .and.not.include('Secret')
      .and.not.include('Open the job');
  });

  it('puts a request in place, whole and harmless, and takes each kind of answer from the keyboard', async () => {
    const { queue, job, page } = await atWork();
    const waiting = page.locator('.request-card.waiting');
    const outcome = (number, question) => queue.askPerson(job, number, question, 30_000);
    async function put(number, question, shown) {
      await queue.askPerson(job, number, question);
      await see(waiting, shown);
    }

    const command = {
      action: { kind: 'run', command: `echo <b>hi</b>\u001b[2K\u202e\n${'x'.repeat(20_000)}; rm -r build` },
    };
    await put(1, command, 'asks to run a command of 2 lines');
    expect(await waiting.locator('pre').textContent()).to.equal(
      `echo <b>hi</b><U+001B>[2K<U+202E>\n${'x'.repeat(20_000)}; rm -r build`,
    );
    await waiting.getByRole('textbox').fill('Keep the build');
    await page.reload();
    expect(await waiting.getByRole('button', { name: 'Allow once' }).isDisabled()).to.equal(true);
    await waiting.getByRole('textbox').press('Enter');
    expect(await outcome(1, command)).to.include({ choice: 'deny', text: 'Keep the build' });
    await see(page, 'Denied');
    await until(() => hasFocus(page.getByRole('group', { name: 'Permission request' })));

    const question = { text: 'Which **branch**?', choices: ['main', 'next'], allowText: true };
    await put(2, question, 'Which branch?');
    await waiting.getByRole('textbox').fill('A new one');
    await waiting.getByRole('textbox').press('Enter');
    expect(await outcome(2, question)).to.include({ state: 'answered', text: 'A new one' });

    const edit = {
      action: { kind: 'edit', paths: ['a.ts'], ordinary: true, diff: '--- not a header\n+new\u200b\n same' },
    };
    await put(3, edit, 'asks to edit 1 file');
    expect(await waiting.locator('.removed, .added').allTextContents()).to.eql([
      '--- not a header',
      '+new<U+200B>',
    ]);
    const always = waiting.getByRole('button', { name: 'Always allow', disabled: false });
    await pressByKeys(always);
    expect(await outcome(3, edit)).to.include({ choice: 'always' });

    await put(4, { action: { kind: 'read', paths: ['.env'] } }, 'asks to read 1 file');
    await queue.finish(job, { reply: 'I did without.' });
    await see(page, 'Withdrawn');
    expect(await waiting.count()).to.equal(0);
  });

  it('renders Markdown with no HTML, script or remote image, joins a long answer, and copies code on plain HTTP', async () => {
    const me = await server.identity('Me', 'human');
    const { bot, queue } = await ownedAgent(server, me);
    const { conversationId: room } = await ask(me, bot);
    const code = `${'let a = "<i>";\n'.repeat(1100)}done();`;
    const whole = [
      '# Title\n\n- one\n- `two`\n\n| a |\n|--:|\n| 1 |',
      '<img src=x onerror=alert(1)> ![chart](https://images.example/c.png) [run](javascript:alert(1)) [file](/etc/hosts)',
      'See https://docs.example/a &#x202e;\u001b[31mred',
      `\`\`\`js\n${code}\n\`\`\``,
    ].join('\n\n');
    await queue.finish(await queue.claim(), {
      replyParts: [whole.slice(0, limits.textBytes), whole.slice(limits.textBytes)],
    });
    await bot.send(room, `${'|a'.repeat(200)}|\n${'|-'.repeat(200)}|\n${'b\n'.repeat(200)}`);
    const page = await browser.visit(await linkFor(me, server.url.replace('127.0.0.1', plainHost)));
    await page.getByRole('navigation').getByRole('link', { name: 'Conversations' }).click();
    const answer = message(page, 'Title').locator('.markdown');
    expect(await answer.locator('pre').textContent()).to.equal(code);
    expect(await answer.locator('li, td').allTextContents()).to.eql(['one', 'two', '1']);
    expect(await answer.textContent())
      .to.include('<img src=x onerror=alert(1)> Image: chart [run](javascript:alert(1)) file')
      .and.include('/a red');
    const links = await answer
      .getByRole('link')
      .evaluateAll((all) => all.map(({ href, rel }) => `${href} ${rel}`));
    expect(links).to.eql([
      'https://images.example/c.png noopener noreferrer',
      'https://docs.example/a noopener noreferrer',
    ]);
    expect(await page.getByRole('log').locator('img, i, td').count()).to.equal(1);

    await press(answer, 'Copy the code');
    await answer.getByRole('button', { name: 'Copied' }).waitFor();
    await field(page).press('ControlOrMeta+V');
    expect(await field(page).inputValue()).to.equal(code);
  });

  it('drops a message that is erased, from here or elsewhere, with its quotes and its preview', async () => {
    const { me, bot, queue, job, room, page } = await atWork();
    await queue.finish(job, { reply: 'The key is hunter2' });
    const { messageId } = (await me.getHistory(room)).messages.at(-1);
    await bot.send(room, 'Between');
    await bot.send(room, 'As I said', { replyTo: messageId });
    const last = await me.send(room, 'Mine is swordfish', { kind: 'information' });
    await see(message(page, 'As I said'), 'hunter2');
    await see(page.getByRole('list', { name: 'Conversations' }), 'swordfish');

    await me.erase(room, last.messageId);
    await until(async () => !(await page.locator('body').textContent()).includes('swordfish'));
    page.once('dialog', (dialog) => dialog.accept());
    await press(message(page, 'The key is hunter2'), 'More');
    await press(page, 'Erase');
    await until(async () => !(await page.locator('body').textContent()).includes('hunter2'));
    expect(await page.getByText('This message was erased.').count()).to.equal(2);
    expect((await me.rooms.get(room)).erasures).to.equal(2);
  });

  it('gives axe-core no violation', async () => {
    const { bot, queue, job, room, page } = await atWork();
    await bot.send(
      room,
      '## Plan\n\n1. [Read](https://docs.example) `it`\n\n> Then\n\n```sh\nnpm test\n```\n\n| a |\n|-|\n| 1 |',
      { files: [{ name: 'a.log', data: 'a' }] },
    );
    await queue.progress(job, 1, [
      ...step('a', 'npm test', { output: 'no', failed: true }),
      { type: 'note', text: 'Resumed' },
    ]);
    await queue.askPerson(job, 1, {
      action: { kind: 'edit', paths: ['a.ts'], diff: '@@ -1 +1 @@\n-old\n+new\u202e' },
    });
    await page.getByRole('button', { name: 'npm test failed' }).click();
    await page.getByRole('button', { name: 'More' }).first().click();
    await audit(page, 'Allow once', 'Resumed', 'a.log', 'Copy a link');
  });
});
