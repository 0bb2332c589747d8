/** The objects and markers of a log. */
import { entryOf } from '../../base/collections.js';
import { EditError } from '../../base/input-error.js';
import { MAX_BATCH, objectBatch } from '../../objects/batch.js';
import { MAX_SITES, scatterTool } from '../../objects/scatter.js';
import { arrange, isSceneryTool, MAX_OBJECTS, NO_SCENERY, type Scenery } from '../../objects/scenery.js';
import { Arrangement } from '../../objects/state/arrangement.js';
import { markerTool } from '../../objects/tools.js';
import type { Creation } from '../../terrain/creation.js';
import { isVersionOf } from '../../terrain/tool.js';
import type { EditContent } from '../log/content.js';
import { compareEdits, type Edit, type ValidEdit } from '../log/edit.js';
import { filterLog, type LogFilter } from '../log/filter.js';
import type { EditLog } from '../log/log.js';
import type { Force } from '../log/retraction.js';

export const isSceneryEdit = (edit: Edit): edit is ValidEdit => isSceneryTool(edit.kind) && edit.isValid();

/** Follows a log by what has arrived since it last looked, so that a change costs the same in a log of any length. */
class SceneryReader {
  readonly models = new Map<string, Edit>();
  private readonly world: Arrangement<ValidEdit>;
  /** As the last filter left it, since the next one is usually much the same. */
  private readonly filtered: Arrangement<ValidEdit>;
  private readonly byStroke = new Map<string, ValidEdit[]>();
  private readonly edits: ValidEdit[] = [];
  /** The strokes whose force the world's arrangement has yet to look at. */
  private unsettled = new Set<string>();
  private arrived = 0;
  /** The force that the world's arrangement follows, and how many of its flips it has looked at. */
  private followed: { readonly force: Force; readonly flips: number } | undefined;

  constructor(
    private readonly log: EditLog,
    readonly creation: Creation,
  ) {
    this.world = new Arrangement<ValidEdit>(creation.cell, compareEdits);
    this.filtered = new Arrangement<ValidEdit>(creation.cell, compareEdits);
  }

  catchUp(): this {
    for (const edit of this.log.arrivedAfter(this.arrived)) {
      this.arrived++;
      if (!isSceneryEdit(edit)) continue;
      this.edits.push(edit);
      entryOf(this.byStroke, edit.stroke, () => []).push(edit);
      this.unsettled.add(edit.stroke);
      for (const hash of edit.assets)
        if (compareEdits(edit, this.models.get(hash) ?? edit) <= 0) this.models.set(hash, edit);
    }
    return this;
  }

  ofWorld(): Scenery {
    const { unsettled, followed } = this;
    const { force } = this.log;
    // Another force means that another draft is in view, which may change any edit.
    const isSameForce = followed?.force === force;
    if (isSameForce) for (const stroke of force.flips.slice(followed.flips)) unsettled.add(stroke);
    this.followed = { force, flips: force.flips.length };
    if (isSameForce && unsettled.size === 0) return this.world.scenery;
    this.unsettled = new Set();
    const edits = isSameForce
      ? [...unsettled].flatMap((stroke) => this.byStroke.get(stroke) ?? [])
      : this.edits;
    return this.world.update(edits, (edit) => force.has(edit));
  }

  under(filter: LogFilter): Scenery {
    const { edits, force } = filterLog(this.log, filter);
    const existing = edits.length < this.log.edits.length ? new Set(edits) : undefined;
    return this.filtered.update(this.edits, (edit) => existing?.has(edit) !== false && force.has(edit));
  }
}

const readers = new WeakMap<EditLog, SceneryReader>();

function readerOf(log: EditLog): SceneryReader | undefined {
  const { creation } = log;
  if (creation && readers.get(log)?.creation !== creation) readers.set(log, new SceneryReader(log, creation));
  return readers.get(log)?.catchUp();
}

/** For the world itself, or for a filtered log. Without a filter it is the same value until it changes. */
export function sceneryOf(log: EditLog, filter?: LogFilter): Scenery {
  const reader = readerOf(log);
  return (filter ? reader?.under(filter) : reader?.ofWorld()) ?? NO_SCENERY;
}

/** The hashes of the models that were ever placed or scattered in this world, oldest first. */
export const importedModels = (log: EditLog): string[] =>
  [...(readerOf(log)?.models ?? [])].sort(([, a], [, b]) => compareEdits(a, b)).map(([hash]) => hash);

/** Throws an InputError if these new edits would add objects past `MAX_OBJECTS`. Whatever adds none is let through. */
export function checkRoomForObjects(log: EditLog, contents: readonly EditContent[]): void {
  const edits = contents.filter(({ kind }) => isSceneryTool(kind) && !isVersionOf(kind, markerTool));
  if (edits.length === 0) return;
  const mostAddedBy = ({ kind }: EditContent) =>
    isVersionOf(kind, scatterTool) ? MAX_SITES : isVersionOf(kind, objectBatch) ? MAX_BATCH : 1;
  let [scenery, mostToCome] = [sceneryOf(log), edits.reduce((sum, edit) => sum + mostAddedBy(edit), 0)];
  const room = Math.max(MAX_OBJECTS, scenery.objects.size);
  for (const [index, edit] of edits.entries()) {
    if (scenery.objects.size + mostToCome <= room) return;
    mostToCome -= mostAddedBy(edit);
    scenery = arrange([{ ...edit, id: `new ${index}`, author: '' }], log.requireCreation().cell, scenery);
    if (scenery.objects.size <= room) continue;
    const [count, limit] = [scenery.objects.size, MAX_OBJECTS].map((value) => value.toLocaleString('en'));
    throw new EditError(
      [edit.kind.name],
      `the world would have ${count} objects, which is past the limit of ${limit}. Erase or revert some first.`,
    );
  }
}
