/** Flattens a glTF scene into plain triangles, one part for each texture. Skinned meshes take their rest pose. */
import {
  type Accessor,
  type Document,
  type Material,
  MathUtils,
  type mat4,
  type Node,
  Primitive,
} from '@gltf-transform/core';
import type { InstancedMesh, Transform } from '@gltf-transform/extensions';
import { InputError } from '../../base/input-error.js';
import { cross, dot, normalOf, plus, transformed, type Triple, tripleAt, unit } from '../../base/vectors.js';
import type { ModelPart } from '../../objects/types.js';
import { checkTriangles } from './limits.js';

/** Its texture is still a PNG, JPEG or WebP file. */
export type PackedPart = ModelPart<Uint8Array>;

const { TRIANGLES, TRIANGLE_STRIP, TRIANGLE_FAN } = Primitive.Mode;

function elementOf(accessor: Accessor | null, index: number, fallback: number[]): number[] {
  return accessor?.getElement(index, [] as number[]) ?? fallback;
}

function triangleCount(primitive: Primitive): number {
  const count = (primitive.getIndices() ?? primitive.getAttribute('POSITION'))?.getCount() ?? 0;
  const mode = primitive.getMode();
  if (mode === TRIANGLES) return Math.floor(count / 3);
  return mode === TRIANGLE_STRIP || mode === TRIANGLE_FAN ? Math.max(0, count - 2) : 0;
}

function cornersOf(primitive: Primitive, triangle: number): number[] {
  const [mode, indices, odd] = [primitive.getMode(), primitive.getIndices(), triangle % 2];
  const places =
    mode === TRIANGLES
      ? [3 * triangle, 3 * triangle + 1, 3 * triangle + 2]
      : mode === TRIANGLE_FAN
        ? [0, triangle + 1, triangle + 2]
        : [triangle, triangle + 1 + odd, triangle + 2 - odd];
  return indices ? places.map((place) => indices.getScalar(place)) : places;
}

const product = (a: ArrayLike<number>, b: ArrayLike<number>): number[] =>
  [0, 4, 8, 12].flatMap((column) => [...transformed(a, tripleAt(b, column), b[column + 3]), b[column + 3]]);

const instancesOf = (node: Node) => node.getExtension<InstancedMesh>('EXT_mesh_gpu_instancing');
const copiesOf = (node: Node): number => instancesOf(node)?.listAttributes()[0]?.getCount() ?? 1;

function matrixOf(node: Node, copy: number): ArrayLike<number> {
  const instances = instancesOf(node);
  if (!instances) return node.getWorldMatrix();
  const part = <T>(name: string, fallback: number[]) =>
    elementOf(instances.getAttribute(name), copy, fallback) as T;
  const own = MathUtils.compose(
    part('TRANSLATION', [0, 0, 0]),
    part('ROTATION', [0, 0, 0, 1]),
    part('SCALE', [1, 1, 1]),
    [] as unknown as mat4,
  );
  return product(node.getWorldMatrix(), own);
}

/** Gives each vertex its matrix. */
function poser(node: Node, primitive: Primitive, copy: number): (vertex: number) => ArrayLike<number> {
  const [skin, joints, weights] = [
    node.getSkin(),
    primitive.getAttribute('JOINTS_0'),
    primitive.getAttribute('WEIGHTS_0'),
  ];
  if (!skin || !joints || !weights) {
    const matrix = matrixOf(node, copy);
    return () => matrix;
  }
  const bones = skin.listJoints().map((joint, index) => {
    const unbind = skin.getInverseBindMatrices()?.getElement(index, [] as number[]);
    return unbind ? product(joint.getWorldMatrix(), unbind) : joint.getWorldMatrix();
  });
  return (vertex) => {
    const [used, shares] = [elementOf(joints, vertex, []), elementOf(weights, vertex, [])];
    return Array.from({ length: 16 }, (_, cell) =>
      used.reduce((sum, bone, index) => sum + shares[index] * (bones[bone]?.[cell] ?? 0), 0),
    );
  };
}

/** Through the inverse transpose, so that normals survive uneven scales. */
function turnNormal(matrix: ArrayLike<number>, [x, y, z]: Triple): Triple {
  const [a, b, c] = [0, 4, 8].map((column) => tripleAt(matrix, column));
  const sign = dot(cross(a, b), c) < 0 ? -1 : 1;
  return unit(
    plus(plus(plus([0, 0, 0], cross(b, c), sign * x), cross(c, a), sign * y), cross(a, b), sign * z),
  );
}

