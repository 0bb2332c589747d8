/** The `godot-scene` preset: the scripts and shaders of `engines/godot`, and the parts that they build a level from. */
import { type Progress, stage, textFile } from '../../files.js';
import { GLTF_AXES } from '../axes.js';
import { describeScene, finish, waterNames } from '../contents.js';
import { SOURCES } from '../embedded/godot.js';
import type { ExportFrame } from '../frame.js';
import { memoized } from '../memo.js';
import type { Export } from '../options.js';
import { landParts } from './land.js';
import { lookParts, uniformsOf } from './look.js';
import { clockwise, type LevelPart, levelPart, Vectors } from './resource.js';
import { GODOT_SCENE, GODOT_STEPS } from './steps.js';
import { forestParts, modelParts, modelPath, splitObjects } from './things.js';

const sourceFiles = () => Object.entries(SOURCES).map(([name, text]) => textFile(name, text));

function waterParts({ scene, origin }: ExportFrame): LevelPart[] {
  const shift = [origin[0], 0, origin[1]];
  return Array.from(waterNames(scene), ([{ kind, name, look, mesh }, fileName]) =>
    memoized(mesh, 'godot', [name, fileName, look, origin], () =>
      levelPart(modelPath(fileName), kind, {
        name,
        ...look,
        positions: new Vectors(
          3,
          mesh.positions.map((value, index) => value - shift[index % 3]),
        ),
        uvs: new Vectors(2, mesh.uvs),
        indices: clockwise(mesh.indices),
      }),
    ),
  );
}

export async function exportGodotScene(frame: ExportFrame, progress: Progress): Promise<Export> {
  const { scene, landRange } = frame;
  const { forest, placed } = splitObjects(scene.objects);
  const parts = [
    ...(await lookParts(scene, stage(progress, 0, 0.3))),
    ...(await modelParts(scene)),
    ...landParts(frame, stage(progress, 0.3, 1)),
    ...forestParts(frame, forest),
    ...waterParts(frame),
  ];
  const description = {
    scene: GODOT_SCENE,
    cell: scene.cell,
    minHeight: landRange[0],
    maxHeight: landRange[1],
    ...describeScene(frame, GLTF_AXES, modelPath, placed),
    forestObjects: forest.length,
    uniforms: uniformsOf(frame),
    parts: Object.fromEntries(parts.map(({ name, stamp }) => [name, stamp])),
  };
  const files = [
    ...memoized(scene.textures[0], 'godot sources', undefined, sourceFiles),
    ...parts.map(({ name, bytes }) => ({ name, bytes })),
  ];
  return finish(frame, 'godot-scene', files, description, GODOT_STEPS);
}
