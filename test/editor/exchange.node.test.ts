import assert from 'node:assert/strict';
import { after, it } from 'node:test';
import { strFromU8, unzipSync } from 'fflate';
import { Signal } from '../../src/base/signal.js';
import { exportPinsOf } from '../../src/doc/kinds/export-pins.js';
import { nameVersion, versionOfFilter, versionsOf } from '../../src/doc/review/versions.js';
import { ExportForm } from '../../src/editor/exchange/export-form.js';
import { ImportForm } from '../../src/editor/exchange/import-form.js';
import { isSplatName } from '../../src/editor/exchange/splat-names.js';
import { exportSceneAtVersion, exportSceneOf } from '../../src/exchange/export-scene.js';
import { FormatsService } from '../../src/exchange/worker/formats-service.js';
import { PRESETS } from '../../src/formats/export/options.js';
import { zipHoldsModel } from '../../src/formats/models/source.js';
import { makePng } from '../formats/make-png.js';
import { until } from '../support/until.js';
import { newWorld } from '../support/worlds.js';

/** The real service, without its Worker. */
function inThisThread() {
  const service = new FormatsService();
  return { progress: new Signal(), cancel() {}, run: async (work) => work(service, () => {}) };
}

async function idle(form) {
  while (form.busy) await new Promise((resolve) => setTimeout(resolve));
}

function exportForm(world, target) {
  const saved = [];
  const host = {
    doc: world.doc,
    mayEdit: () => true,
    sceneAt: (version, signal) =>
      version ? exportSceneAtVersion(world.doc, version, () => undefined, signal) : exportSceneOf(world),
    save: (_, bytes) => (saved.push(bytes), 'land'),
    rememberTarget() {},
  };
  const form = new ExportForm(host, inThisThread(), target);
  after(() => form.close());
  const savedText = (name) => strFromU8(unzipSync(saved.at(-1))[name]);
  return { form, saved, savedText, description: () => JSON.parse(savedText('terrain.json')) };
}

const peak = { tool: 'raise', inner: 3, outer: 6, power: 95, points: [[20, 20]] };

it('the export form saves a dragged part, and pins it only when asked', async () => {
  const world = newWorld({ blocks: [1, 1] });
  const { form, saved } = exportForm(world, 'r32');
  await form.load();
  form.dragRegion([7, 9], [41, 500], true);
  await form.export();
  assert.deepEqual([form.problem, form.downloaded, saved[0].length], ['', 'land', 33 * 121 * 4]);
  assert.deepEqual(exportPinsOf(world.doc.log), {});
  form.setPins(true);
  await form.export();
  assert.deepEqual(exportPinsOf(world.doc.log).region, [8, 8, 40, 128]);
  form.fitToLand();
  await form.export();
  assert.deepEqual([saved[2].length, exportPinsOf(world.doc.log).region], [129 * 129 * 4, [8, 8, 40, 128]]);
});

it('an export holds what a teammate added while the form was open, or warns that pins cut it off', async () => {
  const world = newWorld({ blocks: [1, 1] });
  const { form, description } = exportForm(world, 'unity');
  await form.load();
  await world.apply([peak, { tool: 'add-block', block: [1, 0] }]);
  await form.export();
  assert.deepEqual([description().region, form.advice.warnings], [[0, 0, 256, 128], []]);
  assert.ok(description().maxHeight > 95);
  assert.deepEqual(exportPinsOf(world.doc.log).region, [0, 0, 256, 128]);

  await world.apply([peak, { tool: 'add-block', block: [2, 0] }]);
  await form.export();
  assert.match(form.advice.warnings.join(), /is left out.*is cut flat/);
});

it('the open export form follows the land', async () => {
  const world = newWorld({ blocks: [1, 1] });
  const { form } = exportForm(world, 'unity');
  await form.load();
  await world.apply([{ tool: 'add-block', block: [1, 0] }]);
  await until('the region has grown', () => form.framing.region[2] === 256);
});

it('the export form shows the steps of a value typed just before, and refuses a bad region', async () => {
  const { form, savedText } = exportForm(newWorld({ blocks: [1, 1] }), 'unreal');
  await form.load();
  const before = form.advice.instructions;
  form.change({}, { heightRange: [0, 512] });
  await form.export();
  assert.notEqual(form.advice.instructions, before);
  assert.equal(`${form.advice.instructions}\n`, savedText('terrain.txt'));
  form.change({}, { region: [100, 0, 50, 128] });
  await idle(form);
  assert.equal(form.isReady, false);
});

it('a version’s export says which it is, and pins nothing', async () => {
  const world = newWorld({ blocks: [1, 1] });
  nameVersion(world.doc, 'Flat');
  await world.apply([peak]);
  nameVersion(world.doc, 'Peak');
  const [flat] = versionsOf(world.doc.log);
  assert.equal(versionOfFilter(world.doc.log, { within: flat.vector }).name, 'Flat');
  assert.equal(versionOfFilter(world.doc.log, { first: 1 }), undefined);
  const { form, savedText, description } = exportForm(world, 'unity');
  await form.load(flat.id);
  await form.export();
  assert.deepEqual([description().namedVersion, description().maxHeight], ['Flat', 40]);
  assert.match(savedText('terrain.txt'), /^Version "Flat"/);
  assert.deepEqual(exportPinsOf(world.doc.log), {});
});

