/** A file a block, ready to be a vertex buffer that morphs between two detail levels. */
import { type Block, blockBounds, grow, intersection } from '../../terrain/space.js';
import type { ExportScene } from '../export-scene.js';
import { bytesOf, type Progress } from '../files.js';
import { GLTF_AXES, tidy } from './axes.js';
import { contentsSteps, describeLevel, finish, fromOrigin, modelFiles } from './contents.js';
import { BLOCK_VERTICES, groundIn, normalAt } from './export-grid.js';
import { type ExportFrame, hasArea } from './frame.js';
import type { Export } from './options.js';
import { encodePng } from './png.js';

const FLOATS_A_VERTEX = 8;
/** The coarser level's normals read this far. */
const MARGIN = 2;

function blockVertices(level: ExportScene, block: Block): Float32Array {
  const ground = groundIn(level, grow(blockBounds(block), MARGIN));
  const heightAt = (x: number, z: number) => ground.values[z * ground.width + x];
  const vertices = new Float32Array(BLOCK_VERTICES ** 2 * FLOATS_A_VERTEX);
  for (let z = MARGIN, at = 0; z < MARGIN + BLOCK_VERTICES; z++) {
    for (let x = MARGIN; x < MARGIN + BLOCK_VERTICES; x++, at += FLOATS_A_VERTEX) {
      vertices.set(normalAt(ground, x, z, level.cell), at);
      vertices[at + 3] = heightAt(x, z);
      // An odd vertex lies halfway along a coarse cell's side, or along its NW–SE diagonal.
      const [east, south] = [x % 2, z % 2];
      const from = normalAt(ground, x - east, z - south, level.cell, 2);
      const to = normalAt(ground, x + east, z + south, level.cell, 2);
      const length = Math.hypot(from[0] + to[0], from[1] + to[1], from[2] + to[2]);
      for (let axis = 0; axis < 3; axis++) vertices[at + 4 + axis] = (from[axis] + to[axis]) / length;
      vertices[at + 7] = (heightAt(x - east, z - south) + heightAt(x + east, z + south)) / 2;
    }
  }
  return vertices;
}

export const blocksIn = ({ level, bounds }: ExportFrame): Block[] =>
  level.blocks.filter((block) => hasArea(intersection(blockBounds(block), bounds)));

export const blockSteps = (frame: ExportFrame): string[] => [
  `Each block_X_Z.bin is ${BLOCK_VERTICES} x ${BLOCK_VERTICES} vertices, ${frame.level.cell} m apart, north row first.`,
  'A vertex is eight little-endian float32: normal x, y, z and height, then the same for the next coarser level.',
  'terrain.json gives the position of each block. A block with holes has a holes_X_Z.png, white on cut cells.',
  ...contentsSteps(frame, GLTF_AXES),
];

export async function exportBlocks(frame: ExportFrame, progress: Progress): Promise<Export> {
  const { level, landRange } = frame;
  const files = await modelFiles(level);
  const blocks = blocksIn(frame).map((block, i, all) => {
    progress(i / all.length, 'Writing the blocks');
    const { minX, minZ, maxX, maxZ } = blockBounds(block);
    const [file, holesFile] = [`block_${block.join('_')}.bin`, `holes_${block.join('_')}.png`];
    files.push({ name: file, bytes: bytesOf(blockVertices(level, block)) });
    const { width, height, holes } = groundIn(level, { minX, minZ, maxX: maxX - 1, maxZ: maxZ - 1 });
    const white = holes?.includes(1) ? holes.map((hole) => 255 * hole) : undefined;
    if (white) files.push({ name: holesFile, bytes: encodePng(width, height, white) });
    const position = tidy(fromOrigin(frame, [minX * level.cell, 0, minZ * level.cell]));
    return { block, file, holes: white && holesFile, position };
  });
  const sizes = {
    cell: level.cell,
    blockVertices: BLOCK_VERTICES,
    minHeight: landRange[0],
    maxHeight: landRange[1],
  };
  return finish(
    frame,
    'blocks',
    files,
    { ...sizes, blocks, ...describeLevel(frame, GLTF_AXES) },
    blockSteps(frame),
  );
}
