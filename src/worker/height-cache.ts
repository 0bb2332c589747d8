/** Heights kept for a quick first view. They are named by the edits that made them, and can always be thrown away. */
import { createDecoder, type Decoder, readVarUint } from 'lib0/decoding';
import { createEncoder, toUint8Array, writeVarUint } from 'lib0/encoding';
import type { Ground } from '../terrain/engine/ground.js';
import { Replay } from '../terrain/engine/replay.js';
import { readTile, writeTile } from '../terrain/engine/tile-codec.js';
import type { Tile } from '../terrain/engine/tiles.js';
import { compareSteps, type EditStep } from './steps.js';

const CACHE_VERSION = 1;
const MAX_TILES = 300_000;

/** Tells lists of edits apart. It need not resist forgery, since every cache is checked by replay. */
function nameOf(steps: readonly EditStep[], count: number, { creation }: Ground): number {
  let [a, b] = [1, 2];
  const add = (value: number) => {
    a = Math.imul(a ^ value, 0x9e3779b1) + (a >>> 15);
    b = Math.imul(b ^ value, 0x85ebca6b) + (b >>> 13);
  };
  for (const letter of JSON.stringify(creation)) add(letter.charCodeAt(0));
  for (let index = 0; index < count; index++) {
    const { bytes, sequence, stampMs } = steps[index].source;
    add(bytes[0] | (bytes[1] << 8) | (bytes[2] << 16) | (bytes[3] << 24));
    add(sequence);
    add(stampMs);
  }
  return (a >>> 0) * 2 ** 20 + (b >>> 12);
}

/** Yields after each tile. */
export function* encodeHeights(
  ground: Ground,
  steps: readonly EditStep[],
  shown: ReadonlyMap<number, Tile>,
): Generator<void, Uint8Array, void> {
  const tiles = new Map<number, Tile>();
  for (const [key, tile] of shown) ground.pool.put(tiles, key, tile);
  const encoder = createEncoder();
  for (const value of [CACHE_VERSION, steps.length, nameOf(steps, steps.length, ground), tiles.size])
    writeVarUint(encoder, value);
  for (const [key, tile] of tiles) {
    writeVarUint(encoder, key);
    yield writeTile(encoder, ground.pool, tile);
  }
  ground.pool.releaseAll(tiles);
  return toUint8Array(encoder);
}

/** Cached heights, and a replay of the edits that came after them. */
export class HeightCache {
  /** How many steps the heights include. */
  readonly count: number;
  private readonly name: number;
  private readonly decoder: Decoder;
  private readonly tiles = new Map<number, Tile>();
  private loaded: Replay<EditStep> | undefined;

  /** Throws unless the bytes start like cached heights of this version. */
  constructor(bytes: Uint8Array) {
    this.decoder = createDecoder(bytes);
    if (readVarUint(this.decoder) !== CACHE_VERSION)
      throw new RangeError('Another version of cached heights.');
    this.count = readVarUint(this.decoder);
    this.name = readVarUint(this.decoder);
  }

  /** Whether the steps start with exactly those that made the heights. */
  fits(steps: readonly EditStep[], ground: Ground): boolean {
    return this.count <= steps.length && nameOf(steps, this.count, ground) === this.name;
  }

  /** The keys of the tiles that the cache holds, once it is loaded. */
  keys(): Iterable<number> {
    return this.tiles.keys();
  }

  /** Undefined if the bytes are damaged. */
  load(ground: Ground): Replay<EditStep> | undefined {
    if (this.loaded) return this.loaded;
    const { pool } = ground;
    try {
      const count = readVarUint(this.decoder);
      if (count > MAX_TILES) return undefined;
      for (let left = count; left > 0; left--) {
        const key = readVarUint(this.decoder);
        if (this.tiles.has(key) || key >= 2 ** 26) return undefined;
        const tile = pool.copy(pool.empty);
        this.tiles.set(key, tile);
        readTile(this.decoder, pool, tile);
      }
    } catch {
      return undefined;
    }
    return (this.loaded = new Replay(
      ground,
      compareSteps,
      undefined,
      (key) => this.tiles.get(key) ?? ground.baseTile(key),
    ));
  }

  close(ground: Ground): void {
    this.loaded?.close();
    ground.pool.releaseAll(this.tiles);
  }
}
