/** A clip: an area with all that is on it, by value. It belongs to no world. */
import type { ObjectMap } from '../../objects/state/object-map.js';
import type { WorldObject } from '../../objects/types.js';
import type { Cutting } from '../../terrain/clip/cutting.js';
import type { EditJson } from '../../terrain/tool.js';
import type { Position } from '../../terrain/tools/mirror.js';

export interface ClipObject extends WorldObject {
  /** For a scattered one, the id of its forest where it was taken. */
  readonly forest?: string | undefined;
}

export const clipObjectOf = (object: WorldObject, objects: ObjectMap): ClipObject =>
  object.scattered ? { ...object, forest: objects.forestOf(object.id) } : object;

/** A marker, zone, path, lake, road or river. */
export interface ClipThing {
  /** Its id where it was taken. A mirror image of a curve has none, since it becomes a curve of its own. */
  readonly id?: string | undefined;
  /** An edit that would make it there, without an id. */
  readonly edit: EditJson;
  /** For a road, the fields of its `road-details`. */
  readonly details?: object | undefined;
}

export interface Clip {
  /** Metres along the side of a cell of its cuttings. */
  readonly cell: number;
  /** The cuttings' north-west vertex, and what the clip turns about. In cells. */
  readonly corner: Position;
  readonly pivot: Position;
  /** The fields of the area that it was taken from, as a script writes them. */
  readonly area: object;
  /** The ground as it shows. */
  readonly ground: Cutting;
  /**
   * If curves lie in the area: the ground as it would be without them, and what makes it as it shows again once they are
   * laid on that. So a curve is never baked into the ground, and can be changed or removed where it lands.
   */
  readonly under?: Cutting | undefined;
  readonly over?: Cutting | undefined;
  readonly objects: readonly ClipObject[];
  readonly things: readonly ClipThing[];
  /** In the order in which they are laid. */
  readonly curves: readonly ClipThing[];
  /** The ids of the curves that lie in the area and were not taken. */
  readonly staying: readonly string[];
}
