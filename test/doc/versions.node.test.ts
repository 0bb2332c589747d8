/** Peers of different releases in one world: two registries, of which the newer has more versions and tools. */
import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { builtInKinds } from '../../src/doc/kinds/index.js';
import { settings, settingsOf } from '../../src/doc/kinds/settings.js';
import { encodeValues } from '../../src/doc/log/content.js';
import { encodeEdit } from '../../src/doc/log/envelope.js';
import { Registry } from '../../src/doc/log/registry.js';
import { splinesOf } from '../../src/doc/state/curves.js';
import { sceneryOf } from '../../src/doc/state/objects.js';
import { WorldDoc } from '../../src/doc/world-doc.js';
import { LiveWorld } from '../../src/engine/live-world.js';
import { exportWorld } from '../../src/exchange/index.js';
import { objectTool } from '../../src/objects/tools.js';
import { create } from '../../src/terrain/creation.js';
import { encodeHeightAsset } from '../../src/terrain/height-asset.js';
import {
  asset,
  boolean,
  height,
  length,
  optional,
  text,
  withDefault,
} from '../../src/terrain/parameters/index.js';
import { Plane } from '../../src/terrain/replay/tiles.js';
import { toUnits } from '../../src/terrain/space.js';
import { defineTool } from '../../src/terrain/tool.js';
import { defineBrush } from '../../src/terrain/tools/dabs.js';
import { setHeight } from '../../src/terrain/tools/level.js';
import { road } from '../../src/terrain/tools/paths.js';
import { copyOf, dab, fingerprintOf, newWorld, send } from '../support/worlds.js';

const setHeight2 = defineBrush({
  name: 'set-height',
  previous: setHeight,
  description: 'Brings the ground to a height, and a little beyond.',
  parameters: {
    ...setHeight.parameters,
    extra: withDefault(height('Added to the height.'), 0),
    picture: optional(asset('Heights that the edit needs.')),
  },
  assets: ({ picture }) => (picture ? [picture] : []),
  cost: 4,
  work: ({ power, height, extra, direction }) => ({
    planes: [Plane.heights],
    strength: power,
    start:
      ({ kernels }) =>
      () =>
        kernels.drawToward(0, toUnits(height + extra), direction !== 'lower', direction !== 'raise'),
  }),
});
const withField = (tool, parameters = { wet: optional(boolean('Whether it is wet.')) }) =>
  defineTool({ ...tool, previous: tool, parameters: { ...tool.parameters, ...parameters } });
const cheer = defineTool({
  name: 'cheer',
  description: 'A new kind of remark.',
  role: 'remark',
  ignorable: true,
  parameters: { text: text('What is said.', { min: 1, max: 20 }) },
});
const longNames = withField(settings, { name: optional(text('A name.', { min: 1, max: 500 })) });
const create2 = withField(create);
const later = [setHeight2, longNames, create2, withField(road), withField(objectTool), cheer];
const registry = new Registry([
  ...builtInKinds.tools.filter(({ name }) => !later.some((tool) => tool.name === name)),
  ...later,
]);

const level = (at, more = {}) => dab('set-height', at, 5, 1, { height: 10, ...more });

function twoReleases() {
  const newer = newWorld({}, { registry });
  return { newer, older: copyOf(newer) };
}

describe('a second version of a brush', () => {
  it('is written only for what the first cannot say', async () => {
    const { newer, older } = twoReleases();
    await newer.apply([level([20, 20]), level([40, 20], { extra: 0 })]);
    assert.deepEqual(
      newer.doc.log.edits.map(({ version }) => version),
      [1, 1, 1],
    );
    send(newer, older);
    assert.equal((await older.info()).unknownEdits, 0);
    assert.equal(await fingerprintOf(older), await fingerprintOf(newer));
  });

  it('is flagged and passed on by the older peer, and the newer one reads both', async () => {
    const { newer, older } = twoReleases();
    await older.apply(level([20, 20]));
    await newer.apply(level([60, 60], { extra: 3 }));
    send(newer, older);
    assert.deepEqual([(await older.info()).unknownEdits, await older.heightAt(60, 60)], [1, 0]);
    await assert.rejects(exportWorld(older, 'png'), /newer release/);

    const third = copyOf(older, { registry });
    assert.deepEqual([await third.heightAt(20, 20), await third.heightAt(60, 60)], [10, 13]);
    const read = third.doc.log.ofKind(setHeight2).map(({ version, values }) => [version, values.extra]);
    assert.deepEqual(read.sort(), [
      [1, 0],
      [2, 3],
    ]);
  });

  it('can name assets', async () => {
    const { newer } = twoReleases();
    const picture = newer.doc.assets.add(encodeHeightAsset(new Int32Array(4), 2));
    const [edit] = await newer.commit([level([20, 20], { picture })]);
    assert.deepEqual([edit.version, edit.assets], [2, [picture]]);
  });
});

