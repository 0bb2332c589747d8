import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { texturesOf } from '../../src/doc/kinds/textures.js';
import { lakesOf } from '../../src/doc/kinds/water.js';
import { changesOf } from '../../src/doc/review/changes.js';
import { acceptDraft, workInDraft } from '../../src/doc/review/drafting.js';
import { draftsOf } from '../../src/doc/review/drafts.js';
import { splinesOf } from '../../src/doc/state/curves.js';
import { sceneryOf } from '../../src/doc/state/objects.js';
import { pathsOf, roadDetailsOf, zonesOf } from '../../src/doc/state/zones.js';
import { clearAway, HeldClip, isClipText, saveAsStamp, textOfArea } from '../../src/editor/area/held-clip.js';
import { commitChanges } from '../../src/editor/objects/object-editor.js';
import { ListingReader } from '../../src/editor/outliner/entries.js';
import { workWords } from '../../src/editor/review/work-words.js';
import { importModels } from '../../src/formats/models/index.js';
import { parseArea } from '../../src/terrain/area/index.js';
import { road } from '../../src/terrain/tools/paths.js';
import { river } from '../../src/terrain/tools/river.js';
import { judge } from '../support/judge.js';
import { plainPng, squareModel } from '../support/models.js';
import { box, copyOf, exchange, fingerprintOf as fingerprint, newWorld } from '../support/worlds.js';

const AREA = { outline: box(20, 20, 100, 100), feather: 8 };
const move = (more = {}) => ({ tool: 'move-area', ...AREA, by: [120, 0], ...more });
const copy = (more = {}) => ({ ...move(more), tool: 'copy-area' });
const dab = (tool, at, outer, more) => ({ tool, points: [at], inner: outer / 2, outer, ...more });
const HILL = dab('set-height', [50, 55], 20, { height: 12 });
const ROAD = {
  tool: 'road',
  points: [
    [32, 40],
    [55, 60],
    [88, 62],
  ],
  width: 4,
  shoulder: 3,
};
const FOREST = { tool: 'scatter', models: ['pine'], inner: 10, outer: 10, spacing: 3, points: [[80, 85]] };
const VILLAGE = [
  HILL,
  ROAD,
  dab('raise', [60, 60], 10, { power: 2 }),
  dab('paint', [55, 58], 8, { layer: 'paving' }),
  dab('hole', [30, 80], 4),
  FOREST,
  { tool: 'object', id: 'house', model: 'box', at: [50, 50], turn: 10 },
  { tool: 'object', id: 'lamp', model: 'box', at: [40, 60], y: 20 },
  { tool: 'object', id: 'far', model: 'box', at: [50, 200] },
  { tool: 'marker', id: 'spawn', name: 'spawn', at: [45, 45], properties: { team: 'red' } },
  { tool: 'zone', id: 'gate', name: 'gate', outline: box(30, 30, 40, 40) },
  {
    tool: 'path',
    id: 'fence',
    points: [
      [30, 90],
      [60, 90],
    ],
    model: 'fence',
    side: 'left',
  },
  dab('set-height', [85, 32], 7, { height: -4 }),
  { tool: 'lake', id: 'pond', at: [85, 32], level: -2 },
];

async function worldWith(edits = [], options = {}) {
  const world = newWorld({ preset: 'flat', ...options });
  await world.apply(edits);
  return world;
}

async function meet(a, b) {
  exchange(a, b);
  assert.equal(await fingerprint(a), await fingerprint(b));
}

const objectsOf = ({ doc }) => sceneryOf(doc.log).objects;
const placeOf = ({ x, z }) => [x, z];
const treesOf = (world) => [...objectsOf(world).values()].filter(({ scattered }) => scattered);

/** The 81 × 81 vertices of the area, or of a place that it went to. */
async function groundAt(world, x = 20, z = 20) {
  await world.settled();
  return (await world.terrain.sample([{ x, z, columns: 81, rows: 81, surface: true }]))[0];
}

