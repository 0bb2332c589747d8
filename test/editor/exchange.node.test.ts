import assert from 'node:assert/strict';
import { it } from 'node:test';
import { Signal } from '../../src/base/signal.js';
import { exportPinsOf } from '../../src/doc/kinds/export-pins.js';
import { ExportForm } from '../../src/editor/exchange/export-form.js';
import { ImportForm } from '../../src/editor/exchange/import-form.js';
import { exportSceneOf } from '../../src/exchange/export-scene.js';
import { FormatsService } from '../../src/exchange/worker/formats-service.js';
import { newWorld } from '../support/worlds.js';

/** The real service, without its Worker. */
function inThisThread() {
  const service = new FormatsService();
  return { progress: new Signal(), cancel() {}, run: async (work) => work(service, () => {}) };
}

async function idle(form) {
  while (form.busy) await new Promise((resolve) => setTimeout(resolve));
}

it('the export form saves the dragged region, and pins it', async () => {
  const world = newWorld({ blocks: [1, 1] });
  const saved = [];
  const host = {
    doc: world.doc,
    mayEdit: () => true,
    sceneAt: () => exportSceneOf(world),
    save: (target, bytes) => (saved.push([target, bytes.length]), 'land.r32'),
    rememberTarget() {},
  };
  const form = new ExportForm(host, inThisThread(), 'r32');
  await form.load();
  form.dragRegion([7, 9], [41, 500], true);
  await idle(form);
  assert.ok(form.isReady);
  await form.export();
  assert.deepEqual([form.problem, form.downloaded, saved], ['', 'land.r32', [['r32', 33 * 121 * 4]]]);
  assert.deepEqual(exportPinsOf(world.doc.log).region, [8, 8, 40, 128]);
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
