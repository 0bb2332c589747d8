import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { jamLog } from '../../bench/jam-log.mjs';
import { copyOf, dab, fingerprintOf, newWorld } from '../support/worlds.js';

const schedulerOf = (world) => world.engine.calls.require().main;
const nextTask = () => new Promise(setImmediate);
const raise = (world) => world.doc.commit([world.doc.parse(dab('raise', [64, 64], 8, 1))]);

function record(signal) {
  const sent = [];
  signal.on((value) => sent.push(value));
  return sent;
}

/** Makes every slice end after a dozen steps, whatever the machine's speed. */
function slowClock(test) {
  let nowMs = 0;
  test.mock.method(performance, 'now', () => (nowMs += 1));
}

async function sculpted() {
  const world = newWorld();
  await world.apply(jamLog(300, 256, 2));
  return world;
}

describe('an idle scheduler', () => {
  it('answers all the requests of one task with one update', async () => {
    const world = newWorld();
    await world.settled();
    const scheduler = schedulerOf(world);
    const updates = record(scheduler.updated);
    for (let count = 0; count < 3; count++) raise(world);
    assert.equal(await world.heightAt(64, 64), 3);
    assert.deepEqual(
      updates.map(({ request }) => request),
      [scheduler.requested],
    );
  });

  it('refuses cached heights, since it has nothing to catch up with', async () => {
    const world = await sculpted();
    assert.equal(await world.adopt(await world.snapshot()), false);
  });

  it('frees its tiles as soon as it is closed, and ignores later requests', async () => {
    const scheduler = schedulerOf(await sculpted());
    const updates = record(scheduler.updated);
    scheduler.close();
    assert.deepEqual([scheduler.published.tiles.size, scheduler.replay.checkpoints.length], [0, 0]);
    scheduler.refresh();
    await scheduler.verified();
    assert.deepEqual(updates, []);
  });
});

describe('a working scheduler', () => {
  it('finishes its pass, then answers the requests made meanwhile, before it is idle', async (test) => {
    const source = await sculpted();
    slowClock(test);
    const world = copyOf(source);
    const scheduler = schedulerOf(world);
    const updates = record(scheduler.updated);
    await nextTask();
    const stepsWhenIdle = scheduler.whenIdle(() => scheduler.shownSteps.length);
    const first = scheduler.requested;
    raise(world);
    await nextTask();
    raise(world);
    assert.equal(await stepsWhenIdle, schedulerOf(source).shownSteps.length + 2);
    assert.deepEqual(
      updates.map(({ request }) => request),
      [first, first + 2],
    );
  });

  it('reports the progress of a long pass to its end, and none for a short one', async (test) => {
    const source = await sculpted();
    slowClock(test);
    const world = copyOf(source);
    const reports = record(world.progress);
    await world.settled();
    const total = schedulerOf(world).shownSteps.length;
    assert.deepEqual(reports.pop(), { done: total, total });
    assert.ok(reports.length > 1 && reports.every(({ done }) => done < total));
    reports.length = 0;
    await world.apply(dab('raise', [64, 64], 8, 1));
    assert.deepEqual(reports, []);
  });

  it('ends its progress when cached heights show, and goes on to verify them', async (test) => {
    const source = await sculpted();
    const snapshot = await source.snapshot();
    slowClock(test);
    const world = copyOf(source);
    const reports = record(world.progress);
    while (reports.length === 0) await nextTask();
    assert.equal(await world.adopt(snapshot), true);
    await world.settled();
    const { cachedTerrain } = schedulerOf(world);
    assert.equal(cachedTerrain.isShown, true);
    reports.length = 0;
    await world.verified();
    assert.equal(cachedTerrain.isShown, false);
    const total = schedulerOf(world).shownSteps.length;
    assert.deepEqual(reports, [{ done: total, total }]);
    assert.equal(await fingerprintOf(world), await fingerprintOf(source));
  });

  it('never replaces cached heights with a replay of fewer edits', async (test) => {
    const source = await sculpted();
    const snapshot = await source.snapshot();
    slowClock(test);
    const world = copyOf(source);
    const scheduler = schedulerOf(world);
    const [first, updates] = [scheduler.requested, record(scheduler.updated)];
    await world.adopt(snapshot);
    await world.settled();
    raise(world);
    await world.verified();
    assert.deepEqual(
      updates.map(({ request }) => request),
      [first, first + 1, first + 1],
    );
  });

  it('stops when it is closed, lets its waiters go, and frees its tiles', async (test) => {
    const source = await sculpted();
    slowClock(test);
    const scheduler = schedulerOf(copyOf(source));
    const updates = record(scheduler.updated);
    while (scheduler.replay.checkpoints.length === 0) await nextTask();
    const waiters = [scheduler.settled(), scheduler.verified()];
    scheduler.close();
    scheduler.close();
    assert.ok(scheduler.replay.checkpoints.length > 0, 'a paused pass still holds its checkpoints');
    await Promise.all(waiters);
    assert.deepEqual([updates, scheduler.replay.checkpoints], [[], []]);
  });
});

describe('a scheduler whose replay throws', () => {
  it('says why once, rejects every waiter, and keeps the last terrain until it is closed', async (test) => {
    const world = newWorld();
    await world.apply(dab('raise', [64, 64], 8, 1));
    const scheduler = schedulerOf(world);
    const failures = record(scheduler.failed);
    const update = test.mock.method(scheduler.replay, 'update', () => {
      throw new RangeError('Out of memory');
    });
    for (let count = 0; count < 2; count++) {
      raise(world);
      await assert.rejects(scheduler.settled(), /not enough memory for this world/);
      await assert.rejects(scheduler.verified(), /not enough memory for this world/);
    }
    assert.deepEqual([failures.length, update.mock.callCount()], [1, 1]);
    assert.equal(scheduler.published.heightAt(64, 64), 1);
    scheduler.close();
    assert.equal(scheduler.published.tiles.size, 0);
    await assert.rejects(scheduler.settled(), /not enough memory for this world/);
  });
});
