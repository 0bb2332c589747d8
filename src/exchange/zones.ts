/** A world's zones and paths, and the models that its paths and roads repeat, as exports see them. */
import simplify from 'simplify-js';
import { mix } from '../base/interpolation.js';
import type { Triple } from '../base/vectors.js';
import { pathsOf, repeatersOf, zonesOf } from '../doc/state/zones.js';
import type { LiveWorld } from '../engine/live-world.js';
import type { ExportScene, ScenePath, SceneZone } from '../formats/export-scene.js';
import { extentOfModel } from '../objects/footprint.js';
import type { Spot } from '../objects/parameters.js';
import type { WorldObject } from '../objects/types.js';
import { footholdsOf, piecesOf } from '../objects/zones/pieces.js';
import { MAX_PIECES, pieceCountOf, rowsOf } from '../objects/zones/rows.js';
import type { Described, Path } from '../objects/zones/types.js';

/** Metres by which a path's course may stray from the ground. */
const COURSE_TOLERANCE = 0.05;
/** The ground is read once a cell along a path, and more sparsely along one that would need more readings than this. */
const MAX_READINGS = 8192;

const describedOf = ({ id, name, properties, ...described }: Described) => ({
  ...{ id, name, properties, private: described.private },
});

/** A place off the land takes the height of the last one that is on it, so that the shape stays whole. */
async function onGround({ terrain }: LiveWorld, places: readonly Spot[]): Promise<Triple[]> {
  const heights = await terrain.heightsAt(places);
  let last = heights.find((height) => height !== null) ?? 0;
  return places.map(([x, z], index) => [x, (last = heights[index] ?? last), z]);
}

async function scenePathOf(world: LiveWorld, path: Path): Promise<ScenePath> {
  const { points, closed } = path;
  const legs = points.slice(0, closed ? undefined : -1).map(([x, z], index) => {
    const to = points[(index + 1) % points.length];
    return { from: [x, z], to, length: Math.hypot(to[0] - x, to[1] - z) };
  });
  const total = legs.reduce((sum, { length }) => sum + length, 0);
  const step = Math.max(world.doc.log.requireCreation().cell, total / MAX_READINGS);
  const stations = legs.map(({ from, to, length }) => {
    const count = Math.max(1, Math.ceil(length / step));
    const at = (share: number): Spot => [mix(from[0], to[0], share), mix(from[1], to[1], share)];
    return Array.from({ length: count + 1 }, (_, index) => at(index / count));
  });
  const grounded = await onGround(world, stations.flat());
  let taken = 0;
  const courses = stations.map(({ length: count }, leg) => {
    const profile = grounded
      .slice(taken, (taken += count))
      .map((point, index) => ({ point, x: (index * legs[leg].length) / (count - 1), y: point[1] }));
    return (simplify(profile, COURSE_TOLERANCE, true) as typeof profile).map(({ point }) => point);
  });
  const end = closed ? [] : grounded.slice(-1);
  return {
    ...describedOf(path),
    closed,
    points: [...courses.map(([start]) => start), ...end],
    course: [...courses.flatMap((course) => course.slice(0, -1)), ...end],
  };
}

export async function sceneZonesOf(
  world: LiveWorld,
): Promise<Pick<ExportScene, 'zones' | 'paths' | 'thinnedRows'>> {
  const { log } = world.doc;
  const zones = Array.from(zonesOf(log).values(), async (zone): Promise<SceneZone> => ({
    ...describedOf(zone),
    outline: await onGround(world, zone.outline),
    height: zone.height,
  }));
  const paths = Array.from(pathsOf(log).values(), (path) => scenePathOf(world, path));
  const thinnedRows = repeatersOf(log)
    .filter((repeater) => pieceCountOf(repeater) > MAX_PIECES)
    .map(
      ({ kind, id, name }) =>
        `The ${kind} ${JSON.stringify(name || id)} asks for more than ${MAX_PIECES} pieces, so they stand further apart.`,
    );
  const [sceneZones, scenePaths] = await Promise.all([Promise.all(zones), Promise.all(paths)]);
  return { zones: sceneZones, paths: scenePaths, thinnedRows };
}

export async function repeatedObjectsOf({ doc, terrain }: LiveWorld): Promise<WorldObject[]> {
  const pieces = repeatersOf(doc.log).map(async (repeater) => {
    const [rows, { model }] = [rowsOf(repeater), repeater.repeat];
    const grounds = await terrain.heightsAt(footholdsOf(repeater, rows).map(({ x, z }) => [x, z]));
    return piecesOf(repeater, rows, grounds, extentOfModel(model, doc.assets.get(model)));
  });
  return (await Promise.all(pieces)).flat();
}
