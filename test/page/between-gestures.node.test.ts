import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { Signal } from '../../src/base/signal.js';
import { betweenGestures } from '../../src/page/between-gestures.js';

const QUIET_MS = 1000;

function setUp(test, choreMs = 0) {
  test.mock.timers.enable({ apis: ['setTimeout', 'Date'] });
  test.mock.method(performance, 'now', () => Date.now());
  const page = { editor: { isBusy: false }, view: { camera: { moved: new Signal() } } };
  const runs: number[] = [];
  const ask = betweenGestures(page, QUIET_MS, async () => {
    runs.push(Date.now());
    if (choreMs > 0) await new Promise((resolve) => setTimeout(resolve, choreMs));
  });
  /** Lets time pass, and calls `each` every tenth of a second. */
  async function pass(ms: number, each = () => {}) {
    for (let passed = 0; passed < ms; passed += 100) {
      each();
      test.mock.timers.tick(100);
      await new Promise(setImmediate);
    }
  }
  return { page, runs, ask, pass };
}

describe('a chore between gestures', () => {
  it('waits for quiet, but not for ever', async (test) => {
    const { runs, ask, pass } = setUp(test);
    await pass(10_500, ask);
    await pass(5000);
    assert.deepEqual(runs, [10_000, 11_400]);
  });

  it('waits for the end of a stroke, and for the camera to rest', async (test) => {
    const { page, runs, ask, pass } = setUp(test);
    page.editor.isBusy = true;
    await pass(20_000, ask);
    page.editor.isBusy = false;
    await pass(5000, () => page.view.camera.moved.emit());
    assert.deepEqual(runs, []);
    await pass(2000);
    assert.equal(runs.length, 1);
  });

  it('rests the longer, the longer it took', async (test) => {
    const { runs, ask, pass } = setUp(test, 500);
    ask();
    await pass(2000);
    ask();
    await pass(30_000);
    assert.deepEqual(runs, [1000, 21_000]);
  });
});