const mostApart = (a, b) =>
  a.reduce((most, value, index) => Math.max(most, Math.abs(value - (b?.[index] ?? 0))), 0);

function assertSameGround(actual, expected) {
  assert.ok(mostApart(expected.heights, actual.heights) < 0.001, 'heights');
  assert.deepEqual([actual.paint, actual.holes], [expected.paint, expected.holes]);
}

async function assertRefused(world, work, message) {
  const before = [world.doc.log.edits.length, world.doc.assets.all().length];
  await assert.rejects(work, { name: 'InputError', message });
  assert.deepEqual([world.doc.log.edits.length, world.doc.assets.all().length], before);
}

describe('moving an area', () => {
  it('takes the ground and everything on it as one stroke, which one undo takes back', async () => {
    const world = await worldWith(VILLAGE);
    const { log } = world.doc;
    const [before, ground, trees] = [await fingerprint(world), await groundAt(world), treesOf(world)];
    const { strokes } = await world.apply(move());
    assert.equal(strokes.length, 1);
    assertSameGround(await groundAt(world, 140), ground);
    const left = await groundAt(world);
    assert.equal(mostApart(left.heights), 0);
    assert.ok(!left.paint?.some(Boolean) && !left.holes?.some(Boolean));
    assert.deepEqual(
      ['house', 'far'].map((id) => placeOf(objectsOf(world).get(id))),
      [
        [170, 50],
        [50, 200],
      ],
    );
    assert.ok(trees.length > 20);
    assert.deepEqual(
      treesOf(world).map(({ x }) => (x - 120).toFixed(3)),
      trees.map(({ x }) => x.toFixed(3)),
    );
    assert.deepEqual(placeOf(sceneryOf(log).markers.get('spawn')), [165, 45]);
    assert.deepEqual(zonesOf(log).get('gate').outline, box(150, 30, 160, 40));
    assert.deepEqual(pathsOf(log).get('fence').points[0], [150, 90]);
    assert.deepEqual(
      lakesOf(log).map(({ id, at }) => [id, at]),
      [['pond', [205, 32]]],
    );
    assert.deepEqual(
      splinesOf(log, road).map(({ values }) => values.points[0].x),
      [152],
    );
    assert.equal(
      workWords(log, world.doc.author, strokes),
      `moved an area 120 m east with ${trees.length + 2} objects, 1 road, 1 lake, 1 zone, 1 path and 1 marker`,
    );
    assert.deepEqual(changesOf(log).at(-1).strokes, strokes);
    assert.equal((await world.terrain.digest()).fingerprint, judge(log.edits, world.doc.assets).fingerprint);
    await world.undo();
    assert.equal(await fingerprint(world), before);
  });

  it('turns clockwise, mirrors and lifts the ground and the things alike', async () => {
    const world = await worldWith(VILLAGE);
    const height = await world.heightAt(50, 50);
    await world.apply(move({ turn: 90, mirror: 'east-west', lift: 5 }));
    const [house, lamp] = ['house', 'lamp'].map((id) => objectsOf(world).get(id));
    assert.deepEqual([placeOf(house), house.turn, house.height, lamp.height], [[190, 70], 80, 0, 25]);
    assert.ok(Math.abs((await world.heightAt(190, 70)) - height - 5) < 0.001);
    assert.equal(lakesOf(world.doc.log)[0].level, 3);
    assert.equal(pathsOf(world.doc.log).get('fence').repeat.side, 'right');
  });

  it('leaves a slope even, and can sit on the ground where it lands', async () => {
    const slope = {
      tool: 'ramp',
      from: [0, 60],
      to: [256, 60],
      fromHeight: 0,
      toHeight: 32,
      width: 128,
      shoulder: 0,
    };
    const world = await worldWith([slope]);
    const even = await groundAt(world);
    await world.apply([dab('raise', [60, 60], 20, { power: 9 }), move({ sit: true })]);
    assert.ok(mostApart(even.heights, (await groundAt(world)).heights) < 0.02);
    assert.ok(Math.abs((await world.heightAt(145, 25)) - 145 / 8) < 0.05);
    assert.ok((await world.heightAt(180, 60)) > 180 / 8 + 1);
  });

  it('keeps a road editable: taking it away afterwards leaves no cut, here or there', async () => {
    const [world, bare] = [await worldWith([HILL]), await worldWith([HILL, move()])];
    const {
      strokes: [id],
    } = await world.apply([ROAD, move()]);
    assert.notEqual(await fingerprint(world), await fingerprint(bare));
    await world.apply({ ...ROAD, amends: id, removed: true });
    assert.equal(await fingerprint(world), await fingerprint(bare));
  });

  it('takes only what it is told to carry', async () => {
    const world = await worldWith(VILLAGE);
    const ground = await groundAt(world);
    await world.apply(move({ carry: ['objects'] }));
    assertSameGround(await groundAt(world), ground);
    assert.equal(objectsOf(world).get('house').x, 170);
    assert.ok(treesOf(world).every(({ x }) => x < 100));

    const [other, expected] = [await worldWith([HILL, ROAD]), await worldWith([HILL, move(), ROAD])];
    await other.apply(move({ carry: ['heights', 'paint'] }));
    assert.equal(await fingerprint(other), await fingerprint(expected));
  });

  it('sees the earlier lines of its script, things without an id too, and is seen by later ones', async () => {
    const script = [
      ...[HILL, ROAD, { tool: 'object', model: 'box', at: [50, 50] }],
      ...[move(), move({ outline: box(140, 20, 220, 100), by: [0, 120] })],
      dab('flatten', [165, 168], 30, { power: 1 }),
    ];
    const [atOnce, byLine] = [await worldWith(script), await worldWith()];
    for (const line of script) await byLine.apply(line);
    assert.equal(await fingerprint(atOnce), await fingerprint(byLine));
    assert.deepEqual([...objectsOf(atOnce).values()].map(placeOf), [[170, 170]]);
  });

  it('waits in a draft, and is the same once that is accepted', async () => {
    const script = [
      HILL,
      ROAD,
      { tool: 'object', model: 'box', at: [50, 50] },
      move(),
      copy({ by: [0, 120] }),
    ];
    const [world, direct] = [await worldWith(), await worldWith(script)];
    const before = await fingerprint(world);
    workInDraft(world.doc, 'East');
    assert.equal((await world.apply(script)).strokes.length, script.length);
    assert.equal(await fingerprint(world), before);
    world.doc.setDraft(undefined);
    acceptDraft(world.doc, draftsOf(world.doc.log)[0]);
    assert.equal(await fingerprint(world), await fingerprint(direct));
  });

  it('leaves moved trees to the eraser, and their sites to new ones', async () => {
    const world = await worldWith([FOREST]);
    const count = treesOf(world).length;
    await world.apply([move(), FOREST]);
    assert.equal(treesOf(world).length, 2 * count);
    await world.apply({ ...FOREST, erase: true, outer: 12, points: [[200, 85]] });
    assert.deepEqual([treesOf(world).length, treesOf(world).every(({ x }) => x < 100)], [count, true]);
    await world.undo();
    assert.equal(treesOf(world).length, 2 * count);
  });

  it('keeps each forest what it was, with its name and its group, and gives a copy forests of its own', async () => {
    const world = await worldWith([{ tool: 'object', id: 'light', model: 'lamp', at: [50, 50] }]);
    const [dark, light] = (await world.apply([FOREST, { ...FOREST, points: [[40, 40]] }])).strokes;
    const tree = `object:${treesOf(world).at(-1).id}`;
    await world.apply([
      { tool: 'name-forest', forest: dark, name: 'Darkwood' },
      { tool: 'group', id: 'village', name: 'Village', add: [`forest:${dark}`, tree] },
    ]);
    const listed = () => {
      const { entries, groupOf } = new ListingReader(world.doc, String).read();
      return entries
        .map(({ kind, label, detail, key }) => [label, kind === 'forest' && detail, groupOf.get(key)].join())
        .sort();
    };
    const before = listed();
    await world.apply([move(), move({ outline: box(140, 20, 220, 100), by: [0, 120], turn: 90 })]);
    assert.deepEqual(listed(), before);
    assert.deepEqual([...objectsOf(world).forests().keys()].sort(), [dark, light].sort());
    await world.apply(copy({ outline: box(140, 140, 220, 220), by: [-120, 0] }));
    assert.equal(objectsOf(world).forests().size, 4);

    const [{ id }] = objectsOf(world).treesOf(dark);
    commitChanges(world.doc, [{ tool: 'object', id, turn: 5 }]);
    assert.equal(new ListingReader(world.doc, String).read().groupOf.get(`object:${id}`), 'village');
  });

  it('leaves a lock alone, with the things in it, and says so', async () => {
    const world = await worldWith([
      HILL,
      VILLAGE[6],
      { tool: 'lock', name: 'Keep', outline: box(44, 44, 56, 56) },
    ]);
    const { warnings } = await world.apply(move());
    assert.match(warnings[0], /Keep/);
    assert.deepEqual([await world.heightAt(50, 50), await world.heightAt(50, 60)], [12, 0]);
    assert.equal(objectsOf(world).get('house').x, 50);
  });

  it('refuses bad input, and changes nothing', async () => {
    const world = await worldWith([], { blocks: [9, 1] });
    const refused = (edit, message) => assertRefused(world, world.apply([HILL, edit]), message);
    await refused(move({ outline: undefined }), /Edit 2: move-area: outline is missing/);
    await refused(move({ outline: box(0, 300, 50, 350) }), /off the land/);
    await refused(move({ outline: box(0, 0, 1100, 50) }), /past the limit of 1024 m/);
    await refused(move({ by: [0, 100] }), /needs 1 more block: \[0, 1\]/);
  });

  it('adds the blocks that it needs in the same stroke, if asked to', async () => {
    const world = await worldWith([HILL]);
    const before = await fingerprint(world);
    await world.apply(move({ by: [260, 0], pastEdge: 'add-blocks' }));
    assert.equal(await world.heightAt(310, 55), 12);
    await world.undo();
    assert.equal(await fingerprint(world), before);
  });
});

