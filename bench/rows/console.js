// The console in Chromium.
import { places } from '#dist/shared/contract/console-places.js';
import { obtainProgram } from '../../scripts/setup/programs.js';
import { pairWithRuntime, untilScanned } from '../../test/support/backlog.js';
import { launchChromium, linkFor, newPage } from '../../test/support/browser.js';
import { ask } from '../../test/support/by-hand.js';
import { ownedAgent } from '../../test/support/owners.js';
import { commitOf, ownersDay, stepOf, writeEarlierDays } from '../../test/support/owners-day.js';
import { writeHistory } from '../history.js';
import { interleaved, spread, withServer } from '../measure.js';

const [messages, agents, events, diffLines] = [100_000, 20, 10_000, 5000];
const [rounds, scrollRounds, scrollFrames] = [7, 3, 120];

/** Notes the time since navigation began, by the page's own clock, of the frame that has all of these. */
function timeFrameWith(wanted) {
  const isShown = ([selector, text]) =>
    [...document.querySelectorAll(selector)].some(({ textContent }) => textContent.includes(text));
  window.shownMs = new Promise((resolve) => {
    const look = () => requestAnimationFrame(wanted.every(isShown) ? () => resolve(performance.now()) : look);
    look();
  });
}

/** Scrolls from top to end, a leap a frame. Resolves to the longest time between two frames. */
async function scrollThrough(frames) {
  const sheet = document.querySelector('.sheet');
  const nextFrame = () => new Promise(requestAnimationFrame).then(() => performance.now());
  let [before, longest] = [await nextFrame(), 0];
  for (let frame = 1; frame <= frames; frame++) {
    sheet.scrollTop = (sheet.scrollHeight * frame) / frames;
    const now = await nextFrame();
    [before, longest] = [now, Math.max(longest, now - before)];
  }
  return longest;
}

/** Opens a sign-in link in a new browser profile that has been asked for `place`. */
async function open(browser, { client, place, wanted, endsWith }) {
  const page = await newPage(browser);
  await page.addInitScript(
    (value) => localStorage.setItem('terminal-message.wanted-place', value),
    JSON.stringify({ place, until: Number.MAX_SAFE_INTEGER }),
  );
  await page.addInitScript(timeFrameWith, wanted);
  await page.goto(await linkFor(client));
  const result = await page.evaluate(async () => ({
    ms: await window.shownMs,
    scriptBytes: performance
      .getEntriesByType('resource')
      .filter(({ name }) => name.endsWith('.js'))
      .reduce((sum, { encodedBodySize }) => sum + encodedBodySize, 0),
  }));
  if (endsWith) {
    result.longestFrameMs = await page.evaluate(scrollThrough, scrollFrames);
    await page.getByText(endsWith).waitFor();
  }
  await page.context().close();
  return result;
}

async function longRoom(server) {
  const pair = await pairWithRuntime(server);
  await untilScanned(server);
  await writeHistory(server, pair, messages);
  const wanted = [['.message .markdown', `Message ${messages}`]];
  return { client: pair.me, place: places.room(pair.room), wanted };
}

async function fullHome(server) {
  const { me, agents: first } = await ownersDay(server);
  for (let count = first.length; count < agents; count++) {
    const { queue } = await ownedAgent(server, me, {}, `agent ${count}`);
    await writeEarlierDays(server, queue.id, Array(90).fill(1));
  }
  const wanted = [
    ['.request-card', 'npm install'],
    ['.entries', 'Publish the preview'],
    ['.agents', `agent ${agents - 1}`],
    ['.usage', 'others'],
  ];
  return { client: me, place: places.home(), wanted };
}

async function longJob(server) {
  const me = await server.identity('Me', 'human');
  const { bot, queue } = await ownedAgent(server, me);
  const { messageId } = await ask(me, bot);
  const job = await queue.claim();
  const fiveEvents = (n) => [
    ...stepOf(`Read file ${n}`),
    ...stepOf(`Run test ${n}`, { detail: `npm test -- ${n}`, output: '12 passing' }),
    { type: 'text', text: `Test ${n} passes, so \`retry\` is **not** the cause.` },
  ];
  const all = Array.from({ length: events / 5 }, (_, index) => fiveEvents(index + 1)).flat();
  for (let batch = 1; all.length > 0; batch++) await queue.progress(job, batch, all.splice(0, 100));
  const lines = (file) =>
    Array.from({ length: 100 }, (_, line) => `export const value_${file}_${line} = compute(${line});\n`).join(
      '',
    );
  const files = Array.from({ length: diffLines / 100 }, (_, file) => [`src/${file}.ts`, ['', lines(file)]]);
  const changes = await commitOf(bot, Object.fromEntries(files));
  await queue.end(job, { type: 'result', result: { reply: 'Done' }, changes });
  return {
    transcript: {
      client: me,
      place: places.job(messageId),
      wanted: [['.step', 'Read file 1']],
      endsWith: `Test ${events / 5} passes`,
    },
    diff: {
      client: me,
      place: places.changes(messageId),
      wanted: [['.diff-lines', 'value_0_0']],
      endsWith: `value_${files.length - 1}_99`,
    },
  };
}

export function measure() {
  const settings = { leaseSeconds: 600 };
  return withServer(async (server) => {
    const chromium = obtainProgram('chromium');
    if (!chromium) throw new Error('Chromium is missing; install it with `sudo apt install chromium`.');
    const pages = { room: await longRoom(server), home: await fullHome(server), ...(await longJob(server)) };
    const browser = await launchChromium(chromium);
    const inTurn = (times, ...names) =>
      interleaved(times, Object.fromEntries(names.map((name) => [name, () => open(browser, pages[name])])));
    try {
      const { home, room } = await inTurn(rounds, 'home', 'room');
      const { transcript, diff } = await inTurn(scrollRounds, 'transcript', 'diff');
      const row = (name, opens, field, atMost) => ({
        name,
        ...spread(opens.map((each) => each[field])),
        unit: 'ms',
        atMost,
      });
      return [
        row('Opening Home, with 20 agents', home, 'ms', 1000),
        row('Opening a room of 100,000 messages', room, 'ms', 1000),
        row('Opening a transcript of 10,000 events', transcript, 'ms'),
        row('Its longest frame while scrolling', transcript, 'longestFrameMs', 100),
        row('Opening a diff of 5,000 lines', diff, 'ms'),
        row('Its longest frame while scrolling', diff, 'longestFrameMs', 100),
        { name: "The page's script, compressed", value: home[0].scriptBytes / 1000, unit: 'KB', atMost: 150 },
      ];
    } finally {
      await browser.close();
    }
  }, settings);
}
