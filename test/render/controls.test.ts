import { expect } from 'chai';
import { Camera } from '../../src/render/camera/camera.js';
import { CameraControls } from '../../src/render/camera/controls.js';
import { Lens } from '../../src/render/camera/lens.js';
import { hitLevel } from '../../src/render/geometry.js';
import { until } from '../support/until.js';

const START = { x: 0, y: 0, z: 0, yaw: 0, pitch: 50, distance: 200 };

describe('the camera’s controls', () => {
  let canvas, view, controls, lifetime, toolEvents;

  beforeEach(() => {
    canvas = document.body.appendChild(document.createElement('canvas'));
    canvas.style.cssText = 'position: fixed; left: 0; top: 0; width: 400px; height: 300px';
    const camera = new Camera({ heightAt: () => 0, prefersReducedMotion: () => false });
    camera.viewpoint = START;
    view = {
      camera,
      get lens() {
        return new Lens(camera.viewpoint, 400, 300);
      },
      pick: (x, y) => hitLevel(view.lens.rayAt(x, y), 0),
      requestFrame() {},
    };
    toolEvents = [];
    for (const type of ['pointerdown', 'pointermove', 'pointerup'])
      canvas.addEventListener(type, () => toolEvents.push(type));
    lifetime = new AbortController();
    controls = new CameraControls(canvas, view, lifetime.signal);
  });

  afterEach(() => {
    lifetime.abort();
    canvas.remove();
  });

  const point = (type, [clientX, clientY], init) =>
    canvas.dispatchEvent(new PointerEvent(`pointer${type}`, { clientX, clientY, ...init }));
  const key = (type, init, target = document.body) =>
    target.dispatchEvent(new KeyboardEvent(`key${type}`, { bubbles: true, ...init }));

  function drag(from, to, init) {
    point('down', from, init);
    point('move', to, init);
    point('up', to, init);
  }

  async function hold(init, target = undefined) {
    key('down', init, target);
    const pressed = performance.now();
    await until('some time has passed', () => performance.now() > pressed + 5);
    key('up', init, target);
  }

  function expectAt(place, [x, y]) {
    expect(view.lens.project(place).x).to.be.closeTo(x, 0.01);
    expect(view.lens.project(place).y).to.be.closeTo(y, 0.01);
  }

  it('leaves a left drag to the tool, unless the tool is for looking', () => {
    drag([200, 150], [260, 150], { button: 0 });
    expect([view.camera.viewpoint, toolEvents.length]).to.eql([START, 3]);
    controls.primaryDrag = 'look';
    drag([200, 150], [260, 150], { button: 0 });
    expect([view.camera.viewpoint.yaw, toolEvents.length]).to.eql([18, 3]);
  });

  for (const [name, init] of [
    ['right', { button: 2 }],
    ['Alt+left', { button: 0, altKey: true }],
  ]) {
    it(`orbits about the ground under a ${name} drag`, () => {
      const pivot = view.pick(100, 200);
      drag([100, 200], [200, 250], init);
      expect([view.camera.viewpoint.yaw, view.camera.viewpoint.pitch, toolEvents]).to.eql([30, 65, []]);
      expectAt(pivot, [100, 200]);
    });
  }

  it('keeps the ground under a middle drag, or a drag with Space held', () => {
    const place = view.pick(100, 200);
    drag([100, 200], [300, 120], { button: 1 });
    expectAt(place, [300, 120]);
    key('down', { code: 'Space' });
    drag([300, 120], [50, 50], { button: 0 });
    expectAt(place, [50, 50]);
  });

  it('zooms to the cursor by wheel and by pinch, and keeps the page from zooming', () => {
    const place = view.pick(320, 90);
    for (const init of [{ deltaY: -120 }, { deltaY: -3, deltaMode: 1 }, { deltaY: -15, ctrlKey: true }]) {
      const { y } = view.camera.position;
      const event = new WheelEvent('wheel', { clientX: 320, clientY: 90, cancelable: true, ...init });
      canvas.dispatchEvent(event);
      expect(view.camera.position.y / y).to.be.within(0.8, 0.9);
      expect(event.defaultPrevented).to.be.true;
      expectAt(place, [320, 90]);
    }
  });

  it('takes over from the tool when a second finger lands, and follows the fingers', () => {
    const [first, second] = [
      { pointerType: 'touch', pointerId: 1, isPrimary: true },
      { pointerType: 'touch', pointerId: 2 },
    ];
    let takeovers = 0;
    controls.tookOver.on(() => takeovers++);
    const [place, { y }] = [view.pick(200, 150), view.camera.position];
    point('down', [150, 150], first);
    point('down', [250, 150], second);
    point('move', [350, 150], second);
    point('up', [350, 150], second);
    point('up', [150, 150], first);
    expect([takeovers, toolEvents]).to.eql([1, ['pointerdown']]);
    expect(view.camera.position.y).to.be.closeTo(y / 2, 0.01);
    expectAt(place, [250, 150]);
    drag([10, 10], [20, 20], first);
    expect(toolEvents).to.have.length(4);
  });

  it('flies by the keys’ positions, whatever their letters', async () => {
    const moves = {
      KeyW: [0, 0, -1],
      KeyS: [0, 0, 1],
      KeyA: [-1, 0, 0],
      KeyD: [1, 0, 0],
      KeyQ: [0, 1, 0],
      KeyZ: [0, -1, 0],
    };
    for (const [code, expected] of Object.entries(moves)) {
      view.camera.viewpoint = START;
      await hold({ code, key: 'é' });
      const { x, y, z } = view.camera.viewpoint;
      expect(
        [x, y, z].map((value) => Math.sign(Math.round(value * 1000)) + 0),
        code,
      ).to.eql(expected);
    }
  });

  it('stays still while typing, in a shortcut, when disabled and after losing the focus', async () => {
    const input = document.body.appendChild(document.createElement('input'));
    await hold({ code: 'KeyW' }, input);
    input.remove();
    await hold({ code: 'KeyZ', ctrlKey: true });
    await hold({ code: 'KeyS', metaKey: true });
    key('down', { code: 'KeyW' });
    window.dispatchEvent(new Event('blur'));
    expect(controls.keys.isMoving).to.be.false;
    controls.enabled = false;
    await hold({ code: 'KeyW' });
    drag([100, 200], [200, 250], { button: 2 });
    expect(view.camera.viewpoint).to.eql(START);
  });
});
