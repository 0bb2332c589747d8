import { entryOf } from '../../base/collections.js';
import { compareEdits, type Edit } from './edit.js';
import type { EditLog } from './log.js';

/** Made when first asked for, since only review needs it. `read` counts the edits that it has taken in. */
const indexes = new WeakMap<EditLog, { read: number; readonly byStroke: Map<string, Edit[]> }>();

/** The edits that an author made in these strokes, in order. The cost does not grow with the rest of the log. */
export function editsOfStrokes(log: EditLog, author: string, strokes: readonly string[]): Edit[] {
  const index = indexes.get(log) ?? { read: 0, byStroke: new Map<string, Edit[]>() };
  indexes.set(log, index);
  for (const edit of log.arrivedAfter(index.read)) entryOf(index.byStroke, edit.stroke, () => []).push(edit);
  index.read = log.edits.length;
  return [...new Set(strokes)]
    .flatMap((stroke) => index.byStroke.get(stroke) ?? [])
    .filter((edit) => edit.author === author)
    .sort(compareEdits);
}
