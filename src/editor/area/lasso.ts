/** Turns the trail of a hand-drawn lasso into an outline. */
import simplify from 'simplify-js';
import type { Position } from '../../terrain/tools/mirror.js';

/** Wobbles under this share of the trail's length are smoothed away. */
const WOBBLE = 1 / 1200;
/** A loop that winds the other way is a slip of the hand while its area is under this share of the main loop's. */
const SLIP = 0.25;

/** Positive if the corners run clockwise on the map. */
const signedArea = (corners: readonly Position[]): number =>
  corners.reduce((sum, a, index) => {
    const b = corners[(index + 1) % corners.length];
    return sum + (a.x * b.z - b.x * a.z) / 2;
  }, 0);

/** Where a–b crosses c–d, and how far along a–b that is. */
function crossingOf(a: Position, b: Position, c: Position, d: Position) {
  const [abX, abZ, cdX, cdZ] = [b.x - a.x, b.z - a.z, d.x - c.x, d.z - c.z];
  const span = abX * cdZ - abZ * cdX;
  const along = ((c.x - a.x) * cdZ - (c.z - a.z) * cdX) / span;
  const across = ((c.x - a.x) * abZ - (c.z - a.z) * abX) / span;
  const crosses = along > 0 && along <= 1 && across >= 0 && across <= 1;
  return crosses ? { along, point: { x: a.x + along * abX, z: a.z + along * abZ } } : undefined;
}

/** Cuts a closed trail at its crossings into loops that do not cross themselves. */
function loopsOf(trail: readonly Position[]): Position[][] {
  const loops: Position[][] = [];
  const path = [trail[0]];
  for (const next of [...trail.slice(1), trail[0]]) {
    for (;;) {
      const [first] = path
        .slice(0, -2)
        .flatMap((from, index) => {
          const crossing = crossingOf(path[path.length - 1], next, from, path[index + 1]);
          return crossing && crossing.along > 1e-9 ? { ...crossing, index } : [];
        })
        .sort((a, b) => a.along - b.along);
      if (!first) break;
      loops.push([first.point, ...path.splice(first.index + 1, Infinity, first.point)]);
    }
    path.push(next);
  }
  return [...loops, path.slice(0, -1)];
}

function thinned(trail: readonly Position[], maxCorners: number): Position[] {
  const length = trail.reduce(
    (sum, to, index) => sum + (index && Math.hypot(to.x - trail[index - 1].x, to.z - trail[index - 1].z)),
    0,
  );
  let corners = trail.map(({ x, z }) => ({ x, y: z }));
  let tolerance = Math.max(length * WOBBLE, 1e-6);
  do {
    corners = simplify(corners, tolerance, true);
    tolerance *= 1.5;
  } while (corners.length > maxCorners);
  return corners.map(({ x, y }) => ({ x, z: y }));
}

/**
 * The loop that the hand meant, with at most `maxCorners` corners: an end that overshoots the start and small curls are
 * cut off. A figure of eight has no such loop and comes back still crossed, to be refused as any crossed outline is.
 */
export function lassoOutline(trail: readonly Position[], maxCorners: number): Position[] {
  const corners = thinned(trail, maxCorners);
  if (corners.length < 4) return corners;
  const [main, ...others] = loopsOf(corners)
    .map((loop) => ({ loop, area: signedArea(loop) }))
    .sort((a, b) => Math.abs(b.area) - Math.abs(a.area));
  return others.some(({ area }) => -area / main.area > SLIP) ? corners : main.loop;
}
