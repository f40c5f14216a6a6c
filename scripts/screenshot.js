// Makes docs/console.png again, from sample data on a real server: npm run screenshot
import { fileURLToPath } from 'node:url';
import { launchChromium, linkFor, newPage, press, see, untilLive } from '../test/support/browser.js';
import { ownersDay } from '../test/support/owners-day.js';
import { startCluster, stopCluster } from '../test/support/postgres.js';
import { TestServer } from '../test/support/server.js';
import { obtainProgram } from './setup/programs.js';

const chromium = obtainProgram('chromium');
if (!chromium) throw new Error('Chromium is missing; install it with `sudo apt install chromium`.');

const browser = await launchChromium(chromium);
const server = new TestServer({ leaseSeconds: 600 });
await startCluster();
try {
  await server.open();
  const { me } = await ownersDay(server);
  const page = await newPage(browser, { viewport: { width: 1280, height: 1280 }, reducedMotion: 'reduce' });
  await page.goto(await linkFor(me));
  await untilLive(page);
  await press(page, 'Not now');
  for (const text of ['Publish the preview', 'changed 2 files', 'The last 7 days']) await see(page, text);
  await page.locator('[aria-disabled]').first().waitFor({ state: 'detached' });
  await page.mouse.move(0, 0);
  await page.screenshot({ path: fileURLToPath(new URL('../docs/console.png', import.meta.url)) });
} finally {
  await browser.close();
  await server.close();
  await stopCluster();
}
