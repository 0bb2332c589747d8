import { anyObject, flag, listOf, matching, number, point, record, text, type ValuesOf } from './shape.js';

/** What a peer shows of itself while it is in the room. Nothing of it is stored. Lengths are in metres. */
export const PRESENCE = {
  profile: record(
    { author: matching(/^[\da-f]{16}$/), name: text(200), color: matching(/^#[\da-f]{6}$/i) },
    { keeper: flag },
  ),
  cursor: record({ x: number(), z: number(), tool: text(64) }, { inner: number(0), outer: number(0) }),
  /** The uncommitted part of a stroke. The engine validates `edit` as it does any other. */
  preview: record({ stroke: text(64), piece: number(0), edit: anyObject }),
  camera: record({ position: point, target: point }),
  /** Uncommitted edits to objects and markers (`drafts` is their name on the wire), and the keys of the selected ones. */
  objects: record({ drafts: listOf(anyObject, 32), selected: listOf(text(80), 32) }),
  /** The feet of the peer's walker, and where it faces in degrees clockwise from north. */
  walker: record({ position: point, heading: number() }),
};
export type Presence = ValuesOf<typeof PRESENCE>;

/** Messages that reach whoever is in the room at that moment, at most once. */
export const MESSAGES = {
  ping: record({ x: number(), z: number() }),
};
export type Messages = ValuesOf<typeof MESSAGES>;
