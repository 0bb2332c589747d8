/** A small picture of a model, drawn without a graphics card so that a Worker can do it. */
import { cross, dot, type Triple, unit } from '../base/vectors.js';
import type { ModelPart, Pixels } from './types.js';

export const PICTURE_SIDE = 96;

const TO_EYE = unit([0.6, 0.42, 1]);
const RIGHT = unit(cross([0, 1, 0], TO_EYE));
const DOWN = cross(RIGHT, TO_EYE);
const TO_SUN = unit([-0.4, 0.8, 0.6]);

const along = (vectors: Float32Array, at: number, axis: Triple): number =>
  vectors[at] * axis[0] + vectors[at + 1] * axis[1] + vectors[at + 2] * axis[2];

/** Each part's vertices as x and y in pixels, and how near the eye they are. The model just fits the picture. */
function projected(parts: readonly ModelPart[]): Float64Array[] {
  const views = parts.map(({ positions }) =>
    Float64Array.from(positions, (_, at) => along(positions, at - (at % 3), [RIGHT, DOWN, TO_EYE][at % 3])),
  );
  const low = [Infinity, Infinity, Infinity];
  const high = [-Infinity, -Infinity, -Infinity];
  for (const view of views) {
    view.forEach((value, at) => {
      low[at % 3] = Math.min(low[at % 3], value);
      high[at % 3] = Math.max(high[at % 3], value);
    });
  }
  const zoom = (PICTURE_SIDE - 2) / Math.max(high[0] - low[0], high[1] - low[1]);
  return views.map((view) =>
    view.map((value, at) => PICTURE_SIDE / 2 + zoom * (value - (low[at % 3] + high[at % 3]) / 2)),
  );
}

/** The colour of a point of a triangle, as the screen shows it. Undefined where the texture cuts it out. */
function shade(
  part: ModelPart,
  corners: readonly number[],
  weights: readonly number[],
): number[] | undefined {
  const { colors, normals, uvs, texture, cutoff = 0, emission = [0, 0, 0], emissiveMap } = part;
  const mixed = (values: Float32Array, stride: number, offset: number) =>
    corners.reduce((sum, corner, index) => sum + weights[index] * values[stride * corner + offset], 0);
  let texel: ArrayLike<number> = [255, 255, 255, 255];
  if (texture && uvs) {
    const [x, y] = [texture.width, texture.height].map((size, axis) => {
      const share = mixed(uvs, 2, axis);
      return Math.min(size - 1, Math.floor((share - Math.floor(share)) * size));
    });
    texel = texture.data.subarray(4 * (y * texture.width + x));
  }
  if (texel[3] < 255 * cutoff) return undefined;
  const normal: Triple = [mixed(normals, 3, 0), mixed(normals, 3, 1), mixed(normals, 3, 2)];
  const light = 0.55 + Math.max(0, Math.sign(dot(normal, TO_EYE)) * dot(normal, TO_SUN));
  return [0, 1, 2].map((channel) => {
    const lit = mixed(colors, 3, channel) * (texel[channel] / 255) * (texel[channel] / 255) * light;
    return 255 * Math.sqrt(lit + (emissiveMap ? 0 : emission[channel]));
  });
}

/** Seen from a little above its front, on a clear background. */
export function pictureOfParts(parts: readonly ModelPart[]): Pixels {
  const data = new Uint8ClampedArray(4 * PICTURE_SIDE * PICTURE_SIDE);
  const nearness = new Float64Array(PICTURE_SIDE * PICTURE_SIDE).fill(-Infinity);
  projected(parts).forEach((view, which) => {
    const { indices } = parts[which];
    for (let first = 0; first < indices.length; first += 3) {
      const corners = [indices[first], indices[first + 1], indices[first + 2]];
      const [xs, ys] = [0, 1].map((axis) => corners.map((corner) => view[3 * corner + axis]));
      const area = (xs[1] - xs[0]) * (ys[2] - ys[0]) - (xs[2] - xs[0]) * (ys[1] - ys[0]);
      for (let y = Math.ceil(Math.min(...ys)); y <= Math.max(...ys); y++) {
        for (let x = Math.ceil(Math.min(...xs)); x <= Math.max(...xs); x++) {
          const weightOf = (b: number, c: number) =>
            ((xs[b] - x) * (ys[c] - y) - (xs[c] - x) * (ys[b] - y)) / area;
          const weights = [weightOf(1, 2), weightOf(2, 0), weightOf(0, 1)];
          if (!weights.every((weight) => weight >= -1e-9)) continue;
          const near = corners.reduce((sum, corner, index) => sum + weights[index] * view[3 * corner + 2], 0);
          const pixel = y * PICTURE_SIDE + x;
          const color = near > nearness[pixel] ? shade(parts[which], corners, weights) : undefined;
          if (!color) continue;
          nearness[pixel] = near;
          data.set([...color, 255], 4 * pixel);
        }
      }
    }
  });
  return { width: PICTURE_SIDE, height: PICTURE_SIDE, data };
}