describe('a second version of another tool', () => {
  it('is written when a parameter goes past its earlier limit', async () => {
    const { newer } = twoReleases();
    const edits = await newer.commit(
      [100, 101].map((size) => ({ tool: 'settings', name: 'a'.repeat(size) })),
    );
    assert.deepEqual(
      edits.map(({ version }) => version),
      [1, 2],
    );
    assert.equal(settingsOf(newer.doc.log).name.length, 101);
  });

  it('is found by the readers of objects and roads, and amends a first version', async () => {
    const { newer } = twoReleases();
    const points = [
      [20, 20],
      [90, 20],
    ];
    const [first] = await newer.commit([{ tool: 'road', width: 6, shoulder: 1, points, heights: [5, 5] }]);
    await newer.apply([
      { tool: 'road', width: 20, shoulder: 1, points, heights: [5, 5], amends: first.stroke, wet: true },
      { tool: 'object', model: 'box', at: [5, 5], wet: true },
    ]);
    assert.deepEqual(
      splinesOf(newer.doc.log, road).map(({ values }) => values.wet),
      [true],
    );
    assert.equal(await newer.heightAt(50, 28), 5);
    assert.equal(sceneryOf(newer.doc.log).objects.size, 1);
  });

  it('is refused where it is defined if earlier edits could not be read as it', () => {
    assert.throws(() => withField(road, { wet: boolean('Required.') }), /wet is missing/);
    const kerb = withDefault(length('In cells.', { min: 0, max: 9 }), 2);
    assert.throws(() => withField(road, { kerb }), /not lengths/);
    assert.throws(() => defineTool({ ...road, previous: road, parameters: {} }), /must keep/);
    assert.throws(() => defineTool({ ...road, ignorable: true }), /cannot be ignorable/);
  });
});

describe('an unknown edit', () => {
  it('that is ignorable stops no export, and is not undone', async () => {
    const { newer } = twoReleases();
    await newer.apply([level([20, 20]), { tool: 'cheer', text: 'Hooray' }]);
    const older = copyOf(newer, { author: newer.doc.author });
    const { unknownEdits, ignoredEdits } = await older.info();
    assert.deepEqual({ unknownEdits, ignoredEdits }, { unknownEdits: 0, ignoredEdits: 1 });
    assert.deepEqual(await exportWorld(older, 'png'), await exportWorld(newer, 'png'));
    await older.undo();
    assert.equal(await older.heightAt(20, 20), 0);
    assert.equal(copyOf(older, { registry }).doc.log.ofKind(cheer)[0].values.text, 'Hooray');
  });

  it("is undone and redone as its author's last step", async () => {
    const { newer } = twoReleases();
    await newer.apply([level([20, 20]), level([60, 60], { extra: 3 })]);
    const older = copyOf(newer, { author: newer.doc.author });
    const heights = () => {
      send(older, newer);
      return Promise.all([newer.heightAt(20, 20), newer.heightAt(60, 60)]);
    };
    await older.undo();
    assert.deepEqual(await heights(), [10, 0]);
    assert.equal((await older.info()).unknownEdits, 0);
    await older.redo();
    assert.deepEqual(await heights(), [10, 13]);
  });

  it('that makes the world asks for an update', async () => {
    const doc = new WorldDoc('a'.repeat(32), undefined, { registry });
    doc.commit([{ kind: create2, values: create2.codec.parse({ blocks: [1, 1], wet: true }, 1) }]);
    const newer = new LiveWorld(doc);
    assert.equal((await newer.info()).blocks, 1);
    const older = copyOf(newer);
    for (const use of [() => older.info(), () => older.apply(level([5, 5])), () => exportWorld(older, 'png')])
      await assert.rejects(use, /newer release\. Update Terrajam/);
  });
});

describe('an invalid edit', () => {
  it('gives a warning with every export, until it is reverted', async () => {
    const world = newWorld();
    const content = world.doc.parse(level([20, 20]));
    const payload = encodeValues({ ...content, values: { ...content.values, outer: 1e6 } });
    const envelope = { ...world.doc.log.edits[0], replica: 'ab'.repeat(8), counter: 9n, tool: 'set-height' };
    world.doc.ydoc.getArray('world').push([encodeEdit(envelope, payload)]);
    for (const target of ['png', 'unity', 'feed'])
      assert.match((await exportWorld(world, target)).warnings.join(), /lacks 1 edit that every peer skips/);
    world.doc.retract([world.doc.log.edits.at(-1).stroke], 'revert');
    assert.deepEqual((await exportWorld(world, 'png')).warnings, []);
  });
});
