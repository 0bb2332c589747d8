/** What one edit does to what stands on the land. The last edit in order wins, field by field. */
import type { Mask } from '../../terrain/area/index.js';
import type { Bounds } from '../../terrain/space.js';
import { isVersionOf, type Tool } from '../../terrain/tool.js';
import { type Batch, type BatchRow, objectBatch, rowsOfBatch } from '../batch.js';
import { isStopped } from '../masks.js';
import { scatterTool } from '../scatter.js';
import { markerTool, type MarkerValues, type ObjectValues, type SharedValues } from '../tools.js';
import {
  type Marker,
  type PropertyValue,
  type Thing,
  UNTINTED,
  UPRIGHT,
  type WorldObject,
} from '../types.js';

/** An edit of one of `sceneryTools`, committed or not. */
export interface SceneryEdit {
  readonly kind: Tool;
  readonly values: unknown;
  readonly mask?: Mask | undefined;
  /** Also the id of what it places, if it gives none. */
  readonly id: string;
  readonly author: string;
  readonly stroke?: string;
}

/** An edit at its place in the order. */
export interface Step {
  readonly edit: SceneryEdit;
  /** The id of the object or marker that it concerns. Empty for a scatter. */
  readonly id: string;
  readonly type: 'object' | 'marker' | 'scatter';
  /** A later step has a higher one. Ranks grow as earlier edits arrive, but never change their order. */
  rank: number;
  isInForce: boolean;
  /** For one of a batch's objects, what the batch says about it. */
  readonly row?: BatchRow;
  /** The cells that an eraser reaches. */
  erases?: Bounds;
}

/** A thing, and the step since which it has stood without a break. Things are listed in that order. */
export interface Entry<T extends Thing> {
  readonly thing: T;
  readonly since: Step;
}

export const byRank = (a: Step, b: Step): number => a.rank - b.rank;

/** A batch takes a step for each of its objects, and any other edit takes one. They have no rank yet. */
export function stepsOf(edit: SceneryEdit): Step[] {
  const rank = 0;
  if (isVersionOf(edit.kind, objectBatch))
    return rowsOfBatch(edit.values as Batch).map((row) => ({
      edit,
      id: row.id,
      type: 'object',
      rank,
      isInForce: true,
      row,
    }));
  if (isVersionOf(edit.kind, scatterTool)) return [{ edit, id: '', type: 'scatter', rank, isInForce: true }];
  const { id = edit.id } = edit.values as SharedValues;
  return [
    { edit, id, type: isVersionOf(edit.kind, markerTool) ? 'marker' : 'object', rank, isInForce: true },
  ];
}

const UNPLACED = { name: '', x: 0, z: 0, height: 0, fixed: false, turn: 0, tilt: UPRIGHT };
const SITE_LIKE = /^\d+\//;
const UNSCALED = [1, 1, 1] as const;

function withShared<T extends Thing>(thing: T, values: SharedValues, author: string): T {
  const {
    name = thing.name,
    turn = thing.turn,
    tilt = thing.tilt,
    at: [x, z] = [thing.x, thing.z],
    above,
    y,
  } = values;
  const fixed = y !== undefined || (above === undefined && thing.fixed);
  return { ...thing, author, name, x, z, turn, tilt, fixed, height: y ?? above ?? thing.height };
}

/** The object after an `object` edit. Undefined if there is none. */
export function objectAfter(
  step: Step,
  cell: number,
  before?: Entry<WorldObject>,
): Entry<WorldObject> | undefined {
  const { id, edit, row } = step;
  const [values, { author }] = [(row ?? edit.values) as ObjectValues, edit];
  if (isStopped(edit.mask, cell, before?.thing, values.at)) return before;
  const object: WorldObject | undefined =
    before?.thing ??
    (values.model && values.at
      ? {
          ...{ kind: 'object', id, author, ...UNPLACED, model: values.model },
          ...{ scale: UNSCALED, color: UNTINTED, solid: true, scattered: false },
        }
      : undefined);
  if (!object || values.delete) return undefined;
  const { model = object.model, scale = object.scale, color = object.color, solid = object.solid } = values;
  // A plot keeps track of its own trees, so only one that has left its site stays part of a forest.
  const scattered = row !== undefined && (row.scattered ?? object.scattered) && !SITE_LIKE.test(id);
  return {
    thing: { ...withShared(object, values, author), model, scale, color, solid, scattered },
    since: before?.since ?? step,
  };
}

/** The marker after a `marker` edit. Undefined if there is none. */
export function markerAfter(
  { id, edit }: Step,
  cell: number,
  before: Marker | undefined,
): Marker | undefined {
  const [values, { author }] = [edit.values as MarkerValues, edit];
  if (isStopped(edit.mask, cell, before, values.at)) return before;
  const marker: Marker | undefined =
    before ??
    (values.name !== undefined && values.at
      ? { ...UNPLACED, kind: 'marker', id, author, properties: {}, private: false }
      : undefined);
  if (!marker || values.delete) return undefined;
  const entries = Object.entries({ ...marker.properties, ...values.properties });
  const properties = Object.fromEntries(
    entries.filter((entry): entry is [string, PropertyValue] => entry[1] !== null),
  );
  return { ...withShared(marker, values, author), properties, private: values.private ?? marker.private };
}
