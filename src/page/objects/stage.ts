import type { Pixel } from '../../editor/gesture.js';
import type { Hit, Stage } from '../../editor/objects/stage.js';
import type { Triple } from '../../terrain/objects/types.js';
import type { Point, TerrainView } from '../../render/view.js';

export const pointOf = ([x, y, z]: Triple): Point => ({ x, y, z });
export const tripleOf = ({ x, y, z }: Point): Triple => [x, y, z];

/** The view as the object tools see it. */
export const stageOf = (view: TerrainView, pick: (pixel: Pixel) => Hit | undefined): Stage => ({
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
});
