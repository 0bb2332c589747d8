/** Every export, by preset or format. */
import { InputError } from '../../base/input-error.js';
import type { ExportScene } from '../export-scene.js';
import { noProgress, type Progress } from '../files.js';
import { GLTF_AXES } from './axes.js';
import { blockSteps, exportBlocks } from './blocks.js';
import { describeScene, finish, numbered } from './contents.js';
import { hterrain } from './engines/hterrain.js';
import { type EnginePreset, exportForEngine, planEngineExport } from './engines/preset.js';
import { terrain3d } from './engines/terrain3d.js';
import { unity } from './engines/unity.js';
import { unreal } from './engines/unreal.js';
import { exportFeed, FEED_INSTRUCTIONS } from './feed.js';
import { type ExportFrame, exportFrameOf } from './frame.js';
import { GODOT_STEPS } from './godot/steps.js';
import { errorsOf, type MeshOptions, textureSizeOf } from './mesh/chunks.js';
import type { Export, ExportOptions, Preset, Target } from './options.js';
import { describeRaster, raster, type RasterFormat } from './plain.js';

interface Writer {
  /** Cheap: encodes nothing. */
  instructions(frame: ExportFrame, options: ExportOptions): string;
  write(frame: ExportFrame, options: ExportOptions, progress: Progress): Export | Promise<Export>;
}

type Encoder = (frame: ExportFrame, options: ExportOptions, progress: Progress) => Promise<Uint8Array>;

const glb =
  (isForGodot: boolean): Encoder =>
  async (frame, options, progress) =>
    (await import('./mesh/glb.js')).sceneGlb(frame, isForGodot, options, progress);

const oneFile = (name: string, instructions: Writer['instructions'], encode: Encoder): Writer => ({
  instructions,
  write: async (frame, options, progress) => ({
    instructions: instructions(frame, options),
    files: [{ name, bytes: await encode(frame, options, progress) }],
    warnings: frame.warnings,
  }),
});

const rasterFile = (format: RasterFormat) =>
  oneFile(
    `heightmap.${format}`,
    (frame) => describeRaster(frame, format),
    (frame) => raster(frame, format),
  );

const engineWriter = (name: Preset, preset: EnginePreset): Writer => ({
  instructions: (frame, options) => numbered(planEngineExport(preset, frame, options).steps),
  write: (frame, options, progress) => exportForEngine(name, preset, frame, options, progress),
});

const describeMesh: Writer['instructions'] = (frame, options) =>
  `The mesh is within ${errorsOf(frame, options)[0]} m of every vertex (${GLTF_AXES.description}).`;

const describeGlb: Writer['instructions'] = (frame, options) =>
  `${describeMesh(frame, options)} Its textures have ${textureSizeOf(frame, options)} texels along 4 blocks.`;

function gltfScene(preset: 'godot' | 'gltf', ...advice: string[]): Writer {
  const steps = (frame: ExportFrame, options: ExportOptions) => [...advice, describeGlb(frame, options)];
  return {
    instructions: (frame, options) => numbered(steps(frame, options)),
    async write(frame, options, progress) {
      const file = { name: 'terrain.glb', bytes: await glb(preset === 'godot')(frame, options, progress) };
      const [minHeight, maxHeight] = frame.landRange;
      const sizes = { cell: frame.scene.cell, minHeight, maxHeight, error: errorsOf(frame, options)[0] };
      const description = { scene: file.name, ...sizes, ...describeScene(frame, GLTF_AXES, (name) => name) };
      return finish(frame, preset, [file], description, steps(frame, options));
    },
  };
}

const WRITERS: Record<Target, Writer> = {
  unity: engineWriter('unity', unity),
  unreal: engineWriter('unreal', unreal),
  terrain3d: engineWriter('terrain3d', terrain3d),
  hterrain: engineWriter('hterrain', hterrain),
  'godot-scene': {
    instructions: () => numbered(GODOT_STEPS),
    write: async (frame, _, progress) => (await import('./godot/level.js')).exportGodotScene(frame, progress),
  },
  godot: gltfScene(
    'godot',
    'Copy terrain.glb into the project and drag it into a scene. There are no numbers to enter.',
    'The land and the objects get static collision on import, and each marker is an empty node under Markers.',
  ),
  gltf: gltfScene(
    'gltf',
    'Import terrain.glb at scale 1. There are no numbers to enter.',
    'Make colliders of the invisible meshes under Collision. Each marker is an empty node under Markers, with its properties as extras.',
  ),
  blocks: {
    instructions: (frame) => numbered(blockSteps(frame)),
    write: (frame, _, progress) => exportBlocks(frame, progress),
  },
  feed: { instructions: () => FEED_INSTRUCTIONS, write: exportFeed },
  png: rasterFile('png'),
  r16: rasterFile('r16'),
  r32: rasterFile('r32'),
  exr: rasterFile('exr'),
  tif: rasterFile('tif'),
  glb: oneFile('terrain.glb', describeGlb, glb(false)),
  obj: oneFile('terrain.obj', describeMesh, async (...job) =>
    (await import('./mesh/obj.js')).terrainObj(...job),
  ),
};

export async function exportFiles(
  scene: ExportScene,
  target: Target,
  options: MeshOptions = {},
  progress = noProgress,
): Promise<Export> {
  if (!Object.hasOwn(WRITERS, target)) {
    throw new InputError(`Cannot export as "${target}". There are ${Object.keys(WRITERS).join(', ')}.`);
  }
  return WRITERS[target].write(exportFrameOf(scene, options), options, progress);
}

/** What `exportFiles` would say, without making the files. */
export function planExport(
  scene: ExportScene,
  target: Target,
  options: ExportOptions,
): Omit<Export, 'files'> {
  const frame = exportFrameOf(scene, options);
  return { instructions: WRITERS[target].instructions(frame, options), warnings: frame.warnings };
}