function uvReader(primitive: Primitive): (vertex: number) => number[] {
  const info = primitive.getMaterial()?.getBaseColorTextureInfo();
  const transform = info?.getExtension<Transform>('KHR_texture_transform');
  const uvs = primitive.getAttribute(`TEXCOORD_${transform?.getTexCoord() ?? info?.getTexCoord() ?? 0}`);
  const [[du, dv], [su, sv], angle] = [
    transform?.getOffset() ?? [0, 0],
    transform?.getScale() ?? [1, 1],
    transform?.getRotation() ?? 0,
  ];
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  return (vertex) => {
    const [u, v] = elementOf(uvs, vertex, [0, 0]);
    return [du + cos * su * u + sin * sv * v, dv - sin * su * u + cos * sv * v];
  };
}

class PartBuilder {
  private readonly arrays = { positions: [], normals: [], colors: [], uvs: [], indices: [] } as Record<
    'positions' | 'normals' | 'colors' | 'uvs' | 'indices',
    number[]
  >;

  constructor(
    readonly texture: Uint8Array | undefined,
    readonly cutoff: number,
  ) {}

  add(node: Node, primitive: Primitive, copy: number): void {
    const { positions, normals, colors, uvs, indices } = this.arrays;
    const [position, normal, color] = ['POSITION', 'NORMAL', 'COLOR_0'].map((name) =>
      primitive.getAttribute(name),
    );
    const [poseOf, uvOf] = [poser(node, primitive, copy), uvReader(primitive)];
    const factor = primitive.getMaterial()?.getBaseColorFactor() ?? [1, 1, 1];
    const placeOf = (vertex: number) =>
      transformed(poseOf(vertex), tripleAt(elementOf(position, vertex, []), 0));
    const added = new Map<number, number>();
    for (let triangle = 0, count = triangleCount(primitive); triangle < count; triangle++) {
      const corners = cornersOf(primitive, triangle);
      // Without normals a mesh is flat-shaded, so its triangles share no vertex.
      const flat = normal
        ? undefined
        : normalOf(placeOf(corners[0]), placeOf(corners[1]), placeOf(corners[2]));
      for (const vertex of corners) {
        const known = flat ? undefined : added.get(vertex);
        indices.push(known ?? positions.length / 3);
        if (known !== undefined) continue;
        added.set(vertex, positions.length / 3);
        positions.push(...placeOf(vertex));
        normals.push(...(flat ?? turnNormal(poseOf(vertex), tripleAt(elementOf(normal, vertex, []), 0))));
        colors.push(
          ...elementOf(color, vertex, [1, 1, 1])
            .slice(0, 3)
            .map((light, channel) => light * factor[channel]),
        );
        if (this.texture) uvs.push(...uvOf(vertex));
      }
    }
  }

  build(): PackedPart {
    const { arrays, texture, cutoff } = this;
    const [positions, normals, colors, uvs] = [
      arrays.positions,
      arrays.normals,
      arrays.colors,
      arrays.uvs,
    ].map((values) => Float32Array.from(values));
    if (!positions.every(Number.isFinite))
      throw new InputError('its triangles use vertices that are missing or not numbers.');
    return {
      positions,
      normals,
      colors,
      indices: Uint32Array.from(arrays.indices),
      ...(texture && { uvs, texture, cutoff }),
    };
  }
}

/** Blended materials are drawn as cut-outs. */
const cutoffOf = (material: Material | null): number =>
  ({ OPAQUE: 0, MASK: material?.getAlphaCutoff() ?? 0, BLEND: 0.3 })[material?.getAlphaMode() ?? 'OPAQUE'];

export function partsOf(document: Document): PackedPart[] {
  const root = document.getRoot();
  const drawn: [Node, Primitive][] = [];
  (root.getDefaultScene() ?? root.listScenes().at(0))?.traverse((node) => {
    for (const primitive of node.getMesh()?.listPrimitives() ?? [])
      if (triangleCount(primitive) > 0) drawn.push([node, primitive]);
  });
  if (drawn.length === 0) throw new InputError('its scene has no triangles.');
  checkTriangles(
    drawn.reduce((sum, [node, primitive]) => sum + copiesOf(node) * triangleCount(primitive), 0),
  );

  const builders: PartBuilder[] = [];
  for (const [node, primitive] of drawn) {
    const texture = primitive.getMaterial()?.getBaseColorTexture()?.getImage() ?? undefined;
    const cutoff = texture ? cutoffOf(primitive.getMaterial()) : 0;
    let builder = builders.find((other) => other.texture === texture && other.cutoff === cutoff);
    if (!builder) builders.push((builder = new PartBuilder(texture, cutoff)));
    for (let copy = 0; copy < copiesOf(node); copy++) builder.add(node, primitive, copy);
  }
  return builders.map((builder) => builder.build());
}
