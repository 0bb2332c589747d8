/** Icons for what lucide has no picture of, in its format. */
import type { Icon } from '../kit/index.js';

const drawn = (...paths: string[]): Icon => paths.map((d) => ['path', { d }]);

export const RaiseIcon = drawn('M2 21c5 0 5.5-7 10-7s5 7 10 7', 'M12 10V3', 'm8.5 6.5 3.5-3.5 3.5 3.5');
export const LowerIcon = drawn('M2 14c5 0 5.5 7 10 7s5-7 10-7', 'M12 4v10', 'm8.5 10.5 3.5 3.5 3.5-3.5');
export const FlattenIcon = drawn('M2 20l4-7h12l4 7', 'M12 3v6', 'm9 6.5 3 3 3-3');
export const SmoothIcon = drawn('m2 9 4-4 4 4 4-4 4 4 4-4', 'M2 18c3-4 7-4 10-1s7 3 10-1');
export const SetHeightIcon = drawn('M2 21l5-9h10l5 9', 'M2 7h3', 'M8 7h3', 'M14 7h3', 'M20 7h2', 'M12 12v5');
export const TerraceIcon = drawn('M2 20h4l2-5h4l2-5h3l2-5h3');
export const NoiseIcon = drawn('m2 17 3-6 2.5 5L11 6l3 9 2.5-5 2 6L22 12', 'M2 21h20');
export const RampIcon = drawn('M2 20h20V7h-4L4 20', 'M18 7v13');
export const RoadIcon = drawn('M8 3 3 21', 'm16 3 5 18', 'M12 4v2', 'M12 10v3', 'M12 17v4');
export const RiverIcon = drawn('M9 2c-6 6 6 11-5 20', 'M15 2c-5 6 9 11 1 20');
export const LakeIcon = drawn(
  'M2 12c0-4 3-7 7-7s4 2 7 2 6 2 6 5-3 7-9 7S2 16 2 12z',
  'M7 12.5c1.5-2 3.5 2 5 0s3.5 2 5 0',
);
export const ScreeIcon = drawn('M2 4h7l2 8 11 9H2', 'M15 6h.01', 'M17 11h.01', 'M21 14h.01');
export const HoleIcon = drawn('M2 20C4 9 8 4 12 4s8 5 10 16h-6c0-5-1.5-8-4-8s-4 3-4 8z');
