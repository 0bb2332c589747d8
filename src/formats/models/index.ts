/** Models in: any glTF 2.0 becomes one plain GLB, which needs no decoder and no other file. */
import type { Document } from '@gltf-transform/core';
import { baseName, type NamedFile } from '../files.js';
import { MemoryIO, naming, readDocument } from './document.js';
import { checkBytes } from './limits.js';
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
  for (const model of models) {
    const file = baseName(model.name);
    await naming(file, async () => {
      const document = await readDocument(openModel(model, files));
      const triangles = partsOf(document).reduce((sum, { indices }) => sum + indices.length / 3, 0);
      const name = file.replace(/\.\w+$/, '').slice(0, 60);
      normalize(document, name);
      const glb = await new MemoryIO().writeBinary(document);
      checkBytes(glb.length, 'unpacked it takes');
      imported.push({ name, file, glb, triangles });
    });
  }
  return imported;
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
