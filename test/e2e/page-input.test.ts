import assert from 'node:assert/strict';
import { after, afterEach, before, describe, it } from 'node:test';
import { startApp } from '../support/app.js';
import { until } from '../support/until.js';

describe('input in a real browser', () => {
  let app, peer, devtools;
  before(async () => {
    app = await startApp();
    peer = await app.open('/?new=2x2', { viewport: { width: 900, height: 560, hasTouch: true } });
    devtools = await peer.page.createCDPSession();
  });
  afterEach(async () => {
    while ((await peer.info()).edits > 0) await peer.page.evaluate(() => terrajam.undo());
    await peer.settled();
    await peer.press('1');
    assert.deepEqual(peer.errors, []);
  });
  after(() => app.close());

  const state = () =>
    peer.page.evaluate(() => {
      const { editor, view } = terrajam.page;
      return { tool: editor.toolId, isBusy: editor.isBusy, viewpoint: view.camera.viewpoint };
    });
  const restore = (viewpoint) =>
    peer.page.evaluate((to) => void (terrajam.page.view.camera.viewpoint = to), viewpoint);
  const LINE = [
    [150, 150],
    [190, 150],
  ];

  it('lowers while Shift is held', async () => {
    await peer.page.keyboard.down('Shift');
    await peer.drag(LINE);
    await peer.page.keyboard.up('Shift');
    assert.ok((await peer.heightAt(170, 150)) < -1);
  });

  it('smooths while E is held', async () => {
    await peer.apply({ tool: 'raise', inner: 20, outer: 20, power: 4, points: [[170, 150]] });
    await peer.page.keyboard.down('e');
    await peer.drag([
      [140, 150],
      [200, 150],
    ]);
    await peer.page.keyboard.up('e');
    const [inside, outside] = [await peer.heightAt(189, 150), await peer.heightAt(191, 150)];
    assert.ok(inside < 3.5 && outside > 0.5 && outside < inside, `${inside} m, then ${outside} m`);
  });

  it('flattens to the height where the stroke began', async () => {
    await peer.apply({ tool: 'raise', inner: 15, outer: 20, power: 3, points: [[150, 150]] });
    await peer.click('Flatten');
    await peer.fill('Power, exact', '1');
    await peer.drag([
      [150, 150],
      [220, 150],
    ]);
    assert.ok(Math.abs((await peer.heightAt(200, 150)) - 3) < 0.01);
  });

  it('keeps working while the mouse holds still, until Esc takes it all back', async () => {
    await peer.drag([[170, 150]], async () => {
      await until('a piece is committed', async () => (await peer.heightAt(170, 150)) > 2);
      await peer.press('Escape');
    });
    assert.deepEqual([await peer.heightAt(170, 150), (await peer.info()).edits], [0, 0]);
  });

  it('ends the stroke when the window loses the focus', async () => {
    await peer.drag(LINE, async () => {
      await peer.page.evaluate(() => dispatchEvent(new Event('blur')));
      assert.equal((await state()).isBusy, false);
    });
    assert.equal((await peer.info()).edits, 1);
  });

  it('adds a block at a click on an empty slot', async () => {
    await peer.click('Add blocks');
    await peer.drag([[200, -30]]);
    assert.equal(await peer.heightAt(200, -30), 0);
  });

  it('takes a pen’s pressure', async () => {
    const pen = { ...(await peer.screenOf(170, 150)), pointerType: 'pen', button: 'left', clickCount: 1 };
    await devtools.send('Input.dispatchMouseEvent', {
      ...pen,
      type: 'mousePressed',
      force: 0.25,
      timestamp: 1,
    });
    await devtools.send('Input.dispatchMouseEvent', { ...pen, type: 'mouseReleased', timestamp: 1 });
    const pressures = await peer.page.evaluate(() =>
      terrajam.page.doc.log.edits.at(-1).values.points.map(({ pressure }) => pressure),
    );
    assert.deepEqual([...new Set(pressures)], [0.25]);
  });

  it('sculpts with one finger, and moves the camera with two', async () => {
    const touch = (type, ...points) =>
      devtools.send('Input.dispatchTouchEvent', {
        type,
        touchPoints: points.map(([x, y], id) => ({ x, y, id })),
      });
    await touch('touchStart', [500, 300]);
    await touch('touchMove', [560, 300]);
    await touch('touchEnd');
    await until('the finger’s stroke is in', async () => (await peer.info()).edits === 1);

    const { viewpoint } = await state();
    await touch('touchStart', [500, 300]);
    await touch('touchStart', [500, 300], [600, 300]);
    await touch('touchMove', [450, 300], [650, 300]);
    await touch('touchEnd');
    await until('the pinch zooms', async () => (await state()).viewpoint.distance < viewpoint.distance);
    assert.equal((await peer.info()).edits, 1);
    await restore(viewpoint);
  });

  it('takes AZERTY’s digits by position and its Ctrl+Z by letter', async () => {
    const press = async (key, code, modifiers = 0) => {
      for (const type of ['keyDown', 'keyUp'])
        await devtools.send('Input.dispatchKeyEvent', { type, key, code, modifiers });
    };
    await press('é', 'Digit2');
    assert.equal((await state()).tool, 'lower');
    await peer.drag(LINE);
    const CTRL = 2;
    await press('z', 'KeyW', CTRL);
    assert.equal((await peer.info()).edits, 0);
  });

  it('leaves the keys to a text field', async () => {
    const before = await state();
    await (await peer.control('World name')).evaluate((field) => (field.focus(), field.select()));
    await peer.page.keyboard.type('wasd 2b?\n');
    assert.deepEqual(await state(), before);
    assert.equal(await peer.page.title(), 'wasd 2b? · Terrajam');
  });

  it('leaves Space to the camera after a click on Undo', async () => {
    const dab = { tool: 'raise', inner: 1, outer: 2, power: 1, points: [[5, 5]] };
    await peer.apply([dab, dab]);
    await peer.click('Undo');
    await peer.page.mouse.move(500, 300);
    await peer.press('Space');
    assert.equal((await peer.info()).edits, 1);
  });

  it('sculpts with the keyboard alone', async () => {
    await peer.command('Lower');
    await peer.page.focus('canvas');
    await peer.press('Enter');
    assert.equal((await peer.info()).edits, 0);
    await peer.press('Tab');
    await peer.press('Shift', 'Tab');
    await peer.press('Enter');
    assert.ok((await peer.info()).minHeight < 0);
  });

  it('rejects an invalid scripted edit, and changes nothing', async () => {
    const good = { tool: 'raise', inner: 1, outer: 2, power: 1, points: [[5, 5]] };
    await assert.rejects(peer.apply([good, { ...good, inner: 3 }]), /inner must not be above outer/);
    assert.equal((await peer.info()).edits, 0);
  });

  it('explains a mangled link, a bad size and a missing WebGL 2', async () => {
    const withoutWebGL = (page) =>
      page.evaluateOnNewDocument('HTMLCanvasElement.prototype.getContext = () => null');
    for (const [address, message, prepare] of [
      [peer.link().slice(0, -5), /"key" is cut off/],
      ['/?new=big', /big.*like 4x4/],
      ['/?new=4x999', /4x999.*128/],
      ['/', /WebGL 2.*hardware acceleration/, withoutWebGL],
    ]) {
      const visitor = await app.open(address, { ready: false, prepare });
      await visitor.sees(message);
      await assert.rejects(visitor.ready(), message);
      await visitor.close();
    }
  });
});
