/** Takes a clip from a world. */
import { InputError } from '../../base/input-error.js';
import { CARGO, type Cargo, type Taking } from '../../doc/kinds/areas.js';
import { lakesOf } from '../../doc/kinds/water.js';
import { contentToJson } from '../../doc/log/content.js';
import type { EditLog } from '../../doc/log/log.js';
import { splinesOf } from '../../doc/state/curves.js';
import { planLand } from '../../doc/state/land-plan.js';
import { sceneryOf } from '../../doc/state/objects.js';
import { pathsOf, roadDetailsOf, zonesOf } from '../../doc/state/zones.js';
import type { Spot } from '../../objects/parameters.js';
import { fieldsOfPath, fieldsOfRoadDetails, fieldsOfZone } from '../../objects/zones/tools.js';
import { type AreaShape, areaOf, areaToJson, boundsOfArea, checkOnLand } from '../../terrain/area/index.js';
import { outlineBounds, outlinesOf, shapeOf } from '../../terrain/area/index.js';
import type { Cutting } from '../../terrain/clip/cutting.js';
import { checkCuttingSize, differenceOf, takeCutting } from '../../terrain/clip/take.js';
import { Canvas } from '../../terrain/replay/canvas.js';
import type { PublishedTiles } from '../../terrain/replay/published-tiles.js';
import type { Replay } from '../../terrain/replay/replay.js';
import { type Bounds, centreOf, extentOf, intersection, overlaps } from '../../terrain/space.js';
import type { Tool } from '../../terrain/tool.js';
import { withImages } from '../../terrain/tools/mirror.js';
import { courseOf, road, type Spline } from '../../terrain/tools/paths.js';
import { river } from '../../terrain/tools/river.js';
import { imagesOf } from '../../terrain/tools/strip.js';
import { runSliced } from '../slices.js';
import type { EditStep } from '../steps.js';
import { type Clip, clipObjectOf, type ClipThing } from './clip.js';

/** A ground that is taken by value must be whole, since nothing that arrives later would mend it. */
function checkWhole(log: EditLog, { base }: PublishedTiles, bounds: Bounds): void {
  for (const edit of log.edits) {
    const isLacking = edit.kind
      ? edit.kind.land && edit.assets.some((hash) => !base.assets.get(hash))
      : !edit.isIgnorable;
    if (!isLacking || !edit.footprint || !overlaps(edit.footprint, bounds) || !log.isInForce(edit)) continue;
    throw new InputError(
      edit.kind
        ? 'some of the land in the area has not arrived yet. Try again when it has.'
        : 'the area holds edits of a newer release. Update Terrajam first.',
    );
  }
}

/** A zone or a path goes along if all of its points lie in the area, and anything else if its one place does. */
function thingsIn(
  log: EditLog,
  holds: (spot: Spot) => boolean,
  carries: (cargo: Cargo) => boolean,
): ClipThing[] {
  const things: ClipThing[] = [];
  const take = (cargo: Cargo, tool: string, id: string, spots: readonly Spot[], fields: object) =>
    carries(cargo) && spots.every(holds) && things.push({ id, edit: { tool, ...fields } });
  for (const { id, name, x, z, height, fixed, turn, tilt, ...marker } of sceneryOf(log).markers.values()) {
    const pose = { at: [x, z], [fixed ? 'y' : 'above']: height, turn, tilt };
    take('markers', 'marker', id, [[x, z]], {
      name,
      ...pose,
      properties: marker.properties,
      private: marker.private,
    });
  }
  for (const zone of zonesOf(log).values()) take('zones', 'zone', zone.id, zone.outline, fieldsOfZone(zone));
  for (const path of pathsOf(log).values()) take('paths', 'path', path.id, path.points, fieldsOfPath(path));
  for (const { id, name, at, level, color, clarity, glow } of lakesOf(log))
    take('lakes', 'lake', id, [at], { name, at, level, color, clarity, glow });
  return things;
}

/** The curves whose whole course lies in the area, in the order in which they are laid. */
function curvesIn(log: EditLog, shape: AreaShape): ClipThing[] {
  const creation = log.requireCreation();
  const curves = ([road, river] as Tool<Spline>[]).flatMap((kind) =>
    splinesOf(log, kind).flatMap(({ stroke, values, mask }) => {
      // A mask belongs to its place, so a curve that has one goes along only as ground.
      if (mask || !withImages(courseOf(values), values.mirror).every(({ x, z }) => shape.contains(x, z)))
        return [];
      const details = roadDetailsOf(log).get(stroke);
      return imagesOf(values.points, values.mirror).map((image, index) => {
        const points = image.map(({ x, z }) => ({ x, z, pressure: 1 }));
        const alone = { ...values, points, mirror: undefined, amends: undefined };
        const edit = contentToJson({ kind, values: alone }, creation.cell);
        return {
          stroke,
          id: index === 0 ? stroke : undefined,
          edit,
          details: details && fieldsOfRoadDetails(details),
        };
      });
    }),
  );
  if (curves.length < 2) return curves;
  const plan = planLand(log, creation, () => true);
  const rankOf = ({ stroke }: { stroke: string }) => plan.edits.indexOf(plan.curves.get(stroke)!);
  return curves.sort((a, b) => rankOf(a) - rankOf(b));
}

