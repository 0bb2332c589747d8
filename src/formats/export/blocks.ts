/** A file a block, ready to be a vertex buffer that morphs between two detail levels. */
import { type Block, blockBounds, grow, intersection } from '../../terrain/space.js';
import type { ExportScene } from '../export-scene.js';
import { bytesOf, type NamedFile, type Progress } from '../files.js';
import { GLTF_AXES, roundedAll } from './axes.js';
import { contentsSteps, describeScene, finish, fromOrigin, modelFiles } from './contents.js';
import { BLOCK_VERTICES, groundIn, normalAt } from './export-grid.js';
import { type ExportFrame, hasArea } from './frame.js';
import { memoizedOnLand } from './memo.js';
import type { Export } from './options.js';
import { encodePng } from './png.js';

const FLOATS_A_VERTEX = 8;
/** The coarser level's normals read this far. */
const MARGIN = 2;

function blockVertices(scene: ExportScene, block: Block): Float32Array {
  const grid = groundIn(scene, grow(blockBounds(block), MARGIN));
  const heightAt = (x: number, z: number) => grid.values[z * grid.width + x];
  const vertices = new Float32Array(BLOCK_VERTICES ** 2 * FLOATS_A_VERTEX);
  for (let z = MARGIN, at = 0; z < MARGIN + BLOCK_VERTICES; z++) {
    for (let x = MARGIN; x < MARGIN + BLOCK_VERTICES; x++, at += FLOATS_A_VERTEX) {
      vertices.set(normalAt(grid, x, z, scene.cell), at);
      vertices[at + 3] = heightAt(x, z);
      // An odd vertex lies halfway along a coarse cell's side, or along its NW–SE diagonal.
      const [east, south] = [x % 2, z % 2];
      const from = normalAt(grid, x - east, z - south, scene.cell, 2);
      const to = normalAt(grid, x + east, z + south, scene.cell, 2);
      const length = Math.hypot(from[0] + to[0], from[1] + to[1], from[2] + to[2]);
      for (let axis = 0; axis < 3; axis++) vertices[at + 4 + axis] = (from[axis] + to[axis]) / length;
      vertices[at + 7] = (heightAt(x - east, z - south) + heightAt(x + east, z + south)) / 2;
    }
  }
  return vertices;
}

function blockFiles(scene: ExportScene, block: Block): [vertices: NamedFile, holes?: NamedFile] {
  const { minX, minZ, maxX, maxZ } = blockBounds(block);
  const vertices = { name: `block_${block.join('_')}.bin`, bytes: bytesOf(blockVertices(scene, block)) };
  const { width, height, holes } = groundIn(scene, { minX, minZ, maxX: maxX - 1, maxZ: maxZ - 1 });
  if (!holes?.includes(1)) return [vertices];
  const white = holes.map((hole) => 255 * hole);
  return [vertices, { name: `holes_${block.join('_')}.png`, bytes: encodePng(width, height, white) }];
}

export const blocksIn = ({ scene, bounds }: ExportFrame): Block[] =>
  scene.blocks.filter((block) => hasArea(intersection(blockBounds(block), bounds)));

export const blockSteps = (frame: ExportFrame): string[] => [
  `Each block_X_Z.bin is ${BLOCK_VERTICES} x ${BLOCK_VERTICES} vertices, ${frame.scene.cell} m apart, north row first.`,
  'A vertex is eight little-endian float32: normal x, y, z and height, then the same for the next coarser level.',
  'terrain.json gives the position of each block. A block with holes has a holes_X_Z.png, white on cut cells.',
  ...contentsSteps(frame, GLTF_AXES),
];

export async function exportBlocks(frame: ExportFrame, progress: Progress): Promise<Export> {
  const { scene, landRange } = frame;
  const files = await modelFiles(frame);
  const blocks = blocksIn(frame).map((block, i, all) => {
    progress(i / all.length, 'Writing the blocks');
    const bounds = blockBounds(block);
    const [vertices, holes] = memoizedOnLand(
      scene,
      grow(bounds, MARGIN),
      `block ${block.join()}`,
      scene.cell,
      () => blockFiles(scene, block),
    );
    files.push(vertices, ...(holes ? [holes] : []));
    const position = roundedAll(fromOrigin(frame, [bounds.minX * scene.cell, 0, bounds.minZ * scene.cell]));
    return { block, file: vertices.name, holes: holes?.name, position };
  });
  const sizes = {
    cell: scene.cell,
    blockVertices: BLOCK_VERTICES,
    minHeight: landRange[0],
    maxHeight: landRange[1],
  };
  return finish(
    frame,
    'blocks',
    files,
    { ...sizes, blocks, ...describeScene(frame, GLTF_AXES) },
    blockSteps(frame),
  );
}
