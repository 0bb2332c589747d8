/**
 * The nodes of a scene's objects, written as glTF's plain JSON. The library keeps some kilobytes for each node, which a
 * forest of 200,000 trees cannot afford.
 */
import {
  type Document,
  Format,
  type GLTF,
  MathUtils,
  type Mesh,
  type vec3,
  type vec4,
} from '@gltf-transform/core';
import { bytesOf } from '../../files.js';
import { joinedBytes, jsonPieces, LongList } from '../../long-json.js';
import { type ExportedPart, gltfIo } from './models.js';

export interface Transform {
  readonly translation: vec3;
  readonly rotation: vec4;
  readonly scale: vec3;
}

/** One of the nodes under an object's own. Its name is the object's and the suffix. */
export interface ChildNode {
  readonly suffix: string;
  readonly mesh: Mesh;
  readonly transform?: Transform;
}

export interface ObjectNode {
  readonly children: readonly ChildNode[];
  /** It is called once, when the node is written. */
  describe(): { readonly name: string; readonly extras?: Record<string, unknown> } & Transform;
}

const identity = (): Transform => ({ translation: [0, 0, 0], rotation: [0, 0, 0, 1], scale: [1, 1, 1] });
const IDENTITY = identity();

export function childOf({ mesh, matrix }: ExportedPart, suffix: string): ChildNode {
  const transform = identity();
  if (matrix) MathUtils.decompose(matrix, transform.translation, transform.rotation, transform.scale);
  return { suffix, mesh, transform };
}

/** It leaves out what the library would. */
function nodeOf(name: string, extras: GLTF.INode['extras'], transform = IDENTITY): GLTF.INode {
  const node: GLTF.INode = { name, extras };
  for (const field of ['translation', 'rotation', 'scale'] as const)
    if (!MathUtils.eq(transform[field], IDENTITY[field])) node[field] = transform[field];
  return node;
}

const CHUNK_TYPES = { json: 0x4e4f534a, binary: 0x004e4942 };
const GLB_MAGIC = 0x46546c67;
const lengthOf = (pieces: readonly Uint8Array[]) => pieces.reduce((sum, { length }) => sum + length, 0);

function chunkOf(type: number, pieces: readonly Uint8Array[], filler: number): Uint8Array[] {
  const padded = [...pieces, new Uint8Array(-lengthOf(pieces) & 3).fill(filler)];
  return [bytesOf(Uint32Array.of(lengthOf(padded), type)), ...padded];
}

/** The document as a GLB, with the objects under its last node. `objects` is read twice, and gives the same both times. */
export async function glbWithObjects(
  document: Document,
  objects: () => Iterable<ObjectNode>,
): Promise<Uint8Array> {
  const { json, resources } = await gltfIo().writeJSON(document, { format: Format.GLB });
  const meshes = new Map(
    document
      .getRoot()
      .listMeshes()
      .map((mesh, index) => [mesh, index]),
  );
  const own = json.nodes!;
  const places: number[] = (own[own.length - 1].children = []);
  let next = own.length;
  for (const { children } of objects()) {
    places.push(next);
    next += 1 + children.length;
  }
  const nodes = new LongList(function* () {
    yield* own;
    let count = 0;
    for (const object of objects()) {
      const [{ name, extras, ...transform }, first] = [object.describe(), places[count++] + 1];
      const children = object.children.map((_, index) => first + index);
      yield Object.assign(nodeOf(name, extras, transform), children.length > 0 && { children });
      for (const { suffix, mesh, transform } of object.children)
        yield Object.assign(nodeOf(name + suffix, undefined, transform), { mesh: meshes.get(mesh) });
    }
  });
  const binary = Object.values(resources).filter(({ length }) => length > 0);
  const chunks = [
    ...chunkOf(CHUNK_TYPES.json, jsonPieces({ ...json, nodes }), 0x20),
    ...(binary.length > 0 ? chunkOf(CHUNK_TYPES.binary, binary, 0) : []),
  ];
  return joinedBytes([bytesOf(Uint32Array.of(GLB_MAGIC, 2, 12 + lengthOf(chunks))), ...chunks]);
}
