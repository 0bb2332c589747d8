/** What some strokes did, as a designer would say it: "raised the ground ×3, deleted 2 wall pieces". */
import { entryOf } from '../../base/collections.js';
import { plural, pluralOf } from '../../base/plural.js';
import { layersOf } from '../../doc/kinds/layers.js';
import { lock } from '../../doc/kinds/locks.js';
import { look } from '../../doc/kinds/looks.js';
import { compareEdits, type Edit, type ValidEdit } from '../../doc/log/edit.js';
import type { EditLog } from '../../doc/log/log.js';
import { editsOfStrokes } from '../../doc/log/strokes.js';
import { piecesByStroke } from '../../doc/review/changes.js';
import { isBuiltIn } from '../../objects/models.js';
import { scatterTool } from '../../objects/scatter.js';
import { markerTool, objectTool, type ObjectValues } from '../../objects/tools.js';
import { MATERIALS } from '../../terrain/paint/layers.js';
import { hole, paint } from '../../terrain/tools/paint.js';
import { piecesWords, toolWords } from './edit-words.js';

/** Review lists this many different things that one tool did in a change, and beyond that only counts them. */
const MOST_PHRASES = 3;

/** What the tools do whose every stroke does the same. */
const DEEDS = new Map([
  ['raise', 'raised the ground'],
  ['lower', 'lowered the ground'],
  ['flatten', 'flattened the ground'],
  ['smooth', 'smoothed the ground'],
  ['set-height', 'levelled the ground'],
  ['terrace', 'cut terraces'],
  ['noise', 'roughened the ground'],
  ['erase', 'erased sculpting'],
  ['thermal-erosion', 'crumbled slopes'],
  ['hydraulic-erosion', 'eroded the ground with rain'],
  ['hex', 'set hexagons'],
  ['ramp', 'built a ramp'],
  ['stamp', 'stamped a landform'],
  ['import', 'imported a heightmap'],
  ['add-block', 'added a block'],
]);

/** The other tools have a noun for undo, such as "removal of the lake". These turn it into what was done. */
const VERBS = new Map([
  ['change to', 'changed'],
  ['removal of', 'deleted'],
  ['placing of', 'placed'],
  ['renaming of', 'renamed'],
  ['import of', 'imported'],
  ['laying of', 'laid'],
  ['lifting of', 'lifted'],
  ['grouping of', 'grouped'],
  ['ungrouping of', 'ungrouped'],
  ['move of', 'moved'],
  ['copy of', 'copied'],
  ['pasting of', 'pasted'],
  ['clearing of', 'cleared'],
  ['scaling of', 'scaled'],
  ['flattening of', 'flattened'],
  ['smoothing of', 'smoothed'],
  ['terracing of', 'terraced'],
  ['erosion of', 'eroded'],
  ['painting of', 'painted'],
  ['planting of', 'planted'],
]);

const times = (words: string, count: number) => (count > 1 ? `${words} ×${count}` : words);
const withArticle = (noun: string) => `${/^[aeiou]/.test(noun) ? 'an' : 'a'} ${noun}`;

function deedOf(log: EditLog, pieces: readonly Edit[]): string {
  const [first] = pieces;
  if (pieces.length > 1 && pieces.every(({ tool }) => tool === 'add-block'))
    return `added ${plural(pieces.length, 'block')}`;
  // An import begins with the blocks that it needs.
  const deed = DEEDS.get(pieces[pieces.length - 1].tool);
  if (deed && DEEDS.has(first.tool)) return deed;
  if (first.is(paint)) {
    const { layer } = first.values;
    return layer === 'automatic'
      ? 'cleared paint'
      : `painted ${layersOf(log)[MATERIALS.indexOf(layer)].name.toLowerCase()}`;
  }
  if (first.is(hole)) return first.values.fill ? 'filled a hole' : 'cut a hole';
  if (first.is(scatterTool)) {
    const { erase, models = [] } = first.values;
    const [model] = models;
    const what = models.length === 1 && isBuiltIn(model) ? pluralOf(model) : 'objects';
    return `${erase ? 'cleared scattered' : 'scattered'} ${what}`;
  }
  const noun = piecesWords(log, pieces);
  if (first.is(look)) return `chose the ${noun}`;
  if (first.isOf(lock) && noun.startsWith(lock.name))
    return noun.replace(lock.name, 'locked').replace(/^locked$/, 'locked an area');
  for (const [start, verb] of VERBS) if (noun.startsWith(start)) return verb + noun.slice(start.length);
  return `added ${noun.includes('“') ? `the ${noun}` : withArticle(noun)}`;
}

type Placing = Pick<ObjectValues, 'name' | 'model'> & { readonly edit: Edit };

const placings = new WeakMap<EditLog, { readonly read: number; readonly byId: Map<string, Placing> }>();

