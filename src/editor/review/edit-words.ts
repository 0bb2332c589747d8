/**
 * What an edit is called, in undo and in review alike. The words come from its tool's name, role and parameters, so a
 * new kind of edit needs a line here only if those read badly.
 */
import { plural, pluralOf } from '../../base/plural.js';
import { isCarryingTool } from '../../doc/kinds/areas.js';
import { draftDecision, draftStart } from '../../doc/kinds/drafts.js';
import { grass } from '../../doc/kinds/grass.js';
import { layersOf } from '../../doc/kinds/layers.js';
import { lock } from '../../doc/kinds/locks.js';
import { look } from '../../doc/kinds/looks.js';
import { mood, MOOD_FIELDS } from '../../doc/kinds/mood.js';
import { goBack, keepBoth } from '../../doc/kinds/remarks.js';
import { settings } from '../../doc/kinds/settings.js';
import { texture } from '../../doc/kinds/textures.js';
import { paintRule } from '../../doc/kinds/texturing.js';
import type { Edit, ValidEdit } from '../../doc/log/edit.js';
import type { EditLog } from '../../doc/log/log.js';
import { editsOfStrokes } from '../../doc/log/strokes.js';
import { draftHeldBy, retract } from '../../doc/log/retraction.js';
import { roadDetailsOf } from '../../doc/state/zones.js';
import { modelName, postOf } from '../../objects/models.js';
import { NO_MODEL } from '../../objects/zones/rows.js';
import { repeatFieldsIn, roadDetailsTool, type RoadDetailsValues } from '../../objects/zones/tools.js';
import { type Area, outlinesOf } from '../../terrain/area/index.js';
import { MATERIALS } from '../../terrain/paint/layers.js';
import { addBlock } from '../../terrain/tools/blocks.js';
import { carryingWords } from './carrying-words.js';
import { outlinerWords } from './outliner-words.js';

/** The tools that the screen calls something else than scripts do. */
const TOOL_WORDS = new Map([
  ['hydraulic-erosion', 'rain erosion'],
  ['layer', 'paint layer'],
  ['color-map', 'colour map'],
  ['texturing', 'built-in texturing'],
]);

/** The edits whose tool is named by a verb, or by less than it does. */
const STROKE_WORDS = new Map([
  ['add-block', 'new block'],
  ['remove-block', 'removal of a block'],
  ['add-stamp', 'import of a stamp'],
  ['hex', 'hex stroke'],
  ['objects', 'change to many objects'],
  ['lay-again', 'laying of a road or river on top'],
]);

const DECISION_WORDS = {
  accept: 'acceptance',
  'accept-part': 'acceptance of part',
  reject: 'rejection',
  reopen: 'reopening',
};

/** What each edit that reshapes an area does to it. */
const RESHAPE_WORDS = new Map([
  ['scale-area', 'scaling'],
  ['flatten-area', 'flattening'],
  ['smooth-area', 'smoothing'],
  ['terrace-area', 'terracing'],
  ['erode-area', 'erosion'],
  ['fill-area', 'painting'],
  ['plant-area', 'planting'],
]);

/** The parameters that mean the same in every tool that has them. */
interface CommonValues {
  readonly id?: string;
  readonly name?: string;
  readonly delete?: boolean;
  readonly removed?: boolean;
  readonly outer?: number;
}

export const toolWords = (tool: string): string => TOOL_WORDS.get(tool) ?? tool.replaceAll('-', ' ');

const commonValuesOf = (edit: Edit): CommonValues => (edit.isValid() ? (edit.values as CommonValues) : {});

const spaced = (field: string): string => field.replace(/[A-Z]/g, (capital) => ` ${capital.toLowerCase()}`);

function settingsWords(values: object): string {
  const fields = Object.keys(values).map((field) => (field.startsWith('sun') ? 'sun' : spaced(field)));
  return fields.join() === 'name'
    ? 'renaming of the world'
    : `change to the ${[...new Set(fields)].join(' and ') || 'settings'}`;
}

/** "change to the fog colour", or "change to the mood" if there is more to list than two things. */
function moodWords({ reset, ...fields }: { readonly reset: readonly string[] | undefined }): string {
  const names = MOOD_FIELDS.filter((name) => name in fields || reset?.includes(name.toLowerCase()));
  const words = names.map((name) => spaced(name).replace('color', 'colour').replace('ambient', 'shade'));
  return `change to the ${(words.length <= 2 && words.join(' and ')) || 'mood'}`;
}

