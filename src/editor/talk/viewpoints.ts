/** A camera's viewpoint as links and peers carry it. */
import type { Triple } from '../../base/vectors.js';

/** The camera looks at (x, y, z) from `distance` metres. Yaw 0 looks north, and pitch 90 straight down. */
export interface Viewpoint {
  readonly x: number;
  readonly y: number;
  readonly z: number;
  readonly yaw: number;
  readonly pitch: number;
  readonly distance: number;
}

const DEGREES = 180 / Math.PI;
const FARTHEST_METRES = 1e9;

export const formatViewpoint = ({ x, y, z, yaw, pitch, distance }: Viewpoint): string =>
  [x, y, z, yaw % 360, pitch, distance].map((value) => Number(value.toFixed(2))).join();

/** Undefined unless the text is six numbers that make a viewpoint. */
export function parseViewpoint(text: string): Viewpoint | undefined {
  const numbers = text.split(',').map((part) => (part.trim() === '' ? NaN : Number(part)));
  const [x, y, z, yaw, pitch, distance] = numbers;
  const isValid =
    numbers.length === 6 && numbers.every((value) => Math.abs(value) < FARTHEST_METRES) && distance > 0;
  return isValid ? { x, y, z, yaw, pitch, distance } : undefined;
}

export function viewpointBetween(position: Triple, [x, y, z]: Triple): Viewpoint {
  const [east, up, south] = [x - position[0], y - position[1], z - position[2]];
  const yaw = Math.atan2(east, -south) * DEGREES;
  const pitch = Math.atan2(-up, Math.hypot(east, south)) * DEGREES;
  return { x, y, z, yaw, pitch, distance: Math.hypot(east, up, south) };
}
