/** The objects and markers of a log. */
import { arrange, isSceneryTool, NO_SCENERY, sceneryTools } from '../../objects/scenery.js';
import type { Scenery } from '../../objects/types.js';
import { compareEdits, type Edit, type ValidEdit } from '../log/edit.js';
import { filterLog, type LogFilter } from '../log/filter.js';
import type { EditLog } from '../log/log.js';

export const isSceneryEdit = (edit: Edit): edit is ValidEdit => isSceneryTool(edit.kind) && edit.isValid();

const allEdits = (log: EditLog) => sceneryTools.flatMap((tool) => log.ofKind(tool)).sort(compareEdits);

const latest = new WeakMap<EditLog, { edits: readonly ValidEdit[]; scenery: Scenery }>();

/** For the world itself, or for a filtered log. Without a filter it is the same value until it changes. */
export function sceneryOf(log: EditLog, filter?: LogFilter): Scenery {
  if (!log.creation) return NO_SCENERY;
  const { cell } = log.creation;
  if (filter) {
    const { edits, force } = filterLog(log, filter);
    return arrange(
      edits.filter(isSceneryEdit).filter((edit) => force.has(edit)),
      cell,
    );
  }
  const edits = allEdits(log).filter((edit) => log.isInForce(edit));
  const before = latest.get(log);
  const scenery = before?.edits.every((edit, index) => edit === edits[index])
    ? arrange(edits.slice(before.edits.length), cell, before.scenery)
    : arrange(edits, cell);
  latest.set(log, { edits, scenery });
  return scenery;
}

/** The hashes of the models that were ever brought into this world, oldest first. */
export const importedModels = (log: EditLog): string[] => [
  ...new Set(allEdits(log).flatMap(({ assets }) => assets)),
];
