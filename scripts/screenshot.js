// Makes docs/console.png again, from sample data on a real server: npm run screenshot
import { fileURLToPath } from 'node:url';
import { goTo, launchChromium, linkFor, newPage, see, untilLive } from '../test/support/browser.js';
import { busyDay } from '../test/support/busy-day.js';
import { mochaGlobalSetup, mochaGlobalTeardown } from '../test/support/postgres.js';
import { TestServer } from '../test/support/server.js';
import { obtainProgram } from './setup/programs.js';

const chromium = obtainProgram('chromium');
if (!chromium) throw new Error('Chromium is missing; install it with `sudo apt install chromium`.');

const browser = await launchChromium(chromium);
const server = new TestServer();
await mochaGlobalSetup();
try {
  await server.open();
  // In the evening, when the day's spend has a shape.
  const evening = new Date().setUTCHours(20, 20);
  await server.setClock(evening);
  const { bot } = await busyDay(server);
  const page = await newPage(browser, { viewport: { width: 1280, height: 972 }, reducedMotion: 'reduce' });
  await page.clock.setFixedTime(evening);
  await page.goto(await linkFor(bot));
  await untilLive(page);
  await goTo(page, 'Runtimes');
  for (const text of ['From Operator', 'Then tag', 'Is main ready', 'Draft the', 'reported none'])
    await see(page.getByRole('group', { name: 'assistant' }), text);
  await page.mouse.move(0, 0);
  await page.screenshot({ path: fileURLToPath(new URL('../docs/console.png', import.meta.url)) });
} finally {
  await browser.close();
  await server.close();
  await mochaGlobalTeardown();
}
