/** A model as Babylon.js meshes and materials. */
import { Material } from '@babylonjs/core/Materials/material.js';
import { ShaderMaterial } from '@babylonjs/core/Materials/shaderMaterial.js';
import { RawTexture } from '@babylonjs/core/Materials/Textures/rawTexture.js';
import { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import type { ModelPart } from '../../objects/types.js';
import { Vector3 } from '../babylon.js';
import { declarations } from '../gpu.js';
import type { TerrainView } from '../view.js';
import { Instances } from './instances.js';
import type { Model } from './placement.js';
import { SHADOW, SOLID } from './shaders.js';

/** After the shadows' group, so that no shadow falls on its own object. */
export const OBJECT_GROUP = 1;

const STYLE_DEFINES = { shape: '#define RULED', imported: '#define TWO_SIDED' };
const UNIFORM_TYPES = declarations(
  { vertex: SOLID.vertexSource + SHADOW.vertexSource, fragment: SOLID.fragmentSource },
  'uniform',
);

function bindView(material: ShaderMaterial, { stage, lens: { eye }, scene }: TerrainView): void {
  stage.gpu.setUniforms(
    { effect: material.getEffect(), types: UNIFORM_TYPES },
    {
      ...stage.frame?.uniforms,
      worldEye: [eye.x, eye.y, eye.z],
      sceneEye: scene.activeCamera!.position.asArray(),
    },
  );
}

function meshWith(
  view: TerrainView,
  material: ShaderMaterial,
  positions: Float32Array | number[],
  indices: Uint32Array | number[],
): Mesh {
  const mesh = new Mesh('objects', view.scene);
  mesh.setVerticesData('position', positions).setIndices(indices, null);
  mesh.material = material;
  material.sideOrientation = Material.CounterClockWiseSideOrientation;
  mesh.alwaysSelectAsActiveMesh = mesh.doNotSyncBoundingInfo = true;
  mesh.isPickable = false;
  material.onBindObservable.add(() => bindView(material, view));
  return mesh;
}

function partMesh(view: TerrainView, part: ModelPart, { style }: Model): Mesh {
  const { texture, uvs } = part;
  const material = new ShaderMaterial('objects', view.scene, SOLID, {
    attributes: ['position', 'normal', 'albedo', 'tint', 'accent', ...(texture ? ['uv'] : [])],
    uniforms: [...UNIFORM_TYPES.keys()],
    samplers: texture ? ['picture'] : [],
    defines: [...(texture ? ['#define TEXTURED'] : []), ...(style ? [STYLE_DEFINES[style]] : [])],
  });
  material.backFaceCulling = style !== 'imported';
  const mesh = meshWith(view, material, part.positions, part.indices);
  mesh.renderingGroupId = OBJECT_GROUP;
  mesh.setVerticesData('normal', part.normals).setVerticesData('albedo', part.colors, false, 3);
  if (texture && uvs) {
    const picture = RawTexture.CreateRGBATexture(
      new Uint8Array(texture.data.buffer),
      texture.width,
      texture.height,
      view.scene,
    );
    picture.wrapU = picture.wrapV = RawTexture.WRAP_ADDRESSMODE;
    material.setTexture('picture', picture).setFloat('cutoff', part.cutoff ?? 0);
    mesh.setVerticesData('uv', uvs);
  }
  return mesh;
}

function shadowMesh(view: TerrainView, { bounds: { min, max }, shadow, style, parts }: Model): Mesh {
  const material = new ShaderMaterial('shadows', view.scene, SHADOW, {
    attributes: ['position', 'ground'],
    uniforms: [...UNIFORM_TYPES.keys()],
    defines: style === 'shape' ? ['#define CONVEX'] : [],
    needAlphaBlending: true,
  });
  material.backFaceCulling = style === 'shape';
  material.setVector3(
    'shape',
    new Vector3((max[0] - min[0] + max[2] - min[2]) / 4, Math.max(0, max[1]), shadow),
  );
  if (style === 'shape') return meshWith(view, material, parts[0].positions, parts[0].indices);
  return meshWith(view, material, [-1, 0, -1, 1, 0, -1, -1, 0, 1, 1, 0, 1], [0, 2, 1, 1, 2, 3]);
}

export type ModelMeshes = Readonly<Record<'near' | 'far' | 'shadows', Instances>>;

export function meshesOf(view: TerrainView, model: Model): ModelMeshes {
  const solid = (parts: readonly ModelPart[]) =>
    new Instances(
      parts.map((part) => partMesh(view, part, model)),
      ['matrix', 'tint', 'accent'],
    );
  return {
    near: solid(model.parts),
    far: solid(model.far ? [model.far] : []),
    shadows: new Instances(model.shadow > 0 ? [shadowMesh(view, model)] : [], ['matrix', 'ground']),
  };
}
