/** Rewrites a model so that a reader needs fewer extensions for it, or none. */
import { Accessor, type Document, type Mesh, type Node, Primitive } from '@gltf-transform/core';
import { transformed, tripleAt, unit } from '../../base/vectors.js';
import { DRACO, MESHOPT } from './document.js';
import { checkTriangles } from './limits.js';
import {
  copiesOf,
  cornersOf,
  INSTANCING,
  isMirror,
  matrixOfCopy,
  triangleCount,
  turnNormal,
} from './parts.js';

const QUANTIZATION = 'KHR_mesh_quantization';
/** A reader that does not know one of these loses a part of a material's look, and nothing else. */
const OF_LOOKS = /^(KHR_materials_(?!variants)\w+|KHR_texture_transform|EXT_texture_webp)$/;

function floatsOf(accessor: Accessor): Float32Array<ArrayBuffer> {
  const floats = new Float32Array(accessor.getCount() * accessor.getElementSize());
  for (let index = 0; index < accessor.getCount(); index++) {
    floats.set(accessor.getElement(index, [] as number[]), index * accessor.getElementSize());
  }
  return floats;
}

function toFloats(accessor: Accessor): void {
  if (accessor.getComponentType() === Accessor.ComponentType.FLOAT) return;
  accessor.setArray(floatsOf(accessor)).setNormalized(false);
}

/** Leaves one named scene, one buffer, and nothing that needs a decoder. */
export function normalize(document: Document, name: string): void {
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

type Matrix = ArrayLike<number>;

/** One vertex's value of an attribute, in a copy that the matrix places. */
function moved(semantic: string, value: Float32Array, matrix: Matrix): ArrayLike<number> {
  if (semantic === 'POSITION') return transformed(matrix, tripleAt(value, 0));
  if (semantic === 'NORMAL') return turnNormal(matrix, tripleAt(value, 0));
  if (semantic !== 'TANGENT') return value;
  return [...unit(transformed(matrix, tripleAt(value, 0), 0)), isMirror(matrix) ? -value[3] : value[3]];
}

/** A primitive that holds the triangles of another once for each matrix. */
function repeated(document: Document, primitive: Primitive, matrices: readonly Matrix[]): Primitive {
  const accessor = () => document.createAccessor().setBuffer(document.getRoot().listBuffers()[0]);
  const corners = Array.from({ length: triangleCount(primitive) }, (_, at) => cornersOf(primitive, at));
  // Primitives may share a long list of vertices, of which each uses a few.
  const used = [...new Set(corners.flat())];
  const places = new Map(used.map((vertex, place) => [vertex, place]));
  const indices = matrices.flatMap((matrix, copy) =>
    (isMirror(matrix) ? corners.map((triangle) => triangle.toReversed()) : corners)
      .flat()
      .map((vertex) => copy * used.length + places.get(vertex)!),
  );
  const result = document.createPrimitive().setMode(Primitive.Mode.TRIANGLES);
  for (const semantic of primitive.listSemantics()) {
    const attribute = primitive.getAttribute(semantic)!;
    const [once, size] = [floatsOf(attribute), attribute.getElementSize()];
    const all = new Float32Array(matrices.length * used.length * size);
    for (const [copy, matrix] of matrices.entries()) {
      for (const [place, vertex] of used.entries()) {
        const value = once.subarray(vertex * size, (vertex + 1) * size);
        all.set(moved(semantic, value, matrix), (copy * used.length + place) * size);
      }
    }
    if (!/^(JOINTS|WEIGHTS)_/.test(semantic))
      result.setAttribute(semantic, accessor().setType(attribute.getType()).setArray(all));
  }
  return result
    .setIndices(accessor().setArray(new Uint32Array(indices)))
    .setMaterial(primitive.getMaterial());
}

/** A node's instances as one mesh. A node for each would multiply by the objects that use the model. */
function joinedCopies(document: Document, node: Node, mesh: Mesh): Mesh | null {
  const primitives = mesh.listPrimitives().filter((primitive) => triangleCount(primitive) > 0);
  if (primitives.length === 0) return null;
  checkTriangles(copiesOf(node) * primitives.reduce((sum, each) => sum + triangleCount(each), 0));
  const matrices = Array.from({ length: copiesOf(node) }, (_, copy) => matrixOfCopy(node, copy));
  const joined = document.createMesh(mesh.getName());
  for (const primitive of primitives) joined.addPrimitive(repeated(document, primitive, matrices));
  return joined;
}

/** After `normalize`, makes a model one that every reader opens with all its triangles: it requires no extension. */
export function makePortable(document: Document): void {
  const root = document.getRoot();
  for (const node of root.listNodes()) {
    const mesh = node.getMesh();
    if (mesh && node.getExtension(INSTANCING))
      node
        .setMesh(joinedCopies(document, node, mesh))
        .setWeights([])
        .setSkin(null);
  }
  if (root.listExtensionsUsed().some(({ extensionName }) => extensionName.startsWith('KHR_accessor_float'))) {
    for (const accessor of root.listAccessors())
      if (accessor.getComponentType() > Accessor.ComponentType.FLOAT) toFloats(accessor);
  }
  for (const extension of root.listExtensionsUsed()) {
    if (OF_LOOKS.test(extension.extensionName)) extension.setRequired(false);
    else extension.dispose();
  }
}
