import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { describeTools } from '../../../src/doc/kinds/index.js';
import { encodeHeightAsset } from '../../../src/terrain/height-asset.js';
import { MIRROR_KINDS, withImages } from '../../../src/terrain/tools/mirror.js';
import { PAINTS } from '../../../src/terrain/tools/paint.js';
import { Random } from '../../support/random.js';
import { dab, fingerprintOf, newWorld } from '../../support/worlds.js';
import { BRUSH_EXAMPLES, cone, landOf, landWith, repeated, square, worldWith } from './support.js';

const MIDDLE = [128, 128];
const wide = { inner: 60, outer: 70 };
const DRAG = [
  [104.5, 99],
  [112, 108.25, 0.6],
  [112, 108.25],
  [126, 122],
  [131.75, 140],
];

describe('set height', () => {
  it('arrives exactly, and can be held to one direction', async () => {
    const level = async (direction) => {
      const land = await landWith([
        cone(...MIDDLE),
        { tool: 'set-height', height: 12.5, direction, ...wide, points: [MIDDLE] },
      ]);
      return [land.height(128, 128), land.height(128, 178)];
    };
    assert.deepEqual(await level('both'), [12.5, 12.5]);
    assert.deepEqual(await level('raise'), [40, 12.5]);
    assert.deepEqual(await level('lower'), [12.5, 0]);
  });
});

describe('terrace', () => {
  it('leaves most of a slope on its levels, with banks no steeper than asked', async () => {
    const hill = { ...cone(...MIDDLE, 100), power: 25 };
    const land = await landWith([
      hill,
      { tool: 'terrace', step: 5, offset: 1, angle: 50, ...wide, points: repeated(MIDDLE, 60) },
    ]);
    const inside = [...square(90, 166)];
    const onLevels = inside.filter(([x, z]) => Math.abs(((land.height(x, z) + 1.5) % 5) - 2.5) < 0.01);
    assert.ok(onLevels.length > 0.75 * inside.length, `${onLevels.length} of ${inside.length}`);
    const steepest = Math.max(...inside.map(([x, z]) => land.slope(x, z)));
    assert.ok(steepest > 45 && steepest < 53, `${steepest}°`);
  });
});

describe('noise', () => {
  const noise = (power, seed = 0) => ({ tool: 'noise', power, seed, size: 12, ...wide, points: [MIDDLE] });

  it('moves the ground both ways by about its power, and differently for each seed', async () => {
    const [land, other] = await Promise.all([landWith([noise(2)]), landWith([noise(2, 1)])]);
    const [lowest, highest] = [Math.min, Math.max].map((pick) => land.heights.reduce((a, b) => pick(a, b)));
    assert.ok(lowest < -1 && lowest > -4 && highest > 1 && highest < 4, `${lowest} to ${highest}`);
    assert.notDeepEqual(land.heights, other.heights);
  });

  it('is taken back by the opposite power', async () => {
    assert.ok((await landWith([noise(2), noise(-2)])).heights.every((metres) => metres === 0));
  });
});

describe('erase', () => {
  const erase = { tool: 'erase', inner: 200, outer: 200, points: [MIDDLE] };
  const work = [
    cone(100, 100),
    dab('paint', [60, 60], 9, 1, { layer: 'snow' }),
    { tool: 'hole', inner: 4, outer: 4, points: [[30, 30]] },
  ];

  it('brings back the starting land, in added blocks too', async () => {
    const world = await worldWith([{ tool: 'add-block', block: [2, 0] }], { preset: 'hills' });
    const before = await fingerprintOf(world);
    await world.apply([...work, cone(300, 60), { ...erase, inner: 400, outer: 400 }]);
    assert.equal(await fingerprintOf(world), before);
  });

  it('can leave paint and holes', async () => {
    const land = await landWith([...work, { ...erase, what: 'heights' }]);
    assert.deepEqual([land.height(100, 100), land.weights(60, 60)[3], land.isHole(30, 30)], [0, 255, true]);
  });

  for (const preset of ['flat', 'hills']) {
    it(`returns to an imported heightmap on ${preset} land, unless told to take that too`, async () => {
      const world = newWorld({ preset });
      const untouched = await fingerprintOf(world);
      const asset = world.doc.assets.add(
        encodeHeightAsset(
          new Int32Array(65 * 65).map((_, index) => 9 * index),
          65,
        ),
      );
      await world.apply({ tool: 'import', at: [70, 70], size: [65, 65], heights: [asset] });
      const imported = await fingerprintOf(world);
      await world.apply([...work, erase]);
      assert.equal(await fingerprintOf(world), imported);
      await world.apply({ ...erase, imports: 'erase' });
      assert.equal(await fingerprintOf(world), untouched);
    });
  }
});

