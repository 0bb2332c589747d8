/** The land as meshes of a size that engines cull well. */
import { InputError } from '../../../base/input-error.js';
import { blockBounds, type Bounds, gridKey, grow, intersection } from '../../../terrain/space.js';
import { fromOrigin } from '../contents.js';
import { type ExportGrid, groundIn, normalAt, sizeOf } from '../export-grid.js';
import { type ExportFrame, hasArea } from '../frame.js';
import { memoizedOnLand } from '../memo.js';
import type { ExportOptions } from '../options.js';
import { thin } from './thin.js';

const CHUNK_BLOCKS = 4;

export interface Chunk {
  /** "X_Z", the same in every export of the world. */
  readonly name: string;
  readonly bounds: Bounds;
}

export interface ChunkMesh {
  /** Metres from the origin. */
  readonly positions: Float32Array;
  readonly normals: Float32Array;
  /** Into a picture of the chunk's `ground`, one texel a vertex. */
  readonly uvs: Float32Array;
  readonly indices: Uint32Array;
}

export function errorsOf(
  { scene }: ExportFrame,
  options: ExportOptions,
): [visible: number, collision: number] {
  const { error = scene.cell / 20, collisionError = error } = options;
  if (!(error >= 0 && collisionError >= 0)) throw new InputError('The error of a mesh must be 0 m or more.');
  return [error, collisionError];
}

export function chunksOf({ scene, bounds }: ExportFrame): Chunk[] {
  const chunks = new Map<number, Chunk>();
  for (const block of scene.blocks) {
    if (!hasArea(intersection(blockBounds(block), bounds))) continue;
    const [x, z] = block.map((at) => Math.floor(at / CHUNK_BLOCKS));
    const { minX, minZ } = blockBounds([x * CHUNK_BLOCKS, z * CHUNK_BLOCKS]);
    const { minX: maxX, minZ: maxZ } = blockBounds([(x + 1) * CHUNK_BLOCKS, (z + 1) * CHUNK_BLOCKS]);
    chunks.set(gridKey(x, z), {
      name: `${x}_${z}`,
      bounds: intersection(bounds, { minX, minZ, maxX, maxZ }),
    });
  }
  return [...chunks.values()];
}

/** A chunk's ground, with a rim of its neighbours', and the function that thins it. */
export function openChunk(
  frame: ExportFrame,
  { name, bounds }: Chunk,
): { grid: ExportGrid; corner: { x: number; z: number }; mesh: (error: number) => ChunkMesh } {
  const { cell } = frame.scene;
  const window = intersection(grow(bounds, 1), frame.bounds);
  const grid = groundIn(frame.scene, window);
  const [width, height] = sizeOf(bounds);
  const part = { x: bounds.minX - window.minX, z: bounds.minZ - window.minZ, width, height };
  const mesh = (error: number) => {
    const { points, indices } = memoizedOnLand(frame.scene, window, `thin ${name} ${error}`, part, () =>
      thin(grid, part, error),
    );
    const count = points.length / 2;
    const [positions, normals, uvs] = [3, 3, 2].map((size) => new Float32Array(size * count));
    for (let i = 0; i < count; i++) {
      const [x, z] = [part.x + points[2 * i], part.z + points[2 * i + 1]];
      const y = grid.values[z * grid.width + x];
      positions.set(fromOrigin(frame, [(window.minX + x) * cell, y, (window.minZ + z) * cell]), 3 * i);
      normals.set(normalAt(grid, x, z, cell), 3 * i);
      uvs.set([(x + 0.5) / grid.width, (z + 0.5) / grid.height], 2 * i);
    }
    return { positions, normals, uvs, indices };
  };
  return { grid, corner: { x: window.minX * cell, z: window.minZ * cell }, mesh };
}
