/** Sets of numbered items, such as a Yjs client's clocks or a replica's edits. They say what a bundle holds. */
import { bytesToHex, hexToBytes } from '@noble/hashes/utils.js';
import { bytes, decode, encode, listCodec, recordCodec, uint } from '../../base/codec.js';

/** From the first number up to, and not including, the second. */
export type Run = readonly [from: number, to: number];

/** By a key in hexadecimal. Each key has at least one run, and its runs rise and do not touch. */
export type Ranges = ReadonlyMap<string, readonly Run[]>;

/** Adds a run. It is quick when runs come in rising order. */
export function addRun(ranges: Map<string, Run[]>, key: string, [from, to]: Run): void {
  const runs = ranges.get(key);
  if (!runs) return void ranges.set(key, [[from, to]]);
  const start = runs.findLastIndex((run) => run[1] < from) + 1;
  let end = start;
  for (; end < runs.length && runs[end][0] <= to; end++) {
    [from, to] = [Math.min(from, runs[end][0]), Math.max(to, runs[end][1])];
  }
  runs.splice(start, end - start, [from, to]);
}

export function unionOf(all: Iterable<Ranges>): Ranges {
  const union = new Map<string, Run[]>();
  for (const ranges of all) for (const [key, runs] of ranges) for (const run of runs) addRun(union, key, run);
  return union;
}

/** The index of the first run that ends after `number`. */
function firstRunPast(runs: readonly Run[], number: number): number {
  let [low, high] = [0, runs.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (runs[middle][1] > number) high = middle;
    else low = middle + 1;
  }
  return low;
}

/** What is in `ranges` and not in `other`. */
export function without(ranges: Ranges, other: Ranges): Ranges {
  const rest = new Map<string, Run[]>();
  for (const [key, runs] of ranges) {
    const cuts = other.get(key) ?? [];
    for (const [start, to] of runs) {
      let from = start;
      for (let at = firstRunPast(cuts, from); at < cuts.length && cuts[at][0] < to; at++) {
        if (cuts[at][0] > from) addRun(rest, key, [from, cuts[at][0]]);
        from = cuts[at][1];
      }
      if (from < to) addRun(rest, key, [from, to]);
    }
  }
  return rest;
}

export const isWithin = (ranges: Ranges, other: Ranges): boolean => without(ranges, other).size === 0;

/** The keys in one order on every device. */
export const sortedRuns = (ranges: Ranges): [string, readonly Run[]][] =>
  [...ranges].sort(([a], [b]) => (a < b ? -1 : 1));

/** The first items, up to and including the one with which their sizes reach `limit`. */
export function firstOf(
  ranges: Ranges,
  limit: number,
  sizeOf: (key: string, item: number) => number,
): Ranges {
  const first = new Map<string, Run[]>();
  let size = 0;
  for (const [key, runs] of sortedRuns(ranges)) {
    for (const [from, to] of runs) {
      let end = from;
      while (end < to && size < limit) size += sizeOf(key, end++);
      addRun(first, key, [from, end]);
      if (size >= limit) return first;
    }
  }
  return first;
}

const layout = listCodec(
  recordCodec({ key: bytes, runs: listCodec(recordCodec({ from: uint, more: uint })) }),
);

/** Equal sets give equal bytes. */
export const encodeRanges = (ranges: Ranges): Uint8Array =>
  encode(
    layout,
    sortedRuns(ranges).map(([key, runs]) => ({
      key: hexToBytes(key),
      runs: runs.map(([from, to]) => ({ from, more: to - from - 1 })),
    })),
  );

export function decodeRanges(encoded: Uint8Array): Ranges {
  const ranges = new Map<string, Run[]>();
  for (const { key, runs } of decode(layout, encoded)) {
    for (const { from, more } of runs) addRun(ranges, bytesToHex(key), [from, from + more + 1]);
  }
  return ranges;
}
