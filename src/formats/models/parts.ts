/** Flattens a glTF scene into plain triangles, one part for each look. Skinned meshes take their rest pose. */
import {
  type Accessor,
  type Document,
  type Material,
  MathUtils,
  type mat4,
  type Node,
  Primitive,
  type TextureInfo,
} from '@gltf-transform/core';
import type { EmissiveStrength, InstancedMesh, Transform, Transmission } from '@gltf-transform/extensions';
import { InputError } from '../../base/input-error.js';
import { cross, dot, normalOf, plus, transformed, type Triple, tripleAt, unit } from '../../base/vectors.js';
import type { ModelPart } from '../../objects/types.js';
import { checkTriangles } from './limits.js';

/** Its textures are still PNG, JPEG or WebP files. */
export type PackedPart = ModelPart<Uint8Array>;

const { TRIANGLES, TRIANGLE_STRIP, TRIANGLE_FAN } = Primitive.Mode;

function elementOf(accessor: Accessor | null, index: number, fallback: number[]): number[] {
  return accessor?.getElement(index, [] as number[]) ?? fallback;
}

export function triangleCount(primitive: Primitive): number {
  const count = (primitive.getIndices() ?? primitive.getAttribute('POSITION'))?.getCount() ?? 0;
  const mode = primitive.getMode();
  if (mode === TRIANGLES) return Math.floor(count / 3);
  return mode === TRIANGLE_STRIP || mode === TRIANGLE_FAN ? Math.max(0, count - 2) : 0;
}

