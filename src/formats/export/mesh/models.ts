/** Objects' models as glTF: alone, or as meshes of a scene. */
import {
  Buffer,
  Document,
  type mat4,
  type Mesh,
  type Primitive,
  type Property,
  WebIO,
} from '@gltf-transform/core';
import { ALL_EXTENSIONS } from '@gltf-transform/extensions';
import type { PlainMesh } from '../../../objects/types.js';
import { channelsOf } from '../../../terrain/paint/layers.js';
import type { SceneModel } from '../../export-scene.js';
import { naming } from '../../models/document.js';

export const gltfIo = () => new WebIO().registerExtensions(ALL_EXTENSIONS);

export function newDocument(): Document {
  const document = new Document();
  document.createBuffer();
  document.getRoot().setDefaultScene(document.createScene());
  return document;
}

export function addPrimitive(
  document: Document,
  attributes: Record<string, ArrayLike<number>>,
  indices: ArrayLike<number>,
): Primitive {
  const accessor = () => document.createAccessor().setBuffer(document.getRoot().listBuffers()[0]);
  const IndexArray = attributes.POSITION.length / 3 < 65_535 ? Uint16Array : Uint32Array;
  const primitive = document.createPrimitive().setIndices(accessor().setArray(new IndexArray(indices)));
  for (const [semantic, values] of Object.entries(attributes)) {
    const type = semantic === 'TEXCOORD_0' ? 'VEC2' : 'VEC3';
    primitive.setAttribute(semantic, accessor().setType(type).setArray(new Float32Array(values)));
  }
  return primitive;
}

export const matte = (document: Document, name: string) => document.createMaterial(name).setMetallicFactor(0);

function addMesh(document: Document, name: string, { positions, normals, colors, indices }: PlainMesh): Mesh {
  const primitive = addPrimitive(
    document,
    { POSITION: positions, NORMAL: normals, COLOR_0: colors },
    indices,
  );
  return document.createMesh(name).addPrimitive(primitive.setMaterial(matte(document, name)));
}

export async function modelGlb(model: SceneModel): Promise<Uint8Array> {
  if ('glb' in model) return model.glb;
  const document = newDocument();
  const node = document.createNode(model.name).setMesh(addMesh(document, model.name, model.mesh));
  document.getRoot().getDefaultScene()!.addChild(node);
  return gltfIo().writeBinary(document);
}

/** Returns the function that copies a property of `source`, with all that it refers to, into `target`. */
function copier(target: Document, source: Document): <T extends Property>(property: T) => T {
  for (const used of source.getRoot().listExtensionsUsed()) {
    const extension = target.createExtension(used.constructor as Parameters<Document['createExtension']>[0]);
    if (used.isRequired()) extension.setRequired(true);
  }
  const copies = new Map<Property, Property>();
  const copy = (property: Property): Property => {
    if (property instanceof Buffer) return target.getRoot().listBuffers()[0];
    if (!copies.has(property)) {
      const made = new (property.constructor as new (graph: unknown) => Property)(target.getGraph());
      copies.set(property, made);
      made.copy(property, copy);
    }
    return copies.get(property)!;
  };
  return copy as <T extends Property>(property: T) => T;
}

export interface ExportedPart {
  readonly mesh: Mesh;
  /** Within the model. */
  readonly matrix?: mat4;
}

/** Adds a model's meshes to a scene once, for any number of objects to use. Skins and animations stay behind. */
export async function addModel(document: Document, model: SceneModel): Promise<ExportedPart[]> {
  if ('mesh' in model) return [{ mesh: addMesh(document, model.name, model.mesh) }];
  const source = await naming(`The model ${model.name}`, () => gltfIo().readBinary(model.glb));
  const copy = copier(document, source);
  const parts: ExportedPart[] = [];
  (source.getRoot().getDefaultScene() ?? source.getRoot().listScenes()[0])?.traverse((node) => {
    const mesh = node.getMesh();
    if (!mesh) return;
    for (const primitive of mesh.listPrimitives()) {
      const ofSkin = primitive.listSemantics().filter((semantic) => /^(JOINTS|WEIGHTS)_/.test(semantic));
      for (const semantic of ofSkin) primitive.setAttribute(semantic, null);
    }
    parts.push({ mesh: copy(mesh), matrix: node.getSkin() ? undefined : node.getWorldMatrix() });
  });
  return parts;
}

export const linear = (byte: number): number =>
  byte <= 10 ? byte / 255 / 12.92 : ((byte / 255 + 0.055) / 1.055) ** 2.4;

/** The same vertices and textures under materials that are multiplied by an sRGB colour. */
export function tinted(document: Document, { mesh, matrix }: ExportedPart, color: string): ExportedPart {
  const [red, green, blue] = channelsOf(color).map(linear);
  const copy = document.createMesh(mesh.getName());
  for (const primitive of mesh.listPrimitives()) {
    const material = primitive.getMaterial()?.clone() ?? matte(document, color);
    const [r, g, b, alpha] = material.getBaseColorFactor();
    copy.addPrimitive(
      primitive.clone().setMaterial(material.setBaseColorFactor([r * red, g * green, b * blue, alpha])),
    );
  }
  return { mesh: copy, matrix };
}
