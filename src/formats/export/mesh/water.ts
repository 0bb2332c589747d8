/** Lakes and rivers as glTF: alone, or as meshes of a scene. */
import type { Document, Material, Mesh } from '@gltf-transform/core';
import { channelsOf } from '../../../terrain/paint/layers.js';
import type { WaterLook } from '../../../terrain/water/look.js';
import type { SceneWater } from '../../export-scene.js';
import type { ExportFrame } from '../frame.js';
import { addPrimitive, gltfIo, linear, matte, newDocument } from './models.js';

/** glTF has no depth of water, so clarity becomes one opacity. */
export function waterMaterial(
  document: Document,
  name: string,
  { color, clarity, glow }: WaterLook,
): Material {
  const [red, green, blue] = channelsOf(color).map(linear);
  const opacity = 1 - (0.4 * (1 - glow) * clarity) / (clarity + 10);
  return matte(document, name)
    .setAlphaMode(opacity < 1 ? 'BLEND' : 'OPAQUE')
    .setBaseColorFactor([red, green, blue, opacity])
    .setEmissiveFactor([glow * red, glow * green, glow * blue])
    .setRoughnessFactor(0.15 + 0.7 * glow);
}

/** Its vertices count from the export's origin. */
export function addWaterMesh(
  document: Document,
  { origin }: ExportFrame,
  name: string,
  { mesh, look }: SceneWater,
): Mesh {
  const shift = [origin[0], 0, origin[1]];
  const attributes = {
    POSITION: mesh.positions.map((value, index) => value - shift[index % 3]),
    NORMAL: mesh.positions.map((_, index) => Number(index % 3 === 1)),
    TEXCOORD_0: mesh.uvs,
  };
  const primitive = addPrimitive(document, attributes, mesh.indices);
  return document.createMesh(name).addPrimitive(primitive.setMaterial(waterMaterial(document, name, look)));
}

export function waterGlb(frame: ExportFrame, name: string, water: SceneWater): Promise<Uint8Array> {
  const document = newDocument();
  const node = document.createNode(name).setMesh(addWaterMesh(document, frame, name, water));
  document.getRoot().getDefaultScene()!.addChild(node);
  return gltfIo().writeBinary(document);
}