/** The clip has its curves baked into its ground, which is enough to preview it. `withCurvesApart` completes it. */
export function capture(log: EditLog, published: PublishedTiles, taking: Taking): Clip {
  const { cell } = published.base.creation;
  const blocks = published.layout?.blocks ?? [];
  const area = areaOf(taking);
  if (outlinesOf(area).length === 0) throw new InputError('outline is missing.');
  checkOnLand(area, blocks);
  const land = extentOf(blocks)!;
  const bounds = intersection(boundsOfArea(area) ?? land, land);
  checkCuttingSize(bounds, cell);
  checkWhole(log, published, bounds);

  const shape = shapeOf(area);
  const carries = (cargo: Cargo) => (taking.carry ?? CARGO).includes(cargo);
  const holds = ([east, south]: Spot) => {
    const [x, z] = [east / cell, south / cell];
    return overlaps(bounds, { minX: x, minZ: z, maxX: x, maxZ: z }) && shape.contains(x, z);
  };
  const planes = { heights: carries('heights'), paint: carries('paint'), holes: carries('holes') };
  const { objects } = sceneryOf(log);
  const curves = curvesIn(log, shape);
  const isTaken = ({ edit }: ClipThing) => carries(edit.tool === road.name ? 'roads' : 'rivers');
  const [x, z] = centreOf(outlineBounds(area) ?? land);
  return {
    cell,
    corner: { x: bounds.minX, z: bounds.minZ },
    pivot: { x, z },
    area: areaToJson(area, cell),
    ground: takeCutting(published.base, published.tileAt, published.visible, bounds, shape, planes),
    objects: [...objects.values()]
      .filter(({ x, z, scattered }) => carries(scattered ? 'forests' : 'objects') && holds([x, z]))
      .map((object) => clipObjectOf(object, objects)),
    things: thingsIn(log, holds, carries),
    curves: curves.filter(isTaken),
    staying: curves.flatMap((curve) => (isTaken(curve) ? [] : (curve.id ?? []))),
  };
}

/** What `withCurvesApart` needs of a terrain that is at rest. */
export interface Replayed {
  readonly published: PublishedTiles;
  readonly replay: Replay<EditStep>;
  readonly shownSteps: readonly EditStep[];
}

/** Replays the land without the clip's curves, to find its `under` and `over`. */
export async function withCurvesApart(
  clip: Clip,
  log: EditLog,
  terrain: Replayed,
  taking: Taking,
): Promise<Clip> {
  const { ground, corner, curves, staying } = clip;
  if (curves.length + staying.length === 0 || !(ground.heights ?? ground.paint)) return clip;
  const { published, shownSteps } = terrain;
  const { base, visible } = published;
  const places = planLand(log, base.creation, () => true).curves;
  const stepsOf = (ids: readonly (string | undefined)[]) => {
    const edits = new Set(ids.map((id) => id && places.get(id)));
    return new Set(shownSteps.filter(({ edit }) => edits.has(edit)));
  };
  const [taken, left] = [stepsOf(curves.map(({ id }) => id)), stepsOf(staying)];
  const bounds = {
    minX: corner.x,
    minZ: corner.z,
    maxX: corner.x + ground.columns - 1,
    maxZ: corner.z + ground.rows - 1,
  };
  const planes = { heights: !!ground.heights, paint: !!ground.paint, holes: !!ground.holes };
  const fork = terrain.replay.fork();
  const canvas = new Canvas(base, fork.tileAt);
  const take = (): Cutting =>
    takeCutting(base, canvas.tileAt, visible, bounds, shapeOf(areaOf(taking)), planes);
  const without = async (isLeftOut: (step: EditStep) => boolean) => {
    await runSliced(fork.update(shownSteps.filter((step) => !isLeftOut(step))));
    return take();
  };
  try {
    const shown = left.size > 0 ? await without((step) => left.has(step)) : ground;
    if (taken.size === 0) return { ...clip, ground: shown };
    const under = await without((step) => left.has(step) || taken.has(step));
    for (const step of taken) canvas.run(step);
    return { ...clip, ground: shown, under, over: differenceOf(take(), shown) };
  } finally {
    canvas.close();
    fork.close();
  }
}