export function cornersOf(primitive: Primitive, triangle: number): number[] {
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

export const INSTANCING = 'EXT_mesh_gpu_instancing';
const instancesOf = (node: Node) => node.getExtension<InstancedMesh>(INSTANCING);
export const copiesOf = (node: Node): number => instancesOf(node)?.listAttributes()[0]?.getCount() ?? 1;

/** Where one of a node's instances stands within the node. */
export function matrixOfCopy(node: Node, copy: number): ArrayLike<number> {
  const part = <T>(name: string, fallback: number[]) =>
    elementOf(instancesOf(node)!.getAttribute(name), copy, fallback) as T;
  return MathUtils.compose(
    part('TRANSLATION', [0, 0, 0]),
    part('ROTATION', [0, 0, 0, 1]),
    part('SCALE', [1, 1, 1]),
    [] as unknown as mat4,
  );
}

const matrixOf = (node: Node, copy: number): ArrayLike<number> =>
  instancesOf(node) ? product(node.getWorldMatrix(), matrixOfCopy(node, copy)) : node.getWorldMatrix();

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

export const isMirror = (matrix: ArrayLike<number>): boolean =>
  dot(cross(tripleAt(matrix, 0), tripleAt(matrix, 4)), tripleAt(matrix, 8)) < 0;

/** Through the inverse transpose, so that normals survive uneven scales. */
export function turnNormal(matrix: ArrayLike<number>, [x, y, z]: Triple): Triple {
  const [a, b, c] = [0, 4, 8].map((column) => tripleAt(matrix, column));
  const sign = isMirror(matrix) ? -1 : 1;
  return unit(
    plus(plus(plus([0, 0, 0], cross(b, c), sign * x), cross(c, a), sign * y), cross(a, b), sign * z),
  );
}

function uvReader(primitive: Primitive, info: TextureInfo | null | undefined): (vertex: number) => number[] {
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

/** Clear glass still hides this share of what is behind it, or it could not be seen. */
const GLASS_OPACITY = 0.2;

function opacityOf(material: Material | null): number {
  const transmission = material?.getExtension<Transmission>('KHR_materials_transmission');
  const alpha = material?.getAlphaMode() === 'BLEND' ? material.getAlpha() : 1;
  return alpha * (1 - (1 - GLASS_OPACITY) * (transmission?.getTransmissionFactor() ?? 0));
}

/** What triangles must have in common to be drawn in one call. Colours go into the vertices. */
function lookOf(material: Material | null) {
  const strength = material?.getExtension<EmissiveStrength>('KHR_materials_emissive_strength');
  const [red, green, blue] = (material?.getEmissiveFactor() ?? [0, 0, 0]).map(
    (light) => light * (strength?.getEmissiveStrength() ?? 1),
  );
  const texture = material?.getBaseColorTexture()?.getImage() ?? undefined;
  const isMasked = texture !== undefined && material?.getAlphaMode() === 'MASK';
  return {
    texture,
    normalTexture: material?.getNormalTexture()?.getImage() ?? undefined,
    emissiveTexture: (red + green + blue > 0 && material?.getEmissiveTexture()?.getImage()) || undefined,
    cutoff: isMasked ? material.getAlphaCutoff() : 0,
    isBlended: material?.getAlphaMode() === 'BLEND' || opacityOf(material) < 1,
    normalScale: material?.getNormalScale() ?? 1,
    ...{ red, green, blue },
  };
}

type PartLook = ReturnType<typeof lookOf>;

const isSameLook = (a: PartLook, b: PartLook): boolean =>
  (Object.keys(a) as (keyof PartLook)[]).every((name) => a[name] === b[name]);

const ARRAYS = [
  'positions',
  'normals',
  'colors',
  'alphas',
  'uvs',
  'normalUvs',
  'emissiveUvs',
  'indices',
] as const;

class PartBuilder {
  private readonly arrays = Object.fromEntries(ARRAYS.map((name) => [name, [] as number[]]));

  constructor(readonly look: PartLook) {}

  add(node: Node, primitive: Primitive, copy: number): void {
    const { positions, normals, colors, alphas, uvs, normalUvs, emissiveUvs, indices } = this.arrays;
    const { look } = this;
    const material = primitive.getMaterial();
    const [position, normal, color] = ['POSITION', 'NORMAL', 'COLOR_0'].map((name) =>
      primitive.getAttribute(name),
    );
    const poseOf = poser(node, primitive, copy);
    const [uvOf, normalUvOf, emissiveUvOf] = [
      material?.getBaseColorTextureInfo(),
      material?.getNormalTextureInfo(),
      material?.getEmissiveTextureInfo(),
    ].map((info) => uvReader(primitive, info));
    const [factor, opacity] = [material?.getBaseColorFactor() ?? [1, 1, 1], opacityOf(material)];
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
        if (look.isBlended) alphas.push(opacity * (elementOf(color, vertex, []).at(3) ?? 1));
        if (look.texture) uvs.push(...uvOf(vertex));
        if (look.normalTexture) normalUvs.push(...normalUvOf(vertex));
        if (look.emissiveTexture) emissiveUvs.push(...emissiveUvOf(vertex));
      }
    }
  }

  build(): PackedPart {
    const { texture, normalTexture, emissiveTexture, cutoff, isBlended, normalScale, red, green, blue } =
      this.look;
    const floats = (name: (typeof ARRAYS)[number]) => Float32Array.from(this.arrays[name]);
    const positions = floats('positions');
    if (!positions.every(Number.isFinite))
      throw new InputError('its triangles use vertices that are missing or not numbers.');
    return {
      positions,
      normals: floats('normals'),
      colors: floats('colors'),
      indices: Uint32Array.from(this.arrays.indices),
      ...(texture && { uvs: floats('uvs'), texture, cutoff }),
      ...(isBlended && { alphas: floats('alphas') }),
      ...(normalTexture && { normalMap: { texture: normalTexture, uvs: floats('normalUvs') }, normalScale }),
      ...(red + green + blue > 0 && { emission: [red, green, blue] as const }),
      ...(emissiveTexture && { emissiveMap: { texture: emissiveTexture, uvs: floats('emissiveUvs') } }),
    };
  }
}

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
    const look = lookOf(primitive.getMaterial());
    let builder = builders.find((other) => isSameLook(other.look, look));
    if (!builder) builders.push((builder = new PartBuilder(look)));
    for (let copy = 0; copy < copiesOf(node); copy++) builder.add(node, primitive, copy);
  }
  return builders.map((builder) => builder.build());
}
