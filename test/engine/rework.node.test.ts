import assert from 'node:assert/strict';
import { it } from 'node:test';
import { WorldDoc } from '../../src/doc/world-doc.js';
import { runSliced } from '../../src/engine/slices.js';
import { compareSteps, Planner } from '../../src/engine/steps.js';
import { BaseTerrain } from '../../src/terrain/replay/base-terrain.js';
import { Replay } from '../../src/terrain/replay/replay.js';
import { levelLog } from '../../bench/level-log.mjs';

function historyOf(edits) {
  const doc = WorldDoc.create({ blocks: [2, 2], preset: 'hills' });
  doc.commit(edits.map((edit) => doc.parse(edit)));
  const base = new BaseTerrain(doc.creation, doc.assets);
  const replayOf = async (steps) => {
    const replay = new Replay(base, compareSteps);
    await runSliced(replay.update(steps));
    return replay;
  };
  return { base, steps: new Planner(doc.log, base).plan().steps, replayOf };
}

const differingTiles = ({ pool }, a, b) =>
  [...a.keys(), ...b.keys()].filter((key) => !pool.equal(a.tileAt(key), b.tileAt(key)));

it('taking back paint does not run the smoothing over it again', async () => {
  const brush = { inner: 10, outer: 30, power: 1, points: [[128, 128]] };
  const smoothing = Array.from({ length: 20 }, () => ({ tool: 'smooth', ...brush }));
  const { base, steps, replayOf } = historyOf([{ tool: 'paint', layer: 'dirt', ...brush }, ...smoothing]);
  const replay = await replayOf(steps);
  const before = base.tilesReplayed;
  await runSliced(replay.update(steps.slice(1)));
  assert.equal(base.tilesReplayed, before);
  assert.deepEqual(differingTiles(base, replay, await replayOf(steps.slice(1))), []);
});

it('taking back one stroke of each tool in a level gives what a replay without it does', async () => {
  const edits = levelLog(160, 256, 3).filter(({ tool, outer = 0 }) => tool !== 'scatter' && outer <= 64);
  const { base, steps, replayOf } = historyOf(edits);
  const replay = await replayOf(steps);
  await runSliced(replay.refine());
  const oldestByTool = new Map(steps.toReversed().map((step) => [step.edit.tool, step]));
  assert.ok(oldestByTool.size >= 10);
  for (const [tool, reverted] of oldestByTool) {
    const others = steps.filter((step) => step !== reverted);
    await runSliced(replay.update(others));
    assert.deepEqual(differingTiles(base, replay, await replayOf(others)), [], tool);
  }
});
