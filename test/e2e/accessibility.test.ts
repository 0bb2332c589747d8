import assert from 'node:assert/strict';
import { after, before, describe, it } from 'node:test';
import axe from 'axe-core';
import { startApp } from '../support/app.js';

const SCREENS = {
  laptop: { width: 1280, height: 720 },
  tablet: { width: 768, height: 1024 },
  phone: { width: 375, height: 667 },
};
/** The commands that open a dialog and change nothing. */
const DIALOGS = ['palette', 'help', 'share', 'home', 'export'];

describe('the interface', () => {
  let app, peer, page;
  before(async () => {
    app = await startApp();
    peer = await app.open('/?new=1x1');
    ({ page } = peer);
    await page.evaluate(axe.source);
  });
  after(() => app.close());

  const idsOf = (list: string) => page.evaluate((list) => terrajam.page[list].all.map(({ id }) => id), list);
  const run = (id: string) => page.evaluate((id) => void terrajam.page.commands.run(id), id);

  const found = [];
  async function audit(what: string, selector: string) {
    await page.waitForSelector(selector);
    const faults = await page.evaluate(async (selector) => {
      const { violations } = await axe.run(selector, { resultTypes: ['violations'] });
      return violations
        .filter(({ impact }) => impact === 'serious' || impact === 'critical')
        .flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html.slice(0, 200)}`));
    }, selector);
    found.push(...faults.map((fault) => `${what}: ${fault}`));
  }

  it('has nothing serious for axe-core in the page, the menu, any tool, panel or dialog', async () => {
    await audit('the page', 'html');
    await peer.click('Menu');
    await audit('the menu', '.menu');
    await peer.press('Escape');
    for (const id of await idsOf('tools')) {
      await run(`tool.${id}`);
      await page.$$eval('.tool-more', (folds) => folds.forEach((fold) => (fold.open = true)));
      if (await page.$('.tool-panel')) await audit(id, '.tool-panel');
    }
    await run('tool.raise');
    for (const id of await idsOf('panels')) {
      await run(`panel.${id}`);
      await audit(id, '.side-panel');
      await run(`panel.${id}`);
    }
    for (const id of DIALOGS) {
      await run(id);
      await audit(id, 'dialog[open]');
      await peer.press('Escape');
    }
    assert.deepEqual([...found, ...peer.errors], []);
  });

  it('gives no shortcut two meanings, and none to a key that flies or smooths', async () => {
    const shortcuts = await page.evaluate(() =>
      terrajam.page.commands.all.flatMap(({ shortcut }) => shortcut ?? []),
    );
    assert.deepEqual(
      shortcuts.filter((shortcut, index) => shortcuts.indexOf(shortcut) !== index),
      [],
    );
    // A German keyboard has Y where the camera's Z is.
    assert.deepEqual(
      shortcuts.filter((shortcut) => /^(Shift\+)?(Key)?[WASDQZEY]$/.test(shortcut)),
      [],
    );
  });

  it('runs the menu and the palette by keyboard alone', async () => {
    await (await peer.control('Menu')).focus();
    await peer.press('Enter');
    await page.waitForFunction(() => document.activeElement.role?.startsWith('menuitem'));
    await peer.press('End');
    await peer.press('Enter');
    await peer.sees('Hold to smooth');
    await peer.press('Escape');
    await peer.press('Meta', 'k');
    await page.keyboard.type('flatt\n');
    assert.equal(await page.evaluate(() => terrajam.page.editor.toolId), 'flatten');
  });

  it('takes the focus from a button into its panel, and back', async () => {
    const focused = () => page.evaluate(() => document.activeElement.ariaLabel);
    for (const button of await page.$$('.panel-buttons button')) {
      await button.focus();
      const label = await focused();
      await peer.press('Enter');
      await peer.press('Tab');
      assert.equal(await focused(), 'Close', label);
      await peer.press('Enter');
      assert.deepEqual([await focused(), await page.$('.side-panel')], [label, null]);
    }
  });

  it('animates nothing under reduced motion', async () => {
    await page.emulateMediaFeatures([{ name: 'prefers-reduced-motion', value: 'reduce' }]);
    await peer.press('?');
    assert.equal(await page.$eval('dialog', (dialog) => getComputedStyle(dialog).animationName), 'none');
    await peer.press('Escape');
  });

  for (const [name, viewport] of Object.entries(SCREENS)) {
    it(`fits a ${name}, and leaves most of it to the land`, async () => {
      await page.setViewport(viewport);
      await run('tool.look');
      await run('tool.raise');
      const boxes = await page.$$eval('.frame .surface', (cards) =>
        cards
          .filter((card) => card.checkVisibility() && !card.parentElement.closest('.surface'))
          .map((card) => ({ name: card.className, ...card.getBoundingClientRect().toJSON() })),
      );
      for (const a of boxes) {
        const isInside =
          a.left >= 0 && a.top >= 0 && a.right <= viewport.width && a.bottom <= viewport.height;
        assert.ok(isInside, `${a.name} leaves the screen`);
        const covers = (b) =>
          a !== b && a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
        assert.equal(boxes.find(covers)?.name, undefined, `something overlaps ${a.name}`);
      }
      const covered = boxes.reduce((sum, { width, height }) => sum + width * height, 0);
      assert.ok(covered < 0.3 * viewport.width * viewport.height, `${covered} pixels are covered`);
    });
  }
});
