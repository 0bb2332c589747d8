/** Many importers ignore vertex colours, so the built-in models carry theirs in a small texture. */
import type { PlainMesh } from '../../../objects/types.js';
import { encodePng } from '../png.js';

/** The mesh with three vertices a triangle, and a PNG in which each triangle has 2×2 texels for its corners' colours. */
export function withPalette(mesh: PlainMesh) {
  const corners = Array.from(mesh.indices);
  const side = 2 * 2 ** Math.ceil(Math.log2(corners.length / 3) / 2);
  const texels = new Uint8ClampedArray(3 * side * side);
  const uvs: number[] = [];
  for (let first = 0; first < corners.length; first += 3) {
    const square = first / 3;
    const [x, y] = [(2 * square) % side, 2 * Math.floor((2 * square) / side)];
    for (let channel = 0; channel < 3; channel++) {
      // The view shows the square root of a vertex's light.
      const [a, b, c] = [0, 1, 2].map(
        (at) => 255 * Math.sqrt(mesh.colors[3 * corners[first + at] + channel]),
      );
      // With this fourth texel, bilinear filtering gives the triangle's own gradient.
      for (const [at, value] of [a, b, c, b + c - a].entries())
        texels[3 * ((y + (at >> 1)) * side + x + (at & 1)) + channel] = value;
    }
    uvs.push(...[x, y, x + 1, y, x, y + 1].map((texel) => (texel + 0.5) / side));
  }
  const byCorner = (values: Float32Array) =>
    corners.flatMap((vertex) => [0, 1, 2].map((axis) => values[3 * vertex + axis]));
  return {
    attributes: { POSITION: byCorner(mesh.positions), NORMAL: byCorner(mesh.normals), TEXCOORD_0: uvs },
    indices: [...corners.keys()],
    png: encodePng(side, side, new Uint8Array(texels.buffer)),
  };
}
