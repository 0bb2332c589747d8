/** Takes a world's state as plain data, for exports and the game feed. */
import { batchesOf } from '../base/collections.js';
import { InputError } from '../base/input-error.js';
import type { Triple } from '../base/vectors.js';
import { grassOf } from '../doc/kinds/grass.js';
import { layersOf } from '../doc/kinds/layers.js';
import { moodOf } from '../doc/kinds/mood.js';
import { texturesOf } from '../doc/kinds/textures.js';
import { ownTexturingOf } from '../doc/kinds/texturing.js';
import { waterLookOf } from '../doc/kinds/water.js';
import { docAtVersion, findVersion } from '../doc/review/versions.js';
import { hexMapOf } from '../doc/state/hex-levels.js';
import { sceneryOf } from '../doc/state/objects.js';
import type { WorldDoc } from '../doc/world-doc.js';
import { LiveWorld } from '../engine/live-world.js';
import type { EngineClient } from '../engine/worker/client.js';
import type {
  ExportScene,
  SceneLayer,
  SceneMarker,
  SceneModel,
  SceneObject,
  SceneOutline,
  Region,
} from '../formats/export-scene.js';
import { rounded } from '../formats/files.js';
import { withFoliage } from '../objects/foliage.js';
import { isBuiltIn, isPlant, modelName } from '../objects/models.js';
import { positionOf, rotationOf } from '../objects/pose.js';
import type { ObjectMemory } from '../objects/state/object-map.js';
import type { Thing, WorldObject } from '../objects/types.js';
import { resolveMood } from '../terrain/mood.js';
import { resolveGrass } from '../terrain/paint/grass.js';
import { tinted } from '../terrain/paint/pictures.js';
import type { Samples, TerrainSource } from '../terrain/source.js';
import { type Block, BLOCK_CELLS, blockBounds, gridKey, grow, overlaps } from '../terrain/space.js';
import { sceneColorMapOf, sceneTexturesOf } from './textures.js';
import { droughtsOf, sceneRoadsOf, sceneWaterOf } from './water.js';
import { repeatedObjectsOf, sceneZonesOf } from './zones.js';

/** An export with something missing would look finished, and be wrong. */
export function checkComplete(doc: WorldDoc): void {
  doc.log.requireCreation();
  const missing = doc.missingAssets({ inForce: true }).length;
  if (missing > 0) {
    throw new InputError(
      `The world cannot be exported while it lacks ${missing} of its assets. Sync or merge with a copy that has them.`,
    );
  }
  if (doc.log.unknown > 0) {
    throw new InputError(
      `The world has edits from a newer release (${doc.log.unknown} of them). Update Terrajam to export it.`,
    );
  }
}

export function sampleBlocks(terrain: TerrainSource, blocks: readonly Block[]): Promise<Samples[]> {
  const size = { columns: BLOCK_CELLS + 1, rows: BLOCK_CELLS + 1, surface: true };
  return terrain.sample(blocks.map(([x, z]) => ({ x: x * BLOCK_CELLS, z: z * BLOCK_CELLS, ...size })));
}

/** What lets a scene be read with less work than the last. */
export interface SceneCache {
  sample(blocks: readonly Block[]): Promise<Samples[]>;
  /** Each object as it was last placed. */
  readonly objects: WeakMap<WorldObject, SceneObject>;
  readonly trees: ObjectMemory;
}

/** A forest's trees are made when they are read, and need not all exist at one time. */
const THINGS_AT_ONCE = 5000;

/** Leaves out what rides the ground and has none under it. */
async function placed<T extends Thing, Placed>(
  { terrain }: LiveWorld,
  all: Iterable<T>,
  place: (thing: T, position: Triple) => Placed,
): Promise<Placed[]> {
  const result: Placed[] = [];
  for (const things of batchesOf(all, THINGS_AT_ONCE)) {
    const grounds = await terrain.heightsAt(things.map(({ x, z }) => [x, z]));
    things.forEach((thing, i) => {
      const position = positionOf(thing, grounds[i]);
      if (position) result.push(place(thing, position));
    });
  }
  return result;
}

async function objectsOf(
  world: LiveWorld,
  cache?: SceneCache,
): Promise<Pick<ExportScene, 'objects' | 'models'>> {
  const { builtInMesh } = await import('../objects/built-in.js');
  const repeated = await repeatedObjectsOf(world);
  const all = [...sceneryOf(world.doc.log).objects.values(cache?.trees), ...repeated];
  const objects = await placed(world, all, (thing, position): SceneObject => {
    const last = cache?.objects.get(thing);
    if (last?.position[1] === position[1]) return last;
    const { id, name, model, scale, color, solid, scattered } = thing;
    const object = { id, name, position, rotation: rotationOf(thing), model, scale, color, solid, scattered };
    cache?.objects.set(thing, object);
    return object;
  });
  const { foliageColor } = moodOf(world.doc.log);
  const modelOf = (key: string): SceneModel => {
    const glb = world.doc.assets.get(key);
    const name = modelName(key, glb);
    if (!isBuiltIn(key)) return { name, glb: glb! };
    return { name, mesh: withFoliage(builtInMesh(key), isPlant(key) ? foliageColor : undefined) };
  };
  return {
    objects,
    models: new Map(Array.from(new Set(objects.map(({ model }) => model)), (key) => [key, modelOf(key)])),
  };
}

