/** Objects' models as glTF: alone, or as meshes of a scene. */
import {
  Buffer,
  Document,
  type GLTF,
  type mat4,
  type Material,
  type Mesh,
  type Primitive,
  type Property,
  TextureInfo,
  WebIO,
} from '@gltf-transform/core';
import { linearOfSrgb } from '../../srgb.js';
import { ALL_EXTENSIONS } from '@gltf-transform/extensions';
import { glbJsonOf } from '../../../objects/models.js';
import type { PlainMesh } from '../../../objects/types.js';
import { channelsOf } from '../../../terrain/paint/layers.js';
import type { SceneModel } from '../../export-scene.js';
import { readPortableModel } from '../../models/index.js';
import { INSTANCING } from '../../models/parts.js';
import { extensionOfStored } from '../../textures/pixels.js';
import { memoized } from '../memo.js';
import { withPalette } from './palette.js';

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

/** A matte material that shows a PNG or a JPEG once. */
export function pictured(document: Document, name: string, picture: Uint8Array): Material {
  const type = extensionOfStored(picture) === 'jpg' ? 'image/jpeg' : 'image/png';
  const texture = document.createTexture(name).setMimeType(type).setImage(picture);
  const material = matte(document, name).setBaseColorTexture(texture);
  const { CLAMP_TO_EDGE } = TextureInfo.WrapMode;
  material.getBaseColorTextureInfo()!.setWrapS(CLAMP_TO_EDGE).setWrapT(CLAMP_TO_EDGE);
  return material;
}

function addMesh(document: Document, name: string, mesh: PlainMesh): Mesh {
  const { attributes, indices, png } = withPalette(mesh);
  const material = pictured(document, name, png);
  // Mipmaps would mix the colours of unrelated triangles.
  material
    .getBaseColorTextureInfo()!
    .setMinFilter(TextureInfo.MinFilter.LINEAR)
    .setMagFilter(TextureInfo.MagFilter.LINEAR);
  return document
    .createMesh(name)
    .addPrimitive(addPrimitive(document, attributes, indices).setMaterial(material));
}

/** The stored bytes, unless some readers would refuse them or lose copies. */
async function portableGlb(glb: Uint8Array, name: string): Promise<Uint8Array> {
  const { extensionsRequired = [], extensionsUsed = [] } = glbJsonOf(glb) as GLTF.IGLTF;
  if (extensionsRequired.length === 0 && !extensionsUsed.includes(INSTANCING)) return glb;
  return gltfIo().writeBinary(await readPortableModel(glb, name));
}

export async function modelGlb(model: SceneModel): Promise<Uint8Array> {
  // A model that we cannot read goes out as it came, since it harms only its own file.
  if ('glb' in model) return portableGlb(model.glb, model.name).catch(() => model.glb);
  const document = newDocument();
  const node = document.createNode(model.name).setMesh(addMesh(document, model.name, model.mesh));
  document.getRoot().getDefaultScene()!.addChild(node);
  return gltfIo().writeBinary(document);
}

/** Returns the function that copies a property of `source`, with all that it refers to, into `target`. */
function copier(target: Document, source: Document): <T extends Property>(property: T) => T {
  for (const used of source.getRoot().listExtensionsUsed()) {
    target.createExtension(used.constructor as Parameters<Document['createExtension']>[0]);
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
  const source = await memoized(model, 'document', undefined, () => readPortableModel(model.glb, model.name));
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

export const linear = (byte: number): number => linearOfSrgb(byte / 255);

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
