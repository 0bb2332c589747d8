/** Models in: any glTF 2.0 becomes one plain GLB, which needs no decoder and no other file. */
import type { Document } from '@gltf-transform/core';
import { InputError } from '../../base/input-error.js';
import { baseName, extensionOf, type NamedFile, noProgress, type Progress } from '../files.js';
import { MemoryIO, naming, readDocument } from './document.js';
import { checkBytes, MAX_KIT_BYTES } from './limits.js';
import { type PackedPart, partsOf } from './parts.js';
import { makePortable, normalize } from './plain.js';
import { findModels, openModel } from './source.js';

export interface ImportedModel {
  /** The file's name without its folder and extension. The GLB's scene has it too. */
  readonly name: string;
  readonly file: string;
  readonly glb: Uint8Array;
  readonly triangles: number;
}

/** Every model among the files, zips included. Throws an InputError that names the file if any is bad. */
export async function importModels(given: readonly NamedFile[]): Promise<ImportedModel[]> {
  const { models, files } = findModels(given);
  const imported: ImportedModel[] = [];
  for (const model of models) imported.push(await importModel(model, files));
  return imported;
}

function importModel(model: NamedFile, files: readonly NamedFile[]): Promise<ImportedModel> {
  const file = baseName(model.name);
  return naming(file, async () => {
    const document = await readDocument(openModel(model, files));
    const triangles = partsOf(document).reduce((sum, { indices }) => sum + indices.length / 3, 0);
    const name = file.replace(/\.\w+$/, '').slice(0, 60);
    normalize(document, name);
    const glb = await new MemoryIO().writeBinary(document);
    checkBytes(glb.length, 'unpacked it takes');
    return { name, file, glb, triangles };
  });
}

export interface ImportedKit {
  readonly models: readonly ImportedModel[];
  /** Why each of the others was left out. */
  readonly problems: readonly string[];
}

/**
 * The models of a kit, by name. One that is bad, or that `check` refuses, is left out. Throws an InputError if none is
 * good. Kits often have each model as a `.glb` and as a `.gltf`, and then only the first counts.
 */
export async function importKit(
  given: readonly NamedFile[],
  progress: Progress = noProgress,
  check?: (model: ImportedModel) => Promise<unknown>,
): Promise<ImportedKit> {
  const found = findModels(given);
  const stemOf = ({ name }: NamedFile) => baseName(name).replace(/\.\w+$/, '');
  const packed = new Set(found.models.filter(({ name }) => extensionOf(name) === 'glb').map(stemOf));
  const sources = found.models
    .filter((model) => extensionOf(model.name) === 'glb' || !packed.has(stemOf(model)))
    .sort((a, b) => stemOf(a).localeCompare(stemOf(b), 'en', { numeric: true }));
  const [models, problems]: [ImportedModel[], string[]] = [[], []];
  let bytes = 0;
  for (const [index, source] of sources.entries()) {
    progress(index / sources.length, `Reading ${baseName(source.name)}`);
    try {
      const model = await importModel(source, found.files);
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
    const document = await readDocument(openModel({ name, bytes }, []));
    normalize(document, name);
    makePortable(document);
    return document;
  });

/** The triangles of a stored model. It may come from any peer, so it is checked like a dropped file. */
export const readModel = (bytes: Uint8Array, name: string): Promise<PackedPart[]> =>
  naming(name, async () => partsOf(await readDocument(openModel({ name, bytes }, []))));
