import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { Lens } from '../../src/render/camera/lens.js';
import { TEXTURE_MARGIN, TEXTURE_SIDE } from '../../src/render/ground/patch-data.js';
import { Topology } from '../../src/render/ground/topology.js';
import { QUALITIES } from '../../src/render/quality.js';
import { blockGrid, MemoryTerrain, ruggedHeight } from '../support/memory-terrain.js';
import { costOf, fullHd, groundOf, look, seededRandom, settle, tour } from './support.js';

const OVER_4X4 = fullHd({ x: 256, y: 0, z: 256, yaw: 0, pitch: 90, distance: 650 });
const EVERY_VERTEX = { errorPixels: 0, minCellPixels: 0, maxTriangles: Infinity };
const down = (x, z) => ({ origin: { x, y: 1000, z }, direction: { x: 0, y: -1, z: 0 } });
const placesOf = (shown) => shown.map(({ patch }) => `${patch.level}:${patch.x},${patch.z}`).sort();

async function open(options, lens = OVER_4X4, limits = QUALITIES.high) {
  const terrain = new MemoryTerrain({ blocks: blockGrid(4, 4), height: ruggedHeight, ...options });
  const streamer = groundOf(terrain);
  await look(streamer, lens, limits);
  return { terrain, streamer };
}

/** The patches that `change` causes to be filled again. */
async function refilledBy(streamer, change) {
  const versions = new Map(streamer.shown.map(({ data }) => [data, data.version]));
  change();
  await settle(streamer);
  return placesOf(streamer.shown.filter(({ data }) => data.version !== versions.get(data)));
}

