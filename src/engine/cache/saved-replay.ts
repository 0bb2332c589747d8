/**
 * A replay's checkpoints as bytes, from which a later process goes on. Unlike cached heights they are not replayed
 * again, so each checkpoint names the steps before it by SHA-256, and the bytes must come from a trusted place.
 */
import { bytesToHex, utf8ToBytes } from '@noble/hashes/utils.js';
import { createDecoder, readVarString, readUint8Array } from 'lib0/decoding';
import { encode, writeUint8Array, writeVarString } from 'lib0/encoding';
import { entryOf } from '../../base/collections.js';
import { createSha256 } from '../../base/native.js';
import type { BaseTerrain } from '../../terrain/replay/base-terrain.js';
import { Replay } from '../../terrain/replay/replay.js';
import { PAGE_BYTES, PLANES, type Tile } from '../../terrain/replay/tiles.js';
import { compareSteps, type EditStep } from '../steps.js';

/** Each saved checkpoint is at least this many times as old as the one after it. */
const AGE_RATIO = 4;
/** Older checkpoints than this share of the steps are left out, since each holds most of the land. */
const OLDEST_SHARE = 1 / 8;

interface SavedCheckpoint {
  /** How many steps lie before it, and their hash. */
  readonly end: number;
  readonly hash: string;
  /** Each tile's key, then the number of each plane's page, or −1 for the empty tile's. */
  readonly tiles: number[][];
}

/** For each count in `ends`, which ascend, a hash of the world's creation and that many steps. */
function hashesOfSteps({ creation }: BaseTerrain, steps: readonly EditStep[], ends: number[]): string[] {
  let chain = createSha256()
    .update(utf8ToBytes(JSON.stringify(creation)))
    .digest();
  let done = 0;
  return ends.map((end) => {
    const hash = createSha256().update(chain);
    for (const { edit, source, within } of steps.slice(done, end)) {
      hash.update(edit.bytes);
      if (source !== edit) hash.update(source.bytes);
      if (within) hash.update(utf8ToBytes(JSON.stringify(within)));
    }
    done = end;
    return bytesToHex((chain = hash.digest()));
  });
}

/** The replay's segments, joined into a few whose ages grow quickly. Oldest first. */
function fewCheckpoints({ checkpoints }: Replay<EditStep>, total: number) {
  const kept: { end: number; tiles: Map<number, Tile> }[] = [];
  let [age, keptAge] = [0, 0];
  for (const { steps, tiles } of checkpoints.toReversed()) {
    if (age >= AGE_RATIO * keptAge && age <= OLDEST_SHARE * total) {
      kept.unshift({ end: total - age, tiles: new Map() });
      keptAge = age;
    }
    for (const [key, tile] of tiles) if (!kept[0].tiles.has(key)) kept[0].tiles.set(key, tile);
    age += steps.length;
  }
  return kept;
}

/** Returns undefined if the result would be larger than `mostBytes`. The replay must not be in an update. */
export function saveReplay(replay: Replay<EditStep>, mostBytes: number): Uint8Array | undefined {
  const { pool, runtime } = replay.base;
  const steps = replay.checkpoints.flatMap((segment) => segment.steps);
  const kept = fewCheckpoints(replay, steps.length);
  const ends = kept.map(({ end }) => end);
  const hashes = hashesOfSteps(replay.base, steps, ends);
  const pages = new Map<number, number>();
  const numberOf = (page: number, plane: number) =>
    page === pool.empty.pages[plane] ? -1 : entryOf(pages, page, () => pages.size);
  const checkpoints = kept.map(({ end, tiles }, index): SavedCheckpoint => ({
    end,
    hash: hashes[index],
    tiles: Array.from(tiles, ([key, tile]) => [key, ...tile.pages.map(numberOf)]),
  }));
  if (pages.size * PAGE_BYTES > mostBytes) return undefined;
  return encode((encoder) => {
    writeVarString(encoder, JSON.stringify(checkpoints));
    for (const page of pages.keys())
      writeUint8Array(encoder, new Uint8Array(runtime.words.buffer, page, PAGE_BYTES));
  });
}

/** A replay of as many of `steps` as the saved checkpoints cover, which may be none. */
export function loadReplay(
  bytes: Uint8Array,
  steps: readonly EditStep[],
  base: BaseTerrain,
): Replay<EditStep> {
  const { pool, runtime } = base;
  const decoder = createDecoder(bytes);
  const saved = JSON.parse(readVarString(decoder)) as SavedCheckpoint[];
  const data = readUint8Array(decoder, bytes.length - decoder.pos);
  const ends = saved.map(({ end }) => end);
  const hashes = hashesOfSteps(base, steps, ends);
  const loaded = new Map<number, number>();

  function tileOf(numbers: number[]): Tile {
    const tile = pool.copy(pool.empty);
    for (const plane of PLANES.filter((plane) => numbers[plane] >= 0)) {
      const number = numbers[plane];
      const shared = loaded.get(number);
      if (shared !== undefined) pool.usePage(tile, plane, shared);
      else {
        const page = pool.writablePage(tile, plane);
        new Uint8Array(runtime.words.buffer).set(
          data.subarray(number * PAGE_BYTES, (number + 1) * PAGE_BYTES),
          page,
        );
        loaded.set(number, page);
      }
    }
    return tile;
  }

  const replay = new Replay(base, compareSteps);
  for (const [index, { end, hash, tiles }] of saved.entries()) {
    if (hash !== hashes[index]) break;
    const state = new Map(tiles.map(([key, ...numbers]) => [key, tileOf(numbers)]));
    replay.append(steps.slice(ends[index - 1] ?? 0, end), state);
  }
  return replay;
}
