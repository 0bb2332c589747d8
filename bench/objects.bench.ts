// What objects cost: one change among few and among many, the memory of forests, and a forest's draw calls.
// TERRAJAM_PARTS=state,exporting runs only those parts.
import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import * as Y from 'yjs';
import { sceneryOf } from '../src/doc/state/objects.js';
import { WorldDoc } from '../src/doc/world-doc.js';
import { encodeWorldFile } from '../src/doc/world-file.js';
import { ObjectEditor } from '../src/editor/objects/object-editor.js';
import { SelectGesture } from '../src/editor/objects/select-gesture.js';
import { arrange } from '../src/objects/scenery.js';
import { startApp } from '../test/support/app.js';
import { skipTriangles } from '../test/support/drawing.js';
import { lookAt } from '../test/support/objects.js';
import { pointerAt } from '../test/support/pointer.js';
import { scratchFolder } from '../test/support/scratch.js';
import { stopDrawing } from './support/drawing.js';
import { median, report, runCommand } from './support/measure.js';
import { watchMemory } from './support/memory.js';

const TREES = ['pine', 'oak', 'birch', 'palm'];
const ROUNDS = 15;
const BLOCKS = [5, 4];

const wood = (outer, at, more = {}) => ({
  ...{ tool: 'scatter', models: TREES, inner: outer, outer, spacing: 1, points: [at] },
  ...more,
});
const middleOf = (index) => [80 + 160 * (index % 4), 80 + 160 * Math.floor(index / 4)];
/** Each has 20,000 trees. */
const woods = (count) => Array.from({ length: count }, (_, index) => wood(80, middleOf(index)));
const ERASERS = Array.from({ length: 50 }, (_, index) => ({
  ...{ tool: 'scatter', erase: true, outer: 1, points: [[30 + 2 * index, 60]] },
}));

function worldOf(edits) {
  const doc = WorldDoc.create({ blocks: BLOCKS });
  doc.commit(edits.map((edit) => doc.parse(edit)));
  return doc;
}

function processorMs(work) {
  const start = process.cpuUsage();
  work();
  const { user, system } = process.cpuUsage(start);
  return (user + system) / 1000;
}

/** `rounds` has, for the small world and for the large one, each round's milliseconds by action. */
function reportRatios(where, rounds) {
  for (const action of Object.keys(rounds[0][0])) {
    const [few, many] = rounds.map((own) => median(own.map((round) => round[action])));
    const times = `${many.toFixed(3)} ms against ${few.toFixed(3)}`;
    report(
      `${where}: ${action} among 200,000 and 20,000 (must: 2×)`,
      `${(many / few).toFixed(2)}× (${times})`,
    );
    if (many > 2 * few) process.exitCode = 1;
  }
}

function stateRound(doc, round) {
  const COUNT = 40;
  const read = (change) => {
    const before = sceneryOf(doc.log);
    (change(before) ?? sceneryOf(doc.log)).objects.changesSince(before.objects, () => {});
  };
  const each = (change) =>
    processorMs(() => {
      for (let index = 0; index < COUNT; index++) read((before) => change(index, before));
    }) / COUNT;
  const pine = (index) => doc.parse({ tool: 'object', model: 'pine', at: [60 + index, 80 + round] });
  const tree = (index) => doc.parse({ tool: 'object', id: `0/1/${60 + index},${90 + round}`, turn: 5 });
  return {
    previewing: each((index, before) => arrange([{ ...pine(index), id: 'ghost', author: '' }], 1, before)),
    placing: each((index) => void doc.commit([pine(index)])),
    undoing: each(() => void doc.undo()),
    'turning a tree': each((index) => void doc.commit([tree(index)])),
    'undoing that': each(() => void doc.undo()),
  };
}

