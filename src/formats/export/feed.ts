/** The layout that games read, live or as static files. docs/game.md specifies it; src/game is its reader. */
import type { Samples } from '../../terrain/source.js';
import { type Block, BLOCK_CELLS, extentOf, gridKey } from '../../terrain/space.js';
import type { SceneOutline } from '../export-scene.js';
import { bytesOf, jsonFile, type NamedFile } from '../files.js';
import { roundedAll } from './axes.js';
import { blocksIn } from './blocks.js';
import { BLOCK_VERTICES } from './export-grid.js';
import type { ExportFrame } from './frame.js';
import { fileHashOf, memoized } from './memo.js';
import type { Export } from './options.js';

export const FEED_DESCRIPTION = 'world.json';

export interface FeedBlock extends NamedFile {
  readonly block: Block;
  /** Follows from the bytes alone. */
  readonly version: string;
}

/** The heights as float32, then a byte a cell if any cell is a hole. */
function encodeBlock(block: Block, { heights, holes }: Samples): FeedBlock {
  const cut = new Uint8Array(BLOCK_CELLS ** 2);
  for (let z = 0; holes && z < BLOCK_CELLS; z++) {
    cut.set(holes.subarray(z * BLOCK_VERTICES, z * BLOCK_VERTICES + BLOCK_CELLS), z * BLOCK_CELLS);
  }
  const tail = cut.includes(1) ? cut : [];
  const bytes = new Uint8Array(heights.byteLength + tail.length);
  bytes.set(bytesOf(heights));
  bytes.set(tail, heights.byteLength);
  return { name: `blocks/${block.join('_')}.bin`, bytes, block, version: fileHashOf(bytes) };
}

export const feedBlock = (block: Block, samples: Samples): FeedBlock =>
  memoized(samples, 'feed', block, () => encodeBlock(block, samples));

export function feedDescription(scene: SceneOutline, blocks: readonly FeedBlock[]) {
  const extent = extentOf(blocks.map(({ block }) => block)) ?? { minX: 0, minZ: 0, maxX: 0, maxZ: 0 };
  const { minX, minZ, maxX, maxZ } = extent;
  const description = {
    format: 1,
    name: scene.name,
    namedVersion: scene.namedVersion,
    cell: scene.cell,
    blockSize: BLOCK_CELLS,
    firstBlock: [minX / BLOCK_CELLS, minZ / BLOCK_CELLS],
    size: [(maxX - minX) / BLOCK_CELLS, (maxZ - minZ) / BLOCK_CELLS],
    sea: scene.sea,
    seaLevel: scene.seaLevel,
    sun: { azimuth: scene.sunAzimuth, elevation: scene.sunElevation },
    markers: scene.markers
      .filter((marker) => !marker.private)
      .map(({ id, name, position, rotation, properties }) => ({
        id,
        name,
        position: roundedAll(position),
        rotation: roundedAll(rotation, 6),
        properties,
      })),
    hexes: scene.hexes,
    blocks: Object.fromEntries(blocks.map(({ block, version }) => [block.join('_'), version])),
  };
  return { version: fileHashOf(new TextEncoder().encode(JSON.stringify(description))), ...description };
}

export const FEED_INSTRUCTIONS = `Serve this folder over HTTP, and pass its address to connect() of terrajam/game.`;

export function exportFeed(frame: ExportFrame): Export {
  const { scene, warnings } = frame;
  const blocks = blocksIn(frame).map((block) => feedBlock(block, scene.samples.get(gridKey(...block))!));
  const files = [...blocks, jsonFile(FEED_DESCRIPTION, feedDescription(scene, blocks))];
  return { files, instructions: FEED_INSTRUCTIONS, warnings };
}
