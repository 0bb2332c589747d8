/** The feed's files beyond the heights: paint and objects by block, and the textures, models and water. */
import { concatBytes } from '@noble/hashes/utils.js';
import { entryOf } from '../../base/collections.js';
import { UNTINTED } from '../../objects/types.js';
import { PAINT_LAYERS } from '../../terrain/source.js';
import { type Block, BLOCK_CELLS, blockBounds, blockOf, gridKey, grow } from '../../terrain/space.js';
import type { WaterMesh } from '../../terrain/water/mesh.js';
import type { ExportScene, SceneObject } from '../export-scene.js';
import { bytesOf, jsonFile, type NamedFile } from '../files.js';
import { rangeOf } from '../grid.js';
import { SCENERY_NAME } from '../read/own-export.js';
import { layerFilesOf } from '../textures/exported.js';
import { extensionOfStored } from '../textures/pixels.js';
import { roundedAll } from './axes.js';
import { modelNames, waterNames } from './contents.js';
import { BLOCK_VERTICES, groundIn } from './export-grid.js';
import { fileHashOf, memoized, memoizedOnLand } from './memo.js';
import { modelGlb } from './mesh/models.js';
import { bakeWeights, type ExportClimate, weightInputsOf } from './surface.js';

type Surroundings = ExportClimate & { readonly scene: ExportScene };

/** A byte with a bit for each layer that shows, then each such layer's weights. */
function encodePaint(surroundings: Surroundings, block: Block): Uint8Array {
  const { scene } = surroundings;
  // The slope at a block's edge depends on its neighbours.
  const window = grow(blockBounds(block), 1);
  const grid = groundIn(scene, window);
  const corner = { x: window.minX * scene.cell, z: window.minZ * scene.cell };
  const weights = bakeWeights(grid, scene.cell, surroundings, corner);
  const planes = Array.from({ length: PAINT_LAYERS }, () => new Uint8Array(BLOCK_VERTICES ** 2));
  let shown = 0;
  for (let z = 0, to = 0; z < BLOCK_VERTICES; z++) {
    for (let x = 0, from = ((z + 1) * grid.width + 1) * PAINT_LAYERS; x < BLOCK_VERTICES; x++, to++) {
      for (let layer = 0; layer < PAINT_LAYERS; layer++, from++) {
        if (weights[from] === 0) continue;
        planes[layer][to] = weights[from];
        shown |= 1 << layer;
      }
    }
  }
  return concatBytes(Uint8Array.of(shown), ...planes.filter((_, layer) => shown & (1 << layer)));
}

function paintOf(surroundings: Surroundings, block: Block): Uint8Array {
  const { scene } = surroundings;
  const { heights } = scene.samples.get(gridKey(...block))!;
  const highest = memoized(heights, 'highest', undefined, () => rangeOf(heights)[1]);
  const inputs = [scene.cell, weightInputsOf(surroundings, highest)];
  return memoizedOnLand(scene, grow(blockBounds(block), 1), `paint ${block.join()}`, inputs, () =>
    encodePaint(surroundings, block),
  );
}

/** By `gridKey`. An object that stands over no block goes with the nearest. */
function objectsByBlock(
  { objects, cell }: ExportScene,
  blocks: readonly Block[],
): Map<number, SceneObject[]> {
  const lists = new Map(blocks.map((block) => [gridKey(...block), [] as SceneObject[]]));
  for (const object of blocks.length > 0 ? objects : []) {
    const [x, z] = [object.position[0] / cell, object.position[2] / cell];
    const away = (block: Block) =>
      Math.hypot(block[0] + 0.5 - x / BLOCK_CELLS, block[1] + 0.5 - z / BLOCK_CELLS);
    const list = entryOf(lists, gridKey(blockOf(x), blockOf(z)), () => {
      const nearest = blocks.reduce((best, block) => (away(block) < away(best) ? block : best));
      return lists.get(gridKey(...nearest))!;
    });
    list.push(object);
  }
  return lists;
}

function encodeObjects(objects: readonly SceneObject[]): Uint8Array {
  const described = objects.map(({ id, name, model, position, rotation, scale, color, solid }) => ({
    id,
    name: name ?? '',
    model,
    position: roundedAll(position),
    rotation: roundedAll(rotation, 6),
    scale: roundedAll(scale),
    color: color ?? UNTINTED,
    solid: solid ?? true,
  }));
  return new TextEncoder().encode(JSON.stringify(described));
}

const encodeWater = ({ positions, uvs, indices }: WaterMesh): Uint8Array =>
  concatBytes(
    ...[Uint32Array.of(positions.length / 3), Float32Array.from(positions), uvs, indices].map(bytesOf),
  );

/** Each path in `scenery.json` ends in its file's version, so a reader fetches it as it stands and caches by it. */
async function describeScenery(scene: ExportScene, files: NamedFile[]) {
  const add = (file: NamedFile) => {
    files.push(file);
    return `${file.name}?v=${fileHashOf(file.bytes)}`;
  };
  const layers: object[] = [];
  for (const [index, texture] of scene.textures.entries()) {
    const maps = Object.entries(await layerFilesOf(texture, 'opengl'));
    const textures = Object.fromEntries(maps.map(([map, file]) => [map, add(file)]));
    layers.push({ ...scene.layers[index], size: texture.size, tint: texture.tint, textures });
  }
  const models: Record<string, { name: string; file: string }> = {};
  for (const [key, name] of modelNames(scene)) {
    const model = scene.models.get(key)!;
    const bytes = await memoized(model, 'feed', undefined, async () => (await modelGlb(model)).slice());
    models[key] = { name: model.name, file: add({ name: `models/${name}.glb`, bytes }) };
  }
  const water = Array.from(waterNames(scene), ([body, fileName]) => {
    const { id, kind, name, look, mesh } = body;
    const bytes = memoized(mesh, 'feed', undefined, () => encodeWater(mesh));
    const level = body.kind === 'lake' ? body.level : undefined;
    return { id, kind, name, level, ...look, file: add({ name: `water/${fileName}.bin`, bytes }) };
  });
  const { colorMap: map, mood, waterLook } = scene;
  const colorMap = map && {
    file: add({
      name: `textures/color_map.${extensionOfStored(map.bytes)}`,
      bytes: memoized(map, 'copy', undefined, () => map.bytes.slice()),
    }),
    region: map.region,
    strength: map.strength,
  };
  return { generator: 'terrajam', preset: 'feed', mood, layers, colorMap, models, waterLook, water };
}

/** The files, and the fields of `world.json` that give their versions. */
export async function feedScenery(surroundings: Surroundings, blocks: readonly Block[]) {
  const { scene } = surroundings;
  const files: NamedFile[] = [];
  const add = (name: string, bytes: Uint8Array) => {
    files.push({ name, bytes });
    return fileHashOf(bytes);
  };
  const [paint, objects]: Record<string, string>[] = [{}, {}];
  const lists = objectsByBlock(scene, blocks);
  for (const block of blocks) {
    const [key, list] = [block.join('_'), lists.get(gridKey(...block))!];
    paint[key] = add(`paint/${key}.bin`, paintOf(surroundings, block));
    if (list.length === 0) continue;
    objects[key] = add(
      `objects/${key}.json`,
      memoized(list[0], 'feed', list, () => encodeObjects(list)),
    );
  }
  const { name, bytes } = jsonFile(SCENERY_NAME, await describeScenery(scene, files));
  return { files, versions: { paint, objects, scenery: add(name, bytes) } };
}