function state() {
  const crates = (count) =>
    Array.from({ length: count }, (_, index) => ({
      tool: 'object',
      model: 'box',
      at: [index % 500, index / 500],
    }));
  const worlds = {
    'state, trees': (size) => worldOf([...woods(size), ...ERASERS]),
    'state, placed by hand': (size) =>
      worldOf([wood(60, [80, 80]), ...crates(20_000 * size - 11_000), ...ERASERS]),
  };
  for (const [name, make] of Object.entries(worlds)) {
    const [docs, rounds] = [
      [make(1), make(10)],
      [[], []],
    ];
    for (const doc of docs) sceneryOf(doc.log);
    gc();
    for (let round = 0; round < ROUNDS; round++)
      docs.forEach((doc, which) => rounds[which].push(stateRound(doc, round)));
    reportRatios(name, rounds);
  }
}

function repainting() {
  const heap = () => (gc(), gc(), process.memoryUsage().heapUsed + process.memoryUsage().arrayBuffers);
  const doc = worldOf([]);
  const paint = (index) => {
    doc.commit([doc.parse(wood(156, [256, 256], { models: [TREES[index % 4]] }))]);
    return sceneryOf(doc.log).objects.size;
  };
  const [bare, trees, once] = [heap(), paint(0), heap()];
  for (let index = 1; index < 50; index++) paint(index);
  const often = heap();
  const added = [often, once].map((bytes) => `${((bytes - bare) / 1e6).toFixed(2)} MB`).join(' against ');
  report(
    `heap after painting ${trees} trees 50 times, and once (must: 2×)`,
    `${(often / once).toFixed(2)}× (${added} more than bare land)`,
  );
  assert.ok(often <= 2 * once && doc.canUndo);
}

/** The editor's own work, without the view's. */
function selection() {
  const doc = worldOf(woods(1));
  const objects = new ObjectEditor(doc, {
    pick: () => ({ thing: objects.selection[0], point: [80, 0, 80], isTop: true }),
    project: ([x, , z]) => ({ x, y: z }),
    rayAt: ({ x, y }) => ({ origin: [x, 1000, y], direction: [0, -1, 0] }),
    ...{ metresPerPixel: () => 1, groundAt: () => 0, layout: () => undefined },
  });
  const gesture = new SelectGesture(objects, { mode: () => 'move', step: () => 0 });
  objects.select([...sceneryOf(doc.log).objects.values()]);
  gesture.start(pointerAt(80, 80));
  const moves = Array.from({ length: 40 }, (_, step) =>
    processorMs(() => (gesture.move(pointerAt(90 + step, 80)), objects.outlines())),
  );
  const release = processorMs(() => (gesture.finish(undefined), objects.selection));
  const undo = processorMs(() => (doc.undo(), objects.selection));
  const times = [median(moves), release, undo].map((ms) => `${ms.toFixed(0)} ms`).join(', ');
  report(`dragging ${objects.selection.length} trees: a move, letting go, undo`, times);
}

function saved(doc) {
  const path = join(scratchFolder(), 'world.terrajam');
  writeFileSync(path, encodeWorldFile(doc));
  return path;
}

function reportPeak(what, most, { peakMegabytes, processorMs }) {
  report(
    `${what} (must: ${most} MB)`,
    `${Math.round(peakMegabytes)} MB, ${(processorMs / 1000).toFixed(1)} s`,
  );
  if (peakMegabytes > most) process.exitCode = 1;
}

async function exporting() {
  const path = saved(worldOf(woods(10)));
  for (const preset of ['godot', 'gltf', 'unreal', 'unity', 'godot-scene', 'feed'])
    reportPeak(
      `exporting 200,000 trees for ${preset}`,
      600,
      await runCommand('export', path, scratchFolder(), '--for', preset),
    );
}

/** Fifty forests of 76,000 trees, each made apart from the others, since one world would refuse the fourteenth. */
function crowdedWorld() {
  const doc = worldOf([]);
  const start = Y.encodeStateAsUpdate(doc.ydoc);
  for (let seed = 0; seed < 50; seed++) {
    const copy = new WorldDoc(doc.id);
    Y.applyUpdate(copy.ydoc, start);
    copy.commit([copy.parse(wood(156, [256, 256], { seed }))]);
    Y.applyUpdate(doc.ydoc, Y.encodeStateAsUpdate(copy.ydoc));
  }
  return doc;
}