describe('paint', () => {
  it('keeps the weights, with the automatic share, summing to one', async () => {
    const random = new Random(1);
    const place = () => [random.between(110, 146), random.between(110, 146), random.next()];
    const stroke = (layer) => ({
      tool: 'paint',
      layer,
      power: random.next(),
      inner: 3,
      outer: 25,
      points: [place(), place()],
    });
    const sums = async (first, layers) => {
      const land = await landWith([
        ...first,
        ...Array.from({ length: 80 }, () => stroke(random.pick(layers))),
      ]);
      return new Set([...square(100, 156)].map(([x, z]) => land.weights(x, z).reduce((a, b) => a + b)));
    };
    assert.deepEqual(
      [...(await sums([dab('paint', MIDDLE, 90, 1, { layer: 'sand' })], PAINTS.slice(0, 8)))],
      [255],
    );
    const overAutomatic = await sums([], PAINTS);
    assert.ok(overAutomatic.size > 20 && Math.max(...overAutomatic) <= 255);
  });

  it('reaches each layer in full, even at a low power, and comes off again', async () => {
    for (const [index, layer] of PAINTS.entries()) {
      const under = dab('paint', MIDDLE, 9, 0.7, { layer: PAINTS[(index + 3) % 8] });
      const land = await landWith([
        under,
        { ...dab('paint', MIDDLE, 5, 0.02, { layer }), points: repeated(MIDDLE, 200) },
      ]);
      assert.deepEqual(
        land.weights(128, 128),
        Array.from({ length: 8 }, (_, other) => (other === index ? 255 : 0)),
      );
    }
  });
});

describe('hole', () => {
  it('cuts the cells whose middles are under it, and fills them again', async () => {
    const hole = { tool: 'hole', inner: 5, outer: 5, points: [MIDDLE] };
    const land = await landWith([hole]);
    for (const [x, z] of square(118, 138))
      assert.equal(land.isHole(x, z), Math.hypot(x - 127.5, z - 127.5) <= 5);
    assert.equal(
      await fingerprintOf(await worldWith([hole, { ...hole, fill: true }])),
      await fingerprintOf(newWorld()),
    );
  });
});