describe('the patches of a world', () => {
  it('share one grid and its index buffers, each level dropping every other vertex', async () => {
    const { streamer } = await open();
    assert.equal(streamer.shown.length, 16);
    assert.ok(streamer.shown.every(({ data }) => data.topology === Topology.FULL));
    for (const step of [1, 2, 4, 128]) {
      const cells = 128 / step;
      assert.equal(Topology.FULL.indices(step), Topology.FULL.indices(step));
      assert.equal(Topology.FULL.indices(step).length / 6, cells * cells + 4 * cells);
    }
  });

  it('are filled again only where the land changed', async () => {
    const { terrain, streamer } = await open();
    assert.deepEqual(await refilledBy(streamer, () => terrain.raise(192, 320, 20, 5)), ['0:1,2']);
    assert.deepEqual(await refilledBy(streamer, () => terrain.raise(128, 128, 10, 5)), [
      '0:0,0',
      '0:0,1',
      '0:1,0',
      '0:1,1',
    ]);
    assert.equal(streamer.heightAt(192, 320), Math.fround(ruggedHeight(192, 320) + 5));
  });

  /** The drawn heights in the four patches that meet at (128, 128). */
  const aroundCorner = (streamer) =>
    [124, 132].flatMap((x) => [124, 132].map((z) => streamer.heightAt(x, z)));

  it('are refilled over several frames when paced, and show together after the last', async () => {
    const { terrain, streamer } = await open();
    const unpaced = groundOf(terrain);
    await look(unpaced, OVER_4X4);
    const frames = [];
    streamer.nextFrame = async () => frames.push([streamer.staged.length, aroundCorner(streamer)]);
    for (let round = 0; round < 3; round++) {
      const before = aroundCorner(streamer);
      terrain.raise(128, 128, 20, 5);
      await Promise.all([streamer, unpaced].map(settle));
      assert.deepEqual([frames[0][0], frames.at(-1)[0]], [0, 4]);
      for (const [, heights] of frames.splice(0)) assert.deepEqual(heights, before);
      assert.notDeepEqual(aroundCorner(streamer), before);
      assert.deepEqual(aroundCorner(streamer), aroundCorner(unpaced));
    }
  });

  it('keep no more spare arrays than one refill needs, however many strokes and drags there are', async () => {
    const { terrain, streamer } = await open();
    for (let stroke = 0; stroke < 12; stroke++) {
      streamer.nextFrame = stroke % 3 ? undefined : async () => {};
      const release = streamer.hold();
      terrain.raise(128, 128, 20, 1);
      await settle(streamer);
      release();
      assert.ok(streamer.recycled.length <= 4, `${streamer.recycled.length} after stroke ${stroke}`);
    }
  });

  it('catch up with a change that comes, and with pacing that ends, in the middle of a paced refill', async () => {
    const { terrain, streamer } = await open();
    const unpaced = groundOf(terrain);
    await look(unpaced, OVER_4X4);
    streamer.nextFrame = async () => {
      streamer.nextFrame = undefined;
      terrain.raise(128, 128, 20, 2);
    };
    terrain.raise(128, 128, 20, 5);
    await settle(streamer);
    await settle(unpaced);
    assert.equal(streamer.nextFrame, undefined);
    assert.deepEqual(aroundCorner(streamer), aroundCorner(unpaced));
  });

  it('have the same normals on both sides of a border, also after a change beside it', async () => {
    const { terrain, streamer } = await open();
    terrain.raise(124, 64, 3, 9);
    await settle(streamer);
    const normal = (blockX, blockZ, x, z) =>
      streamer.shown.find(({ patch }) => patch.x === blockX && patch.z === blockZ).data.normals[
        (z + TEXTURE_MARGIN) * TEXTURE_SIDE + x + TEXTURE_MARGIN
      ];
    const seen = new Set();
    for (let along = 0; along <= 128; along++) {
      for (const across of [-2, -1, 0, 1]) {
        assert.equal(normal(0, 0, 128 + across, along), normal(1, 0, across, along));
        assert.equal(normal(0, 0, along, 128 + across), normal(0, 1, along, across));
        seen.add(normal(1, 0, across, along));
      }
    }
    assert.ok(seen.size > 100);
  });

  it('keep an even slope’s normal right up to the world’s edge', async () => {
    const { streamer } = await open({ blocks: [[0, 0]], height: (x, z) => x / 2 - z / 4 });
    const { normals } = streamer.shown[0].data;
    for (const [x, z] of [
      [0, 0],
      [128, 0],
      [64, 64],
      [0, 128],
      [128, 128],
    ]) {
      const texel = normals[(z + TEXTURE_MARGIN) * TEXTURE_SIDE + x + TEXTURE_MARGIN];
      assert.deepEqual(
        [texel & 255, texel >> 8],
        [Math.round(128 - 127 * (0.5 / 1.75)), Math.round(128 + 127 * (0.25 / 1.75))],
      );
    }
  });

  it('follow blocks that come and go, without the rest leaving the picture', async () => {
    const { terrain, streamer } = await open();
    terrain.setBlocks([...blockGrid(4, 4), [-1, 0], [4, 3]]);
    assert.notEqual(streamer.heightAt(200, 200), undefined);
    await settle(streamer);
    assert.ok(streamer.raycast(down(-60, 60)) && streamer.raycast(down(600, 400)));
    assert.equal(streamer.raycast(down(-60, 200)), undefined);
    terrain.setBlocks(blockGrid(4, 4).filter(([x, z]) => x !== 1 || z !== 1));
    await settle(streamer);
    assert.deepEqual(
      [streamer.raycast(down(200, 200)), streamer.raycast(down(-60, 60))],
      [undefined, undefined],
    );
  });

  it('leave out absent blocks when far ones are batched', async () => {
    const blocks = blockGrid(4, 4).filter(([x, z]) => (x + z) % 2 === 0);
    const { streamer } = await open({ blocks }, fullHd({ ...OVER_4X4.viewpoint, distance: 9000 }));
    assert.deepEqual(placesOf(streamer.shown), ['2:0,0']);
    for (const [x, z] of blockGrid(4, 4)) {
      assert.equal(streamer.raycast(down(128 * x + 3, 128 * z + 125)) !== undefined, (x + z) % 2 === 0);
    }
    const { data, step } = streamer.shown[0];
    assert.ok(
      [...data.topology.indices(step)].every((vertex) =>
        Number.isFinite(data.vertices[2 * vertex] + data.vertices[2 * vertex + 1]),
      ),
    );
  });

  it('grow out of their parent when they load late, instead of popping in', async () => {
    const { streamer } = await open({}, fullHd({ ...OVER_4X4.viewpoint, distance: 9000 }));
    const places = blockGrid(30, 30).map(([x, z]) => [5 + 17 * x, 3 + 17 * z]);
    const heights = () => places.map(([x, z]) => streamer.heightAt(x, z));
    const moved = (from, to) => Math.max(...from.map((height, index) => Math.abs(height - to[index])));
    streamer.update(OVER_4X4, QUALITIES.high);
    const frames = [heights()];
    await settle(streamer);
    for (frames.push(heights()); streamer.isEasing; frames.push(heights())) {
      streamer.advance(1 / 60);
      streamer.update(OVER_4X4, QUALITIES.high);
    }
    const steps = frames.slice(1).map((frame, index) => moved(frames[index], frame));
    assert.equal(streamer.shown.length, 16);
    assert.ok(Math.max(...steps) < moved(frames[0], frames.at(-1)) / 3, `steps of ${steps} m`);
  });

  it('meet rays as they were while the ground is held', async () => {
    const { terrain, streamer } = await open({ height: () => 0 });
    const release = streamer.hold();
    terrain.raise(64, 64, 10, 5);
    await settle(streamer);
    assert.deepEqual([streamer.raycast(down(64, 64)).y, streamer.heightAt(64, 64)], [0, 5]);
    release();
    assert.equal(streamer.raycast(down(64, 64)).y, 5);
  });

  it('let rays through holes', async () => {
    const { streamer } = await open({ hole: (x, z) => x === 70 && z === 90 });
    assert.equal(streamer.raycast(down(70.5, 90.5)), undefined);
    assert.ok(
      [
        [69.5, 90.5],
        [71.5, 90.5],
        [70.5, 89.5],
        [70.5, 91.5],
      ].every(([x, z]) => streamer.raycast(down(x, z))),
    );
  });

  it('stay on show until another source answers, even if the old one never does', async () => {
    const { terrain, streamer } = await open({ height: () => 3 });
    terrain.sample = () => new Promise(() => {});
    terrain.raise(64, 64, 5, 5);
    streamer.source = new MemoryTerrain({ blocks: blockGrid(4, 4), height: () => 7 });
    assert.equal(streamer.heightAt(300, 300), 3);
    await settle(streamer);
    assert.deepEqual([streamer.heightAt(64, 64), streamer.heightAt(300, 300)], [7, 7]);
  });

  it('report a source that fails once, and try again at its next change', async (t) => {
    const { terrain, streamer } = await open({ height: () => 0 });
    const report = t.mock.method(console, 'error', () => {});
    const failing = t.mock.method(terrain, 'sample', () => Promise.reject(new Error('No memory')));
    terrain.raise(64, 64, 5, 5);
    await settle(streamer);
    assert.equal(report.mock.callCount(), 1);
    failing.mock.restore();
    terrain.raise(300, 300, 5, 5);
    await settle(streamer);
    assert.equal(streamer.heightAt(64, 64), 5);
  });
});

