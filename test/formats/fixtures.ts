/** Worlds and files for the tests of import and export. */
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { WorldDoc } from '../../src/doc/world-doc.js';
import { LiveWorld } from '../../src/engine/live-world.js';
import { exportSceneOf } from '../../src/exchange/export-scene.js';
import { worldOfImport } from '../../src/exchange/import-edits.js';
import { piecesOf } from '../../src/exchange/import-pieces.js';
import { exportFiles } from '../../src/formats/export/index.js';
import { planImport, readSource } from '../../src/formats/import/index.js';
import { scratchFolder } from '../support/scratch.js';

const line = ([x0, z0], [x1, z1]) =>
  Array.from({ length: 41 }, (_, i) => [x0 + ((x1 - x0) * i) / 40, z0 + ((z1 - z0) * i) / 40]);
const bar = (target, from, to) => ({
  tool: 'flatten',
  inner: 16,
  outer: 24,
  power: 1,
  target,
  points: line(from, to),
});

/** A letter F, upright when north is up, and a pit. Every part has a height of its own. */
export const LETTER_F = [
  bar(30, [200, 100], [200, 420]),
  bar(45.5, [260, 100], [560, 100]),
  bar(20, [260, 240], [440, 240]),
  { tool: 'lower', inner: 10, outer: 40, power: 12.25, points: [[680, 440]] },
];

/** Places as [x, z, height]: the stem, both arms, the pit, and where a mirrored F would have them. */
export const PROBES = [
  [200, 400, 30],
  [540, 100, 45.5],
  [420, 240, 20],
  [680, 440, -12.25],
  [568, 400, 0],
  [540, 412, 0],
  [520, 240, 0],
];

/** 768 m by 512 m, in cells of 2 m. */
export async function letterWorld() {
  const world = new LiveWorld(WorldDoc.create({ blocks: [3, 2], cell: 2 }));
  await world.apply(LETTER_F);
  return world;
}

/** The letter F with a hole, paint, a forest, objects, markers, a lake in its pit, and the sea. */
export async function furnishedLetterWorld() {
  const world = await letterWorld();
  const circle = (radius, ...at) => ({ inner: radius, outer: radius, points: [at] });
  await world.apply([
    { tool: 'settings', sea: true, seaLevel: -20 },
    { tool: 'lake', name: 'Pit', at: [680, 440], level: -2 },
    { tool: 'hole', ...circle(8, 60, 60) },
    { tool: 'paint', layer: 'forest', power: 1, ...circle(20, 620, 60) },
    { tool: 'texture', layer: 'rock', size: 7, tint: '#3366ff' },
    { tool: 'scatter', models: ['pine'], spacing: 12, ...circle(30, 256, 256) },
    { tool: 'object', name: 'Crate', model: 'box', at: [540, 100], scale: [2, 2, 2] },
    { tool: 'object', model: 'bush', at: [200, 400] },
    { tool: 'marker', name: 'spawn', at: [420, 240], properties: { speed: 2.5, armed: true } },
  ]);
  return world;
}

export const letterLevel = async () => exportSceneOf(await letterWorld());

export async function heightsOf(world, columns, rows, x = 0, z = 0) {
  await world.settled();
  return (await world.terrain.sample([{ x, z, columns, rows }]))[0].heights;
}

/** Sets `change(block, index)` on every copy of the vertices in a rectangle of cells. */
export function changeSamples(scene, [minX, minZ, maxX, maxZ], change) {
  scene.blocks.forEach(([blockX, blockZ], i) => {
    const block = [...scene.samples.values()][i];
    for (let index = 0; index < 129 * 129; index++) {
      const [x, z] = [128 * blockX + (index % 129), 128 * blockZ + Math.floor(index / 129)];
      if (x >= minX && x <= maxX && z >= minZ && z <= maxZ) change(block, index);
    }
  });
}

export const cutHole = (scene, cells) =>
  changeSamples(scene, cells, (block, index) => ((block.holes ??= new Uint8Array(129 * 129))[index] = 1));

export const paintLayer = (scene, vertices, layer, weight) =>
  changeSamples(
    scene,
    vertices,
    (block, index) => ((block.paint ??= new Uint8Array(129 * 129 * 8))[8 * index + layer] = weight),
  );

/** Exports into a folder of its own. */
export async function exported(scene, target, options = {}) {
  const result = await exportFiles(scene, target, options);
  const folder = scratch();
  const path = (name) => join(folder, name);
  for (const { name, bytes } of result.files) {
    mkdirSync(dirname(path(name)), { recursive: true });
    writeFileSync(path(name), bytes);
  }
  const described = result.files.find(({ name }) => name.endsWith('.json'));
  return {
    ...result,
    folder,
    path,
    json: described && JSON.parse(new TextDecoder().decode(described.bytes)),
  };
}

const root = scratchFolder();
let folders = 0;

export function scratch() {
  const folder = join(root, String(folders++));
  mkdirSync(folder);
  return folder;
}

export const run = (program, ...args) =>
  execFileSync(program, args, { encoding: 'utf8', stdio: 'pipe', timeout: 120_000 });

export const floatsOf = (bytes) => new Float32Array(new Uint8Array(bytes).buffer);

/** One band of a file as GDAL reads it, top row first. */
export function readWithGdal(path, band = 1) {
  const out = join(scratch(), 'band.bin');
  run('gdal_translate', '-q', '-of', 'ENVI', '-ot', 'Float32', '-b', String(band), path, out);
  const header = readFileSync(out.replace(/bin$/, 'hdr'), 'utf8');
  const [width, height] = ['samples', 'lines'].map((key) =>
    Number(new RegExp(`${key}\\s*=\\s*(\\d+)`).exec(header)[1]),
  );
  return { width, height, values: floatsOf(readFileSync(out)) };
}

/** Rolling ground that no mirror or turn maps onto itself, from about 0 to 1. */
export const hills = (x, z) =>
  0.4 +
  0.2 * Math.sin(x / 17 + z / 41) +
  0.15 * Math.cos(z / 11) * Math.sin(x / 29) +
  0.0004 * x +
  0.0002 * z;

export const gridOf = (Type, width, height, valueAt) =>
  Type.from({ length: width * height }, (_, i) => valueAt(i % width, Math.floor(i / width)));

export const fileOf = (name, content) => ({
  name,
  bytes:
    typeof content === 'string'
      ? new TextEncoder().encode(content)
      : new Uint8Array(content.buffer, content.byteOffset, content.byteLength),
});

export async function prepared(heights, options = {}, { splats, worldCell } = {}) {
  const plan = planImport(await readSource({ heights, splats }, options), options, worldCell);
  return { summary: plan.summary, pieces: piecesOf(plan) };
}

export async function importedWorld(heights, options, more) {
  const { summary, pieces } = await prepared(heights, options, more);
  return Object.assign(new LiveWorld(worldOfImport(pieces, 'test')), { summary });
}

export const near = (actual, expected, tolerance, what = 'the value') =>
  assert.ok(Math.abs(actual - expected) <= tolerance, `${what} is ${actual}, not ${expected} ± ${tolerance}`);

export function allNear(actual, expected, tolerance) {
  assert.equal(actual.length, expected.length);
  const off = Array.from(actual).findIndex((value, i) => !(Math.abs(value - expected[i]) <= tolerance));
  if (off >= 0) near(actual[off], expected[off], tolerance, `entry ${off}`);
}
