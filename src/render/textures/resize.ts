import { mix } from '../../base/interpolation.js';
import type { LayerMaps } from '../../terrain/paint/layer-maps.js';

/** Halves or doubles a tiling picture. Either way a new texel lies among four old ones, and mixes them. */
function resizeOnce(from: Uint8Array, side: number, newSide: number): Uint8Array {
  const to = new Uint8ClampedArray(4 * newSide * newSide);
  const last = side - 1;
  for (let y = 0, at = 0; y < newSide; y++) {
    const v = ((y + 0.5) * side) / newSide - 0.5 + side;
    const [upper, lower] = [(v & last) * side, ((v + 1) & last) * side];
    for (let x = 0; x < newSide; x++) {
      const u = ((x + 0.5) * side) / newSide - 0.5 + side;
      const left = u & last;
      const right = (u + 1) & last;
      for (let channel = 0; channel < 4; channel++) {
        to[at++] = mix(
          mix(from[4 * (upper + left) + channel], from[4 * (upper + right) + channel], u - (u | 0)),
          mix(from[4 * (lower + left) + channel], from[4 * (lower + right) + channel], u - (u | 0)),
          v - (v | 0),
        );
      }
    }
  }
  return new Uint8Array(to.buffer);
}

/** The same maps at another power of two, still tiling. */
export function resizeMaps(maps: LayerMaps, side: number): LayerMaps {
  if (maps.side === side) return maps;
  const next = side > maps.side ? 2 * maps.side : maps.side / 2;
  const [colorHeight, normalRoughness] = [maps.colorHeight, maps.normalRoughness].map((texels) =>
    resizeOnce(texels, maps.side, next),
  );
  return resizeMaps({ side: next, colorHeight, normalRoughness }, side);
}
