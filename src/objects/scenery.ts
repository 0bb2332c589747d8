/** From edits to what stands on the land. The last edit in order wins, field by field. */
import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex, utf8ToBytes } from '@noble/hashes/utils.js';
import { isVersionOf, type Tool } from '../terrain/tool.js';
import { eraserOf, plant, type Scatter, scatterTool } from './scatter.js';
import { markerTool, type MarkerValues, objectTool, type ObjectValues, type SharedValues } from './tools.js';
import {
  type Marker,
  type PropertyValue,
  type Scenery,
  type Thing,
  UNTINTED,
  UPRIGHT,
  type WorldObject,
} from './types.js';

export const sceneryTools: readonly Tool[] = [objectTool, markerTool, scatterTool];

export const isSceneryTool = (kind: Tool | undefined): boolean =>
  sceneryTools.some((tool) => isVersionOf(kind, tool));
export const NO_SCENERY: Scenery = { objects: new Map(), markers: new Map() };

/** An edit of one of `sceneryTools`, committed or not. */
export interface SceneryEdit {
  readonly kind: Tool;
  readonly values: unknown;
  /** Also the id of what it places, if it gives none. */
  readonly id: string;
  readonly author: string;
}

type Step = (objects: Map<string, WorldObject>, markers: Map<string, Marker>) => void;

const UNPLACED = { name: '', x: 0, z: 0, height: 0, fixed: false, turn: 0, tilt: UPRIGHT };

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

function objectStep(values: ObjectValues, id: string, author: string): Step {
  const fresh: WorldObject | undefined =
    values.model && values.at
      ? {
          ...UNPLACED,
          kind: 'object',
          id,
          author,
          model: values.model,
          scale: [1, 1, 1],
          color: UNTINTED,
          solid: true,
          scattered: false,
        }
      : undefined;
  return (objects) => {
    const object = objects.get(id) ?? fresh;
    if (!object || values.delete) return void objects.delete(id);
    const { model = object.model, scale = object.scale, color = object.color, solid = object.solid } = values;
    objects.set(id, { ...withShared(object, values, author), model, scale, color, solid, scattered: false });
  };
}

function markerStep(values: MarkerValues, id: string, author: string): Step {
  const fresh: Marker | undefined =
    values.name !== undefined && values.at
      ? { ...UNPLACED, kind: 'marker', id, author, properties: {}, private: false }
      : undefined;
  return (_, markers) => {
    const marker = markers.get(id) ?? fresh;
    if (!marker || values.delete) return void markers.delete(id);
    const entries = Object.entries({ ...marker.properties, ...values.properties });
    const properties = Object.fromEntries(
      entries.filter((entry): entry is [string, PropertyValue] => entry[1] !== null),
    );
    markers.set(id, {
      ...withShared(marker, values, author),
      properties,
      private: values.private ?? marker.private,
    });
  };
}

function scatterStep(values: Scatter, author: string, cell: number): Step {
  if (values.erase) {
    const takes = eraserOf(values, cell);
    return (objects) => objects.forEach((object, id) => takes(object) && objects.delete(id));
  }
  const planted = plant(values, author, cell);
  return (objects) => {
    for (const object of planted)
      if (objects.get(object.id)?.scattered !== false) objects.set(object.id, object);
  };
}

/** Each edit is decoded, and its forest planted, only once. */
const steps = new WeakMap<SceneryEdit, Step>();

function stepOf(edit: SceneryEdit, cell: number): Step {
  const { kind, values, author } = edit;
  if (isVersionOf(kind, scatterTool)) return scatterStep(values as Scatter, author, cell);
  const { id = edit.id } = values as SharedValues;
  return isVersionOf(kind, objectTool)
    ? objectStep(values as ObjectValues, id, author)
    : markerStep(values as MarkerValues, id, author);
}

/** Applies edits in the order given. `start` stays as it is. */
export function arrange(edits: readonly SceneryEdit[], cell: number, start = NO_SCENERY): Scenery {
  if (edits.length === 0) return start;
  const [objects, markers] = [new Map(start.objects), new Map(start.markers)];
  for (const edit of edits) {
    const step = steps.get(edit) ?? stepOf(edit, cell);
    steps.set(edit, step);
    step(objects, markers);
  }
  return { objects, markers };
}

function looksOf(thing: Thing): string {
  const own =
    thing.kind === 'object'
      ? [thing.model, thing.scale, thing.color, thing.solid]
      : [thing.private, Object.entries(thing.properties).sort(([a], [b]) => (a < b ? -1 : 1))];
  const turn = (Math.round(100 * thing.turn) + 36_000) % 36_000;
  return JSON.stringify([
    thing.kind,
    thing.name,
    thing.x,
    thing.z,
    thing.height,
    thing.fixed,
    turn,
    thing.tilt,
    own,
  ]);
}

/** Mixes what shows, not ids or authors, into the land's fingerprint. Bare land keeps its own. */
export function fingerprintWith(land: string, { objects, markers }: Scenery): string {
  if (objects.size + markers.size === 0) return land;
  const lines = [...objects.values(), ...markers.values()].map(looksOf).sort();
  return bytesToHex(sha256(utf8ToBytes([land, ...lines].join('\n'))));
}
