/** What stands on the land in a Godot level: its models, its forests, and the objects and markers that become nodes. */
import { entryOf } from '../../../base/collections.js';
import { isPlant } from '../../../objects/models.js';
import { UNTINTED } from '../../../objects/types.js';
import { BLOCK_CELLS } from '../../../terrain/space.js';
import type { ExportScene, SceneModel, SceneObject } from '../../export-scene.js';
import { fromOrigin, modelNames } from '../contents.js';
import type { ExportFrame } from '../frame.js';
import { memoized } from '../memo.js';
import { clockwise, type Dictionary, type LevelPart, levelPart, Vectors } from './resource.js';

/** A forest takes a draw call for each model and tint in each square of this many cells. */
const FOREST_CELLS = 2 * BLOCK_CELLS;
/** Past this many copies of a model, those without a name are drawn as a forest, however they were placed. */
const MAX_NAMELESS_NODES = 200;

export const modelPath = (name: string): string => `models/${name}.res`;

/** The objects that are drawn in batches, and those that are nodes. */
export function splitObjects(objects: readonly SceneObject[]): {
  forest: SceneObject[];
  placed: SceneObject[];
} {
  const copies = new Map<string, number>();
  for (const { model, name, scattered } of objects)
    if (!name && !scattered) copies.set(model, (copies.get(model) ?? 0) + 1);
  const isForest = ({ model, name, scattered }: SceneObject) =>
    scattered || (!name && copies.get(model)! > MAX_NAMELESS_NODES);
  return { forest: objects.filter(isForest), placed: objects.filter((object) => !isForest(object)) };
}

/** A model's meshes as nodes of one level, without the skins and the extensions that Godot may refuse. */
async function flatGlb(model: SceneModel): Promise<Uint8Array> {
  const { addModel, gltfIo, newDocument } = await import('../mesh/models.js');
  const document = newDocument();
  for (const { mesh, matrix } of await addModel(document, model)) {
    const node = document.createNode().setMesh(mesh);
    document
      .getRoot()
      .getDefaultScene()!
      .addChild(matrix ? node.setMatrix(matrix) : node);
  }
  return gltfIo().writeBinary(document);
}

/** `hull` is what stops the editor's walker: a tree's trunk, nothing of a bush, and all of anything else. */
async function modelData(model: SceneModel): Promise<Dictionary> {
  const name = model.name.replace(/\.(glb|gltf|zip)$/i, '');
  if ('glb' in model) return { name, hull: 'triangles', glb: await flatGlb(model) };
  const { positions, normals, colors, indices } = model.mesh;
  const rgba = Array.from({ length: (colors.length / 3) * 4 }, (_, i) =>
    i % 4 === 3 ? 1 : colors[3 * (i >> 2) + (i % 4)],
  );
  return {
    name,
    hull: name === 'bush' ? 'none' : isPlant(name) ? 'trunk' : 'convex',
    positions: new Vectors(3, positions),
    normals: new Vectors(3, normals),
    colors: new Vectors(4, rgba),
    indices: clockwise(indices),
  };
}

export async function modelParts(scene: ExportScene): Promise<LevelPart[]> {
  const parts: LevelPart[] = [];
  for (const [key, name] of modelNames(scene)) {
    const model = scene.models.get(key)!;
    const encode = async () => levelPart(modelPath(name), 'model', await modelData(model));
    parts.push(await memoized(model, 'godot', name, encode));
  }
  return parts;
}

/** Each copy is ten floats: its position, its rotation and its scale. */
function standsOf(frame: ExportFrame, objects: readonly SceneObject[], names: ReadonlyMap<string, string>) {
  const stands = new Map<string, { model: string; color: string; solid: boolean; copies: number[] }>();
  for (const { model, position, rotation, scale, color = UNTINTED, solid = true } of objects) {
    const stand = entryOf(stands, `${model} ${color} ${solid}`, () => ({
      model: modelPath(names.get(model)!),
      color,
      solid,
      copies: [],
    }));
    stand.copies.push(...fromOrigin(frame, position), ...rotation, ...scale);
  }
  return Array.from(stands.values(), (stand) => ({ ...stand, copies: Float32Array.from(stand.copies) }));
}

export function forestParts(frame: ExportFrame, forest: readonly SceneObject[]): LevelPart[] {
  const side = FOREST_CELLS * frame.scene.cell;
  const squares = new Map<string, SceneObject[]>();
  for (const object of forest) {
    const [x, , z] = object.position;
    entryOf(squares, `${Math.floor(x / side)}_${Math.floor(z / side)}`, () => []).push(object);
  }
  const names = modelNames(frame.scene);
  return Array.from(squares, ([square, objects]) =>
    memoized(objects[0], 'godot forest', [objects, names, frame.origin], () =>
      levelPart(`forests/${square}.res`, 'forest', { stands: standsOf(frame, objects, names) }),
    ),
  );
}