describe('erosion', () => {
  const erode = (tool, more = {}, place = MIDDLE) => ({
    tool,
    inner: 50,
    outer: 60,
    points: repeated(place, 40),
    ...more,
  });

  it('thermal: lowers the steepest slope to its angle, and neither makes nor loses ground', async () => {
    const cliff = dab('raise', MIDDLE, 12, 10);
    const [before, after] = await Promise.all([
      landWith([cliff]),
      landWith([cliff, erode('thermal-erosion', { angle: 30, points: repeated(MIDDLE, 400) })]),
    ]);
    const steepest = (land) => Math.max(...[...square(90, 166)].map(([x, z]) => land.slope(x, z)));
    assert.ok(steepest(before) > 75 && steepest(after) < 34, `${steepest(after)}°`);
    assert.equal(after.volume, before.volume);
  });

  it('thermal: leaves gentler ground alone', async () => {
    const [before, after] = await Promise.all([
      landWith([cone(...MIDDLE)]),
      landWith([cone(...MIDDLE), erode('thermal-erosion', { angle: 46 })]),
    ]);
    assert.deepEqual(after.heights, before.heights);
  });

  for (const scale of [1, 2, 4]) {
    it(`hydraulic, scale ${scale}: cuts gullies, lays sediment at the foot, and makes no ground`, async () => {
      const [before, after] = await Promise.all([
        landWith([cone(...MIDDLE)]),
        landWith([cone(...MIDDLE), erode('hydraulic-erosion', { scale, inner: 90, outer: 100 })]),
      ]);
      const changesAt = (radius) =>
        Array.from({ length: 360 }, (_, turn) => {
          const [x, z] = [Math.cos, Math.sin].map((along) =>
            Math.round(128 + radius * along((turn * Math.PI) / 180)),
          );
          return after.height(x, z) - before.height(x, z);
        });
      const [flank, foot] = [changesAt(22), changesAt(43)];
      assert.ok(Math.min(...flank) < -0.5 && Math.max(...flank) - Math.min(...flank) > 0.5, 'gullies');
      assert.ok(foot.reduce((a, b) => a + b) / foot.length > 0.1, 'sediment');
      assert.ok(after.volume <= before.volume);
      assert.ok(
        after.heights.every((metres) => metres > -1 && metres <= 40),
        'no pits or spikes',
      );
    });
  }

  it("makes no ground at the world's edge either", async () => {
    const hill = cone(10, 250);
    const { volume } = await landWith([hill]);
    for (const edit of [
      erode('thermal-erosion', {}, [4, 250]),
      erode('hydraulic-erosion', { scale: 4 }, [4, 250]),
    ])
      assert.ok((await landWith([hill, edit])).volume <= volume, edit.tool);
  });
});

describe('what every brush has', () => {
  it('weighs by its falloff curve and the pressure', async () => {
    const curves = { linear: 0.25, smooth: 0.15625, dome: Math.sqrt(1 - 0.75 ** 2), spike: 0.0625 };
    for (const [falloff, weight] of Object.entries(curves)) {
      const land = await landWith([
        { tool: 'raise', power: 8, falloff, inner: 4, outer: 20, points: [[128, 128, 0.5]] },
      ]);
      assert.deepEqual([land.height(132, 128), land.height(148, 128)], [4, 0]);
      assert.ok(Math.abs(land.height(144, 128) - 4 * weight) < 0.001, falloff);
    }
  });

  it('leaves ground outside its limits alone', async () => {
    const hill = { ...cone(...MIDDLE, 60), falloff: 'smooth' };
    const limits = { minHeight: 10, maxHeight: 50, minSlope: 45, maxSlope: 55 };
    const [before, after] = await Promise.all([
      landWith([hill]),
      landWith([hill, dab('raise', MIDDLE, 90, 1, { limits })]),
    ]);
    let raised = 0;
    for (const [x, z] of square(60, 196)) {
      const [height, slope, change] = [
        before.height(x, z),
        before.slope(x, z),
        after.height(x, z) - before.height(x, z),
      ];
      if (height < 10 || height > 50 || slope < 45 || slope > 55) assert.equal(change, 0);
      else if (height > 11 && height < 49 && slope > 49.1 && slope < 50.9)
        raised += assert.equal(change, 1) ?? 1;
    }
    assert.ok(raised > 100);
  });

  it('gives the same land wherever a stroke is cut', async () => {
    const mirror = { kind: 'both', centre: MIDDLE };
    for (const example of BRUSH_EXAMPLES) {
      for (const more of [{}, { mirror, limits: { minSlope: 5 } }]) {
        const brush = { ...example, inner: 5, outer: 18, ...more };
        const ends = [[5], [1, 3, 5]].map((cuts) =>
          cuts.map((end, index) => ({ ...brush, points: DRAG.slice(cuts[index - 1], end) })),
        );
        const [whole, pieces] = await Promise.all(
          ends.map(async (edits) => fingerprintOf(await worldWith([cone(120, 120), ...edits]))),
        );
        assert.equal(pieces, whole, example.tool);
      }
    }
  });
});