/** "row of lamps along the road “High Street”", "renaming of the road “High Street”". */
function roadDetailsWords(log: EditLog, values: RoadDetailsValues): string {
  const name = values.name ?? roadDetailsOf(log).get(values.road)?.name;
  const road = name ? `the road “${name}”` : 'the road';
  const { model } = values;
  if (model === NO_MODEL) return `removal of the models along ${road}`;
  if (model)
    return `${postOf(model) ? model : `row of ${pluralOf(modelName(model, undefined))}`} along ${road}`;
  if (Object.keys(repeatFieldsIn(values)).length > 0) return `change to the models along ${road}`;
  return `${values.name ? 'renaming of' : 'change to'} ${road}`;
}

/** Placing, changing or removing something that lasts, such as a marker, a road or a paint layer. */
function thingWords(log: EditLog, edit: ValidEdit, pieces: readonly Edit[]): string {
  const values = commonValuesOf(edit);
  // One that was made without an id has its edit's.
  const isSameThing = (other: Edit) => (commonValuesOf(other).id ?? other.id) === values.id;
  const history = values.id === undefined ? [edit] : log.ofKind(edit.kind).filter(isSameThing);
  const [origin = edit] = history;
  const named = history.slice(0, history.indexOf(edit)).findLast((other) => commonValuesOf(other).name);
  const layer =
    edit.is(texture) || edit.is(paintRule) ? layersOf(log)[MATERIALS.indexOf(edit.values.layer)] : undefined;
  const name = layer?.name ?? values.name ?? commonValuesOf(named ?? origin).name;
  const ids = new Set(pieces.flatMap((piece) => commonValuesOf(piece).id ?? []));
  const noun = pieces.every(({ tool }) => tool === edit.tool) ? toolWords(edit.tool) : 'thing';
  const one = name ? `${toolWords(edit.tool)} “${name}”` : toolWords(edit.tool);
  const things = ids.size > 1 ? plural(ids.size, noun) : `the ${one}`;
  if (values.delete || values.removed) return `${edit.isOf(lock) ? 'lifting' : 'removal'} of ${things}`;
  const isChange = edit.role === 'setting' || origin.stroke !== edit.stroke || edit.kind.amends?.(values);
  if (isChange) return `change to ${things}`;
  return ids.size > 1 ? `placing of ${things}` : one;
}

/** A phrase for one stroke that can follow "the": "raise stroke", "change to the road", "marker “spawn”". */
export function strokeWords(log: EditLog, { author, stroke }: Edit): string {
  return piecesWords(log, editsOfStrokes(log, author, [stroke]));
}

/** The same phrase, from the stroke's edits. */
export function piecesWords(log: EditLog, pieces: readonly Edit[]): string {
  const last = pieces[pieces.length - 1];
  const [first] = pieces;
  if (first.is(draftStart)) return `turning of finished work into the draft “${first.values.title}”`;
  if (first.is(draftDecision)) {
    const title = log.ofKind(draftStart).find(({ values }) => values.draft === first.values.draft)
      ?.values.title;
    return `${DECISION_WORDS[first.values.verdict]} of the draft “${title ?? ''}”`;
  }
  if (draftHeldBy(first)) return 'taking of a stroke into a draft';
  const ofOutliner = outlinerWords(log, pieces);
  if (ofOutliner) return ofOutliner;
  if (pieces.length > 1 && pieces.every((piece) => piece.isOf(addBlock)))
    return plural(pieces.length, 'new block');
  if (last.is(goBack)) return `return to “${last.values.name}”`;
  if (last.is(keepBoth)) return 'choice to keep both';
  // An import begins with the blocks that it needs.
  const edit = pieces.find((piece) => piece.role === 'work' && !piece.isOf(addBlock)) ?? pieces[0];
  const { tool } = edit;
  if (edit.is(retract)) return edit.values.reason === 'cancel' ? 'cancelled stroke' : edit.values.reason;
  if (edit.is(look)) return `${edit.values.name} look`;
  if (edit.is(mood)) return moodWords(edit.values);
  if (edit.is(settings)) return settingsWords(edit.values);
  if (edit.is(roadDetailsTool)) return roadDetailsWords(log, edit.values);
  if (edit.is(grass)) {
    const { name } = layersOf(log)[MATERIALS.indexOf(edit.values.layer)];
    return `${edit.values.delete ? 'removal of' : 'change to'} the grass on “${name}”`;
  }
  // Putting a rule on top removes it and begins it again.
  if (edit.is(paintRule) && last.is(paintRule)) return thingWords(log, last, pieces);
  if (!edit.isValid()) return `${toolWords(tool)} edit`;
  if (isCarryingTool(edit.kind)) return carryingWords(edit, pieces);
  const reshape = RESHAPE_WORDS.get(tool);
  if (reshape)
    return `${reshape} of ${outlinesOf(edit.values as Area).length > 0 ? 'an area' : 'the whole map'}`;
  const isBrush = commonValuesOf(edit).outer !== undefined;
  return STROKE_WORDS.get(tool) ?? (isBrush ? `${toolWords(tool)} stroke` : thingWords(log, edit, pieces));
}
