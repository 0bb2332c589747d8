import { minus, type Point3, size, type Triple } from '../../../base/vectors.js';
import { type Pixel, pixelsBetween } from '../../../editor/gesture.js';
import type { ObjectEditor } from '../../../editor/objects/object-editor.js';
import type { Hit, Picker } from '../../../editor/objects/picker.js';
import type { Scenery } from '../../../objects/scenery.js';
import type { WorldObject } from '../../../objects/types.js';
import { FLAG } from '../../../render/objects/figures.js';
import type { ObjectView } from '../../../render/objects/object-view.js';
import type { TerrainView } from '../../../render/view.js';
import type { Labels } from '../../labels.js';

/** Pixels around a marker's foot that pick it, however far away it is. */
const MARKER_PIXELS = 14;
/** The upward part of the normal of a surface that things are placed on. */
const LEVEL_ENOUGH = 0.5;

interface Scene {
  readonly view: TerrainView;
  readonly labels: Labels;
  readonly objectView: ObjectView | undefined;
  readonly editor: ObjectEditor;
}

/** The thing of this scenery that shows under a pixel. */
export function hitAt(
  pixel: Pixel,
  { objects, markers }: Scenery,
  { view, labels, objectView, editor }: Scene,
): Hit | undefined {
  const labelled = markers.size > 0 ? markers.get(labels.markerAt(pixel) ?? '') : undefined;
  for (const marker of labelled ? [labelled] : markers.values()) {
    const point = editor.isHidden(marker) ? undefined : editor.positionOf(marker);
    const foot = point && editor.picker.project(point);
    if (point && foot && (labelled || pixelsBetween(foot, pixel) <= MARKER_PIXELS))
      return { thing: marker, point, isTop: false };
  }
  const thingOf = ({ id, model }: WorldObject) => (model === FLAG ? markers : objects).get(id);
  const ray = view.rayAt(pixel.x, pixel.y);
  const hit = objectView?.cast(ray, (object) => thingOf(object) !== undefined);
  const ground = hit && view.pick(pixel.x, pixel.y);
  if (!hit || (ground && size(minus(tripleOf(ground), tripleOf(ray.origin))) < hit.distance))
    return undefined;
  return { thing: thingOf(hit.object)!, point: hit.point, isTop: Math.abs(hit.normal[1]) >= LEVEL_ENOUGH };
}

export const pointOf = ([x, y, z]: Triple): Point3 => ({ x, y, z });
export const tripleOf = ({ x, y, z }: Point3): Triple => [x, y, z];

/** The view as the object tools see it. */
export const pickerOf = (view: TerrainView, pick: (pixel: Pixel) => Hit | undefined): Picker => ({
  pick,
  project(point) {
    const pixel = view.project(pointOf(point));
    return pixel.behind ? undefined : pixel;
  },
  rayAt({ x, y }) {
    const { origin, direction } = view.rayAt(x, y);
    return { origin: tripleOf(origin), direction: tripleOf(direction) };
  },
  metresPerPixel: (point) => Math.max(0, view.lens.depthOf(pointOf(point))) / view.lens.focalLength,
  groundAt: (x, z) => view.heightAt(x, z),
  layout: () => view.streamer.source?.layout,
});