describe('every tool', () => {
  const shapers = describeTools().filter(({ parameters }) => parameters.mirror?.fields);
  const placed = ({ example }, shift) => {
    const moved = DRAG.map(([x, z]) => [x + shift, z + shift]);
    if (example.from) return { ...example, from: moved[0], to: moved[4] };
    if (example.at) return { ...example, at: moved[1] };
    return { ...example, points: moved, ...(example.outer && { inner: 6, outer: 20 }) };
  };

  for (const kind of MIRROR_KINDS) {
    it(`keeps a map symmetric with the mirror "${kind}", across its axes too`, async () => {
      const mirror = { kind, centre: MIDDLE };
      const world = await worldWith([{ ...cone(110, 104), mirror }]);
      for (const tool of shapers.filter(({ name }) => name !== 'erase'))
        await world.apply({ ...placed(tool, 0), mirror });
      await world.apply({ tool: 'erase', inner: 3, outer: 9, points: [[120, 110]], mirror });
      const land = await landOf(world);
      for (const [x, z] of square(60, 196, 2)) {
        for (const image of withImages([{ x, z }], { kind, centre: { x: 128, z: 128 } })) {
          assert.ok(Math.abs(land.height(x, z) - land.height(image.x, image.z)) < 0.002, `(${x}, ${z})`);
          assert.deepEqual(land.weights(x, z), land.weights(image.x, image.z));
        }
      }
    });
  }

  it('leaves no mark along block borders: moved away from them, it gives the same ground', async () => {
    const SHIFT = -53;
    for (const tool of shapers.filter(({ name }) => name !== 'noise')) {
      const [across, within] = await Promise.all(
        [0, SHIFT].map((shift) => landWith([cone(120 + shift, 120 + shift), placed(tool, shift)])),
      );
      for (const [x, z] of square(100, 156)) {
        assert.ok(
          Math.abs(across.height(x, z) - within.height(x + SHIFT, z + SHIFT)) < 0.001,
          `${tool.name} at (${x}, ${z})`,
        );
        assert.deepEqual(across.weights(x, z), within.weights(x + SHIFT, z + SHIFT));
        assert.equal(across.isHole(x, z), within.isHole(x + SHIFT, z + SHIFT));
      }
    }
  });

  it("leaves none with noise either, whose pattern stays in place: a border's creases are no sharper than others", async () => {
    const land = await landWith([
      { tool: 'noise', power: 3, size: 16, inner: 200, outer: 200, points: [MIDDLE] },
    ]);
    const creaseAt = (x) =>
      Array.from({ length: 257 }, (_, z) =>
        Math.abs(land.height(x - 1, z) - 2 * land.height(x, z) + land.height(x + 1, z)),
      ).reduce((a, b) => a + b);
    const elsewhere = Math.max(...[100, 105, 110, 115, 140, 145, 150].map(creaseAt));
    for (const x of [127, 128, 129]) assert.ok(creaseAt(x) < 1.3 * elsewhere);
  });

  it('refuses what is out of range, and names the range', async () => {
    const { doc } = newWorld();
    const brush = { inner: 1, outer: 4, points: [MIDDLE] };
    const spline = { tool: 'road', width: 4, shoulder: 2, points: [MIDDLE, [0, 0]] };
    for (const [edit, message] of [
      [{ tool: 'terrace', step: 0, ...brush }, /step: expected a number from 0.01 to 2000 m/],
      [{ tool: 'paint', layer: 'lava', ...brush }, /layer: expected one of grass, .*automatic/],
      [
        { tool: 'hole', limits: { minSlope: 50, maxSlope: 10 }, ...brush },
        /minSlope must not be above maxSlope/,
      ],
      [{ tool: 'hole', mirror: { kind: 'both', centre: [65_000, 0] }, ...brush }, /beyond the limit/],
      [{ ...spline, width: 500 }, /width: expected a length from 1 to 128 m/],
      [{ ...spline, points: [MIDDLE, MIDDLE] }, /one place/],
      [{ ...spline, points: [MIDDLE, [9000, 128]] }, /past the limit of 4096/],
      [{ ...spline, heights: [1, 2, 3] }, /one for each of the 2 points/],
      [{ tool: 'hex', level: 1.5, cells: [[0, 0]] }, /whole number from -250 to 250/],
    ])
      assert.throws(() => doc.parse(edit), message);
  });
});
