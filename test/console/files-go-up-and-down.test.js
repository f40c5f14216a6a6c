import { randomBytes } from 'node:crypto';
import { buffer } from 'node:stream/consumers';
import { expect } from 'chai';
import { audit } from '../support/audit.js';
import { press, see, useBrowser } from '../support/browser.js';
import { field, hasFocus, holdRequests, message, openRoom, type } from '../support/conversation.js';
import { useServer } from '../support/server.js';
import { until } from '../support/waiting.js';

const picked = (name, content) => ({
  name,
  mimeType: 'application/octet-stream',
  buffer: Buffer.from(content),
});

describe('files in the console', function () {
  this.timeout(180_000);
  const browser = useBrowser();
  const server = useServer({ maxFileMb: 1 });

  const pick = (page, ...files) => page.locator('[type=file]').setInputFiles(files);

  it('go by the picker, a drop and a paste, with progress, and their message waits for them', async () => {
    const { me, bot, room } = await server.pair();
    const page = await openRoom(browser, me, room);
    const large = randomBytes(900_000);
    const network = await page.context().newCDPSession(page);
    const throttle = (uploadThroughput) =>
      network.send('Network.emulateNetworkConditions', {
        offline: false,
        latency: 0,
        downloadThroughput: -1,
        uploadThroughput,
      });
    await network.send('Network.enable');
    await throttle(10_000);

    const chooser = page.waitForEvent('filechooser');
    await page.getByRole('button', { name: 'Attach files' }).press('Enter');
    await (await chooser).setFiles([picked('large.bin', large), picked('unwanted.txt', 'no')]);
    await until(() =>
      page
        .getByRole('progressbar', { name: 'large.bin' })
        .evaluate(({ position }) => position > 0 && position < 1),
    );
    await press(page, 'Remove unwanted.txt');
    await field(page).evaluate((box) => {
      const holding = (name, content) => {
        const data = new DataTransfer();
        data.items.add(new File([content], name));
        return data;
      };
      const how = { bubbles: true, cancelable: true };
      document.body.dispatchEvent(
        new DragEvent('drop', { ...how, dataTransfer: holding('dropped.txt', '') }),
      );
      box.dispatchEvent(
        new ClipboardEvent('paste', { ...how, clipboardData: holding('pasted.txt', 'şifre') }),
      );
    });
    await field(page).press('Enter');
    await see(page, 'Sending…');
    expect((await me.getHistory(room)).messages).to.eql([]);

    await throttle(-1);
    const { files } = (await until(async () => (await bot.getHistory(room)).messages[0])).payload;
    expect(files.map(({ name }) => name)).to.eql(['large.bin', 'dropped.txt', 'pasted.txt']);
    const [first, ...others] = await Promise.all(files.map((file) => bot.files.read(file)));
    expect([first.equals(large), ...others.map(String)]).to.eql([true, '', 'şifre']);
  });

  it('say why they did not arrive, and lose neither the text nor the other files', async () => {
    const { me, room } = await server.pair();
    const page = await openRoom(browser, me, room);
    const uploads = await holdRequests(page, '**/v1/files?*');
    await pick(page, picked('huge.bin', randomBytes(1_100_000)), picked('log.txt', 'log'));
    await see(page, 'This server takes files of up to 1 MB');
    await (await uploads.next()).abort();
    await see(page, 'The transfer broke off');
    uploads.stop();
    await press(page, 'Upload log.txt again');
    await see(page, '3 B');
    await type(page, 'Here');
    await see(page.getByRole('alert'), 'a file did not arrive');
    await press(page, 'Remove huge.bin');
    await field(page).press('Enter');
    await see(message(page, 'Here'), 'log.txt');
  });

  it('are shown only if their bytes are a plain image, and are saved under a harmless name', async () => {
    const { me, bot, room } = await server.pair();
    const page = await openRoom(browser, me, room);
    const png = await page.screenshot({ clip: { x: 0, y: 0, width: 300, height: 50 } });
    const script = '<svg xmlns="http://www.w3.org/2000/svg" onload="alert(1)"/>';
    await bot.send(room, 'Look', {
      files: [
        { name: 'shot.png', data: png },
        { name: 'fake.png', type: 'image/png', data: script },
        { name: '../.<u>a\u202egnp.svg', data: script },
      ],
    });
    await see(page, 'It cannot be shown as an image');
    const small = page.getByRole('button', { name: 'Enlarge shot.png' });
    await until(() => small.locator('img').evaluate(({ naturalWidth }) => naturalWidth === 300));
    expect(await page.getByRole('log').locator('.picture img, u').count()).to.equal(1);
    await small.press('Enter');
    await page.getByRole('dialog').getByRole('img', { name: 'shot.png' }).waitFor();
    await page.keyboard.press('Escape');
    await until(() => hasFocus(small));

    const saving = page.waitForEvent('download');
    await page.getByRole('button', { name: 'Download ../.<u>agnp.svg' }).press('Enter');
    const saved = await saving;
    expect(saved.suggestedFilename()).to.equal('__u_agnp.svg');
    expect(String(await buffer(await saved.createReadStream()))).to.equal(script);
    await pick(page, picked('next.txt', 'next'));
    await audit(page, '4 B');
  });
});
