/** Measures every change in a world, but for those whose measures an earlier run has kept. */
import { bytesToHex, utf8ToBytes } from '@noble/hashes/utils.js';
import { createSha256 } from '../../base/native.js';
import type { Edit } from '../../doc/log/edit.js';
import { filterLog } from '../../doc/log/filter.js';
import type { EditLog } from '../../doc/log/log.js';
import { type Change, changesOf, piecesByStroke } from '../../doc/review/changes.js';
import { rangeTest } from '../../doc/review/range.js';
import type { Replay } from '../../terrain/replay/replay.js';
import type { EditStep } from '../steps.js';
import type { Measure } from './attribution.js';
import { creditChanges } from './credit.js';
import type { MeasuredChange } from './reviewer.js';

/** Each measure is named by a hash of all that it depends on, so one that is out of date is never found. */
export type KnownMeasures = Readonly<Record<string, Measure | undefined>>;

/** Hashes each change's edits in force, and every step up to its last. */
function namesOf(
  changes: readonly Change[],
  log: EditLog,
  { base, checkpoints }: Replay<EditStep>,
): string[] {
  const pieces = piecesByStroke(log.edits.filter((edit) => log.isInForce(edit)));
  const histories = new Map<string, Uint8Array>();
  let history = createSha256()
    .update(utf8ToBytes(JSON.stringify(base.creation)))
    .digest();
  for (const { edit, source, cause } of checkpoints.flatMap(({ steps }) => steps)) {
    history = createSha256().update(history).update(edit.bytes).update(source.bytes).digest();
    histories.set(cause.stroke, history);
  }
  return changes.map(({ kind, strokes }) => {
    const hash = createSha256().update(utf8ToBytes(kind));
    for (const stroke of strokes) {
      for (const { bytes } of pieces.get(stroke) ?? []) hash.update(bytes);
      hash.update(histories.get(stroke) ?? new Uint8Array());
    }
    return bytesToHex(hash.digest());
  });
}

/** `replay` must show the whole log, and stay as it is meanwhile. The changes are oldest first. */
export function* measureChanges(
  log: EditLog,
  replay: Replay<EditStep>,
  known: KnownMeasures,
): Generator<void, { changes: MeasuredChange[]; known: KnownMeasures }, void> {
  const changes = changesOf(log, {});
  const names = namesOf(changes, log, replay);
  const wanted = new Set(changes.flatMap(({ strokes }, index) => (known[names[index]] ? [] : strokes)));
  const isInRange = rangeTest(log, {});
  const ends = { before: replay, after: replay, filtered: filterLog(log), hasPast: false };
  const isWanted = (edit: Edit) => wanted.has(edit.stroke) && isInRange(edit);
  const attribution = yield* creditChanges(changes, isWanted, ends);
  attribution.release();
  const measures = names.map((name, index) => known[name] ?? attribution.measures[index]);
  return {
    changes: changes.map((change, index) => ({ ...change, ...measures[index] })),
    known: Object.fromEntries(names.map((name, index) => [name, measures[index]])),
  };
}