describe('levels of detail', () => {
  it('draw flat land with two triangles a block, and only the sculpted block finely', async () => {
    const { terrain, streamer } = await open({ height: () => 0 });
    assert.equal(costOf(streamer).triangles, 16 * (2 + 8));
    terrain.raise(192, 192, 2, 6);
    await settle(streamer);
    assert.deepEqual(placesOf(streamer.shown.filter(({ step }) => step < 128)), ['0:1,1']);
  });

  it('keep the drawn ground within a pixel of the true one', async () => {
    const lens = fullHd({ x: 256, y: 0, z: 256, yaw: 30, pitch: 40, distance: 250 });
    const height = (x, z) => 30 * Math.sin(x / 40) * Math.cos(z / 55);
    const [{ streamer }, { streamer: exact }] = [
      await open({ height }, lens),
      await open({ height }, lens, EVERY_VERTEX),
    ];
    assert.ok(costOf(streamer).triangles < costOf(exact).triangles / 3);
    const random = seededRandom(1);
    for (let i = 0; i < 2000; i++) {
      const [x, z] = [512 * random(), 512 * random()];
      const distance = Math.hypot(x - lens.eye.x, height(x, z) - lens.eye.y, z - lens.eye.z);
      const pixels = (Math.abs(streamer.heightAt(x, z) - height(x, z)) * lens.focalLength) / distance;
      assert.ok(pixels < 1.5, `${pixels} px at ${x}, ${z}`);
    }
  });

  it('morph, so that the ground never jumps as the camera backs away', async () => {
    const lensAt = (distance) => new Lens({ x: 256, y: 0, z: 256, yaw: 0, pitch: 90, distance }, 900, 900);
    const limits = { ...QUALITIES.high, errorPixels: 4 };
    const { streamer } = await open({}, lensAt(620), limits);
    const random = seededRandom(2);
    const probes = Array.from({ length: 60 }, () => [512 * random(), 512 * random()]);
    const details = new Set();
    let [before, worst] = [probes.map(([x, z]) => streamer.heightAt(x, z)), 0];
    for (let distance = 620; distance < 4000; distance *= 1.002) {
      await look(streamer, lensAt(distance), limits);
      const now = probes.map(([x, z]) => streamer.heightAt(x, z));
      const metres = Math.max(...now.map((height, i) => Math.abs(height - before[i])));
      worst = Math.max(worst, (metres * lensAt(distance).focalLength) / distance);
      for (const { patch, step } of streamer.shown) details.add(`${patch.level}:${step}`);
      before = now;
    }
    assert.ok(details.size >= 5 && streamer.shown.length === 1, [...details].join(' '));
    assert.ok(worst < 0.1, `${worst} px in one step`);
  });
});

