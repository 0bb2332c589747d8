/** Reads an FBX as it stands, in metres and with y up. A skinned mesh takes the pose in which it was bound. */
import { Matrix, Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import {
  type FBXModelData,
  type FBXSceneData,
  interpretFBX,
} from '@babylonjs/loaders/FBX/interpreter/fbxInterpreter.js';
import type { FBXGeometryData } from '@babylonjs/loaders/FBX/interpreter/geometry.js';
import { isPbrShaderType, mapColor, mapScalar } from '@babylonjs/loaders/FBX/interpreter/materialModel.js';
import type { FBXMaterialData, FBXTextureRef } from '@babylonjs/loaders/FBX/interpreter/materials.js';
import {
  computeFBXGeometricMatrix,
  computeFBXLocalMatrix,
} from '@babylonjs/loaders/FBX/interpreter/transform.js';
import { plus, size, transformed, type Triple, tripleAt } from '../../base/vectors.js';
import type { NamedFile } from '../files.js';
import { openFbx } from './fbx-tree.js';
import { checkTriangles } from './limits.js';
import { isMirror, turnNormal } from './parts.js';
import { plainMaterial, type StaticMaterial, type StaticMesh, type Surface } from './static-model.js';
import type { TextureSource } from './texture-shelf.js';

/** The steps into which each span of a curved surface is cut. */
const CURVE_STEPS = 4;
/** The names that game engines give to collision shapes and to simpler levels of detail. */
const COLLISION_SHAPE = /^(UCX|UBX|UCP|USP)_/;
const COARSE_LEVEL = /_LOD[1-9]\d*$/i;

/** FBX's ways for a node to take on its parent's scale, beside along its own axes. */
const [INHERITS_WHOLE, INHERITS_NO_SCALE] = [1, 2];

/** Where a node stands in the file's own space. */
interface Frame {
  readonly matrix: Matrix;
  /** The same without the node's own scale. */
  readonly unscaled: Matrix;
  readonly scale: Vector3;
  /** The part of `scale` that it took from its parent. */
  readonly inherited: Vector3;
}

function frameOf(node: FBXModelData, parent: Frame): Frame {
  const isWhole = node.inheritType === INHERITS_WHOLE;
  const inherited = isWhole
    ? Vector3.One()
    : node.inheritType === INHERITS_NO_SCALE
      ? parent.inherited
      : parent.scale;
  const scale = Vector3.FromArray(node.scale).multiply(inherited);
  const place = computeFBXLocalMatrix(node).getTranslation();
  const unscaled = computeFBXLocalMatrix({ ...node, scale: [1, 1, 1] })
    .setTranslation(isWhole ? place : place.multiply(parent.scale))
    .multiply(isWhole ? parent.matrix : parent.unscaled);
  return { matrix: Matrix.Scaling(scale.x, scale.y, scale.z).multiply(unscaled), unscaled, scale, inherited };
}

/** From the file's axes and unit, which it gives in centimetres. */
function toMetresAndYUp(scene: FBXSceneData): Matrix {
  const axes = [scene.coordAxis, scene.upAxis, scene.frontAxis];
  const signs = [scene.coordAxisSign, scene.upAxisSign, scene.frontAxisSign];
  const isStated = axes.toSorted().join() === '0,1,2';
  const cells = new Array<number>(16).fill(0).with(15, 1);
  for (const to of [0, 1, 2])
    cells[4 * (isStated ? axes[to] : to) + to] =
      ((isStated && signs[to] < 0 ? -1 : 1) * (scene.unitScaleFactor || 1)) / 100;
  return Matrix.FromArray(cells);
}

interface PlacedGeometry {
  readonly node: FBXModelData;
  readonly geometry: FBXGeometryData;
  readonly matrix: ArrayLike<number>;
}

/** The meshes that a game would show from close by. */
function shownIn(scene: FBXSceneData): PlacedGeometry[] {
  const conversion = toMetresAndYUp(scene);
  const bindPoses = new Map(scene.skins.map((skin) => [skin.geometryId, skin.meshBindPoseMatrix]));
  const all: PlacedGeometry[] = [];
  const visit = (node: FBXModelData, parent: Frame) => {
    const { geometry } = node;
    const frame = frameOf(node, parent);
    if (geometry) {
      const bound = bindPoses.get(geometry.id);
      const matrix = computeFBXGeometricMatrix(
        node.geometricTranslation,
        node.geometricRotation,
        node.geometricScaling,
      )
        .multiply(bound ? Matrix.FromArray(bound) : frame.matrix)
        .multiply(conversion);
      all.push({ node, geometry, matrix: matrix.m });
    }
    for (const child of node.lodGroup ? node.children.slice(0, 1) : node.children) visit(child, frame);
  };
  const [identity, one] = [Matrix.Identity(), Vector3.One()];
  for (const node of scene.rootModels)
    visit(node, { matrix: identity, unscaled: identity, scale: one, inherited: one });
  const shown = all.filter(({ node: { name } }) => !COLLISION_SHAPE.test(name) && !COARSE_LEVEL.test(name));
  return shown.length > 0 ? shown : all;
}

const mean = ([red, green, blue]: Triple) => (red + green + blue) / 3;

function opacityOf({ model, properties }: FBXMaterialData): number {
  if (isPbrShaderType(model.shaderType))
    return model.features.opacity?.enabled ? mean(mapColor(model.pbr.opacity) ?? [1, 1, 1]) : 1;
  const clearness =
    (mapScalar(model.fbx.transparencyFactor) ?? 0) * mean(mapColor(model.fbx.transparencyColor) ?? [1, 1, 1]);
  // Writers disagree on these, and nobody means a material to be invisible.
  return (properties.opacity ?? 1 - clearness) || 1;
}

function materialOf(source: FBXMaterialData, from: string): StaticMaterial {
  const { pbr, fbx } = source.model;
  const firstOf = (...maps: ({ texture?: FBXTextureRef } | undefined)[]): TextureSource | undefined => {
    const texture = maps.find((map) => map?.texture)?.texture;
    const paths = texture ? [texture.relativeFileName, texture.fileName].filter(Boolean) : [];
    if (!texture || (paths.length === 0 && !texture.embeddedData)) return undefined;
    return {
      paths,
      from,
      embedded: texture.embeddedData ?? undefined,
      scale: texture.uvScaling,
      offset: texture.uvTranslation,
    };
  };
  return {
    name: source.name,
    color: mapColor(pbr.baseColor) ?? mapColor(fbx.diffuseColor) ?? plainMaterial('').color,
    opacity: opacityOf(source),
    emission: plus([0, 0, 0], mapColor(pbr.emissionColor) ?? [0, 0, 0], mapScalar(pbr.emissionFactor) ?? 1),
    colorMap: firstOf(pbr.baseColor, fbx.diffuseColor),
    opacityMap: firstOf(pbr.opacity, fbx.transparencyColor, fbx.transparencyFactor),
    emissiveMap: firstOf(pbr.emissionColor, fbx.emissionColor),
    bumpMap: firstOf(pbr.normalMap, fbx.normalMap, fbx.bump),
  };
}

/** The triangles that start at the given places in the geometry's indices, with only the vertices that they use. */
function surfaceOf(
  { geometry, matrix }: PlacedGeometry,
  starts: readonly number[],
  uvSet: string | undefined,
): Surface {
  const places = new Map<number, number>();
  const turn = isMirror(matrix) ? [0, 2, 1] : [0, 1, 2];
  const indices = new Uint32Array(3 * starts.length).map((_, at) => {
    const vertex = geometry.indices[starts[Math.floor(at / 3)] + turn[at % 3]];
    if (!places.has(vertex)) places.set(vertex, places.size);
    return places.get(vertex)!;
  });
  const gathered = (width: number, valuesOf: (vertex: number) => ArrayLike<number>) => {
    const all = new Float32Array(width * places.size);
    for (const [vertex, place] of places) all.set(valuesOf(vertex), width * place);
    return all;
  };
  const { positions, normals, colors } = geometry;
  const uvs = geometry.uvSets.find(({ name }) => name === uvSet)?.data ?? geometry.uvs;
  const normalAt = (given: Float64Array, vertex: number) => {
    const normal = turnNormal(matrix, tripleAt(given, 3 * vertex));
    return size(normal) > 0 ? normal : [0, 1, 0];
  };
  return {
    indices,
    positions: gathered(3, (vertex) => transformed(matrix, tripleAt(positions, 3 * vertex))),
    ...(normals?.some(Boolean) && { normals: gathered(3, (vertex) => normalAt(normals, vertex)) }),
    ...(uvs && { uvs: gathered(2, (vertex) => [uvs[2 * vertex] || 0, uvs[2 * vertex + 1] || 0]) }),
    // A layer of colours that nobody painted is black.
    ...(colors?.some((value, at) => at % 4 < 3 && value > 0) && {
      colors: gathered(3, (vertex) => tripleAt(colors, 4 * vertex)),
    }),
  };
}

export function readFbx({ name, bytes }: NamedFile): StaticMesh[] {
  const scene = interpretFBX(openFbx(bytes), { nurbsSubdivision: CURVE_STEPS });
  const shown = shownIn(scene);
  checkTriangles(shown.reduce((sum, { geometry }) => sum + geometry.indices.length / 3, 0));
  const materials = new Map(scene.materials.map((source) => [source, materialOf(source, name)]));
  return shown.map((placed) => {
    const { node, geometry } = placed;
    const starts = new Map<FBXMaterialData | undefined, number[]>();
    for (let start = 0; start < geometry.indices.length; start += 3) {
      const source = node.materials.at(geometry.materialIndices?.[start / 3] ?? 0) ?? node.materials.at(0);
      if (!starts.has(source)) starts.set(source, []);
      starts.get(source)!.push(start);
    }
    const surfaces = [...starts].map(([source, list]) => ({
      ...surfaceOf(placed, list, source?.model.pbr.baseColor?.texture?.uvSetName),
      material: source && materials.get(source),
    }));
    return { name: node.name, surfaces };
  });
}
