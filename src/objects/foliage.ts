import { tripleAt } from '../base/vectors.js';
import { brightnessOf, lightIn } from '../terrain/mood.js';
import type { PlainMesh } from './types.js';

/** The brightness of an oak's leaves. Leaves as bright as this take the chosen colour exactly. */
const USUAL_BRIGHTNESS = 0.2;

/**
 * A built-in plant with leaves of another colour. Leaves are the vertices with more green than red. They keep some of
 * their differences in brightness, so a pine stays darker than a birch.
 */
export function withFoliage(mesh: PlainMesh, color: string | undefined): PlainMesh {
  if (!color) return mesh;
  const [colors, chosen] = [mesh.colors.slice(), lightIn(color)];
  for (let start = 0; start < colors.length; start += 3) {
    const own = tripleAt(colors, start);
    if (own[1] <= own[0]) continue;
    const shade = 0.25 + (0.75 * brightnessOf(own)) / USUAL_BRIGHTNESS;
    colors.set(
      chosen.map((light) => Math.min(light * shade, 1)),
      start,
    );
  }
  return { ...mesh, colors };
}
