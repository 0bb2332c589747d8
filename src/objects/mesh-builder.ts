import { cosDegrees, sinDegrees } from '../base/angles.js';
import { normalOf, type Triple } from '../base/vectors.js';
import { hash } from '../terrain/presets/noise.js';
import type { PlainMesh } from './types.js';

/** A horizontal ring of a turned shape. A radius of 0 closes it. */
export type MeshRing = readonly [height: number, radius: number];

/** Pairs up heights and radii. */
export const ringProfile = (...values: number[]): MeshRing[] =>
  Array.from({ length: values.length / 2 }, (_, index) => [values[2 * index], values[2 * index + 1]]);

export interface Lathe {
  readonly rings: readonly MeshRing[];
  readonly sides: number;
  /** `0xrrggbb` at the first ring and at the last. */
  readonly colors: readonly [bottom: number, top: number];
  readonly centre?: Triple;
  /** How far each vertex may stray, as a share of its ring's radius. */
  readonly roughness?: number;
  /** Whether each ring is turned by half a side, which makes facets of the sides. */
  readonly staggered?: boolean;
  /** Metres east for each square metre of height. */
  readonly lean?: number;
}

function linear(color: number): Triple {
  const light = (shift: number) => ((color >> shift) & 255) / 255;
  return [light(16) * light(16), light(8) * light(8), light(0) * light(0)];
}

/** Makes flat-shaded meshes. The same calls give the same arrays on every machine. */
export class MeshBuilder {
  private readonly positions: number[] = [];
  private readonly normals: number[] = [];
  private readonly colors: number[] = [];

  /** A flat convex face, counter-clockwise from outside. */
  face(corners: readonly Triple[], color: number): this {
    const light = linear(color);
    for (let last = 2; last < corners.length; last++) {
      this.triangle([corners[0], corners[last - 1], corners[last]], [light, light, light]);
    }
    return this;
  }

  lathe({
    rings,
    sides,
    colors,
    centre = [0, 0, 0],
    roughness = 0,
    staggered = false,
    lean = 0,
  }: Lathe): this {
    const seed = this.positions.length;
    const stray = (ring: number, side: number, axis: number) =>
      (roughness * hash(3 * ring + axis, side % sides, seed)) / 2 ** 31;
    const vertex = (ring: number, side: number): Triple => {
      const [height, radius] = rings[ring];
      const degrees = (360 * ((side % sides) + (staggered ? ring / 2 : 0))) / sides;
      const reach = radius * (1 + stray(ring, side, 0));
      return [
        centre[0] + reach * sinDegrees(degrees) + lean * height * height,
        centre[1] + height + 0.6 * radius * stray(ring, side, 1),
        centre[2] + reach * cosDegrees(degrees),
      ];
    };
    const [bottom, top] = colors.map(linear);
    const colorAt = (ring: number, shade: number): Triple => {
      const channel = (index: number) =>
        shade * (bottom[index] + ((top[index] - bottom[index]) * ring) / (rings.length - 1));
      return [channel(0), channel(1), channel(2)];
    };
    for (let ring = 0; ring + 1 < rings.length; ring++) {
      for (let side = 0; side < sides; side++) {
        const [a, b] = [vertex(ring, side), vertex(ring, side + 1)];
        const [c, d] = [vertex(ring + 1, side), vertex(ring + 1, side + 1)];
        const shade = 1 + 0.7 * stray(ring, side, 2);
        const [low, high] = [colorAt(ring, shade), colorAt(ring + 1, shade)];
        if (rings[ring][1] > 0) this.triangle([a, b, c], [low, low, high]);
        if (rings[ring + 1][1] > 0) this.triangle([b, d, c], [low, high, high]);
      }
    }
    return this;
  }

  build(): PlainMesh {
    return {
      positions: Float32Array.from(this.positions),
      normals: Float32Array.from(this.normals),
      colors: Float32Array.from(this.colors),
      indices: Uint32Array.from({ length: this.positions.length / 3 }, (_, index) => index),
    };
  }

  private triangle(corners: readonly Triple[], colors: readonly Triple[]): void {
    const normal = normalOf(corners[0], corners[1], corners[2]);
    corners.forEach((corner, index) => {
      this.positions.push(...corner);
      this.normals.push(...normal);
      this.colors.push(...colors[index]);
    });
  }
}
