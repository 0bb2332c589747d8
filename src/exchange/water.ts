/** A world's lakes, rivers and roads, as exports see them. */
import type { Triple } from '../base/vectors.js';
import { lakesOf, waterLookOf } from '../doc/kinds/water.js';
import { splinesOf } from '../doc/state/curves.js';
import { roadDetailsOf } from '../doc/state/zones.js';
import type { LiveWorld } from '../engine/live-world.js';
import type { ExportScene, SceneRoad, SceneWater } from '../formats/export-scene.js';
import { courseOf, road } from '../terrain/tools/paths.js';
import { imagesOf } from '../terrain/tools/strip.js';
import { isFlood } from '../terrain/water/lake.js';
import { lookOver } from '../terrain/water/look.js';
import { lakeMesh, riverMesh } from '../terrain/water/mesh.js';
import { ACROSS, middleOf } from '../terrain/water/river.js';
import { droughtsIn, riverLevelAt } from '../terrain/water/waters.js';

/** A sentence for each lake that holds no water. Without lakes, the rivers are not filled to find out. */
export const droughtsOf = async ({ doc, terrain }: LiveWorld): Promise<string[]> =>
  lakesOf(doc.log).length > 0 ? droughtsIn((await terrain.water()).lakes) : [];

export async function sceneWaterOf(
  world: LiveWorld,
): Promise<Pick<ExportScene, 'water' | 'waterLook' | 'droughts'>> {
  const { cell, lakes, rivers } = await world.terrain.water();
  const waterLook = waterLookOf(world.doc.log);
  const still = lakes.flatMap(({ water, ...lake }): SceneWater[] => {
    if (!isFlood(water)) return [];
    const { id, name, level } = lake;
    // A lake reaches up a river's bed, beneath the river's own surface.
    const isHidden = (x: number, z: number) =>
      rivers.some((river) => (riverLevelAt(river.water, cell, x * cell, z * cell) ?? level) > level + 0.001);
    const mesh = lakeMesh(water, level, cell, isHidden);
    return [{ kind: 'lake', id, name, look: lookOver(waterLook, lake), mesh, level, area: water.area }];
  });
  const flowing = rivers.map(({ water, ...river }): SceneWater => {
    const pointAt = (row: number): Triple => {
      const { x, y, z } = middleOf(water, row);
      return [x, y, z];
    };
    return {
      ...{ kind: 'river', id: river.id, name: river.name, look: lookOver(waterLook, river) },
      mesh: riverMesh(water),
      points: water.knots.map(({ row }) => pointAt(row)),
      widths: water.knots.map(({ width }) => width),
      depths: water.knots.map(({ depth }) => depth),
      course: Array.from({ length: water.positions.length / 3 / ACROSS - 2 }, (_, row) => pointAt(row + 1)),
    };
  });
  const water = [...still, ...flowing].filter(({ mesh }) => mesh.indices.length > 0);
  return { water, waterLook, droughts: droughtsIn(lakes) };
}

/** One for each mirror image. Points off the land are left out. */
export async function sceneRoadsOf({ doc, terrain }: LiveWorld): Promise<SceneRoad[]> {
  const { cell } = doc.log.requireCreation();
  const onGround = async (places: readonly { x: number; z: number }[]) => {
    const metres = places.map(({ x, z }) => [x * cell, z * cell] as const);
    const heights = await terrain.heightsAt(metres);
    return metres.flatMap(([x, z], index): Triple[] =>
      heights[index] === null ? [] : [[x, heights[index], z]],
    );
  };
  const images = splinesOf(doc.log, road).flatMap(({ stroke, values }) => {
    const details = roadDetailsOf(doc.log).get(stroke);
    const width = values.width * cell;
    const courses = imagesOf(courseOf(values), values.mirror);
    return imagesOf(values.points, values.mirror).map((points, image) => ({
      ...{ id: image > 0 ? `${stroke}/${image}` : stroke, points, course: courses[image] },
      ...{ name: details?.name, private: details?.private ?? false, width },
      properties: { width, shoulder: values.shoulder * cell, paint: values.paint, ...details?.properties },
    }));
  });
  return Promise.all(
    images.map(async ({ points, course, ...rest }, index) => ({
      ...{ ...rest, name: rest.name || `Road ${index + 1}` },
      ...{ points: await onGround(points), course: await onGround(course) },
    })),
  );
}
