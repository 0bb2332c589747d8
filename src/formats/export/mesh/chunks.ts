/** The land as meshes of a size that engines cull well. */
import { InputError } from '../../../base/input-error.js';
import { cross, dot, minus, tripleAt, unit } from '../../../base/vectors.js';
import {
  BLOCK_CELLS,
  blockBounds,
  type Bounds,
  gridKey,
  grow,
  intersection,
} from '../../../terrain/space.js';
import { fromOrigin } from '../contents.js';
import { type ExportGrid, groundIn, normalAt, sizeOf } from '../export-grid.js';
import { type ExportFrame, hasArea } from '../frame.js';
import { memoizedOnLand } from '../memo.js';
import { type ExportOptions, TEXTURE_SIZES } from '../options.js';
import { thin, type Triangulation } from './thin.js';

const CHUNK_BLOCKS = 4;
export const CHUNK_CELLS = CHUNK_BLOCKS * BLOCK_CELLS;
/** Of 20°. */
const SMOOTH_COSINE = 0.94;
/** The texels of all of a level's land: the most, and the most that the default size may give. */
const MAX_TEXELS = 16_384 ** 2;
const USUAL_TEXELS = 4096 ** 2;

export interface Chunk {
  /** "X_Z", the same in every export of the world. */
  readonly name: string;
  readonly bounds: Bounds;
}

export interface ChunkMesh {
  /** Metres from the origin. */
  readonly positions: Float32Array;
  readonly normals: Float32Array;
  /** Into a picture of the chunk's `grid`, in which each vertex has an equal part. */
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

/** The texels along a whole chunk's picture. */
export function textureSizeOf(frame: ExportFrame, { textureSize }: ExportOptions): number {
  const cells = chunksOf(frame).reduce(
    (sum, { bounds: { minX, minZ, maxX, maxZ } }) => sum + (maxX - minX) * (maxZ - minZ),
    0,
  );
  const largestWithin = (texels: number) =>
    TEXTURE_SIZES.findLast((size) => cells * (size / CHUNK_CELLS) ** 2 <= texels) ?? TEXTURE_SIZES[0];
  if (textureSize === undefined) return Math.min(1024, largestWithin(USUAL_TEXELS));
  if (!TEXTURE_SIZES.includes(textureSize))
    throw new InputError(`The texture size must be one of ${TEXTURE_SIZES.join(', ')}, not ${textureSize}.`);
  const largest = largestWithin(MAX_TEXELS);
  if (textureSize <= largest) return textureSize;
  throw new InputError(
    `Textures of ${textureSize} would take more than 16,384² texels for this much land. Choose at most ${largest}, or a smaller region.`,
  );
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

/**
 * Each vertex's normal follows its largest triangles. With the land's own normals, the tilt at the rim of a cliff would
 * be smeared across the long triangles of the plain beside it.
 */
function normalsOf(positions: Float32Array, indices: Uint32Array): Float32Array {
  const sums = new Float64Array(positions.length);
  for (let at = 0; at < indices.length; at += 3) {
    const first = tripleAt(positions, 3 * indices[at]);
    const sideTo = (corner: number) => minus(tripleAt(positions, 3 * indices[at + corner]), first);
    const face = cross(sideTo(1), sideTo(2));
    // The product's length grows with the triangle's area, and its y with the area on the map.
    for (let corner = 0; corner < 3; corner++)
      for (let axis = 0; axis < 3; axis++) sums[3 * indices[at + corner] + axis] += face[axis] * face[1];
  }
  const normals = new Float32Array(positions.length);
  for (let at = 0; at < sums.length; at += 3)
    normals.set(sums[at + 1] > 0 ? unit(tripleAt(sums, at)) : [0, 1, 0], at);
  return normals;
}

export interface OpenChunk {
  readonly name: string;
  /** The chunk's vertices, with a rim of its neighbours'. */
  readonly window: Bounds;
  readonly grid: ExportGrid;
  /** Where the window starts in the world, in metres. */
  readonly corner: { readonly x: number; readonly z: number };
  /** Thins the chunk. */
  readonly mesh: (error: number) => Promise<ChunkMesh>;
}

/** Who thins the chunks, and how many they can work on `ahead` of the one that is being written. */
export interface Thinning {
  readonly ahead: number;
  thin(...job: Parameters<typeof thin>): Promise<Triangulation> | Triangulation;
}

export type MeshOptions = ExportOptions & { readonly thinning?: Thinning };

const IN_THIS_THREAD: Thinning = { ahead: 0, thin };

export function openChunk(frame: ExportFrame, { name, bounds }: Chunk, thinning = IN_THIS_THREAD): OpenChunk {
  const { cell } = frame.scene;
  const window = intersection(grow(bounds, 1), frame.bounds);
  const grid = groundIn(frame.scene, window);
  const [width, height] = sizeOf(bounds);
  const part = { x: bounds.minX - window.minX, z: bounds.minZ - window.minZ, width, height };
  const mesh = async (error: number) => {
    const { points, indices } = await memoizedOnLand(frame.scene, window, `thin ${name} ${error}`, part, () =>
      thinning.thin(grid, part, error),
    );
    const count = points.length / 2;
    const [positions, uvs] = [3, 2].map((size) => new Float32Array(size * count));
    for (let i = 0; i < count; i++) {
      const [x, z] = [part.x + points[2 * i], part.z + points[2 * i + 1]];
      const y = grid.values[z * grid.width + x];
      positions.set(fromOrigin(frame, [(window.minX + x) * cell, y, (window.minZ + z) * cell]), 3 * i);
      uvs.set([(x + 0.5) / grid.width, (z + 0.5) / grid.height], 2 * i);
    }
    const normals = normalsOf(positions, indices);
    for (let i = 0; i < count; i++) {
      const [x, z] = [points[2 * i], points[2 * i + 1]];
      if (x % (width - 1) > 0 && z % (height - 1) > 0) continue;
      // Where chunks meet on smooth land, both take the land's own normal, so that no seam shows.
      const own = normalAt(grid, part.x + x, part.z + z, cell);
      if (dot(own, tripleAt(normals, 3 * i)) > SMOOTH_COSINE) normals.set(own, 3 * i);
    }
    return { positions, normals, uvs, indices };
  };
  return { name, window, grid, corner: { x: window.minX * cell, z: window.minZ * cell }, mesh };
}

/** Each chunk in turn, with its mesh at each of the `errors`. */
export async function* thinnedChunks(
  frame: ExportFrame,
  errors: readonly number[],
  { thinning = IN_THIS_THREAD }: MeshOptions,
): AsyncGenerator<{ chunk: OpenChunk; meshes: ChunkMesh[]; fraction: number }> {
  const chunks = chunksOf(frame);
  const workers = chunks.length > 1 ? thinning : IN_THIS_THREAD;
  const started: { chunk: OpenChunk; meshes: Promise<ChunkMesh[]> }[] = [];
  for (let done = 0; done < chunks.length; done++) {
    for (const next of chunks.slice(done + started.length, done + 1 + workers.ahead)) {
      const chunk = openChunk(frame, next, workers);
      const meshes = Promise.all(errors.map(chunk.mesh));
      // A failure is reported when its chunk's turn comes.
      meshes.catch(() => undefined);
      started.push({ chunk, meshes });
    }
    const { chunk, meshes } = started.shift()!;
    yield { chunk, meshes: await meshes, fraction: done / chunks.length };
  }
}
