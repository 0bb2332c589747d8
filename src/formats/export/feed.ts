/** The layout that games read, live or as static files. docs/game.md specifies it; src/game is its reader. */
import type { Samples } from '../../terrain/source.js';
import { type Block, BLOCK_CELLS, extentOf, gridKey } from '../../terrain/space.js';
import type { ExportScene } from '../export-scene.js';
import { bytesOf, jsonFile, type NamedFile } from '../files.js';
import { roundedAll } from './axes.js';
import { blocksIn } from './blocks.js';
import { BLOCK_VERTICES } from './export-grid.js';
import type { ExportFrame } from './frame.js';
import { fileHashOf, memoized } from './memo.js';
import type { Export } from './options.js';
import { describeZones } from './zones.js';

export const FEED_DESCRIPTION = 'world.json';

/** The heights as float32, then a byte a cell if any cell is a hole. */
function encodeBlock({ heights, holes }: Samples): Uint8Array {
  const cut = new Uint8Array(BLOCK_CELLS ** 2);
  for (let z = 0; holes && z < BLOCK_CELLS; z++) {
    cut.set(holes.subarray(z * BLOCK_VERTICES, z * BLOCK_VERTICES + BLOCK_CELLS), z * BLOCK_CELLS);
  }
  const tail = cut.includes(1) ? cut : [];
  const bytes = new Uint8Array(heights.byteLength + tail.length);
  bytes.set(bytesOf(heights));
  bytes.set(tail, heights.byteLength);
  return bytes;
}

const published = (entries: readonly { readonly private: boolean }[]): object[] =>
  entries.flatMap(({ private: isPrivate, ...entry }) => (isPrivate ? [] : [entry]));

function describeWorld(scene: ExportScene, blocks: readonly Block[]) {
  const extent = extentOf(blocks) ?? { minX: 0, minZ: 0, maxX: 0, maxZ: 0 };
  const { minX, minZ, maxX, maxZ } = extent;
  const { zones, paths, roads } = describeZones(scene, (position) => roundedAll(position));
  return {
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
    zones: published(zones),
    paths: published(paths),
    roads: published(roads),
    hexes: scene.hexes,
  };
}

/** All the files for these blocks, with `world.json` last, and what that says. */
export async function feedOf(frame: Pick<ExportFrame, 'scene' | 'landRange'>, blocks: readonly Block[]) {
  const { scene } = frame;
  const heights = blocks.map((block) => {
    const [key, samples] = [block.join('_'), scene.samples.get(gridKey(...block))!];
    return { key, bytes: memoized(samples, 'feed', undefined, () => encodeBlock(samples)) };
  });
  const scenery = await (await import('./feed-scenery.js')).feedScenery(frame, blocks);
  const fields = {
    ...describeWorld(scene, blocks),
    blocks: Object.fromEntries(heights.map(({ key, bytes }) => [key, fileHashOf(bytes)])),
    ...scenery.versions,
  };
  const description = { version: fileHashOf(new TextEncoder().encode(JSON.stringify(fields))), ...fields };
  const files: NamedFile[] = [
    ...heights.map(({ key, bytes }) => ({ name: `blocks/${key}.bin`, bytes })),
    ...scenery.files,
    jsonFile(FEED_DESCRIPTION, description),
  ];
  return { files, description };
}

export const FEED_INSTRUCTIONS = `Serve this folder over HTTP, and pass its address to connect() of terrajam/game.`;

export async function exportFeed(frame: ExportFrame): Promise<Export> {
  const { files } = await feedOf(frame, blocksIn(frame));
  return { files, instructions: FEED_INSTRUCTIONS, warnings: frame.warnings };
}