/** How each object with an id was first placed. A deletion says only the id. */
function placingsOf(log: EditLog): ReadonlyMap<string, Placing> {
  const { read, byId } = placings.get(log) ?? { read: 0, byId: new Map<string, Placing>() };
  placings.set(log, { read: log.edits.length, byId });
  const arrived = log.arrivedAfter(read).filter((edit) => edit.is(objectTool));
  for (const edit of arrived.sort(compareEdits)) {
    const { id, name, model, at } = edit.values;
    if (id !== undefined && model && at && !byId.has(id)) byId.set(id, { edit, name, model });
  }
  return byId;
}

/** "“Gate”", "a box", "2 wall pieces" for objects that are called "Wall 1" and "Wall 2", "3 pines" or "5 objects". */
function objectsWords(objects: readonly Partial<Placing>[]): string {
  const shared = (values: (string | undefined)[]) => (new Set(values).size === 1 ? values[0] : undefined);
  const model = shared(objects.map(({ model }) => model));
  const noun = model && isBuiltIn(model) ? model : 'object';
  if (objects.length === 1) return objects[0].name ? `“${objects[0].name}”` : withArticle(noun);
  const stem = shared(objects.map(({ name }) => name?.replace(/[\s_.-]*\d+$/, '').toLowerCase()));
  return stem && stem !== noun
    ? plural(objects.length, `${stem} piece`)
    : plural(objects.length, noun, pluralOf(noun));
}

/** Each object counts once, for the most that happened to it. */
function objectDeeds(log: EditLog, edits: readonly ValidEdit<ObjectValues>[]): string[] {
  const placed = placingsOf(log);
  const verbs = ['deleted', 'placed', 'changed', 'moved'];
  const objects = new Map<string, Partial<Placing> & { rank: number }>();
  for (const edit of edits) {
    const { id = edit.id, name, model, color, solid, scale, delete: isDeleted } = edit.values;
    const placing = placed.get(id);
    const isChanged = [name, model, color, solid, scale].some((value) => value !== undefined);
    const isNew = placing ? placing.edit === edit : model !== undefined;
    const before = objects.get(id) ?? { ...placing, rank: Infinity };
    const rank = Math.min(before.rank, [isDeleted, isNew, isChanged, true].findIndex(Boolean));
    objects.set(id, { name: name ?? before.name, model: model ?? before.model, rank });
  }
  return verbs.flatMap((verb, index) => {
    const concerned = [...objects.values()].filter(({ rank }) => rank === index);
    return concerned.length > 0 ? `${verb} ${objectsWords(concerned)}` : [];
  });
}

const metLock = ({ mask }: Edit): boolean => mask?.outside?.some(({ lock }) => lock !== undefined) ?? false;
/** An edit of one thing records a lock only if the lock stopped it. */
const wasStopped = (edit: Edit): boolean => (edit.isOf(objectTool) || edit.isOf(markerTool)) && metLock(edit);

/** Each click on a new road amends it. What a change does to a curve that it made is part of making it. */
function withoutRework(strokes: readonly Edit[][]): Edit[][] {
  const made = new Set(strokes.map(([{ stroke }]) => stroke));
  return strokes.filter(([edit]) => {
    if (!edit.isValid() || (edit.values as { removed?: boolean }).removed) return true;
    return !made.has(edit.kind.amends?.(edit.values) ?? '');
  });
}

function toolDeeds(log: EditLog, tool: string, strokes: readonly Edit[][]): string[] {
  const edits = strokes.flat();
  if (edits.every((edit) => edit.is(objectTool))) return objectDeeds(log, edits);
  const deeds = withoutRework(strokes).map(
    (pieces) => deedOf(log, pieces) + (pieces.some(metLock) ? ' (held back by a lock)' : ''),
  );
  if (tool === look.name && deeds.length > 1)
    return [`${deeds[deeds.length - 1]} after ${plural(deeds.length - 1, 'other')}`];
  const different = [...new Set(deeds)];
  if (different.length > MOST_PHRASES) return [`made ${plural(deeds.length, `${toolWords(tool)} edit`)}`];
  return different.map((deed) => times(deed, deeds.filter((other) => other === deed).length));
}

/** What the most used tool did comes first. A stroke counts for the tool that it begins with. */
export function workWords(log: EditLog, author: string, strokes: readonly string[]): string {
  const byTool = new Map<string, Edit[][]>();
  const edits = editsOfStrokes(log, author, strokes);
  const done = edits.filter((edit) => !wasStopped(edit));
  for (const pieces of piecesByStroke(done).values()) entryOf(byTool, pieces[0].tool, () => []).push(pieces);
  return [...byTool]
    .sort((a, b) => b[1].length - a[1].length)
    .flatMap(([tool, used]) => toolDeeds(log, tool, used))
    .concat(
      done.length < edits.length ? `had ${plural(edits.length - done.length, 'edit')} stopped by a lock` : [],
    )
    .join(', ');
}