describe('moving an area while apart', () => {
  it('merges with sculpting and a moved house into one world, and is listed as an overlap', async () => {
    const ada = await worldWith(VILLAGE);
    const [bo, count] = [copyOf(ada), objectsOf(ada).size];
    const { strokes } = await ada.apply(move());
    await bo.apply([dab('raise', [70, 70], 10, { power: 3 }), { tool: 'object', id: 'house', at: [60, 50] }]);
    await meet(ada, bo);
    assert.equal(objectsOf(ada).size, count);
    const overlaps = await ada.engine.calls.overlaps({});
    assert.deepEqual(
      overlaps.map(({ sides }) => sides.find(({ author }) => author === ada.doc.author).strokes),
      [strokes],
    );
  });

  it('doubles no thing when two people move the same area', async () => {
    const ada = await worldWith(VILLAGE);
    const [bo, count] = [copyOf(ada), objectsOf(ada).size];
    await ada.apply(move());
    await bo.apply(move({ by: [0, 120] }));
    await meet(ada, bo);
    assert.deepEqual([objectsOf(ada).size, splinesOf(ada.doc.log, road).length], [count, 1]);
    assert.equal((await ada.engine.calls.overlaps({})).length, 1);
  });
});

describe('copying an area', () => {
  it('makes new things, each of which can be changed on its own', async () => {
    const stream = {
      tool: 'river',
      points: [
        [30, 70],
        [60, 78],
      ],
      width: 3,
      shoulder: 2,
    };
    const world = await worldWith([
      ...VILLAGE,
      {
        ...ROAD,
        points: [
          [30, 28],
          [70, 28],
        ],
      },
      stream,
    ]);
    const { log } = world.doc;
    await world.apply({ tool: 'road-details', road: splinesOf(log, road)[0].stroke, name: 'High Street' });
    const [ground, count] = [await groundAt(world), objectsOf(world).size];
    await world.apply(copy());
    for (const x of [20, 140]) assertSameGround(await groundAt(world, x), ground);
    assert.deepEqual(
      [objectsOf(world).size, splinesOf(log, river).length, zonesOf(log).size],
      [2 * count - 1, 2, 2],
    );
    const ids = splinesOf(log, road).map(({ stroke }) => stroke);
    assert.equal(roadDetailsOf(log).get(ids[2]).name, 'High Street');
    await world.apply({ ...ROAD, amends: ids[3], removed: true });
    assert.deepEqual(
      splinesOf(log, road).map(({ stroke }) => stroke),
      ids.slice(0, 3),
    );
    assert.ok(mostApart(ground.paint, (await groundAt(world, 140)).paint) > 200);
    assertSameGround(await groundAt(world), ground);
  });

  it('lets its stroke name its first road', async () => {
    const world = await worldWith([ROAD]);
    const [original] = splinesOf(world.doc.log, road);
    const { strokes } = await world.apply(copy());
    await world.apply({ ...ROAD, amends: strokes[0], removed: true });
    assert.deepEqual(splinesOf(world.doc.log, road), [original]);
  });

  it('is by value, and the erase tool takes it away', async () => {
    const world = await worldWith();
    const {
      strokes: [hill],
    } = await world.apply([HILL, copy()]);
    world.doc.retract([hill], 'revert');
    assert.deepEqual([await world.heightAt(50, 55), await world.heightAt(170, 55)], [0, 12]);
    await world.apply(dab('erase', [170, 55], 60));
    assert.equal(await world.heightAt(170, 55), 0);
  });
});

