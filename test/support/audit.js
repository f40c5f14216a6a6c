import axe from 'axe-core';
import { expect } from 'chai';
import { screens, see } from './browser.js';

/** Light at a desk and dark on a phone: between them, every colour and every layout. */
export async function audit(page, ...texts) {
  for (const text of texts) await see(page, text);
  await page.evaluate(axe.source);
  for (const [colorScheme, screen] of [
    ['dark', screens.phone],
    ['light', screens.desk],
  ]) {
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize(screen);
    const found = await page.evaluate(async () => {
      const { violations } = await window.axe.run({ resultTypes: ['violations'], preload: false });
      return violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html.slice(0, 200)}`));
    });
    expect(found, `${texts[0]}, ${colorScheme}`).to.eql([]);
  }
}
