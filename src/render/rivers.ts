/** Water in river beds. It rests on the ground as drawn, so it follows sculpting, undo and review with no state of its own. */
import { clamp } from '../base/clamp.js';
import type { Frame } from './frame.js';
import type { DrawCall, Uniforms } from './gpu.js';
import type { PatchStreamer } from './ground/patch-streamer.js';
import { WATER } from './shaders/water.js';

/** In metres. */
export interface River {
  readonly course: readonly { readonly x: number; readonly z: number }[];
  readonly width: number;
  readonly depth: number;
}

/** The share of a bed's depth that the water fills. */
const FILL = 0.75;
/** The station and the side of each corner of a stretch's two triangles. */
const CORNERS = [
  [0, -1],
  [0, 1],
  [1, -1],
  [1, -1],
  [0, 1],
  [1, 1],
];

function stationsOf({ course, width, depth }: River, streamer: PatchStreamer) {
  return course.map(({ x, z }, index) => {
    const [from, to] = [course[index - 1] ?? { x, z }, course[index + 1] ?? { x, z }];
    const scale = width / 2 / (Math.hypot(to.x - from.x, to.z - from.z) || 1);
    const [sideX, sideZ] = [(from.z - to.z) * scale, (to.x - from.x) * scale];
    const [bed, left, right] = [0, -1, 1].map(
      (side) => streamer.heightAt(x + side * sideX, z + side * sideZ) ?? NaN,
    );
    // Where the bed has been filled in, no water is left.
    const room = clamp(Math.min(left, right) - bed, 0, depth);
    const isEnd = index === 0 || index === course.length - 1;
    return {
      x,
      z,
      sideX,
      sideZ,
      y: bed + FILL * room,
      shown: isEnd ? 0 : clamp((5 * room) / depth - 0.5, 0, 1),
    };
  });
}

export function riverCalls(
  rivers: readonly River[],
  streamer: PatchStreamer,
  { lens: { eye } }: Frame,
  shared: Uniforms,
  isRich: boolean,
): DrawCall[] {
  const [positions, flows]: number[][] = [[], []];
  for (const river of rivers.filter(({ depth }) => depth > 0)) {
    const stations = stationsOf(river, streamer);
    const fallAt = (index: number) => {
      const [from, to] = [
        stations[Math.max(0, index - 1)],
        stations[Math.min(stations.length - 1, index + 1)],
      ];
      return Math.abs(to.y - from.y) / Math.hypot(to.x - from.x, to.z - from.z) || 0;
    };
    for (let index = 0; index + 1 < stations.length; index++) {
      if (!(stations[index].shown + stations[index + 1].shown > 0)) continue;
      for (const [step, side] of CORNERS) {
        const { x, y, z, sideX, sideZ, shown } = stations[index + step];
        positions.push(x + side * sideX - eye.x, y - eye.y, z + side * sideZ - eye.z);
        flows.push(side, shown, fallAt(index + step));
      }
    }
  }
  if (positions.length === 0) return [];
  const attributes = {
    position: { data: new Float32Array(positions), size: 3 },
    flow: { data: new Float32Array(flows), size: 3 },
  };
  return [
    {
      shader: WATER.with({ RICH: isRich }),
      state: { depth: 'test', blends: true },
      shared,
      uniforms: {},
      attributes,
    },
  ];
}
