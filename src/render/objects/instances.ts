import '@babylonjs/core/Meshes/thinInstanceMesh.js';
import type { Mesh } from '@babylonjs/core/Meshes/mesh.js';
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
