import type { PointerInput } from '../../src/editor/gesture.js';

/** A pointer over the land at (x, z) metres, seen from above at one pixel a metre. */
export function pointerAt(x: number, z: number, { height = 0, ...more } = {}): PointerInput {
  const keys = { shift: false, mod: false, alt: false, smooth: false };
  return {
    ground: { x, z, height },
    plane: { x, z },
    screen: { x, y: z },
    pressure: 1,
    timeMs: 0,
    ...keys,
    ...more,
  };
}
