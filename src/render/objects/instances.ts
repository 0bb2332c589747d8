import '@babylonjs/core/Meshes/thinInstanceMesh.js';
import type { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import { RADIANS } from '../../base/angles.js';
import type { Point3 } from '../../base/vectors.js';
import type { Chosen } from './chosen.js';

/** Floats an instance, by attribute. */
export const STRIDES = { matrix: 16, tint: 3, accent: 4, ground: 4 } as const;
export type InstanceKind = keyof typeof STRIDES;
export type InstanceData = Record<InstanceKind, Float32Array>;

/** With room to grow. */
export function allocate(count: number): InstanceData {
  const arrays = Object.entries(STRIDES).map(([kind, stride]) => [
    kind,
    new Float32Array(stride * Math.ceil(1.5 * count + 8)),
  ]);
  return Object.fromEntries(arrays) as InstanceData;
}

/** Takes the point `from` to `to`, and turns all else around it by `turn` degrees clockwise. */
export interface Carriage {
  readonly from: Point3;
  readonly to: Point3;
  readonly turn: number;
}

/** Writes where the first `count` instances of `rest` are once they are carried, with the ground that they stand on. */
export function carryInstances(
  rest: Pick<InstanceData, 'matrix' | 'ground'>,
  { matrix, ground }: InstanceData,
  count: number,
  { from, to, turn }: Carriage,
): void {
  const [cos, sin] = [Math.cos(turn * RADIANS), Math.sin(turn * RADIANS)];
  const [east, up, south] = [
    to.x - cos * from.x + sin * from.z,
    to.y - from.y,
    to.z - sin * from.x - cos * from.z,
  ];
  // A column ends in 1 if it is a place, and in 0 if it is a direction or belongs to a hidden instance.
  for (let column = 0; column < STRIDES.matrix * count; column += 4) {
    const isPlace = rest.matrix[column + 3];
    matrix[column] = cos * rest.matrix[column] - sin * rest.matrix[column + 2] + isPlace * east;
    matrix[column + 1] = rest.matrix[column + 1] + isPlace * up;
    matrix[column + 2] = sin * rest.matrix[column] + cos * rest.matrix[column + 2] + isPlace * south;
  }
  for (let start = 0; start < STRIDES.ground * count; start += STRIDES.ground) {
    ground[start] = rest.ground[start] + up;
    ground[start + 1] = cos * rest.ground[start + 1] - sin * rest.ground[start + 2];
    ground[start + 2] = sin * rest.ground[start + 1] + cos * rest.ground[start + 2];
  }
}

/** Meshes that are drawn as thin instances, one draw call each, for a choice of a batch's objects. */
export class Instances {
  private data?: InstanceData;
  /** The list that the buffers hold, and how many of its patches. */
  private shown?: { readonly patched: readonly number[]; readonly count: number };

  constructor(
    readonly meshes: readonly Mesh[],
    private readonly kinds: readonly InstanceKind[],
  ) {
    for (const mesh of meshes) mesh.setEnabled(false);
  }

  /** False while a shader compiles. Throws if one cannot. */
  get isReady(): boolean {
    return this.meshes.every((mesh) => {
      const error = mesh.subMeshes[0].effect?.getCompilationError();
      if (error) throw new Error(`A shader did not compile: ${error}`);
      return !mesh.isEnabled() || mesh.isReady(true, true);
    });
  }

  show(source: InstanceData, { indices, patched }: Chosen): void {
    const { meshes, shown } = this;
    for (const mesh of meshes) mesh.setEnabled(indices.length > 0);
    if (indices.length === 0 || meshes.length === 0) return;
    this.shown = { patched, count: patched.length };
    const fits = this.data !== undefined && STRIDES.matrix * indices.length <= this.data.matrix.length;
    const data = (this.data = fits ? this.data! : allocate(indices.length));
    if (fits && shown?.patched === patched) {
      for (const slot of patched.slice(shown.count))
        if (slot < indices.length) this.upload(source, data, indices[slot], slot);
      for (const mesh of meshes) mesh.thinInstanceCount = indices.length;
      return;
    }
    for (const kind of this.kinds) {
      const [from, to, stride] = [source[kind], data[kind], STRIDES[kind]];
      for (let slot = 0; slot < indices.length; slot++) {
        for (let part = 0; part < stride; part++)
          to[stride * slot + part] = from[stride * indices[slot] + part];
      }
    }
    for (const mesh of meshes) {
      if (!fits)
        for (const kind of this.kinds) mesh.thinInstanceSetBuffer(kind, data[kind], STRIDES[kind], false);
      mesh.thinInstanceCount = indices.length;
      if (fits) for (const kind of this.kinds) mesh.thinInstanceBufferUpdated(kind);
    }
  }

  dispose(): void {
    for (const mesh of this.meshes) {
      mesh.material?.dispose();
      mesh.dispose();
    }
  }

  /** Babylon's own partial update forgets the rest of the buffer, which it needs if the context is ever lost. */
  private upload(source: InstanceData, data: InstanceData, index: number, slot: number): void {
    for (const kind of this.kinds) {
      const stride = STRIDES[kind];
      const floats = source[kind].subarray(stride * index, stride * (index + 1));
      data[kind].set(floats, stride * slot);
      for (const mesh of this.meshes) {
        const buffer = mesh.getVertexBuffer(kind === 'matrix' ? 'world0' : kind)!.getBuffer()!;
        mesh.getEngine().updateDynamicVertexBuffer(buffer, floats, floats.byteLength * slot);
      }
    }
  }
}
