/** Models in: any glTF 2.0, FBX or OBJ becomes one plain GLB, which needs no decoder and no other file. */
import type { Document } from '@gltf-transform/core';
import { InputError } from '../../base/input-error.js';
import { baseName, extensionOf, type NamedFile, noProgress, type Progress } from '../files.js';
import { companionsAmong, type FindCompanion } from './companions.js';
import { MemoryIO, naming, readDocument, SPECULAR_GLOSSINESS } from './document.js';
import { checkBytes, MAX_KIT_BYTES } from './limits.js';
import { isGltf, stemOf } from './names.js';
import { type PackedPart, partsOf } from './parts.js';
import { makePortable, normalize } from './plain.js';
import { findModels, openGltf } from './source.js';
import type { ReadContext } from './static-model.js';

export interface ImportedModel {
  /** The file's name without its folder and extension. The GLB's scene has it too. */
  readonly name: string;
  readonly file: string;
  readonly glb: Uint8Array;
  readonly triangles: number;
  /** What it came without, such as a texture that was not found. Each names the file. */
  readonly notes: readonly string[];
}

async function readGltf(model: NamedFile, find = companionsAmong([])): Promise<Document> {
  const source = await openGltf(model, find);
  const document = await readDocument(source);
  if (source.json.extensionsUsed?.includes(SPECULAR_GLOSSINESS))
    await (await import('./specular.js')).addMetallicRoughness(document);
  return document;
}

async function readAnyFormat(model: NamedFile, context: ReadContext): Promise<Document> {
  if (isGltf(model.name)) return readGltf(model, context.find);
  checkBytes(model.bytes.length, 'it takes');
  const meshes =
    extensionOf(model.name) === 'fbx'
      ? (await import('./fbx.js')).readFbx(model)
      : await (await import('./obj.js')).readObj(model, context);
  return (await import('./static-model.js')).documentOf(meshes, context);
}

function importModel(model: NamedFile, find: FindCompanion): Promise<ImportedModel> {
  const file = baseName(model.name);
  return naming(file, async () => {
    const notes = new Set<string>();
    const document = await readAnyFormat(model, { find, note: (text) => notes.add(`${file}: ${text}`) });
    const triangles = partsOf(document).reduce((sum, { indices }) => sum + indices.length / 3, 0);
    const name = stemOf(file).slice(0, 60);
    normalize(document, name);
    const glb = await new MemoryIO().writeBinary(document);
    checkBytes(glb.length, 'unpacked it takes');
    return { name, file, glb, triangles, notes: [...notes] };
  });
}

/** Every model among the files, zips included. Throws an InputError that names the file if any is bad. */
export async function importModels(given: readonly NamedFile[]): Promise<ImportedModel[]> {
  const { models, files } = await findModels(given);
  const find = companionsAmong(files);
  const imported: ImportedModel[] = [];
  for (const model of models) imported.push(await importModel(model, find));
  return imported;
}

/** Throws if there are several, unless just one is a glTF: downloads keep its sources beside it. */
export async function importOnlyModel(
  given: readonly NamedFile[],
  find?: FindCompanion,
): Promise<ImportedModel> {
  const { models, files } = await findModels(given);
  const gltfs = models.filter(({ name }) => isGltf(name));
  const [model, ...others] = gltfs.length === 1 ? gltfs : models;
  if (others.length === 0) return importModel(model, find ?? companionsAmong(files));
  throw new InputError(
    given.length === 1
      ? `${baseName(given[0].name)} holds ${models.length} models. Unpack it and name one.`
      : `The files hold ${models.length} models. Give one at a time.`,
  );
}

export interface ImportedKit {
  readonly models: readonly ImportedModel[];
  /** Why each of the others was left out. */
  readonly problems: readonly string[];
}

export interface KitOptions {
  readonly progress?: Progress;
  /** Throws an InputError to leave a model out. */
  readonly check?: (model: ImportedModel) => Promise<unknown>;
  /** Gives the files that the models name. Without it, those are looked for among the given ones. */
  readonly find?: FindCompanion;
}

/** The models of a kit, by name. One that is bad is left out. Throws an InputError if none is good. */
export async function importKit(given: readonly NamedFile[], options: KitOptions = {}): Promise<ImportedKit> {
  const found = await findModels(given);
  const { progress = noProgress, check, find = companionsAmong(found.files) } = options;
  const sources = found.models.sort((a, b) =>
    stemOf(a.name).localeCompare(stemOf(b.name), 'en', { numeric: true }),
  );
  const [models, problems]: [ImportedModel[], string[]] = [[], []];
  let bytes = 0;
  for (const [index, source] of sources.entries()) {
    progress(index / sources.length, `Reading ${baseName(source.name)}`);
    try {
      const model = await importModel(source, find);
      await check?.(model);
      models.push(model);
      bytes += model.glb.length;
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      problems.push(error.message);
    }
    // Each model gets its own copy of a texture that they share.
    checkBytes(bytes, 'The kit unpacks to at least', MAX_KIT_BYTES);
  }
  if (models.length === 0) throw new InputError(problems[0]);
  return { models, problems };
}

/** A stored model as exports hand it on: it requires no extension. */
export const readPortableModel = (bytes: Uint8Array, name: string): Promise<Document> =>
  naming(`The model ${name}`, async () => {
    const document = await readGltf({ name, bytes });
    normalize(document, name);
    makePortable(document);
    return document;
  });

/** The triangles of a stored model. It may come from any peer, so it is checked like a dropped file. */
export const readModel = (bytes: Uint8Array, name: string): Promise<PackedPart[]> =>
  naming(name, async () => partsOf(await readGltf({ name, bytes })));
