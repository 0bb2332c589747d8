import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, it } from 'node:test';
import { planImport, readSource } from '../../src/formats/import/index.js';
import { readHeightmap } from '../../src/formats/read/index.js';
import { needs } from '../support/server.js';
import { allNear, fileOf, gridOf, hills, run, scratch } from './fixtures.js';
import { makePng } from './make-png.js';

describe('a RAW with several channels', () => {
  const FULL = new Map([
    [Uint8Array, 255],
    [Uint16Array, 65_535],
    [Float32Array, 1],
  ]);
  const PIXELS = {
    'grey and alpha': (x, z) => [hills(x, z), 1],
    RGB: (x, z) => Array(3).fill(hills(x, z)),
    RGBA: (x, z) => [...Array(3).fill(hills(x, z)), 1],
  };
  const raw = (Type, width, height, pixelAt, isPlanar = false) => {
    const pixels = gridOf(Array, width, height, pixelAt);
    const shares = isPlanar
      ? pixels[0].flatMap((_, channel) => pixels.map((pixel) => pixel[channel]))
      : pixels.flat();
    return Type.from(shares, (share) => share * FULL.get(Type));
  };
  const read = (samples, options?) => readHeightmap([fileOf('a.raw', samples)], options);
  const firstOf = (Type, width, height) =>
    Float32Array.from(raw(Type, width, height, (x, z) => [hills(x, z)]));

  for (const [name, pixelAt] of Object.entries(PIXELS)) {
    it(`is found to be ${name}, at any depth, interleaved or not`, async () => {
      for (const Type of FULL.keys()) {
        for (const [side, isPlanar] of [
          [64, false],
          [65, false],
          [64, true],
        ]) {
          const { width, values, notes } = await read(raw(Type, side, side, pixelAt, isPlanar));
          assert.deepEqual(
            [width, values],
            [side, firstOf(Type, side, side)],
            `${Type.name} ${isPlanar} ${notes}`,
          );
          assert.match(notes.join(), /--channels/);
        }
      }
    });
  }

  it('is found in planes that would also make one channel twice as wide', async () => {
    const rough = (x, z) => hills(x / 3, z / 3) + 0.004 * Math.sin(x * x + 7 * z * z);
    for (const [Type, colours] of [
      [Uint8Array, 1],
      [Uint8Array, 3],
      [Uint16Array, 3],
      [Float32Array, 3],
    ]) {
      const { values } = await read(
        raw(Type, 256, 256, (x, z) => [...Array(colours).fill(rough(x, z)), 1], true),
      );
      allNear(
        values,
        raw(Type, 256, 256, (x, z) => [rough(x, z)]),
        0,
      );
    }
    const big = raw(Uint16Array, 300, 300, (x, z) => [...Array(3).fill(rough(x, z)), 1], true);
    const first = Float32Array.from(big.subarray(0, 300 * 300));
    allNear((await read(Buffer.from(big.buffer).swap16())).values, first, 0);
  });

  it('is found in either byte order, and where only its size is given', async () => {
    const big = Buffer.from(raw(Uint16Array, 33, 33, PIXELS.RGBA).buffer).swap16();
    assert.deepEqual((await read(big)).values, firstOf(Uint16Array, 33, 33));
    for (const pixelAt of Object.values(PIXELS))
      assert.deepEqual(
        (await read(raw(Uint8Array, 90, 50, pixelAt), { size: [90, 50] })).values,
        firstOf(Uint8Array, 90, 50),
      );
  });

  it('has its true size suggested', async () => {
    await assert.rejects(read(raw(Uint8Array, 90, 50, PIXELS.RGB)), /suggests --channels 3 --size 90x50/);
  });

  it('needs --channels where it is in colour', async () => {
    for (const channels of [3, 4]) {
      const samples = raw(Uint8Array, 64, 64, (x, z) =>
        [hills(x, z), hills(z, x) / 2, 0.9, 1].slice(0, channels),
      );
      await assert.rejects(read(samples), new RegExp(`pass --channels ${channels}`));
      assert.deepEqual((await read(samples, { channels })).values, firstOf(Uint8Array, 64, 64));
    }
    await assert.rejects(read(new Uint8Array(100), { channels: 5 }), /channels.*one of 1, 2, 3, 4/);
  });

  it('needs --channels where two equal ones would read as one of wider samples', async () => {
    const low = (x, z) => 0.25 + 0.015 * hills(x, z);
    for (const [Type, isPlanar] of [
      [Uint8Array, true],
      [Uint16Array, true],
      [Uint16Array, false],
    ]) {
      for (const size of [undefined, [90, 50]]) {
        const [width, height] = size ?? [257, 257];
        const samples = raw(Type, width, height, (x, z) => [low(x, z), low(x, z)], isPlanar);
        await assert.rejects(read(samples, { size }), /two equal channels.*--channels 2/);
        allNear(
          (await read(samples, { size, channels: 2 })).values,
          raw(Type, width, height, (x, z) => [low(x, z)]),
          0,
        );
      }
    }
  });

  it('is not seen in one channel that is tiled, or alike in every row', async () => {
    for (const heightAt of [(x, z) => hills(x % 64, z % 64), (x) => hills(x, 0), (_x, z) => z / 128]) {
      for (const Type of FULL.keys()) {
        const samples = raw(Type, 128, 128, (x, z) => [heightAt(x, z)]);
        for (const size of [undefined, [128, 128]])
          allNear((await read(samples, { size })).values, samples, 0);
      }
    }
  });

  it('has voids where it is transparent', async () => {
    const samples = raw(Uint8Array, 64, 64, (x, z) => (x < 20 ? [0, 0] : [hills(x, z), 1]));
    assert.deepEqual(
      (await read(samples)).values,
      firstOf(Uint8Array, 64, 64).map((value, i) => (i % 64 < 20 ? NaN : value)),
    );
    assert.equal((await read(samples, { ignoreAlpha: true })).values[0], 0);
  });

  it('is not seen in one channel that is low, clipped or stretched', async () => {
    for (const samples of [
      gridOf(Int16Array, 64, 64, (x, z) => 300 * hills(x, z) - 140),
      gridOf(Uint16Array, 64, 64, (x, z) => (x > 30 ? 65_535 : 255 * hills(x, z))),
      gridOf(Uint16Array, 64, 64, (x, z) => Math.min(65_535, 250_000 * hills(x, z))),
      gridOf(Uint16Array, 128, 128, (x, z) => 65_535 * hills(x >> 2, z)),
      gridOf(Uint16Array, 128, 128, (x, z) => (z < 64 ? 65_535 * hills(x, z) : 65_535)),
      gridOf(Uint16Array, 128, 128, (x, z) => 65_535 * hills(x, z % 32)),
    ])
      assert.deepEqual((await read(samples)).values, Float32Array.from(samples));
    assert.equal(
      (await read(raw(Uint8Array, 64, 64, PIXELS['grey and alpha']), { channels: 1 })).fullScale,
      65_535,
    );
  });
});

