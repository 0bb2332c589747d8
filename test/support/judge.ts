/** The plain way to the terrain: sort every edit, and apply each to one big array. It keeps no history. */
import { entryOf } from '../../src/base/collections.js';
import { builtInKinds } from '../../src/doc/kinds/index.js';
import { Edit } from '../../src/doc/log/edit.js';
import { EditLog } from '../../src/doc/log/log.js';
import { planLand } from '../../src/doc/state/land-plan.js';
import { AreaShape, WHOLE_MAP } from '../../src/terrain/area/index.js';
import { BaseTerrain } from '../../src/terrain/replay/base-terrain.js';
import { Canvas } from '../../src/terrain/replay/canvas.js';
import { digestBlock, digestLand } from '../../src/terrain/replay/digest.js';
import { LandStep } from '../../src/terrain/replay/step.js';
import { Plane, PLANES } from '../../src/terrain/replay/tiles.js';
import {
  blockBounds,
  intersection,
  keyX,
  keyZ,
  NO_LAND,
  tileBounds,
  tilesIn,
  union,
} from '../../src/terrain/space.js';
import { isPlain, plainBrushes } from './plain-brushes.js';

class BigArray {
  constructor(bounds) {
    this.bounds = bounds;
    this.width = bounds.maxX - bounds.minX + 1;
    const size = this.width * (bounds.maxZ - bounds.minZ + 1);
    this.planes = PLANES.map((plane) => new Int32Array(size).fill(plane === Plane.heights ? NO_LAND : 0));
  }

  indexOf(x, z) {
    const { minX, minZ, maxX, maxZ } = this.bounds;
    return x < minX || x > maxX || z < minZ || z > maxZ ? -1 : (z - minZ) * this.width + x - minX;
  }

  get(x, z, plane = Plane.heights) {
    const index = this.indexOf(x, z);
    return index >= 0 ? this.planes[plane][index] : plane === Plane.heights ? NO_LAND : 0;
  }

  set(x, z, value, plane = Plane.heights) {
    const index = this.indexOf(x, z);
    if (index >= 0) this.planes[plane][index] = value;
  }

  read(bounds, plane = Plane.heights) {
    const width = bounds.maxX - bounds.minX + 1;
    const values = new Int32Array(width * (bounds.maxZ - bounds.minZ + 1));
    values.fill(plane === Plane.heights ? NO_LAND : 0);
    this.eachRow(bounds, plane, (row, index) => values.set(row, index));
    return values;
  }

  write(bounds, plane, values) {
    this.eachRow(bounds, plane, (row, index) => row.set(values.subarray(index, index + row.length)));
  }

  /** Visits what the array has of each row in `bounds`, with the index of its first vertex in them. */
  eachRow(bounds, plane, visit) {
    const { minX, minZ, maxX, maxZ } = intersection(bounds, this.bounds);
    for (let z = minZ; z <= maxZ && minX <= maxX; z++) {
      const row = this.planes[plane].subarray(this.indexOf(minX, z), this.indexOf(maxX, z) + 1);
      visit(row, (z - bounds.minZ) * (bounds.maxX - bounds.minX + 1) + minX - bounds.minX);
    }
  }
}

function eachVertex({ minX, minZ, maxX, maxZ }, visit) {
  for (let z = minZ, index = 0; z <= maxZ; z++) for (let x = minX; x <= maxX; x++) visit(x, z, index++);
}

const startingHeights = new Map();

/** Worked out vertex by vertex, but once for each creation. */
const startingHeightsOf = ({ creation, bounds, baseHeight }) =>
  entryOf(startingHeights, JSON.stringify(creation), () => {
    const heights = new Int32Array((bounds.maxX + 1) * (bounds.maxZ + 1));
    eachVertex(bounds, (x, z, index) => (heights[index] = baseHeight(x, z)));
    return heights;
  });

