/** Turns a patch's samples into what the GPU draws and the rays hit. */
import { KernelRuntime } from '../../terrain/kernels/runtime.js';
import type { Samples } from '../../terrain/source.js';
import { COARSEST_DETAIL, GRID_VERTICES, PATCH_SIDE, type Topology } from './topology.js';

/** Samples beyond each side of a patch. They make its normals, and their mipmaps, equal its neighbours'. */
export const SAMPLE_MARGIN = 3;
export const SAMPLE_SIDE = PATCH_SIDE + 2 * SAMPLE_MARGIN - 1;
/** The textures cover the samples but for the outermost. */
export const TEXTURE_MARGIN = SAMPLE_MARGIN - 1;
export const TEXTURE_SIDE = SAMPLE_SIDE - 2;
/** The height of a skirt's foot where the world ends, and the skirt becomes a wall. */
export const WALL = -1e9;

const TEXELS = TEXTURE_SIDE * TEXTURE_SIDE;
const FIRST_SAMPLE = SAMPLE_MARGIN * SAMPLE_SIDE + SAMPLE_MARGIN;

/** Made on first use, and shared by all patches. */
let runtime: KernelRuntime | undefined;

export class PatchData {
  /** Two floats a vertex: its height, and the height of the ground there once the vertex is dropped. */
  readonly vertices: Float32Array;
  /** One texel a vertex: the normal's x and z as bytes, over |x| + |y| + |z|. */
  readonly normals = new Uint16Array(TEXELS);
  /** For each k, a bound in metres on how far the ground moves when only every 2^k-th vertex is kept. */
  readonly errors = new Float64Array(COARSEST_DETAIL + 1);
  /** The weights of layers 0–3 and of layers 4–7, as two RGBA images. */
  paint?: [Uint8Array, Uint8Array];
  holes?: Uint8Array;
  minHeight = 0;
  maxHeight = 0;
  /** Counts the fills. */
  version = 0;

  constructor(readonly topology: Topology) {
    this.vertices = new Float32Array(2 * topology.vertexCount);
  }

  get byteLength(): number {
    const arrays = [this.vertices, this.normals, ...(this.paint ?? []), this.holes];
    return arrays.reduce((sum, array) => sum + (array?.byteLength ?? 0), 0);
  }

  /** `samples` has SAMPLE_SIDE² vertices, `spacing` metres apart. */
  fill({ heights, paint, holes }: Samples, spacing: number): void {
    this.runKernels((runtime ??= new KernelRuntime()), heights, spacing);
    this.fillSkirts(heights);
    this.paint = paint && cropLayers(paint, this.paint);
    this.holes = holes && cropHoles(holes, this.holes);
    this.version++;
  }

  /** The drawn height of a vertex that `step` keeps, a share `morph` of the way to twice that step. */
  heightOf(x: number, z: number, step: number, morph: number): number {
    const index = 2 * (z * PATCH_SIDE + x);
    const height = this.vertices[index];
    return (x | z) & step && morph > 0 ? height + (this.vertices[index + 1] - height) * morph : height;
  }

  isHole(x: number, z: number): boolean {
    return this.holes?.[(z + TEXTURE_MARGIN) * TEXTURE_SIDE + x + TEXTURE_MARGIN] === 1;
  }

  private runKernels(runtime: KernelRuntime, heights: Float32Array, spacing: number): void {
    runtime.withScratch(() => {
      const sizes = [heights.byteLength, 8 * GRID_VERTICES, 2 * TEXELS, 4 * (2 + COARSEST_DETAIL)];
      const [samples, vertices, normals, figures] = sizes.map((bytes) => runtime.scratch(bytes));
      const rowBytes = 4 * SAMPLE_SIDE;
      runtime.floats(samples, heights.length).set(heights);
      runtime.kernels.patchVertices(vertices, samples + 4 * FIRST_SAMPLE, rowBytes, figures);
      runtime.kernels.patchNormals(normals, samples + rowBytes + 4, rowBytes, TEXTURE_SIDE, spacing);
      this.vertices.set(runtime.floats(vertices, 2 * GRID_VERTICES));
      this.normals.set(new Uint16Array(runtime.words.buffer, normals, TEXELS));
      const [min, max, ...moves] = runtime.floats(figures, 2 + COARSEST_DETAIL);
      [this.minHeight, this.maxHeight] = min <= max ? [min, max] : [0, 0];
      for (const [k, move] of moves.entries()) this.errors[k + 1] = this.errors[k] + move;
    });
  }

  private fillSkirts(heights: Float32Array): void {
    const { vertices } = this;
    let foot = 2 * GRID_VERTICES;
    for (const { x, z, stepX, stepZ, cells } of this.topology.edges) {
      const along = stepZ * SAMPLE_SIDE + stepX;
      let outside = FIRST_SAMPLE + (z + stepX) * SAMPLE_SIDE + x - stepZ;
      let top = 2 * (z * PATCH_SIDE + x);
      for (let i = 0; i <= cells; i++) {
        const isWall = Number.isNaN(
          heights[i > 0 ? outside - along : outside] + heights[i < cells ? outside + along : outside],
        );
        vertices[foot++] = isWall ? WALL : vertices[top];
        vertices[foot++] = isWall ? WALL : vertices[top + 1];
        outside += along;
        top += 2 * (stepZ * PATCH_SIDE + stepX);
      }
    }
  }
}

function cropLayers(
  paint: Uint8Array,
  images: [Uint8Array, Uint8Array] = [new Uint8Array(4 * TEXELS), new Uint8Array(4 * TEXELS)],
): [Uint8Array, Uint8Array] {
  const aligned = paint.byteOffset % 4 === 0 ? paint : paint.slice();
  const words = new Int32Array(aligned.buffer, aligned.byteOffset, aligned.length / 4);
  const low = new Int32Array(images[0].buffer);
  const high = new Int32Array(images[1].buffer);
  for (let z = 0, texel = 0; z < TEXTURE_SIDE; z++) {
    let word = 2 * ((z + 1) * SAMPLE_SIDE + 1);
    for (const end = texel + TEXTURE_SIDE; texel < end; texel++) {
      low[texel] = words[word++];
      high[texel] = words[word++];
    }
  }
  return images;
}

function cropHoles(holes: Uint8Array, image: Uint8Array = new Uint8Array(TEXELS)): Uint8Array {
  for (let z = 0; z < TEXTURE_SIDE; z++) {
    const first = (z + 1) * SAMPLE_SIDE + 1;
    image.set(holes.subarray(first, first + TEXTURE_SIDE), z * TEXTURE_SIDE);
  }
  return image;
}
