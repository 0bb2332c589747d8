/** Small pictures for the tests of textures. */
import { makePng } from '../make-png.js';

export const picture = (name, pixelAt, { width = 32, height = width, depth = 8 } = {}) => {
  const colourType = { 1: 0, 3: 2, 4: 6 }[pixelAt(0, 0).length];
  return { name, bytes: new Uint8Array(makePng({ width, height, depth, colourType, pixelAt })) };
};

export const plain = (name, color, size?) => picture(name, () => color, size);

/** The normals of a field of bumps that tiles every 16 texels. Green is up unless `greenSign` is −1. */
export const bumps = (name, greenSign = 1) =>
  picture(name, (x, row) => {
    const [u, v] = [x, row].map((texel) => (Math.PI * texel) / 8);
    const [right, down] = [Math.cos(u) * Math.sin(v), Math.sin(u) * Math.cos(v)];
    const normal = [-0.5 * right, 0.5 * down * greenSign, 1];
    return normal.map((part) => Math.round(127.5 + (127.5 * part) / Math.hypot(...normal)));
  });

export const LAVA = [200, 60, 20];

/** A whole set, as ambientCG names one. */
export const lavaSet = () => [
  plain('Lava001_1K-PNG_Color.png', LAVA),
  bumps('Lava001_1K-PNG_NormalGL.png'),
  plain('Lava001_1K-PNG_Roughness.png', [70]),
  plain('Lava001_1K-PNG_Displacement.png', [150]),
];
