import {
  anyObject,
  flag,
  listOf,
  matching,
  numberShape,
  pointShape,
  recordShape,
  textShape,
  type ValuesOf,
} from './shape.js';

export const MAX_AREA_LINES = 32;
export const MAX_AREA_LINE_POINTS = 130;
const placeShape = recordShape({ x: numberShape(), z: numberShape() });

/** What a peer shows of itself while it is in the room. Nothing of it is stored. Lengths are in metres. */
export const PRESENCE = {
  profile: recordShape(
    { author: matching(/^[\da-f]{16}$/), name: textShape(200), color: matching(/^#[\da-f]{6}$/i) },
    { keeper: flag },
  ),
  cursor: recordShape(
    { x: numberShape(), z: numberShape(), tool: textShape(64) },
    { inner: numberShape(0), outer: numberShape(0) },
  ),
  /** The uncommitted part of a stroke. The engine validates `edit` as it does any other. */
  preview: recordShape({ stroke: textShape(64), piece: numberShape(0), edit: anyObject }),
  camera: recordShape({ position: pointShape, target: pointShape }),
  /** Uncommitted edits to objects and markers (`drafts` is their name on the wire), and the keys of the selected ones. */
  objects: recordShape({ drafts: listOf(anyObject, 32), selected: listOf(textShape(80), 32) }),
  /** The lines around the peer's selected area. */
  area: recordShape({ rim: listOf(listOf(placeShape, MAX_AREA_LINE_POINTS), MAX_AREA_LINES) }),
  /** The feet of the peer's walker, and where it faces in degrees clockwise from north. */
  walker: recordShape({ position: pointShape, heading: numberShape() }),
  /** The peer has a draft in view, so watchers are not shown what its hands do. */
  drafting: flag,
  /** The peer can feed this watch room. The one with the earliest `since`, in milliseconds, does. */
  feeder: recordShape({ room: textShape(32), since: numberShape(0, Number.MAX_SAFE_INTEGER) }),
};
export type Presence = ValuesOf<typeof PRESENCE>;

/** Messages that reach whoever is in the room at that moment, at most once. */
export const MESSAGES = {
  ping: placeShape,
};
export type Messages = ValuesOf<typeof MESSAGES>;
