import '@babylonjs/core/Meshes/thinInstanceMesh.js';
import type { Mesh } from '@babylonjs/core/Meshes/mesh.js';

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

  show(source: InstanceData, chosen: readonly number[]): void {
    for (const mesh of this.meshes) mesh.setEnabled(chosen.length > 0);
    if (chosen.length === 0 || this.meshes.length === 0) return;
    const fits = this.data !== undefined && STRIDES.matrix * chosen.length <= this.data.matrix.length;
    const data = (this.data = fits ? this.data! : allocate(chosen.length));
    for (const kind of this.kinds) {
      const [from, to, stride] = [source[kind], data[kind], STRIDES[kind]];
      for (let slot = 0; slot < chosen.length; slot++) {
        for (let part = 0; part < stride; part++)
          to[stride * slot + part] = from[stride * chosen[slot] + part];
      }
    }
    for (const mesh of this.meshes) {
      if (!fits)
        for (const kind of this.kinds) mesh.thinInstanceSetBuffer(kind, data[kind], STRIDES[kind], false);
      mesh.thinInstanceCount = chosen.length;
      if (fits) for (const kind of this.kinds) mesh.thinInstanceBufferUpdated(kind);
    }
  }

  dispose(): void {
    for (const mesh of this.meshes) {
      mesh.material?.dispose();
      mesh.dispose();
    }
  }
}
