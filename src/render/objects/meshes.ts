/** A model as Babylon.js meshes and materials. */
import { Material } from '@babylonjs/core/Materials/material.js';
import { ShaderMaterial } from '@babylonjs/core/Materials/shaderMaterial.js';
import { RawTexture } from '@babylonjs/core/Materials/Textures/rawTexture.js';
import { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import { RADIANS } from '../../base/angles.js';
import { entryOf } from '../../base/collections.js';
import type { Point3 } from '../../base/vectors.js';
import { withFoliage } from '../../objects/foliage.js';
import type { ModelPart, Pixels } from '../../objects/types.js';
import { Engine } from '../babylon.js';
import { declarations, type Shader, type Uniforms } from '../gpu.js';
import { GROUPS } from '../stage.js';
import type { TerrainView } from '../view.js';
import { Instances } from './instances.js';
import type { Model } from './placement.js';
import { OPAQUE_ALPHA, PATCH, SOLID } from './shaders.js';

/** Takes the point `from` to `to`, and turns all else around it by `turn` degrees clockwise. */
export interface Carriage {
  readonly from: Point3;
  readonly to: Point3;
  readonly turn: number;
}

function carriageUniforms(carriage: Carriage | undefined): Uniforms {
  if (!carriage) return { carryTurn: [1, 0], carryShift: [0, 0, 0] };
  const { from, to, turn } = carriage;
  const [cos, sin] = [Math.cos(turn * RADIANS), Math.sin(turn * RADIANS)];
  const carryShift = [to.x - cos * from.x + sin * from.z, to.y - from.y, to.z - sin * from.x - cos * from.z];
  return { carryTurn: [cos, sin], carryShift };
}

interface MeshOptions {
  readonly shader: Shader;
  /** The names to define in it, where they are true. */
  readonly features: Readonly<Record<string, unknown>>;
  readonly uniforms: Uniforms;
  readonly carriage: () => Carriage | undefined;
  /** Each attribute's values, and how many a vertex has. Those without values are left out. */
  readonly attributes: Readonly<Record<string, readonly [Float32Array | number[] | undefined, number]>>;
  readonly indices: Uint32Array | number[];
  readonly blends: boolean;
}

function meshWith(view: TerrainView, options: MeshOptions): { mesh: Mesh; material: ShaderMaterial } {
  const { scene, stage } = view;
  const { shader, features, uniforms, carriage, attributes, indices, blends } = options;
  const types = declarations(shader, 'uniform');
  const sources = { vertexSource: shader.vertex, fragmentSource: shader.fragment };
  const material = new ShaderMaterial('objects', scene, sources, {
    // Babylon adds the matrix's attributes itself.
    attributes: [...declarations(shader, 'attribute').keys()].filter((name) => !name.startsWith('world')),
    uniforms: [...types.keys()],
    samplers: [...types.keys()].filter((name) => types.get(name)?.startsWith('sampler')),
    defines: Object.keys(features).flatMap((name) => (features[name] ? `#define ${name} 1` : [])),
    needAlphaBlending: blends,
  });
  material.sideOrientation = Material.CounterClockWiseSideOrientation;
  material.onBindObservable.add(() => {
    const { eye } = view.lens;
    stage.gpu.setUniforms(
      { effect: material.getEffect(), types },
      {
        ...stage.frame?.uniforms,
        ...stage.gpu.globals,
        ...uniforms,
        ...carriageUniforms(carriage()),
        worldEye: [eye.x, eye.y, eye.z],
        sceneEye: scene.activeCamera!.position.asArray(),
        hasAccents: !view.isPresenting,
      },
    );
  });
  const mesh = new Mesh('objects', scene);
  for (const [name, [values, size]] of Object.entries(attributes))
    if (values) mesh.setVerticesData(name, values, false, size);
  mesh.setIndices(indices, null);
  mesh.material = material;
  mesh.alwaysSelectAsActiveMesh = mesh.doNotSyncBoundingInfo = true;
  mesh.isPickable = false;
  return { mesh, material };
}

/** A patch marks the pixels that it darkens in the stencil, and no other patch darkens them again. */
function patchMesh(
  view: TerrainView,
  { bounds: { min, max }, shadow, style, parts }: Model,
  carriage: MeshOptions['carriage'],
): Mesh {
  const isConvex = style === 'shape';
  const { mesh, material } = meshWith(view, {
    shader: PATCH,
    features: { CONVEX: isConvex },
    uniforms: { shape: [(max[0] - min[0] + max[2] - min[2]) / 4, Math.max(0, max[1]), shadow] },
    carriage,
    attributes: { position: [isConvex ? parts[0].positions : [-1, 0, -1, 1, 0, -1, -1, 0, 1, 1, 0, 1], 3] },
    indices: isConvex ? parts[0].indices : [0, 2, 1, 1, 2, 3],
    blends: true,
  });
  material.backFaceCulling = isConvex;
  Object.assign(material.stencil, {
    enabled: true,
    func: Engine.NOTEQUAL,
    backFunc: Engine.NOTEQUAL,
    funcRef: 1,
  });
  return mesh;
}

/** Blender marks a whole model as blended for the sake of a few texels. What is opaque in it must still hide things. */
const isPartlyOpaque = ({ alphas, texture }: ModelPart): boolean =>
  !alphas ||
  (alphas.some((alpha) => alpha >= OPAQUE_ALPHA) &&
    (texture?.data.some((byte, index) => index % 4 === 3 && byte >= 255 * OPAQUE_ALPHA) ?? true));

export class ModelMeshes {
  readonly near: Instances;
  readonly far: Instances;
  /** The stand-ins for shadows, where there are no shadow maps. */
  readonly patches: Instances;
  /** The blended parts, once for each run of objects that is drawn in its own turn. */
  readonly blended: Instances[] = [];
  readonly hasBlended: boolean;
  /** Moves all the instances as one rigid body, in the shaders. */
  carriage?: Carriage;
  private readonly textures = new Map<Pixels, RawTexture>();
  private foliageColor?: string;

  constructor(
    private readonly view: TerrainView,
    private readonly model: Model,
  ) {
    this.near = this.instancesOf(model.parts.filter(isPartlyOpaque), false);
    this.far = this.instancesOf(model.far ? [model.far] : [], false);
    const hasPatch = model.shadow > 0 && !view.quality.hasShadowMaps;
    this.patches = new Instances(hasPatch ? [patchMesh(view, model, () => this.carriage)] : [], [
      'matrix',
      'ground',
    ]);
    this.hasBlended = model.parts.some(({ alphas }) => alphas);
  }

  get all(): Instances[] {
    return [this.near, this.far, this.patches, ...this.blended];
  }

  readonly textureOf = (pixels: Pixels): RawTexture =>
    entryOf(this.textures, pixels, () => {
      const { data, width, height } = pixels;
      const texture = RawTexture.CreateRGBATexture(
        new Uint8Array(data.buffer),
        width,
        height,
        this.view.scene,
      );
      texture.wrapU = texture.wrapV = RawTexture.WRAP_ADDRESSMODE;
      return texture;
    });

  blendedRun(run: number): Instances {
    const parts = this.model.parts.filter(({ alphas }) => alphas);
    return (this.blended[run] ??= this.instancesOf(parts, true));
  }

  /** Does nothing unless the model is a built-in plant. */
  setFoliage(color: string | undefined): void {
    const { isPlant, parts, far } = this.model;
    if (!isPlant || color === this.foliageColor) return;
    this.foliageColor = color;
    this.near.meshes[0].setVerticesData('albedo', withFoliage(parts[0], color).colors, false, 3);
    if (far) this.far.meshes[0].setVerticesData('albedo', withFoliage(far, color).colors, false, 3);
  }

  dispose(): void {
    for (const resource of [...this.all, ...this.textures.values()]) resource.dispose();
  }

  private instancesOf(parts: readonly ModelPart[], blends: boolean): Instances {
    const meshes = parts.map((part) => this.partMesh(part, blends));
    return new Instances(meshes, ['matrix', 'tint', 'accent']);
  }

  private partMesh(part: ModelPart, blends: boolean): Mesh {
    const { texture, alphas, normalMap, emissiveMap, emission = [0, 0, 0] } = part;
    const { style } = this.model;
    const { mesh, material } = meshWith(this.view, {
      shader: SOLID,
      features: {
        RICH: this.view.quality.hasShadowMaps,
        RULED: style === 'shape',
        TWO_SIDED: style === 'imported',
        TEXTURED: texture,
        BUMPED: normalMap,
        GLOW_MAPPED: emissiveMap,
        FADED: alphas,
        BLENDED: blends,
      },
      uniforms: {
        picture: texture && this.textureOf(texture),
        normalMap: normalMap && this.textureOf(normalMap.texture),
        emissiveMap: emissiveMap && this.textureOf(emissiveMap.texture),
        cutoff: alphas ? OPAQUE_ALPHA : (part.cutoff ?? 0),
        normalScale: part.normalScale ?? 1,
        emission,
      },
      carriage: () => this.carriage,
      attributes: {
        position: [part.positions, 3],
        normal: [part.normals, 3],
        albedo: [part.colors, 3],
        opacity: [alphas, 1],
        uv: [part.uvs, 2],
        normalUv: [normalMap?.uvs, 2],
        emissiveUv: [emissiveMap?.uvs, 2],
      },
      indices: part.indices,
      blends,
    });
    mesh.renderingGroupId = blends ? GROUPS.blended : GROUPS.solid;
    material.backFaceCulling = style !== 'imported';
    // The far side of a glass thing is drawn before its near side.
    material.separateCullingPass = blends;
    return mesh;
  }
}