describe('a held clip', () => {
  const area = parseArea(AREA, 1);

  it('previews what it commits, and writes nothing until then', async () => {
    const world = await worldWith(VILLAGE);
    const clip = await HeldClip.ofArea(world, area);
    const placement = { by: [120, 0], turn: 180, lift: 2 };
    const { edit, blocks } = await clip.preview(placement, true);
    world.setPreview('own', { stroke: world.doc.beginStroke().id, piece: 0, edit });
    await world.settled();
    const whole = { x: 0, z: 0, columns: 257, rows: 128 };
    const [previewed] = await world.terrain.sample([{ ...whole, previews: true }]);
    assert.deepEqual([blocks, world.doc.assets.all(), await world.heightAt(190, 70)], [[], [], 0]);
    assert.deepEqual((await clip.preview({ by: [200, 0] }, true)).blocks, [[2, 0]]);
    const [house] = clip.posesOf([objectsOf(world).get('house')], placement, 2);
    await clip.commit(placement, true);
    await world.settled();
    assert.ok(mostApart(previewed.heights, (await world.terrain.sample([whole]))[0].heights) < 0.001);
    assert.deepEqual(objectsOf(world).get('house'), house);
  });

  it('is cut as text and pasted into another world, with its models and its layers matched by name', async () => {
    const from = await worldWith([...VILLAGE, { tool: 'layer', layer: 'paving', name: 'Tiles' }]);
    const model = from.doc.assets.add((await importModels(squareModel()))[0].glb);
    await from.apply({ tool: 'object', model, at: [70, 70] });
    const [ground, count] = [await groundAt(from), objectsOf(from).size];
    const text = await textOfArea(from, area);
    await clearAway(from, area);
    assert.deepEqual(
      [objectsOf(from).size, splinesOf(from.doc.log, road), lakesOf(from.doc.log)],
      [1, [], []],
    );
    assert.equal(mostApart((await groundAt(from)).heights), 0);

    const to = await worldWith([{ tool: 'layer', layer: 'snow', name: 'tiles' }]);
    const clip = await HeldClip.ofText(to, text.replace(/.{70}/g, '$&\r\n'));
    await clip.commit({ by: [0, 120] }, false);
    const pasted = await groundAt(to, 20, 140);
    assert.ok(mostApart(ground.heights, pasted.heights) < 0.001);
    assert.equal(pasted.paint[8 * (38 * 81 + 35) + 3], 255);
    assert.deepEqual(
      [objectsOf(to).size, to.doc.assets.has(model), clip.contents.notes],
      [count - 1, true, []],
    );
    assert.equal(splinesOf(to.doc.log, road).length, 1);

    const coarse = await worldWith([], { cell: 2 });
    const resampled = await HeldClip.ofText(coarse, text);
    await resampled.commit({ by: [200, 0] }, false);
    assert.ok(Math.abs((await coarse.heightAt(250, 48)) - ground.heights[28 * 81 + 30]) < 0.2);
    assert.deepEqual(resampled.contents.notes, [
      'This world has no layer “Tiles”, so its paint is “Paving” here.',
    ]);
  });

  it('brings the texture of a painted layer, unless that would replace one or change unpainted land', async () => {
    const layers = ['paving', 'gravel', 'rock'];
    const from = await worldWith(
      layers.map((layer, index) => dab('paint', [40 + 20 * index, 50], 8, { layer })),
    );
    const give = ({ doc }, layer, red) => ({
      tool: 'texture',
      layer,
      size: 3,
      pictures: [{ asset: doc.assets.add(plainPng([red, 0, 0, 255])), role: 'color' }],
    });
    await from.apply([...layers, 'dirt'].map((layer, index) => give(from, layer, index)));
    const text = await textOfArea(from, area);
    assert.deepEqual((await HeldClip.ofText(from, text)).contents.notes, []);

    const to = await worldWith();
    await to.apply(give(to, 'gravel', 200));
    const [before, clip] = [texturesOf(to.doc.log), await HeldClip.ofText(to, text)];
    await clip.commit({}, false);
    assert.deepEqual(texturesOf(to.doc.log), before.with(7, texturesOf(from.doc.log)[7]));
    assert.deepEqual(to.doc.missingAssets(), []);
    assert.match(clip.contents.notes.join(' '), /“Rock” keeps.*“Gravel” keeps.*gives the layer “Paving”/);
    await to.undo();
    assert.deepEqual(texturesOf(to.doc.log), before);
  });

  it('tells its own text from other text, and refuses what is damaged, newer or too large', async () => {
    const world = await worldWith([HILL]);
    const text = await textOfArea(world, area);
    assert.deepEqual([text, 'see terrajam-area:1', '{"tool":"raise"}'].map(isClipText), [true, false, false]);
    const refused = (text, message, into = world) =>
      assertRefused(into, HeldClip.ofText(into, text), message);
    await refused(text.slice(0, -40), /damaged/);
    await refused(text.slice(0, 900) + (text[900] === 'B' ? 'C' : 'B') + text.slice(901), /damaged/);
    await refused('terrajam-area:', /damaged/);
    await refused(text.replace(':1:', ':2:'), /newer release/);
    await refused(text.padEnd(64_000_001), /limit of 64 MB/);
    const large = await textOfArea(
      await worldWith([], { cell: 8 }),
      parseArea({ outline: box(0, 0, 1200, 80) }, 8),
    );
    await refused(large, /past the limit of 1024 m/);
  });

  it('becomes a stamp that repeats its shape', async () => {
    const world = await worldWith([HILL]);
    const size = await saveAsStamp(world, area, 'Knoll');
    const [asset] = world.doc.log.edits.at(-1).assets;
    await world.apply({ tool: 'stamp', asset, at: [180, 60], ...size });
    assert.ok(mostApart((await groundAt(world)).heights, (await groundAt(world, 140)).heights) < 0.01);
    await assert.rejects(
      saveAsStamp(world, parseArea({ outline: box(20, 150, 90, 220) }, 1), 'Flat'),
      /is flat/,
    );
  });
});
