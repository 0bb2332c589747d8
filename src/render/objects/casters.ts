/**
 * What the shadow maps draw, in a fixed number of meshes however many models there are. The costliest models are drawn
 * as instances, and the objects of all the others are joined into one mesh.
 */
import { Material } from '@babylonjs/core/Materials/material.js';
import type { BaseTexture } from '@babylonjs/core/Materials/Textures/baseTexture.js';
import { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import { entryOf } from '../../base/collections.js';
import type { ModelPart, Pixels } from '../../objects/types.js';
import type { TerrainView } from '../view.js';
import type { Chosen } from './chosen.js';
import { type InstanceData, Instances, STRIDES } from './instances.js';

/** The joined mesh is made on the main thread, so it has a limit. Objects that are smallest on screen are left out. */
const MAX_JOINED_VERTICES = 200_000;
/** A blended surface casts a shadow where it is at least this opaque. */
const LEAST_ALPHA = 0.6;

/** The objects that cast a shadow with one form of a model. It stays the same object for as long as the model does. */
export interface Casters {
  readonly parts: readonly ModelPart[];
  readonly textureOf: (pixels: Pixels) => BaseTexture;
  data: InstanceData;
  readonly chosen: Chosen;
  /** Each object's reach on the screen, by its index. */
  pixels: readonly number[];
  /** Grows whenever an object moves. */
  version: number;
}

/** Triangles that one draw call can cast: all the solid parts of a model, or one that its texture cuts out. */
interface Silhouette {
  readonly id: number;
  readonly casters: Casters;
  readonly positions: Float32Array;
  readonly indices: Uint32Array;
  readonly cutOut?: { readonly uvs: Float32Array; readonly texture: Pixels; readonly cutoff: number };
  instances?: Instances;
}

/** The shadow generator draws with its own shader, and asks a material only how to cut out. */
class CasterMaterial extends Material {
  cutOut?: BaseTexture;
  alphaCutOff = 0;

  override needAlphaTesting(): boolean {
    return this.cutOut !== undefined;
  }

  override getAlphaTestTexture(): BaseTexture | null {
    return this.cutOut ?? null;
  }
}

type Triangles = Pick<Silhouette, 'positions' | 'indices'>;
const IDENTITY = Float32Array.of(1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1);

function join(pieces: readonly { triangles: Triangles; matrix: Float32Array }[]): Triangles {
  const total = (name: keyof Triangles) =>
    pieces.reduce((sum, { triangles }) => sum + triangles[name].length, 0);
  const joined = {
    positions: new Float32Array(total('positions')),
    indices: new Uint32Array(total('indices')),
  };
  let [position, index] = [0, 0];
  for (const { triangles, matrix: m } of pieces) {
    const { positions: from, indices } = triangles;
    const first = position / 3;
    for (let at = 0; at < indices.length; at++) joined.indices[index++] = first + indices[at];
    for (let at = 0; at < from.length; at += 3) {
      for (let axis = 0; axis < 3; axis++) {
        joined.positions[position++] =
          m[axis] * from[at] + m[4 + axis] * from[at + 1] + m[8 + axis] * from[at + 2] + m[12 + axis];
      }
    }
  }
  return joined;
}

/** The alpha that a part's texels need to cast a shadow. None has more than 1. */
function cutoffOf({ alphas, cutoff = 0 }: ModelPart): number {
  return alphas ? LEAST_ALPHA / alphas.reduce((most, alpha) => Math.max(most, alpha), 0) : cutoff;
}

export class CasterMeshes {
  private readonly silhouettes = new Map<Casters, Silhouette[]>();
  private readonly joined: Mesh;
  /** Names the objects that the joined mesh holds. */
  private joinedKey = '';
  private nextId = 0;

  constructor(
    private readonly view: TerrainView,
    private readonly maxMeshes: number,
  ) {
    this.joined = this.newMesh();
  }

  /** Gives the meshes that cast these shadows. Casters that were given before and are absent now are forgotten. */
  show(all: readonly Casters[]): Mesh[] {
    const present = new Set(all);
    for (const [casters, silhouettes] of this.silhouettes) {
      if (present.has(casters)) continue;
      for (const { instances } of silhouettes) instances?.dispose();
      this.silhouettes.delete(casters);
    }
    // A cut-out loses its holes when it is joined, so it goes first.
    const costOf = ({ casters, positions }: Silhouette) => casters.chosen.indices.length * positions.length;
    const ranked = all
      .filter(({ chosen }) => chosen.indices.length > 0)
      .flatMap((casters) => entryOf(this.silhouettes, casters, () => this.silhouettesOf(casters)))
      .sort((a, b) => Number(!a.cutOut) - Number(!b.cutOut) || costOf(b) - costOf(a));
    const rest = ranked.length > this.maxMeshes ? ranked.splice(this.maxMeshes - 1) : [];
    const instanced = ranked.flatMap((silhouette) => {
      silhouette.instances ??= this.instancesOf(silhouette);
      silhouette.instances.show(silhouette.casters.data, silhouette.casters.chosen);
      return silhouette.instances.meshes;
    });
    return this.showJoined(rest) ? [...instanced, this.joined] : instanced;
  }

  /** Says whether the joined mesh holds anything. */
  private showJoined(silhouettes: readonly Silhouette[]): boolean {
    let vertices = 0;
    const objects = silhouettes
      .flatMap((triangles) => triangles.casters.chosen.indices.map((index) => ({ triangles, index })))
      .sort((a, b) => b.triangles.casters.pixels[b.index] - a.triangles.casters.pixels[a.index])
      .filter(({ triangles: { positions } }) => {
        const fits = vertices + positions.length / 3 <= MAX_JOINED_VERTICES;
        if (fits) vertices += positions.length / 3;
        return fits;
      })
      .sort((a, b) => a.triangles.id - b.triangles.id || a.index - b.index);
    const key = objects
      .map(({ triangles, index }) => [triangles.id, triangles.casters.version, index])
      .join();
    if (objects.length > 0 && key !== this.joinedKey) {
      this.joinedKey = key;
      const pieces = objects.map(({ triangles, index }) => ({
        triangles,
        matrix: triangles.casters.data.matrix.slice(STRIDES.matrix * index, STRIDES.matrix * (index + 1)),
      }));
      // Its vertices are measured from its first object, so they stay exact far from the origin.
      const origin = pieces[0].matrix.slice(12, 15);
      for (const { matrix } of pieces) origin.forEach((metres, axis) => (matrix[12 + axis] -= metres));
      const { positions, indices } = join(pieces);
      this.joined.position.fromArray(origin);
      this.joined.setVerticesData('position', positions).setIndices(indices, null);
    }
    return objects.length > 0;
  }

  private silhouettesOf(casters: Casters): Silhouette[] {
    const solid: ModelPart[] = [];
    const shapes: (Triangles & Pick<Silhouette, 'cutOut'>)[] = [];
    for (const part of casters.parts) {
      const { positions, indices, texture, uvs } = part;
      const cutoff = cutoffOf(part);
      if (cutoff > 1) continue;
      if (texture && uvs && cutoff > 0) shapes.push({ positions, indices, cutOut: { uvs, texture, cutoff } });
      else solid.push(part);
    }
    if (solid.length > 0) shapes.push(join(solid.map((triangles) => ({ triangles, matrix: IDENTITY }))));
    return shapes.map((shape) => ({ ...shape, casters, id: this.nextId++ }));
  }

  private instancesOf({ positions, indices, cutOut, casters }: Silhouette): Instances {
    const mesh = this.newMesh();
    mesh.setVerticesData('position', positions).setIndices(indices, null);
    if (cutOut) {
      const material = mesh.material as CasterMaterial;
      [material.cutOut, material.alphaCutOff] = [casters.textureOf(cutOut.texture), cutOut.cutoff];
      mesh.setVerticesData('uv', cutOut.uvs);
    }
    return new Instances([mesh], ['matrix']);
  }

  private newMesh(): Mesh {
    const mesh = new Mesh('casters', this.view.scene);
    mesh.parent = this.view.root;
    mesh.material = new CasterMaterial('casters', this.view.scene);
    mesh.material.backFaceCulling = false;
    // No camera sees it.
    mesh.layerMask = 0;
    mesh.doNotSyncBoundingInfo = true;
    mesh.isPickable = false;
    return mesh;
  }
}