function sceneLayersOf({ log }: WorldDoc): SceneLayer[] {
  const [grasses, textures, { foliageColor }] = [grassOf(log), texturesOf(log), moodOf(log)];
  return layersOf(log).map((layer, index) => {
    const { material, color, tint } = textures[index];
    const grass = grasses.find((each) => each.layer === material);
    return grass ? { ...layer, grass: resolveGrass(grass, tinted(color, tint), foliageColor) } : layer;
  });
}

function settingOf({ doc, terrain }: LiveWorld): Omit<SceneOutline, 'markers'> {
  const layout = terrain.layout!;
  const map = hexMapOf(doc.log, layout.blocks);
  // Who set a cell is the team's business, not the game's.
  const hexes = map && {
    ...map,
    cells: map.cells.map(({ q, r, level, x, z }) => ({ q, r, level, x: rounded(x), z: rounded(z) })),
  };
  const mood = resolveMood(moodOf(doc.log), doc.settings.sunElevation);
  return {
    ...doc.settings,
    ...layout,
    mood,
    layers: sceneLayersOf(doc),
    texturing: ownTexturingOf(doc.log),
    hexes,
  };
}

const markersOf = (world: LiveWorld): Promise<SceneMarker[]> =>
  placed(world, sceneryOf(world.doc.log).markers.values(), (thing, position) => ({
    id: thing.id,
    name: thing.name,
    position,
    rotation: rotationOf(thing),
    properties: thing.properties,
    private: thing.private,
  }));

/** All but the samples and the objects. */
export async function outlineOf(world: LiveWorld): Promise<SceneOutline> {
  const markers = await markersOf(world);
  return { ...settingOf(world), markers };
}

type Contents = Omit<ExportScene, 'samples' | 'textures' | 'colorMap'>;

/** With a `region`, only the blocks in and around it are sampled. */
export function exportSceneOf(world: LiveWorld, region?: Region, cache?: SceneCache): Promise<ExportScene> {
  return sceneWith(world, region, cache, async () => ({
    ...(await outlineOf(world)),
    ...(await objectsOf(world, cache)),
    ...(await sceneWaterOf(world)),
    ...(await sceneZonesOf(world)),
    roads: await sceneRoadsOf(world),
  }));
}

/** The same without anything that is on the land, which is quicker, and enough for a heightmap. */
export function bareSceneOf(world: LiveWorld, region?: Region): Promise<ExportScene> {
  return sceneWith(world, region, undefined, async () => ({
    ...settingOf(world),
    ...{ objects: [], models: new Map(), markers: [], roads: [], zones: [], paths: [], thinnedRows: [] },
    ...{ waterLook: waterLookOf(world.doc.log), water: [], droughts: await droughtsOf(world) },
  }));
}

async function sceneWith(
  world: LiveWorld,
  region: Region | undefined,
  cache: SceneCache | undefined,
  readContents: () => Promise<Contents>,
): Promise<ExportScene> {
  checkComplete(world.doc);
  const skippedEdits = await world.countSkipped();
  const contents = await readContents();
  // An edit may have arrived meanwhile, ahead of its asset.
  checkComplete(world.doc);
  const surfaces = { textures: sceneTexturesOf(world.doc), colorMap: sceneColorMapOf(world.doc) };
  const [minX, minZ, maxX, maxZ] = region?.map((metres) => metres / contents.cell) ?? [];
  const near = region && grow({ minX, minZ, maxX, maxZ }, BLOCK_CELLS + 2);
  const blocks = contents.blocks.filter((block) => !near || overlaps(blockBounds(block), near));
  const samples = await (cache?.sample(blocks) ?? sampleBlocks(world.terrain, blocks));
  // A peer added or removed a block meanwhile.
  if (world.terrain.layout?.blocks !== contents.blocks) return sceneWith(world, region, cache, readContents);
  return {
    ...contents,
    ...surfaces,
    skippedEdits,
    samples: new Map(blocks.map((block, i) => [gridKey(...block), samples[i]])),
  };
}

/** The scene of a copy of a world. It is replayed by an engine of its own, which ends when the signal aborts. */
export function exportSceneOfCopy(
  copy: WorldDoc,
  startEngine: () => EngineClient,
  signal: AbortSignal,
): Promise<ExportScene> {
  const world = new LiveWorld(copy, startEngine());
  return new Promise<ExportScene>((resolve, reject) => {
    signal.addEventListener('abort', () => reject(new Error('Cancelled.')));
    exportSceneOf(world).then(resolve, reject);
  }).finally(() => world.close());
}

/** The same for a named version. */
export async function exportSceneAtVersion(
  doc: WorldDoc,
  version: string,
  startEngine: () => EngineClient,
  signal: AbortSignal,
): Promise<ExportScene> {
  const namedVersion = findVersion(doc.log, version).name;
  return { ...(await exportSceneOfCopy(docAtVersion(doc, version), startEngine, signal)), namedVersion };
}
