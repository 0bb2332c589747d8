import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { Camera } from '../../src/render/camera/camera.js';
import { Lens } from '../../src/render/camera/lens.js';
import { ResolutionGovernor } from '../../src/render/quality.js';

const START = { x: 100, y: 0, z: 100, yaw: 350, pitch: 40, distance: 200 };
const lensOf = (camera) => new Lens(camera.viewpoint, 800, 600);
const near = (a, b) => assert.ok(Math.abs(a - b) < 1e-6, `${a} is not ${b}`);

function cameraAt(viewpoint, { heightAt = () => 0, reducedMotion = false } = {}) {
  const camera = new Camera({ heightAt, prefersReducedMotion: () => reducedMotion });
  camera.viewpoint = viewpoint;
  return camera;
}

describe('the lens', () => {
  it('has north up and east to the right from above', () => {
    const lens = new Lens({ x: 0, y: 0, z: 0, yaw: 0, pitch: 90, distance: 100 }, 800, 600);
    const { x, y, onScreen } = lens.project({ x: 10, y: 0, z: -10 });
    assert.ok(x > 400 && y < 300 && onScreen);
  });

  it('points towards what lies behind it', () => {
    const lens = new Lens({ x: 0, y: 0, z: 0, yaw: 0, pitch: 0, distance: 10 }, 800, 600);
    const { x, behind, onScreen } = lens.project({ x: -5, y: 0, z: 50 });
    assert.ok(x < 0 && behind && !onScreen);
  });
});

describe('the camera', () => {
  it('keeps the point under the cursor in place while it zooms and orbits', () => {
    const camera = cameraAt(START);
    const anchor = { x: 140, y: 12, z: 70 };
    const before = lensOf(camera).project(anchor);
    camera.zoom(0.5, anchor);
    camera.orbit(40, 15, anchor);
    const after = lensOf(camera).project(anchor);
    near(after.x, before.x);
    near(after.y, before.y);
    assert.ok(camera.viewpoint.distance < 120);
  });

  it('stays above the ground, and short of what it zooms to', () => {
    const camera = cameraAt(START, { heightAt: () => 5 });
    camera.shift({ x: 0, y: -500, z: 0 });
    near(camera.position.y, 6);
    camera.viewpoint = START;
    for (let i = 0; i < 100; i++) camera.zoom(0.5, { x: 100, y: 5, z: 100 });
    assert.ok(camera.position.y >= 6 && camera.position.z > 100);
  });

  it('flies the short way round, and arrives', () => {
    const camera = cameraAt(START);
    camera.flyTo({ x: 900, yaw: 10 });
    camera.advance(0.35);
    near(camera.viewpoint.x, 500);
    near(camera.viewpoint.yaw, 360);
    camera.advance(1);
    assert.deepEqual([camera.viewpoint, camera.isFlying], [{ ...START, x: 900, yaw: 370 }, false]);
  });

  it('gives up a flight when the user steers', () => {
    const camera = cameraAt(START);
    camera.flyTo({ x: 900 });
    camera.orbit(5, 0);
    camera.advance(1);
    near(camera.viewpoint.x, 100);
  });

  it('jumps instead of flying under reduced motion', () => {
    const camera = cameraAt(START, { reducedMotion: true });
    camera.flyTo({ x: 900 });
    assert.deepEqual([camera.viewpoint.x, camera.isFlying], [900, false]);
  });

  it('ignores a viewpoint that is not made of numbers, and a flight to one', () => {
    const camera = cameraAt(START);
    camera.viewpoint = { ...START, x: NaN };
    camera.flyTo({ distance: Infinity });
    camera.advance(0.3);
    assert.deepEqual(camera.viewpoint, START);
  });
});

describe('the resolution governor', () => {
  const after = (governor, count, frameMs) => {
    for (let i = 0; i < count; i++) governor.record(frameMs);
    return governor.scale;
  };

  it('lowers the resolution on a slow GPU, not for one slow frame, and raises it when there is time to spare', () => {
    const governor = new ResolutionGovernor(false);
    after(governor, 1, 500);
    assert.equal(after(governor, 5, 16), 1);
    assert.equal(after(governor, 3, 80), 0.7);
    assert.equal(after(governor, 500, 30), 0.7);
    assert.equal(after(governor, 100, 16), 1);
  });
});