async function crowded() {
  reportPeak('info of fifty forests of 76,000 trees', 1000, await runCommand('info', saved(crowdedWorld())));
}

/** Runs in the page. Each action is timed up to the buffers that the next frame draws from. */
async function pageRound(round) {
  const { doc, scenery, view } = terrajam.page;
  const [COUNT, objectView] = [10, await scenery.load()];
  const each = async (change) => {
    const start = performance.now();
    for (let index = 0; index < COUNT; index++) {
      change(index);
      await Promise.resolve();
      objectView.prepare();
    }
    return (performance.now() - start) / COUNT;
  };
  const pine = (index) => ({ tool: 'object', model: 'pine', at: [60 + index, 80 + round] });
  objectView.prepare();
  return {
    previewing: await each((index) => {
      const { x, y } = view.project({ x: 60 + index, y: 0, z: 80 + round });
      scenery.pick(x, y);
      scenery.editor.setPending([pine(index)]);
    }),
    placing: await each((index) => scenery.editor.commit([pine(index)])),
    undoing: await each(() => doc.undo()),
  };
}

const settle = (peer) =>
  peer.page.evaluate(async () => (await terrajam.page.world.settled(), terrajam.page.scenery.settled()));

const noTriangles = (page) => page.evaluateOnNewDocument(skipTriangles);

async function withApp(work) {
  const app = await startApp({}, { protocolTimeout: 600_000 });
  const open = (query, prepare?) =>
    app.open(`/?new=${BLOCKS.join('x')}${query}`, { viewport: { width: 1280, height: 720 }, prepare });
  await work(open, app).finally(() => app.close());
}

const page = () =>
  withApp(async (open) => {
    const [peers, rounds] = [[], [[], []]];
    for (const size of [1, 10]) {
      const peer = await open('&quality=high', noTriangles);
      await lookAt(peer, { x: 240, y: 0, z: 200, yaw: 0, pitch: 50, distance: 700 });
      await peer.settled();
      await peer.page.evaluate(stopDrawing);
      await peer.apply([...woods(size), ...ERASERS]);
      await settle(peer);
      peers.push(peer);
    }
    for (let round = 0; round < ROUNDS; round++)
      for (const [which, peer] of peers.entries())
        rounds[which].push(await peer.page.evaluate(pageRound, round));
    reportRatios('page', rounds);
  });

const crowdedPage = () =>
  withApp(async (open, { browser }) => {
    const peer = await open('&quality=low', noTriangles);
    await peer.page.evaluate(stopDrawing);
    const memory = await watchMemory(browser);
    const edits = crowdedWorld()
      .log.edits.slice(1)
      .map(({ bytes }) => [...bytes]);
    await peer.page.evaluate(
      (edits) => terrajam.page.doc.recover(edits.map((bytes) => Uint8Array.from(bytes))),
      edits,
    );
    await peer.sees('past the limit of 1,000,000 objects');
    await settle(peer);
    await peer.page.evaluate(async () => (await terrajam.page.scenery.load()).prepare());
    report(`the page with ${(await peer.info()).objects} trees (must: 1000 MB)`, memory());
  });

const drawing = () =>
  withApp(async (open) => {
    const peer = await open('');
    await lookAt(peer, { x: 256, y: 0, z: 256, yaw: 0, pitch: 35, distance: 560 });
    const statistics = async () => (
      await settle(peer),
      peer.page.evaluate(() => terrajam.page.view.statistics())
    );
    const bare = await statistics();
    await peer.apply(wood(240, [256, 256], { spacing: 3 }));
    const wooded = await statistics();
    const [trees, added] = [(await peer.info()).objects, wooded.drawCalls - bare.drawCalls];
    report(`draw calls that ${trees} trees of four kinds add (must: 20)`, added);
    report('their triangles', wooded.triangles - bare.triangles);
    assert.ok(trees >= 20_000 && added <= 20);
  });

const parts = { repainting, state, selection, exporting, crowded, page, crowdedPage, drawing };
for (const name of process.env.TERRAJAM_PARTS?.split(',') ?? Object.keys(parts)) await parts[name]();
