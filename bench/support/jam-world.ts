import { WorldDoc } from '../../src/doc/world-doc.js';
import { BLOCK_CELLS } from '../../src/terrain/space.js';
import { jamLog } from '../jam-log.mjs';

/** A flat square world with the standard workload in it, one stroke every `STROKE_MS`. */
export const STROKE_MS = 1000;

export function jamWorld(strokes, cells = 1024) {
  const clock = { nowMs: 1e12 };
  const blocks = cells / BLOCK_CELLS;
  const doc = WorldDoc.create({ blocks: [blocks, blocks] }, undefined, { now: () => clock.nowMs });
  doc.ydoc.transact(() => {
    for (const edit of jamLog(strokes, cells, 1)) {
      clock.nowMs += STROKE_MS;
      doc.commit([doc.parse(edit)]);
    }
  }, doc);
  return { doc, clock };
}
