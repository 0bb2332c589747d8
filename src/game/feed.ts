/** The feed's files, as docs/game.md specifies them. Metres; x runs east, y up and z south. */
import type { PlacedObject } from './scenery.js';

export const FEED_FORMAT = 1;

export interface Marker {
  readonly id: string;
  readonly name: string;
  readonly position: readonly [x: number, y: number, z: number];
  readonly rotation: readonly [x: number, y: number, z: number, w: number];
  readonly properties: Readonly<Record<string, unknown>>;
}

type Position = readonly [x: number, y: number, z: number];

export interface Zone extends Pick<Marker, 'id' | 'name' | 'properties'> {
  /** Its corners, on the ground. */
  readonly outline: readonly Position[];
  /** Above the ground. */
  readonly height: number;
  /** The lowest ground under it, and `height` over the highest. */
  readonly bottom: number;
  readonly top: number;
  /** The middle of its bounding box, at `bottom`. */
  readonly position: Position;
}

export interface Path extends Pick<Marker, 'id' | 'name' | 'properties'> {
  /** As they were drawn, in order. */
  readonly points: readonly Position[];
  /** The line itself, on the ground. */
  readonly course: readonly Position[];
  /** Whether its last point joins its first, which neither list repeats. */
  readonly closed: boolean;
}

export interface Road extends Omit<Path, 'closed'> {
  readonly width: number;
}

export interface WorldDescription {
  readonly format: number;
  /** Changes whenever anything else here does. */
  readonly version: string;
  readonly name: string;
  /** Metres along a cell's side. */
  readonly cell: number;
  /** Cells along a block's side. */
  readonly blockSize: number;
  /** The north-west corner and the size of the blocks' bounding box, in blocks. */
  readonly firstBlock: readonly [x: number, z: number];
  readonly size: readonly [east: number, south: number];
  readonly sea: boolean;
  readonly seaLevel: number;
  /** Degrees; the azimuth runs clockwise from north. */
  readonly sun: { readonly azimuth: number; readonly elevation: number };
  readonly markers: readonly Marker[];
  /** Feeds of early releases have none of these three. */
  readonly zones?: readonly Zone[];
  readonly paths?: readonly Path[];
  readonly roads?: readonly Road[];
  readonly hexes?: {
    readonly size: number;
    readonly step: number;
    readonly orientation: string;
    readonly cells: readonly { q: number; r: number; level: number; x: number; z: number }[];
  };
  /** Each block's version, by "X_Z". */
  readonly blocks: Readonly<Record<string, string>>;
  /** The versions of each block's paint and objects, and of `scenery.json`. Feeds of early releases have none. */
  readonly paint?: Readonly<Record<string, string>>;
  readonly objects?: Readonly<Record<string, string>>;
  readonly scenery?: string;
}

export interface TerrainBlock {
  /** "X_Z". */
  readonly key: string;
  readonly x: number;
  readonly z: number;
  readonly version: string;
  /** `blockSize + 1` vertices a side, north row first. */
  readonly heights: Float32Array;
  /** `blockSize` cells a side; 1 where the cell is cut out. Absent if none is. */
  readonly holes?: Uint8Array;
  /** With the `scenery` option: a weight for each of the eight layers at each vertex. A vertex's sum to 255. */
  readonly paint?: Uint8Array;
  /** With the `scenery` option: what stands on the block. Absent if nothing does. */
  readonly objects?: readonly PlacedObject[];
}

export function parseDescription(json: unknown): WorldDescription {
  const description = json as Partial<WorldDescription> | null;
  if (typeof description?.format !== 'number' || !description.blocks)
    throw new Error('This is not a Terrajam feed.');
  if (description.format !== FEED_FORMAT) {
    throw new Error(
      `The feed has format ${description.format}, and this client reads ${FEED_FORMAT}. Update terrajam.`,
    );
  }
  return description as WorldDescription;
}

export function parseBlock(
  key: string,
  version: string,
  buffer: ArrayBuffer,
  blockSize: number,
): TerrainBlock {
  const [vertices, cells] = [(blockSize + 1) ** 2, blockSize ** 2];
  const extra = buffer.byteLength - 4 * vertices;
  if (extra !== 0 && extra !== cells)
    throw new Error(`Block ${key} has the wrong length: ${buffer.byteLength} bytes.`);
  const [x, z] = key.split('_').map(Number);
  const holes = extra > 0 ? new Uint8Array(buffer, 4 * vertices) : undefined;
  return { key, x, z, version, heights: new Float32Array(buffer, 0, vertices), holes };
}
