/**
 * Compresses tiles for cached heights. Each value is predicted from its west, north and north-west neighbours, and only
 * the error is stored.
 */
import { type Decoder, readVarInt, readVarUint } from 'lib0/decoding';
import { type Encoder, writeVarInt, writeVarUint } from 'lib0/encoding';
import { TILE_SIZE, TILE_VERTICES } from '../space.js';
import { Plane, PLANES, type Tile, type TilePool } from './tiles.js';

/** This flag replaces the lift plane's data where it equals the heights, as it does on imported land. */
const LIFT_IS_HEIGHTS = 1 << PLANES.length;

function predicted(words: Int32Array, first: number, index: number): number {
  const at = first + index;
  if (index < TILE_SIZE) return index === 0 ? 0 : words[at - 1];
  if (index % TILE_SIZE === 0) return words[at - TILE_SIZE];
  return (words[at - 1] + words[at - TILE_SIZE] - words[at - TILE_SIZE - 1]) | 0;
}

export function writeTile(encoder: Encoder, pool: TilePool, { pages }: Tile): void {
  const isShared = pages[Plane.lift] === pages[Plane.heights];
  const planes = PLANES.filter(
    (plane) => pages[plane] !== pool.empty.pages[plane] && !(isShared && plane === Plane.lift),
  );
  writeVarUint(
    encoder,
    planes.reduce<number>((bits, plane) => bits | (1 << plane), isShared ? LIFT_IS_HEIGHTS : 0),
  );
  const { words } = pool.runtime;
  for (const plane of planes) {
    const first = pages[plane] >>> 2;
    for (let index = 0; index < TILE_VERTICES; index++) {
      const error = (words[first + index] - predicted(words, first, index)) | 0;
      writeVarInt(encoder, error);
      if (error !== 0) continue;
      // A zero is followed by the number of further zeros.
      const start = index;
      while (index + 1 < TILE_VERTICES && words[first + index + 1] === predicted(words, first, index + 1))
        index++;
      writeVarUint(encoder, index - start);
    }
  }
}

/** Reads into `tile`, which must be a copy of the pool's empty tile. Throws if the bytes end early. */
export function readTile(decoder: Decoder, pool: TilePool, tile: Tile): void {
  const bits = readVarUint(decoder);
  for (const plane of PLANES.filter((plane) => bits & (1 << plane))) {
    const first = pool.writablePage(tile, plane) >>> 2;
    const { words } = pool.runtime;
    for (let index = 0, zeros = 0; index < TILE_VERTICES; index++) {
      let error = 0;
      if (zeros > 0) zeros--;
      else if ((error = readVarInt(decoder)) === 0) zeros = readVarUint(decoder);
      words[first + index] = predicted(words, first, index) + error;
    }
    if (decoder.pos > decoder.arr.length) throw new RangeError('The tile is cut off.');
  }
  if (bits & LIFT_IS_HEIGHTS) pool.sharePage(tile, Plane.heights, Plane.lift);
}
