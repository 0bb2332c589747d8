/** Starting lands that go on without end in every direction. */
import { BLOCK_CELLS } from '../space.js';
import { gullied } from './gullies.js';
import { fractal, type LandPreset, noise, smoothstep } from './noise.js';

/** Ranges with gullied flanks around open valleys. */
export const mountains: LandPreset = ({ cell, seed }) => {
  const ranges = gullied(
    (x, z) => {
      const knolls = noise(x / 95 + 0.2, z / 95 + 0.6, seed + 1);
      const fold = noise(x / 290 + 0.4, z / 290 + 0.7, seed) + 0.2 * knolls;
      const fromValley = Math.sqrt(fold * fold + 0.006);
      const rise = smoothstep(0, 1.1, fromValley + 0.06) * 0.6 + 0.5 * fromValley;
      return 4 + rise * (150 + 26 * knolls);
    },
    { spacing: 64, depth: 0.125, octaves: 4, seed: seed + 30 },
  );
  return (x, z) => (ranges(x, z) + 1.6 * fractal(x / 30, z / 30, seed + 10, 3)) * cell;
};

/** Soft, walkable country. */
export const hills: LandPreset = ({ cell, seed }) => {
  const downs = gullied(
    (x, z) => {
      const broad = noise(x / 210 + 0.3, z / 210 + 0.6, seed);
      return (
        30 +
        24 * broad +
        (15 + 6 * broad) * noise((0.8 * x - 0.6 * z) / 85, (0.6 * x + 0.8 * z) / 85, seed + 1)
      );
    },
    { spacing: 48, depth: 0.06, octaves: 2, seed: seed + 30 },
  );
  return (x, z) => (downs(x, z) + 1.1 * fractal(x / 28, z / 28, seed + 10, 3)) * cell;
};

/** Where each cliff stands, in cells from the middle of the canyon, and how tall it is. */
const CLIFFS = [
  [38, 13],
  [72, 17],
  [116, 15],
];

/** A tableland, cut in ledges by a canyon that winds from west to east through the middle of the first blocks. */
export const canyon: LandPreset = ({ blocks, cell, seed }) => {
  const middle = (blocks[1] * BLOCK_CELLS) / 2;
  const scale = Math.min(1, Math.sqrt(Math.min(...blocks) / 4));
  const repeat = 6 * BLOCK_CELLS;
  function heightAt(x: number, z: number): number {
    const lane = Math.round(z / repeat);
    const bend = 90 * noise(x / 170 + 0.5, 0.5 + lane, seed) + 16 * noise(x / 70, 3.5 + lane, seed + 1);
    const offset = Math.abs(z - lane * repeat - bend);
    const spurs = fractal(x / 64, z / 64, seed + 2, 4);
    const bays = noise(x / 105 + 0.3, z / 210 + 0.4, seed + 8);
    const distance = offset * (0.85 + 0.42 * bays + 0.3 * spurs) + 16 * spurs;
    let height = 3 - 2.5 * smoothstep(10, 2, offset) + 1.2 * fractal(x / 45, z / 45, seed + 10, 3);
    for (let index = 0; index < CLIFFS.length; index++) {
      const [place, rise] = CLIFFS[index];
      if (distance < place - 30) break;
      const beyond = distance - place + 2.2 * noise(x / 17, z / 17, seed + 20 + index);
      const scree = Math.min(1, Math.max(0, 1 + beyond / 24));
      height += rise * (0.4 * scree * scree + 0.6 * smoothstep(-3.5, 3.5, beyond));
    }
    return height;
  }
  return (x, z) => heightAt(x / scale, (z - middle) / scale) * scale * cell;
};
