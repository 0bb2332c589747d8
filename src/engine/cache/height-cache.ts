/**
 * Saved heights, which give a quick first view. They carry a hash of the edits that made them, and can always be thrown
 * away.
 */
import { clone, createDecoder, type Decoder, readVarUint } from 'lib0/decoding';
import { createEncoder, toUint8Array, writeVarUint, writeVarUint8Array } from 'lib0/encoding';
import { readBytes, readCount } from '../../base/bytes.js';
import { discard } from '../../base/native.js';
import { builtInKinds } from '../../doc/kinds/index.js';
import { layer } from '../../doc/kinds/layers.js';
import { mood } from '../../doc/kinds/mood.js';
import { settings } from '../../doc/kinds/settings.js';
import { paintRule, texturing } from '../../doc/kinds/texturing.js';
import type { Edit } from '../../doc/log/edit.js';
import { EditLog } from '../../doc/log/log.js';
import { create } from '../../terrain/creation.js';
import type { BaseTerrain } from '../../terrain/replay/base-terrain.js';
import type { PublishedTiles } from '../../terrain/replay/published-tiles.js';
import { Replay } from '../../terrain/replay/replay.js';
import { readTile, writeTile } from '../../terrain/replay/tile-codec.js';
import type { Tile } from '../../terrain/replay/tiles.js';
import { BLOCK_LIMIT, keyX, keyZ } from '../../terrain/space.js';
import { compareSteps, type EditStep } from '../steps.js';

const CACHE_VERSION = 2;
const MAX_TILES = 300_000;
/** Cached heights double the terrain's memory until a replay has verified them, so large ones must earn that. */
const MANY_TILES = 20_000;
/** With more than `MANY_TILES`, heights are cached only if the average tile took this many edits. */
const DEEP_EDITS = 16;

/**
 * Hashes the world's creation and its first `count` steps. The hash need not resist forgery, since a replay verifies
 * every cache.
 */
function hashOf(steps: readonly EditStep[], count: number, { creation }: BaseTerrain): number {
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

/** The edits that are needed to draw the heights before the rest of the log has arrived. */
const outlineOf = (log: EditLog): Edit[] =>
  [
    ...log.ofKind(create),
    ...log.ofKind(settings),
    ...log.ofKind(layer),
    ...log.ofKind(mood),
    ...log.ofKind(paintRule),
    ...log.ofKind(texturing),
  ].filter((edit) => log.teamForce.has(edit));

function* isWorthKeeping(tiles: number, steps: readonly EditStep[]): Generator<void, boolean, void> {
  if (tiles <= MANY_TILES) return steps.length > 0;
  let work = 0;
  for (const { writes } of steps) {
    if ((work += writes.length) >= DEEP_EDITS * tiles) return true;
    yield;
  }
  return false;
}

/** Encodes the published tiles, yielding after each. Returns undefined if they are not worth caching. */
export function* encodeHeights(
  published: PublishedTiles,
  steps: readonly EditStep[],
  log: EditLog,
): Generator<void, Uint8Array | undefined, void> {
  const { base, visible } = published;
  const tiles = new Map<number, Tile>();
  for (const [key, tile] of published.tiles) base.pool.put(tiles, key, tile);
  if (!(yield* isWorthKeeping(tiles.size, steps))) return void base.pool.releaseAll(tiles);
  const encoder = createEncoder();
  const outline = outlineOf(log);
  for (const value of [CACHE_VERSION, steps.length, hashOf(steps, steps.length, base), outline.length])
    writeVarUint(encoder, value);
  for (const { bytes } of outline) writeVarUint8Array(encoder, bytes);
  for (const value of [visible.size, ...visible, tiles.size]) writeVarUint(encoder, value);
  for (const [key, tile] of tiles) {
    writeVarUint(encoder, key);
    yield writeTile(encoder, base.pool, tile);
  }
  base.pool.releaseAll(tiles);
  const bytes = toUint8Array(encoder);
  [...encoder.bufs, encoder.cbuf].forEach(discard);
  return bytes;
}

/** How many edits these cached heights include, or 0 if the bytes cannot be read by this version. */
export function editsIn(bytes: Uint8Array): number {
  try {
    return new HeightCache(bytes).count;
  } catch {
    return 0;
  }
}

/** Cached heights, and a replay of the edits that came after them. */
export class HeightCache {
  /** How many steps the heights include. */
  readonly count: number;
  /** The world's creation, settings and layers. */
  readonly outline = new EditLog(builtInKinds);
  /** The keys of the visible blocks. */
  readonly visible: ReadonlySet<number>;
  private readonly hash: number;
  /** Positioned at the start of the tiles, which are decoded only by `load`. */
  private readonly decoder: Decoder;
  private readonly tiles = new Map<number, Tile>();
  private loaded: Replay<EditStep> | undefined;

  /** Throws unless the bytes start like cached heights of this version. */
  constructor(bytes: Uint8Array) {
    const decoder = (this.decoder = createDecoder(bytes));
    const readList = <T>(read: () => T) => Array.from({ length: readCount(decoder) }, read);
    if (readVarUint(decoder) !== CACHE_VERSION) throw new RangeError('Another version of cached heights.');
    this.count = readVarUint(decoder);
    this.hash = readVarUint(decoder);
    this.outline.addBytes(readList(() => readBytes(decoder, readVarUint(decoder))));
    const isInRange = (at: number) => at >= -BLOCK_LIMIT && at < BLOCK_LIMIT;
    const isBlock = (key: number) => key < 2 ** 26 && isInRange(keyX(key)) && isInRange(keyZ(key));
    this.visible = new Set(readList(() => readVarUint(decoder)).filter(isBlock));
  }

  /** Whether the steps start with exactly those that made the heights. */
  fits(steps: readonly EditStep[], base: BaseTerrain): boolean {
    return this.count <= steps.length && hashOf(steps, this.count, base) === this.hash;
  }

  /** The keys of the tiles that the cache holds, once it is loaded. */
  keys(): Iterable<number> {
    return this.tiles.keys();
  }

  /** Decodes the tiles, and returns a replay that starts from them. Returns undefined if the bytes are damaged. */
  load(base: BaseTerrain): Replay<EditStep> | undefined {
    if (this.loaded) return this.loaded;
    const { pool } = base;
    const decoder = clone(this.decoder);
    try {
      const count = readVarUint(decoder);
      if (count > MAX_TILES) return undefined;
      for (let left = count; left > 0; left--) {
        const key = readVarUint(decoder);
        if (this.tiles.has(key) || key >= 2 ** 26) return undefined;
        const tile = pool.copy(pool.empty);
        this.tiles.set(key, tile);
        readTile(decoder, pool, tile);
      }
    } catch {
      return undefined;
    }
    return (this.loaded = new Replay(
      base,
      compareSteps,
      undefined,
      (key) => this.tiles.get(key) ?? base.baseTile(key),
    ));
  }

  /** Frees the decoded tiles. The cache can be loaded again afterwards. */
  close(base: BaseTerrain): void {
    this.loaded?.close();
    this.loaded = undefined;
    base.pool.releaseAll(this.tiles);
  }
}