it('the import form puts a file where its corner was typed', async () => {
  const world = newWorld({ blocks: [1, 1] });
  const grid = `ncols 9\nnrows 9\nxllcorner 0\nyllcorner 0\ncellsize 1\n${'20 20 20 20 20 20 20 20 20\n'.repeat(8)}${'21 '.repeat(9)}\n`;
  let isDone = false;
  const host = { world, mayEdit: () => true, done: () => (isDone = true) };
  const form = new ImportForm(host, inThisThread(), [new File([grid], 'plateau.asc')]);
  await form.choose('here');
  await idle(form);
  form.change({ base: 20 });
  await idle(form);
  form.place({ rim: 0 });
  form.placeCorner([100, 10]);
  await form.import();
  await world.settled();
  assert.deepEqual([form.problem, isDone], ['', true]);
  assert.deepEqual([await world.heightAt(104, 14), await world.heightAt(64, 64)], [20, 0]);
});

it('an import as a new world stays ready if the user stays in the open one', async () => {
  const grid = `ncols 9\nnrows 9\nxllcorner 0\nyllcorner 0\ncellsize 1\n${'1 2 3 4 5 6 7 8 9\n'.repeat(9)}`;
  const leaves = [false, true];
  let isDone = false;
  const host = {
    world: newWorld({ blocks: [1, 1] }),
    mayEdit: () => true,
    openWorld: async () => leaves.shift(),
    done: () => (isDone = true),
  };
  const form = new ImportForm(host, inThisThread(), [new File([grid], 'slope.asc')]);
  await form.import();
  assert.deepEqual([isDone, form.isReady], [false, true]);
  await form.import();
  assert.equal(isDone, true);
});

async function importForm(file, destination, world = newWorld({ blocks: [1, 1] })) {
  const host = { world, mayEdit: () => true, done() {} };
  const form = new ImportForm(host, inThisThread(), [file]);
  await form.choose(destination);
  await idle(form);
  return form;
}

it('a height unit takes the place of a picture’s range, until it is taken back', async () => {
  const png = makePng({ width: 9, height: 9, pixelAt: (x) => [x < 4 ? 0 : 255] });
  const form = await importForm(new File([png], 'step.png'), 'new');
  for (const [heightUnit, heightRange, highest] of [
    ['metres', undefined, 255],
    [undefined, [0, 100], 100],
  ]) {
    form.change({}, { heightUnit });
    await idle(form);
    assert.deepEqual([form.options.heightRange, form.preview.summary.heights], [heightRange, [0, highest]]);
  }
});

it('ignoring transparency applies to paint too', async () => {
  const png = makePng({
    width: 9,
    height: 9,
    colourType: 6,
    pixelAt: (x) => (x < 4 ? [255, 0, 0, 0] : [0, 0, 0, 255]),
  });
  const form = await importForm(new File([png], 'splat.png'), 'paint');
  assert.match(form.preview.summary.notes.join(), /layers 0 to 3/);
  form.change({}, { ignoreAlpha: true });
  await idle(form);
  assert.match(form.preview.summary.notes.join(), /layers 0 to 2/);
});

const matrix = (columns, rows) => new File([`${Array(columns).fill(20).join()}\n`.repeat(rows)], 'flat.csv');

it('a size typed just before Import keeps the centre, or the corner that was typed', async () => {
  for (const [corner, expected] of [
    [undefined, [20, 20, 0]],
    [
      [4, 4],
      [0, 0, 20],
    ],
  ]) {
    const world = newWorld({ blocks: [1, 1] });
    const form = await importForm(matrix(9, 9), 'here', world);
    form.place({ rim: 0 });
    if (corner) form.placeCorner(corner);
    form.change({ span: 40 });
    await form.import();
    await world.settled();
    assert.deepEqual(await Promise.all([45, 83, 5].map((at) => world.heightAt(at, at))), expected);
  }
});

it('an import that missed the land can be tried again once blocks are to be added', async () => {
  const form = await importForm(matrix(9, 9), 'here');
  form.placeCorner([500, 0]);
  await form.import();
  assert.match(form.problem, /off the land/);
  form.place({ addBlocks: true });
  await idle(form);
  assert.deepEqual([form.problem, form.isReady], ['', true]);
});

it('the preview gives the spacing that a file with no cell size is stretched to', async () => {
  const form = await importForm(matrix(61, 87), 'new');
  assert.equal(form.preview.summary.spacing[0].toFixed(3), '1.488');
  assert.match(form.preview.summary.notes.join(), /Took 1.488 m/);
  form.change({ cell: 1 });
  await idle(form);
  assert.equal(form.preview.summary.spacing[0].toFixed(3), '1.000');
});

it('only a whole word makes a picture paint', () => {
  const paint = ['splat0.png', 'TerrainSplatMap.PNG', 'weights_1.png', 'SplatAlpha 0.png', 'map_layer2.jpg'];
  const land = ['player1_island.png', 'splatter.png', 'heavyweight.png', 'height_layer1.png', 'layer1.tif'];
  assert.deepEqual([...paint, ...land].filter(isSplatName), paint);
});

it('each preset’s zip opens as land or says why not, and never as its models', async () => {
  const world = newWorld({ blocks: [1, 1] });
  await world.apply([peak, { tool: 'object', model: 'pine', at: [60, 60] }]);
  const service = new FormatsService();
  service.setScene(await exportSceneOf(world));
  const opened = [];
  for (const preset of Object.keys(PRESETS)) {
    const { bytes } = await service.exportFiles(preset, {}, () => {});
    assert.equal(zipHoldsModel(bytes), false, preset);
    const { preview, problem } = await importForm(new File([bytes], 'level.zip'), 'new', world);
    if (!preview) assert.match(problem, /no heightmap/, preset);
    else opened.push([preset, preview.summary.vertices[0], Math.round(preview.summary.heights[1])]);
  }
  assert.deepEqual(
    opened,
    ['unity', 'unreal', 'terrain3d', 'hterrain'].map((preset) => [preset, 129, 95]),
  );
});
