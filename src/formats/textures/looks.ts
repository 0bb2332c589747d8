/** What a picture's texels tell about it, where its name does not. */
import type { Pixels } from '../../objects/types.js';

/** Nearly every texel of a normal map is a vector of length one, and on average it points straight out. */
export function looksLikeNormals({ data }: Pixels): boolean {
  let [right, up, out, units] = [0, 0, 0, 0];
  for (let at = 0; at < data.length; at += 4) {
    const x = data[at] / 127.5 - 1;
    const y = data[at + 1] / 127.5 - 1;
    const z = data[at + 2] / 127.5 - 1;
    right += x;
    up += y;
    out += z;
    if (Math.abs(x * x + y * y + z * z - 1) < 0.4) units++;
  }
  const count = data.length / 4;
  return units > 0.7 * count && out > 0.6 * count && Math.hypot(right, up) < 0.12 * count;
}

export function isGrey({ data }: Pixels): boolean {
  let tint = 0;
  for (let at = 0; at < data.length; at += 4)
    tint += Math.abs(data[at] - data[at + 1]) + Math.abs(data[at + 1] - data[at + 2]);
  return tint < data.length / 4;
}

/** Below this correlation the texels do not say which way green points. */
const LEAST_CORRELATION = 0.15;

/**
 * Normals that come from a surface have no curl. So red changes down the picture as green changes across it: with the
 * same sign if green points down, as in DirectX, and with the opposite sign if it points up.
 */
export function conventionOf({ width, data }: Pixels): 'normal' | 'normal-directx' | undefined {
  const row = 4 * width;
  let [together, reds, greens] = [0, 0, 0];
  for (let at = row; at < data.length - row; at += 4) {
    const redDown = data[at + row] - data[at - row];
    const greenAcross = data[at + 5] - data[at - 3];
    together += redDown * greenAcross;
    reds += redDown * redDown;
    greens += greenAcross * greenAcross;
  }
  const correlation = together / Math.sqrt(reds * greens);
  if (correlation > LEAST_CORRELATION) return 'normal-directx';
  return correlation < -LEAST_CORRELATION ? 'normal' : undefined;
}