/** Runs a tool that has no plain twin with its own kernel, once and whole, on tiles cut from the array. */
function applyWithKernel(land, ground, edit) {
  const { pool, runtime } = ground;
  const tiles = new Map();
  const cut = (key) => {
    const tile = pool.copy(pool.empty);
    for (const plane of PLANES) {
      const values = land.read(tileBounds(key), plane);
      if (values.every((value) => value === (plane === Plane.heights ? NO_LAND : 0))) continue;
      const page = pool.writablePage(tile, plane);
      runtime.words.set(values, page / 4);
    }
    return tiles.set(key, tile).get(key);
  };
  const canvas = new Canvas(ground, (key) => tiles.get(key) ?? cut(key));
  canvas.run(new LandStep(edit, ground.creation));
  for (const [key, { pages }] of canvas.written) {
    for (const plane of PLANES) land.write(tileBounds(key), plane, runtime.words.subarray(pages[plane] / 4));
  }
  canvas.close();
  pool.releaseAll(tiles);
}

/** Takes each vertex that an edit changed back toward `before`, by the mask's weight there, asked vertex by vertex. */
function applyMask(land, before, { inside, outside = [] }) {
  const [within, ...without] = [inside ?? WHOLE_MAP, ...outside].map((area) => new AreaShape(area));
  const { planes } = land;
  const changed = new Uint8Array(planes[0].length);
  for (const plane of PLANES) {
    const [was, now] = [before[plane], planes[plane]];
    for (let index = 0; index < changed.length; index++) if (was[index] !== now[index]) changed[index] = 1;
  }
  eachVertex(land.bounds, (x, z, index) => {
    if (!changed[index]) return;
    const weight = without.reduce(
      (weight, shape) => Math.fround(weight * Math.fround(1 - shape.weightAt(x, z))),
      within.weightAt(x, z),
    );
    if (weight === 1) return;
    const isHex = planes[Plane.hex][index] !== before[Plane.hex][index];
    for (const plane of PLANES) {
      const [was, now] = [before[plane][index], planes[plane][index]];
      if (was === now) continue;
      if (isHex || plane === Plane.holes) planes[plane][index] = weight < 0.5 ? was : now;
      else if (plane === Plane.paintLow || plane === Plane.paintHigh) {
        const share = Math.round(256 * weight) / 256;
        const layerAt = (shift) =>
          Math.floor(((was >>> shift) & 255) * (1 - share) + ((now >>> shift) & 255) * share);
        planes[plane][index] = [0, 8, 16, 24].reduce((word, shift) => word | (layerAt(shift) << shift), 0);
      } else planes[plane][index] = was + Math.round((now - was) * weight);
    }
  });
}

/** The land's fingerprint and height range after `edits`, given in any order, and as if `draft` were accepted. */
export function judge(edits, assets = new Map(), draft = undefined) {
  const log = new EditLog(builtInKinds);
  log.add(edits.map(({ bytes }) => new Edit(bytes, builtInKinds)));
  const ground = new BaseTerrain(log.creation, assets);
  const isHold = ({ tool, values }) =>
    tool === 'retract' && values.about === draft && values.reason !== 'redo';
  const filter = draft && { withheld: log.edits.filter(isHold).map(({ stroke }) => stroke) };
  const plan = planLand(log, log.creation, (hash) => assets.has(hash), filter);
  const added = plan.edits
    .filter(({ tool }) => tool === 'add-block')
    .map(({ values }) => blockBounds(values.block));
  const { minX, minZ, maxX, maxZ } = added.reduce(union, ground.bounds);
  const land = new BigArray(tilesIn({ minX, minZ, maxX, maxZ }).map(tileBounds).reduce(union));
  land.write(ground.bounds, Plane.heights, startingHeightsOf(ground));

  for (const edit of plan.edits
    .map((edit) => plan.amendments.get(edit) ?? edit)
    .filter((edit) => edit.isValid())) {
    const { kind, values, mask } = edit;
    const before = mask && land.planes.map((plane) => plane.slice());
    if (isPlain(edit)) plainBrushes[edit.tool](land, values);
    else applyWithKernel(land, ground, { kind, values });
    if (mask) applyMask(land, before, mask);
  }
  const blocks = [...plan.visible].sort((a, b) => a - b).map((key) => [keyX(key), keyZ(key)]);
  return digestLand({ cell: log.creation.cell, blocks }, (block) =>
    digestBlock(block, (bounds, plane) => land.read(bounds, plane)),
  );
}