describe('streaming', () => {
  it('asks for the nearest blocks first, and never for those far behind the camera', async () => {
    const lens = fullHd({ x: 4000, y: 0, z: 4000, yaw: 0, pitch: 15, distance: 30 });
    const { terrain } = await open({ blocks: blockGrid(64, 64), height: () => 0 }, lens);
    const blocks = terrain.requests.filter(({ stride }) => stride === 1);
    const away = ({ x, z }) => Math.hypot(x + 67 - lens.eye.x, z + 67 - lens.eye.z);
    assert.equal(away(blocks[0]), Math.min(...blocks.map(away)));
    assert.ok(blocks.length < 100 && blocks.every(({ z }) => z < lens.eye.z + 600));
  });

  it('refills one coarse patch when far land changes', async () => {
    const lens = fullHd({ x: 100, y: 0, z: 100, yaw: 135, pitch: 15, distance: 30 });
    const { terrain, streamer } = await open({ blocks: blockGrid(64, 64), height: () => 0 }, lens);
    const refilled = await refilledBy(streamer, () => terrain.raise(6700, 6700, 20, 5));
    assert.equal(refilled.length, 1);
    assert.match(refilled[0], /^[45]:/);
  });

  it('shows any view of a dense 8193² world within 300 draw calls and 1.5 million triangles', async () => {
    // Looked up rather than computed, for speed; it is as rough as `ruggedHeight`.
    const row = Float32Array.from({ length: 16385 }, (_, i) => ruggedHeight(i, 0.37 * i));
    const height = (x, z) => row[x | 0] + row[z | 0] + 0.5 * row[(x + z) | 0];
    const streamer = groundOf(new MemoryTerrain({ blocks: blockGrid(64, 64), height }));
    for (const [name, viewpoint] of Object.entries(tour(8192, height))) {
      await look(streamer, fullHd(viewpoint));
      const { drawCalls, triangles, bytes } = costOf(streamer);
      const figures = `${name}: ${drawCalls} draw calls, ${triangles} triangles, ${bytes} bytes`;
      assert.ok(
        drawCalls > 10 && drawCalls <= 295 && triangles > 1e5 && triangles <= 1.5e6 && bytes < 120e6,
        figures,
      );
    }
  });
});