describe('the channels of splat maps', () => {
  /** A picture with one colour in its west half and one in its east, and perhaps another in one pixel between. */
  const halves = (west, east = west, odd = west) =>
    makePng({
      width: 20,
      height: 20,
      colourType: [0, 4, 2, 6][west.length - 1],
      pixelAt: (x, z) => (x === 9 && z === 9 ? odd : x < 10 ? west : east),
    });
  /** The layers that are painted in the west and in the east, with their weights. */
  async function painted(pictures, options = {}) {
    const splats = pictures.map((bytes, i) => fileOf(`${i}.png`, bytes));
    const { splat } = planImport(await readSource({ heights: [], splats }, options), options, 1);
    const planes = splat.weights({ width: 2, height: 1, x: 0, z: 0, stepX: 19, stepZ: 1 });
    return [0, 1].map((side) =>
      Object.fromEntries(planes.map((plane, layer) => [layer, plane[side]]).filter(([, weight]) => weight)),
    );
  }
  const [WHITE, BLACK, CLEAR] = [
    [255, 255, 255, 255],
    [0, 0, 0, 255],
    [0, 0, 0, 0],
  ];
  const [RED, GREEN] = [
    [255, 0, 0, 255],
    [0, 255, 0, 255],
  ];

  it('give an empty mask one layer, however it is stored', async () => {
    for (const empty of [
      halves(BLACK),
      halves([0, 0, 0]),
      halves([0]),
      halves([0, 255]),
      halves(CLEAR),
      halves(BLACK, BLACK, [0, 0, 0, 254]),
    ])
      assert.deepEqual(await painted([halves(WHITE, BLACK), empty, halves(BLACK, WHITE)]), [
        { 0: 255 },
        { 2: 255 },
      ]);
    assert.deepEqual(await painted([halves(BLACK)]), [{}, {}]);
  });

  it('give an empty splat map four', async () => {
    for (const empty of [CLEAR, BLACK])
      assert.deepEqual(await painted([halves(empty), halves(RED, GREEN)]), [{ 4: 255 }, { 5: 255 }]);
  });

  it('take alpha for a layer where it is a weight', async () => {
    assert.deepEqual(await painted([halves([255, 0, 0, 0], BLACK)]), [{ 0: 255 }, { 3: 255 }]);
    assert.deepEqual(await painted([halves(CLEAR, BLACK)]), [{}, { 3: 255 }]);
    assert.deepEqual(await painted([halves(CLEAR), halves(BLACK)]), [{ 7: 255 }, { 7: 255 }]);
  });

  it('do not where it is full but for a slip', async () => {
    for (const alpha of [254, 0])
      assert.deepEqual(await painted([halves(RED, GREEN, [255, 0, 0, alpha])]), [{ 0: 255 }, { 1: 255 }]);
  });

  it('paint nothing where a mask or a colour is transparent', async () => {
    for (const [west, east] of [
      [
        [255, 255, 255, 128],
        [255, 255, 255, 0],
      ],
      [[128, 128, 128, 128], CLEAR],
      [
        [255, 128],
        [255, 0],
      ],
      [
        [0, 128],
        [0, 0],
      ],
    ])
      assert.deepEqual(await painted([halves(west, east)], { firstLayer: 7 }), [{ 7: 128 }, {}]);
    assert.deepEqual(await painted([halves(GREEN, CLEAR)]), [{ 1: 255 }, {}]);
  });

  it('include the last channel of a TIFF', needs('gdal_translate'), async () => {
    const asTiff = (png, ...flags) => {
      const [from, to] = ['a.png', 'a.tif'].map((name) => join(scratch(), name));
      writeFileSync(from, png);
      run('gdal_translate', '-q', ...flags, from, to);
      return readFileSync(to);
    };
    assert.deepEqual(await painted([asTiff(halves([255, 255], [255, 0]))]), [{ 0: 255 }, {}]);
    const unnamed = asTiff(
      halves([255, 0, 0, 0], BLACK),
      '-colorinterp_4',
      'undefined',
      '-co',
      'ALPHA=UNSPECIFIED',
    );
    assert.deepEqual(await painted([unnamed]), [{ 0: 255 }, { 3: 255 }]);
  });

  it('leave alpha out when told to', async () => {
    const ignoring = (picture) => painted([picture], { ignoreAlpha: true });
    assert.deepEqual(await ignoring(halves([255, 0, 0, 0], BLACK)), [{ 0: 255 }, {}]);
    assert.deepEqual(await ignoring(halves(WHITE, [255, 255, 255, 0])), [{ 0: 255 }, { 0: 255 }]);
  });
});
