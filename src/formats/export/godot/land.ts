/** The land of one block, as `engines/godot/scripts/chunk.gd` draws it and collides with it. */
import { measureOpenness, OPENNESS_REACH } from '../../../terrain/paint/openness.js';
import { PAINT_LAYERS } from '../../../terrain/source.js';
import {
  type Block,
  BLOCK_CELLS,
  blockBounds,
  type Bounds,
  gridKey,
  grow,
  intersection,
} from '../../../terrain/space.js';
import type { Progress } from '../../files.js';
import { rangeOf } from '../../grid.js';
import { blocksIn } from '../blocks.js';
import { fromOrigin } from '../contents.js';
import { BLOCK_VERTICES, type ExportGrid, groundIn, normalAt } from '../export-grid.js';
import type { ExportFrame } from '../frame.js';
import { memoized, memoizedOnLand } from '../memo.js';
import { encodePng } from '../png.js';
import { gather, surfaceLayersOf } from '../surface.js';
import { type Bare, bareByBlock, bareCodes } from './bare.js';
import { type LevelPart, levelPart, Vectors } from './resource.js';

/** The pictures run on this far into the neighbours, so that two mipmaps agree along a seam. As in ground.gdshaderinc. */
const MARGIN = 4;
const SIDE = BLOCK_CELLS + 2 * MARGIN;
const REACH = MARGIN + OPENNESS_REACH;
/** The side in cells of the squares that collide as triangles, because a hole cuts them. */
const CUT_SIDE = 8;

type IsCut = (x: number, z: number) => boolean;

/**
 * A height field cannot leave out single cells. So the block is quartered until each square is a whole field, with its
 * x, z and side, or is small enough to be given as triangles.
 */
function collisionOf(heights: Float32Array, isCut: IsCut) {
  const [fields, faces]: number[][] = [[], []];
  const corner = (x: number, z: number) => [x, heights[z * BLOCK_VERTICES + x], z];
  const visit = (west: number, north: number, side: number): void => {
    const whole: number[] = [];
    for (let z = north; z < north + side; z++)
      for (let x = west; x < west + side; x++) if (!isCut(x, z)) whole.push(x, z);
    if (whole.length === 2 * side * side) fields.push(west, north, side);
    else if (side > CUT_SIDE && whole.length > 0) {
      const half = side / 2;
      for (const z of [north, north + half]) for (const x of [west, west + half]) visit(x, z, half);
    } else {
      for (let i = 0; i < whole.length; i += 2) {
        const [x, z] = [whole[i], whole[i + 1]];
        const [northWest, southEast] = [corner(x, z), corner(x + 1, z + 1)];
        faces.push(
          ...northWest,
          ...corner(x + 1, z),
          ...southEast,
          ...northWest,
          ...southEast,
          ...corner(x, z + 1),
        );
      }
    }
  };
  visit(0, 0, BLOCK_CELLS);
  return { fields: Uint32Array.from(fields), faces: new Vectors(3, faces) };
}

/** The most that a mesh of every 2nd, 4th… vertex strays from the one before it, for each cell of its step. */
function roughnessOf(heights: Float32Array): number {
  let roughness = 0;
  for (let half = 1; half < 32; half *= 2) {
    for (let z = 0; z <= BLOCK_CELLS; z += half) {
      for (let x = 0; x <= BLOCK_CELLS; x += half) {
        const [at, toEnd] = [z * BLOCK_VERTICES + x, (z & half) * BLOCK_VERTICES + (x & half)];
        const error = Math.abs(heights[at] - (heights[at - toEnd] + heights[at + toEnd]) / 2);
        roughness = Math.max(roughness, error / (2 * half));
      }
    }
  }
  return roughness;
}

/** The normal's x and z, the openness, and an alpha that is the vertex's `bare` code, or zero where its cell is cut out. */
function surfaceOf(grid: ExportGrid, cell: number, bare: Uint8Array, isCut: IsCut): Uint8Array {
  const { values: heights, width: columns, height: rows } = grid;
  const shade = new Uint8Array(2 * heights.length);
  const [first, last] = [OPENNESS_REACH, OPENNESS_REACH + SIDE - 1];
  measureOpenness(
    { heights, columns, rows, spacing: cell },
    { minX: first, minZ: first, maxX: last, maxZ: last },
    shade,
  );
  const texels = new Uint8Array(4 * SIDE * SIDE);
  for (let z = first, to = 0; z <= last; z++) {
    for (let x = first; x <= last; x++) {
      const normal = normalAt(grid, x, z, cell);
      texels[to++] = 128.5 + 127 * normal[0];
      texels[to++] = 128.5 + 127 * normal[2];
      texels[to++] = shade[2 * (z * columns + x) + 1];
      texels[to++] = isCut(x - REACH, z - REACH) ? 0 : bare[z * columns + x];
    }
  }
  return texels;
}

function paintOf({ paint, width }: ExportGrid): Uint8Array[] {
  const weights =
    paint &&
    gather(paint, PAINT_LAYERS, [SIDE, SIDE], (x, z) => (z + OPENNESS_REACH) * width + x + OPENNESS_REACH);
  return weights?.some(Boolean) ? [0, 4].map((first) => surfaceLayersOf(weights, first, 4)) : [];
}

/** `shown` is the part of the block within the exported region. The rest is cut out, as a hole is. */
function encodeChunk(frame: ExportFrame, block: Block, shown: Bounds, bare?: Bare): LevelPart {
  const { cell } = frame.scene;
  const bounds = blockBounds(block);
  const { minX, minZ } = bounds;
  const grid = groundIn(frame.scene, grow(bounds, REACH));
  const isCut: IsCut = (x, z) =>
    minX + x < shown.minX ||
    minX + x >= shown.maxX ||
    minZ + z < shown.minZ ||
    minZ + z >= shown.maxZ ||
    grid.holes?.[(z + REACH) * grid.width + x + REACH] === 1;
  const surface = surfaceOf(grid, cell, bareCodes(grid, grow(bounds, REACH), bare), isCut);
  // Godot scales a height field evenly, so heights are in cells too.
  const heights = groundIn(frame.scene, bounds).values.map((metres) => metres / cell);
  return levelPart(`land/${block.join('_')}.res`, 'land', {
    position: fromOrigin(frame, [minX * cell, 0, minZ * cell]),
    corner: [minX * cell, minZ * cell],
    cell,
    heights,
    range: rangeOf(heights),
    roughness: roughnessOf(heights),
    pictures: [surface, ...paintOf(grid)].map((texels) => encodePng(SIDE, SIDE, texels)),
    ...collisionOf(heights, isCut),
  });
}

export function landParts(frame: ExportFrame, progress: Progress): LevelPart[] {
  const { scene, origin } = frame;
  const bares = bareByBlock(scene);
  return blocksIn(frame).map((block, index, all) => {
    progress(index / all.length, 'Writing the land');
    const [key, bounds] = [gridKey(...block), blockBounds(block)];
    const [shown, bare] = [intersection(bounds, frame.bounds), bares.get(key)];
    return memoizedOnLand(
      scene,
      grow(bounds, REACH),
      `godot ${key}`,
      [scene.cell, origin, shown, bare],
      () => {
        const part = encodeChunk(frame, block, shown, bare);
        // A stroke in a neighbouring block seldom reaches this one, which then keeps its bytes.
        return memoized(scene.samples.get(key)!, 'godot', part.stamp, () => part);
      },
    );
  });
}
