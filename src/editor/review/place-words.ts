/** Where a change lies, by the names that the team has given to places. */
import { editsInForce } from '../../doc/log/filter.js';
import type { EditLog } from '../../doc/log/log.js';
import { BLOCK_CELLS, type Bounds, centreOf } from '../../terrain/space.js';

/** The tools whose things have an id and a name, and mark a place. */
const LANDMARK_TOOLS = ['zone', 'lock', 'marker', 'lake'];
/** A landmark names what lies within this many cells of it. */
const NEAR_CELLS = 48;

interface Landmark {
  readonly name: string | undefined;
  readonly bounds: Bounds | undefined;
  /** The stroke that made it. */
  readonly stroke: string;
}

function readLandmarks(log: EditLog): Landmark[] {
  const landmarks = new Map<string, Landmark>();
  for (const kind of log.registry.tools.filter(({ name }) => LANDMARK_TOOLS.includes(name))) {
    for (const edit of editsInForce(log, kind)) {
      const values = edit.values as { id?: string; name?: string; delete?: boolean };
      const key = `${kind.name} ${values.id ?? edit.id}`;
      const before = landmarks.get(key);
      const { name = before?.name } = values;
      if (values.delete) landmarks.delete(key);
      else
        landmarks.set(key, {
          name,
          bounds: edit.footprint ?? before?.bounds,
          stroke: before?.stroke ?? edit.stroke,
        });
    }
  }
  return [...landmarks.values()];
}

/** By the log's force, since each draft in view has landmarks of its own. */
const known = new WeakMap<object, { readonly edits: number; readonly landmarks: Landmark[] }>();

function landmarksOf(log: EditLog): Landmark[] {
  const last = known.get(log.force);
  const landmarks = last?.edits === log.edits.length ? last.landmarks : readLandmarks(log);
  known.set(log.force, { edits: log.edits.length, landmarks });
  return landmarks;
}

const gapBetween = (a: Bounds, b: Bounds) =>
  Math.hypot(Math.max(0, a.minX - b.maxX, b.minX - a.maxX), Math.max(0, a.minZ - b.maxZ, b.minZ - a.maxZ));

/** The third of the starting land, each way, that a place is in or beyond. */
function compassWords(log: EditLog, bounds: Bounds): string {
  const [width, depth] = log.requireCreation().blocks.map((count) => count * BLOCK_CELLS);
  if (bounds.maxX - bounds.minX >= 0.75 * width && bounds.maxZ - bounds.minZ >= 0.75 * depth)
    return 'all over';
  const [x, z] = centreOf(bounds);
  const side = (share: number, low: string, high: string) =>
    share < 1 / 3 ? [low] : share > 2 / 3 ? [high] : [];
  return `in the ${[...side(z / depth, 'north', 'south'), ...side(x / width, 'west', 'east')].join('-') || 'middle'}`;
}

/** "near Arena", or "in the north-west" far from any name. A landmark that `strokes` made does not count. */
export function placeWords(
  log: EditLog,
  bounds: Bounds | undefined,
  strokes: readonly string[] = [],
): string {
  if (!bounds) return '';
  const [x, z] = centreOf(bounds);
  const nearest = landmarksOf(log)
    .flatMap(({ name, bounds: at, stroke }) => {
      if (!name || !at || gapBetween(at, bounds) > NEAR_CELLS || strokes.includes(stroke)) return [];
      const [otherX, otherZ] = centreOf(at);
      return { name, distance: gapBetween(at, bounds) + Math.hypot(x - otherX, z - otherZ) };
    })
    .sort((a, b) => a.distance - b.distance)
    .at(0);
  return nearest ? `near ${nearest.name}` : compassWords(log, bounds);
}
