import type { Document, Extension } from '@gltf-transform/core';
import { EXTMeshGPUInstancing, KHRMaterialsVariants, KHRTextureTransform } from '@gltf-transform/extensions';
import { addPrimitive, gltfIo, newDocument, pictured } from '../../src/formats/export/mesh/models.js';
import { encodePng } from '../../src/formats/export/png.js';
import { importModels } from '../../src/formats/models/index.js';

/** A triangle three times, the last one mirrored, in a file that requires three extensions. */
export async function demandingModel() {
  const document = newDocument();
  const required = <T extends Extension>(kind: new (document: Document) => T) =>
    document.createExtension(kind).setRequired(true);
  const material = pictured(document, 'Paint', encodePng(4, 4, new Uint8Array(48)));
  const transform = required(KHRTextureTransform).createTransform().setScale([2, 2]);
  material.getBaseColorTextureInfo().setExtension('KHR_texture_transform', transform);
  required(KHRMaterialsVariants).createVariant('Winter');
  const attributes = {
    POSITION: [0, 0, 0, 0, 0, 1, 1, 0, 0],
    NORMAL: [0, 1, 0, 0, 1, 0, 0, 1, 0],
    TEXCOORD_0: [0, 0, 0, 1, 1, 0],
  };
  const vectors = (...values) =>
    document
      .createAccessor()
      .setType('VEC3')
      .setArray(new Float32Array(values))
      .setBuffer(document.getRoot().listBuffers()[0]);
  const copies = required(EXTMeshGPUInstancing)
    .createInstancedMesh()
    .setAttribute('TRANSLATION', vectors(0, 0, 0, 5, 0, 0, 10, 0, 0))
    .setAttribute('SCALE', vectors(1, 1, 1, 2, 2, 2, -1, 1, 1));
  const mesh = document
    .createMesh()
    .addPrimitive(addPrimitive(document, attributes, [0, 1, 2]).setMaterial(material));
  const node = document.createNode().setTranslation([0, 3, 0]).setMesh(mesh);
  document.getRoot().getDefaultScene().addChild(node.setExtension('EXT_mesh_gpu_instancing', copies));
  return (await importModels([{ name: 'fence.glb', bytes: await gltfIo().writeBinary(document) }]))[0].glb;
}
