/** Models in: any glTF 2.0 becomes one plain GLB, which needs no decoder and no other file. */
import type { Accessor, Document } from '@gltf-transform/core';
import { baseName, type NamedFile } from '../files.js';
import { DRACO, MemoryIO, MESHOPT, naming, readDocument } from './document.js';
import { checkBytes } from './limits.js';
import { type PackedPart, partsOf } from './parts.js';
import { findModels, openModel } from './source.js';

const QUANTIZATION = 'KHR_mesh_quantization';

export interface ImportedModel {
  /** The file's name without its folder and extension. The GLB's scene has it too. */
  readonly name: string;
  readonly file: string;
  readonly glb: Uint8Array;
  readonly triangles: number;
}

function toFloats(accessor: Accessor): void {
  if (accessor.getArray() instanceof Float32Array) return;
  const floats = new Float32Array(accessor.getCount() * accessor.getElementSize());
  for (let index = 0; index < accessor.getCount(); index++) {
    floats.set(accessor.getElement(index, [] as number[]), index * accessor.getElementSize());
  }
  accessor.setArray(floats).setNormalized(false);
}

/** Leaves one named scene, one buffer, and none of the extensions that some engines cannot read. */
function normalize(document: Document, name: string): void {
  const root = document.getRoot();
  const scene = root.getDefaultScene() ?? root.listScenes()[0];
  for (const other of root.listScenes()) if (other !== scene) other.dispose();
  root.setDefaultScene(scene.setName(name));
  for (const primitive of root.listMeshes().flatMap((mesh) => mesh.listPrimitives())) {
    for (const holder of [primitive, ...primitive.listTargets()]) {
      for (const semantic of holder.listSemantics()) {
        if (/^(POSITION|NORMAL|TANGENT|TEXCOORD)/.test(semantic)) toFloats(holder.getAttribute(semantic)!);
      }
    }
  }
  for (const extension of root.listExtensionsUsed()) {
    if ([DRACO, MESHOPT, QUANTIZATION].includes(extension.extensionName)) extension.dispose();
  }
  for (const buffer of root.listBuffers()) buffer.dispose();
  const buffer = document.createBuffer();
  for (const accessor of root.listAccessors()) accessor.setBuffer(buffer);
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

/** The triangles of a stored model. It may come from any peer, so it is checked like a dropped file. */
export const readModel = (bytes: Uint8Array, name: string): Promise<PackedPart[]> =>
  naming(name, async () => partsOf(await readDocument(openModel({ name, bytes }, []))));
