// The console in Chromium.
import { obtainProgram } from '../../scripts/setup/programs.js';
import { goTo, launchChromium, linkFor, newPage, see } from '../../test/support/browser.js';
import { pairWithRuntime, untilScanned } from '../../test/support/backlog.js';
import { writeHistory } from '../history.js';
import { spread, withServer } from '../measure.js';

const [messages, rounds] = [100_000, 7];
const lastText = `Message ${messages}`;

/** Notes the time since navigation began, by the page's own clock, of the frame that has the room's last message. */
function timeLastMessage(text) {
  window.openedMs = new Promise((resolve) => {
    const look = () => {
      const shown = document.querySelector('.message:last-child .markdown')?.textContent === text;
      requestAnimationFrame(shown ? () => resolve(performance.now()) : look);
    };
    look();
  });
}

async function open(browser, me) {
  const page = await newPage(browser);
  await page.addInitScript(timeLastMessage, lastText);
  await page.goto(await linkFor(me));
  const result = await page.evaluate(async () => ({
    ms: await window.openedMs,
    scriptBytes: performance
      .getEntriesByType('resource')
      .filter(({ name }) => name.endsWith('.js'))
      .reduce((sum, { encodedBodySize }) => sum + encodedBodySize, 0),
  }));
  await goTo(page, 'Projects');
  await see(page, 'tm projects open');
  await page.evaluate(timeLastMessage, lastText);
  const clickMs = await page.evaluate(async () => {
    const start = performance.now();
    document.querySelector('nav a').click();
    return (await window.openedMs) - start;
  });
  await page.context().close();
  return { ...result, clickMs };
}

export function measure() {
  return withServer(async (server) => {
    const chromium = obtainProgram('chromium');
    if (!chromium) throw new Error('Chromium is missing; install it with `sudo apt install chromium`.');
    const pair = await pairWithRuntime(server);
    await untilScanned(server);
    await writeHistory(server, pair, messages);
    const browser = await launchChromium(chromium);
    const opens = [];
    try {
      while (opens.length < rounds) opens.push(await open(browser, pair.me));
    } finally {
      await browser.close();
    }
    return [
      {
        name: 'Opening a room of 100,000 messages',
        ...spread(opens.map(({ clickMs }) => clickMs)),
        unit: 'ms',
        atMost: 1000,
      },
      {
        name: 'The same from a sign-in link, with nothing cached',
        ...spread(opens.map(({ ms }) => ms)),
        unit: 'ms',
        atMost: 1000,
      },
      { name: "The page's script, compressed", value: opens[0].scriptBytes / 1000, unit: 'KB', atMost: 150 },
    ];
  });
}
