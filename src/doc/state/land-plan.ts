/** From a log to the land: which edits run, in what order, and which blocks show. */
import { firstIndexWhere } from '../../base/collections.js';
import type { Creation } from '../../terrain/creation.js';
import { type Block, blockBounds, gridKey, grow, keyX, keyZ, overlaps } from '../../terrain/space.js';
import { addBlock, removeBlock } from '../../terrain/tools/blocks.js';
import { addCurve } from '../kinds/add-curve.js';
import { layAgain } from '../kinds/lay-again.js';
import { areasOf } from '../log/content.js';
import { compareEdits, type Edit, type ValidEdit } from '../log/edit.js';
import { type FilteredLog, filterLog, type LogFilter } from '../log/filter.js';
import type { EditLog } from '../log/log.js';

export interface LandPlan {
  /** The edits to run, in order. Whether each is valid is left for when it runs. */
  readonly edits: readonly Edit[];
  /** For an edit that was amended or that lays a curve again, the edit whose values it takes. */
  readonly amendments: ReadonlyMap<Edit, Edit>;
  /** For the stroke that made each curve, the edit at whose place in the order the curve runs. */
  readonly curves: ReadonlyMap<string, Edit>;
  /** The keys of the blocks that show. */
  readonly visible: ReadonlySet<number>;
}

/**
 * Whether a retracted block must stay because work in force stands on it. Work stands on the block if its author
 * could see the block: they knew of no retraction of the addition, or of some other work that stood on it.
 */
function holdsWork(
  addition: ValidEdit<{ block: readonly [number, number] }>,
  log: EditLog,
  { edits, force }: FilteredLog,
  creation: Creation,
): boolean {
  const inside = grow(blockBounds(addition.values.block), -1);
  const supports: Edit[] = [addition];
  for (const edit of edits.slice(firstIndexWhere(edits, (edit) => compareEdits(edit, addition) > 0))) {
    if (!edit.footprint || !overlaps(edit.footprint, inside) || edit.kind?.role !== 'work') continue;
    if (edit.isOf(addBlock) || edit.isOf(removeBlock) || !edit.isValid()) continue;
    const couldSee = supports.some(
      (support) => !force.retractionsOf(support).some((by) => log.seen.hasSeen(edit, by)),
    );
    if (!couldSee || !areasOf(edit, creation).some((area) => overlaps(area, inside))) continue;
    if (force.has(edit)) return true;
    supports.push(edit);
  }
  return false;
}

const firstBlocks = new WeakMap<Creation, ReadonlySet<number>>();

function blocksOf(creation: Creation): ReadonlySet<number> {
  const [east, south] = creation.blocks;
  const keys =
    firstBlocks.get(creation) ??
    new Set(
      Array.from({ length: east * south }, (_, index) => gridKey(index % east, Math.floor(index / east))),
    );
  firstBlocks.set(creation, keys);
  return keys;
}

/** An edit whose assets are missing waits for them. */
export function planLand(
  log: EditLog,
  creation: Creation,
  hasAsset: (hash: string) => boolean,
  filter?: LogFilter,
): LandPlan {
  const filtered = filterLog(log, filter);
  const { force } = filtered;
  const edits: Edit[] = [];
  const curves = new Map<string, Edit>();
  const amendments = new Map<Edit, Edit>();
  let visible: Set<number> | undefined;

  for (const edit of filter ? filtered.edits : log.editsButRetractions) {
    const { kind } = edit;
    if (edit.is(addBlock)) {
      if (!force.has(edit) && !holdsWork(edit, log, filtered, creation)) continue;
      (visible ??= new Set(blocksOf(creation))).add(gridKey(...edit.values.block));
      edits.push(edit);
    } else if (!kind || !force.has(edit) || (edit.assets.length > 0 && !edit.assets.every(hasAsset)))
      continue;
    else if (edit.is(removeBlock)) {
      (visible ??= new Set(blocksOf(creation))).delete(gridKey(...edit.values.block));
    } else if (edit.is(layAgain)) {
      const place = curves.get(edit.values.curve);
      if (!place) continue;
      edits.splice(edits.lastIndexOf(place), 1);
      edits.push(edit);
      curves.set(edit.values.curve, edit);
      amendments.set(edit, amendments.get(place) ?? place);
    } else if (edit.is(addCurve)) {
      if (curves.has(edit.values.curve)) continue;
      edits.push(edit);
      curves.set(edit.values.curve, edit);
    } else if (kind.land) {
      const amended = kind.amends && edit.isValid() ? kind.amends(edit.values) : undefined;
      if (amended === undefined) {
        edits.push(edit);
        if (kind.amends) curves.set(edit.stroke, edit);
      } else {
        const place = curves.get(amended);
        const curve = place && (amendments.get(place) ?? place);
        const tool = curve?.is(addCurve) ? curve.values.kind : curve?.tool;
        if (place && tool === edit.tool) amendments.set(place, edit);
      }
    }
  }
  return { edits, amendments, curves, visible: visible ?? blocksOf(creation) };
}

/** The blocks that show. */
export function visibleBlocks(log: EditLog): Block[] {
  const creation = log.requireCreation();
  const isAsCreated = log.ofKind(addBlock).length + log.ofKind(removeBlock).length === 0;
  const keys = isAsCreated ? blocksOf(creation) : planLand(log, creation, () => true).visible;
  return Array.from(keys, (key) => [keyX(key), keyZ(key)]);
}
