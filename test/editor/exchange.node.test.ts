import assert from 'node:assert/strict';
import { after, it } from 'node:test';
import { strFromU8, unzipSync } from 'fflate';
import { Signal } from '../../src/base/signal.js';
import { exportPinsOf } from '../../src/doc/kinds/export-pins.js';
import { nameVersion, versionOfFilter, versionsOf } from '../../src/doc/review/versions.js';
import { ExportForm } from '../../src/editor/exchange/export-form.js';
import { ImportForm } from '../../src/editor/exchange/import-form.js';
import { exportSceneAtVersion, exportSceneOf } from '../../src/exchange/export-scene.js';
import { FormatsService } from '../../src/exchange/worker/formats-service.js';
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
