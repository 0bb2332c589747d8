/** Tells by their names which files are models, and which others those can need. Nothing is read for that. */
import { InputError } from '../../base/input-error.js';
import { baseName, extensionOf, isTarName } from '../files.js';
import { checkBytes, MAX_KIT_BYTES, MAX_KIT_MODELS } from './limits.js';

/** The formats that are read. The earlier keeps more of a model. */
const FORMATS = ['glb', 'gltf', 'fbx', 'obj'];
export const NO_MODEL = 'no .glb or .gltf file, and no .fbx or .obj';

const FROM_ITS_PROGRAM = 'Export it as glTF (.glb), FBX or OBJ.';
const THROUGH_BLENDER = 'Convert it to glTF (.glb), FBX or OBJ, for example with Blender.';
const THROUGH_FREECAD = 'Convert it to glTF (.glb) or OBJ, for example with FreeCAD.';

const NOT_READ: readonly (readonly [extensions: string, kind: string, advice: string])[] = [
  ['blend', 'a Blender file', 'In Blender, choose File > Export > glTF 2.0 (.glb).'],
  ['max', 'a 3ds Max scene', FROM_ITS_PROGRAM],
  ['ma mb', 'a Maya scene', FROM_ITS_PROGRAM],
  ['c4d', 'a Cinema 4D scene', FROM_ITS_PROGRAM],
  ['skp', 'a SketchUp model', FROM_ITS_PROGRAM],
  ['3dm', 'a Rhino model', FROM_ITS_PROGRAM],
  ['lwo lxo', 'a LightWave or Modo model', FROM_ITS_PROGRAM],
  ['ztl zpr', 'a ZBrush file', FROM_ITS_PROGRAM],
  ['vox', 'a MagicaVoxel model', FROM_ITS_PROGRAM],
  ['bbmodel', 'a Blockbench model', FROM_ITS_PROGRAM],
  ['unitypackage prefab', 'a Unity asset', FROM_ITS_PROGRAM],
  ['uasset', 'an Unreal asset', FROM_ITS_PROGRAM],
  ['dae', 'a COLLADA model', THROUGH_BLENDER],
  ['stl', 'an STL model', THROUGH_BLENDER],
  ['ply', 'a PLY model', THROUGH_BLENDER],
  ['3ds', 'a 3D Studio model', THROUGH_BLENDER],
  ['usd usda usdc usdz', 'a USD scene', THROUGH_BLENDER],
  ['abc', 'an Alembic file', THROUGH_BLENDER],
  ['x3d wrl', 'an X3D or VRML model', THROUGH_BLENDER],
  ['3mf', 'a 3MF model', THROUGH_FREECAD],
  ['step stp iges igs ifc', 'a CAD model', THROUGH_FREECAD],
];

const GLTF_PARTS = /\.(bin|png|jpe?g|webp|ktx2)$/i;
const OTHER_PARTS = /\.(mtl|tga|bmp|tiff?)$/i;

const isHidden = (name: string) => baseName(name).startsWith('.');
const rankOf = (name: string) => FORMATS.indexOf(extensionOf(name));
export const stemOf = (name: string): string => baseName(name).replace(/\.\w+$/, '');
export const isModel = (name: string): boolean => rankOf(name) >= 0 && !isHidden(name);
export const isGltf = (name: string): boolean => /\.(glb|gltf)$/i.test(name);
export const isArchiveName = (name: string): boolean => extensionOf(name) === 'zip' || isTarName(name);
/** Whether a model can need such a file. */
export const isCompanion = (name: string): boolean => GLTF_PARTS.test(name) || OTHER_PARTS.test(name);

/** The refusal of a model in a format that is not read, or undefined for any other file. */
function refusalOf(name: string): InputError | undefined {
  const known = NOT_READ.find(([extensions]) => extensions.split(' ').includes(extensionOf(name)));
  if (!known || isHidden(name)) return undefined;
  return new InputError(`${baseName(name)}: it is ${known[1]}, which cannot be read. ${known[2]}`);
}

/** Throws for the first model in a format that is not read, unless it is also there in one that is. */
export function refuseOtherFormats(names: readonly string[]): void {
  const readable = new Set(names.filter(isModel).map(stemOf));
  for (const name of names) {
    const refusal = refusalOf(name);
    if (refusal && !readable.has(stemOf(name))) throw refusal;
  }
}

/** Whether files that came together are meant as models. Terrain tools put a mesh beside their heightmap. */
export function areModelFiles(names: readonly string[]): boolean {
  const has = (pattern: RegExp) => names.some((name) => pattern.test(baseName(name)));
  const models = names.filter(isModel);
  if (models.some(isGltf)) return true;
  if (has(/\.(raw|r16|r32|hgt|asc|dem|bil|flt|ter)$|^height.*\.(png|tiff?|exr)$/i)) return false;
  return models.length > 0 || names.some(refusalOf) || has(/\.mtl$/i);
}

/** The models among some files. Kits have each model in several formats, and then only the best counts. */
export function modelsAmong<F extends { readonly name: string }>(files: readonly F[]): F[] {
  const keyOf = (name: string) => stemOf(name.replace(/\.gltf\.glb$/i, '.glb')).toLowerCase();
  const models = files.filter(({ name }) => isModel(name));
  const best = new Map<string, number>();
  for (const { name } of models)
    best.set(keyOf(name), Math.min(rankOf(name), best.get(keyOf(name)) ?? Infinity));
  return models.filter(({ name }) => rankOf(name) === best.get(keyOf(name)));
}

/** The models of a folder or a zip, and the files that they can need. */
export function neededAmong<F extends { readonly name: string }>(files: readonly F[]): F[] {
  const models = new Set(modelsAmong(files));
  if (models.size === 0) refuseOtherFormats(files.map(({ name }) => name));
  const isAllGltf = [...models].every(({ name }) => isGltf(name));
  const isPart = (name: string) => !isHidden(name) && (isAllGltf ? GLTF_PARTS.test(name) : isCompanion(name));
  return files.filter((file) => models.has(file) || isPart(file.name));
}

/** The files of a folder that a kit needs, before any is read. Archives count only where there is no model beside them. */
export function kitFilesAmong<F extends { readonly name: string; readonly size: number }>(
  files: readonly F[],
): F[] {
  const count = modelsAmong(files).length;
  const archives = files.filter(({ name }) => isArchiveName(name));
  const needed = count === 0 && archives.length > 0 ? archives : neededAmong(files);
  if (count + archives.length === 0) throw new InputError(`The folder has ${NO_MODEL}.`);
  if (count > MAX_KIT_MODELS)
    throw new InputError(
      `The folder has ${count} models, which is past the limit of ${MAX_KIT_MODELS}. Add a part of it.`,
    );
  checkBytes(
    needed.reduce((sum, { size }) => sum + size, 0),
    "The folder's models and pictures take",
    MAX_KIT_BYTES,
  );
  return needed;
}
