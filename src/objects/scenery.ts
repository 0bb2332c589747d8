/** From edits to what stands on the land. `state/` has the rules, and keeps a world's scenery up to date. */
import { isVersionOf, type Tool } from '../terrain/tool.js';
import { objectBatch } from './batch.js';
import { scatterTool } from './scatter.js';
import { ObjectMap } from './state/object-map.js';
import { ObjectWriter } from './state/object-writer.js';
import { markerAfter, type SceneryEdit, stepsOf } from './state/steps.js';
import { markerTool, objectTool } from './tools.js';
import type { Marker, WorldObject } from './types.js';

export { fingerprintWith } from './state/fingerprint.js';
export type { SceneryEdit };

/** Everything on the land, by id. It never changes once made. */
export interface Scenery {
  readonly objects: ObjectMap;
  readonly markers: ReadonlyMap<string, Marker>;
}

/** The most objects that a new edit may bring a world to. Merging can take a world past it. */
export const MAX_OBJECTS = 1_000_000;

export const sceneryTools: readonly Tool[] = [objectTool, markerTool, scatterTool, objectBatch];

export const isSceneryTool = (kind: Tool | undefined): boolean =>
  sceneryTools.some((tool) => isVersionOf(kind, tool));
export const NO_SCENERY: Scenery = { objects: new ObjectMap(), markers: new Map() };

/** Past the rank of any edit of a log. */
let nextRank = 2 ** 40;

/** Applies edits in the order given, at a cost that does not grow with the objects of `start`, which stays as it is. */
export function arrange(edits: readonly SceneryEdit[], cell: number, start = NO_SCENERY): Scenery {
  if (edits.length === 0) return start;
  let writer: ObjectWriter | undefined;
  let markers: Map<string, Marker> | undefined;
  for (const step of edits.flatMap(stepsOf)) {
    step.rank = nextRank++;
    if (step.type === 'marker') {
      markers ??= new Map(start.markers);
      const marker = markerAfter(step, cell, markers.get(step.id));
      if (marker) markers.set(step.id, marker);
      else markers.delete(step.id);
    } else (writer ??= new ObjectWriter(start.objects, cell)).apply(step);
  }
  return { objects: writer?.finish() ?? start.objects, markers: markers ?? start.markers };
}

/** Whether the scenery has this object, and just as it is here. */
export function standsIn(scenery: Scenery | undefined, object: WorldObject): boolean {
  const other = scenery?.objects.get(object.id);
  if (!other) return false;
  return (Object.keys(other) as (keyof WorldObject)[]).every(
    (field) =>
      other[field] === object[field] || JSON.stringify(other[field]) === JSON.stringify(object[field]),
  );
}
