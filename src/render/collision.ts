/** Full-resolution ground for whatever walks or falls. It exists only around one place, whatever the camera sees. */
import '@babylonjs/core/Collisions/collisionCoordinator.js';
import { Material } from '@babylonjs/core/Materials/material.js';
import { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import { SubMesh } from '@babylonjs/core/Meshes/subMesh.js';
import { Signal } from '../base/signal.js';
import type { Point3 } from '../base/vectors.js';
import type { Samples, TerrainChange } from '../terrain/source.js';
import { type Block, blockBounds, gridKey, overlaps, tileBounds } from '../terrain/space.js';
import { type TransformNode, VertexBuffer } from './babylon.js';
import { around, toMetres } from './geometry.js';
import { PatchData } from './ground/patch-data.js';
import type { PatchStreamer } from './ground/patch-streamer.js';
import { Patch } from './ground/patch.js';
import { groundOn } from './ground/raycast.js';
import { GRID_VERTICES, PATCH_CELLS, PATCH_SIDE, Topology } from './ground/topology.js';

/** Cells along the side of a submesh. Babylon tests the triangles of only those that a collider is near. */
const CHUNK_CELLS = 8;
const CHUNKS = PATCH_CELLS / CHUNK_CELLS;

interface Solid {
  readonly patch: Patch;
  /** Made when `meshes` is read, and dropped when the block changes. */
  mesh?: Mesh;
}

/** The same triangles as are drawn at full detail, without those of holes. */
function buildMesh(patch: Patch, data: PatchData, root: TransformNode): Mesh {
  const positions = new Float32Array(3 * GRID_VERTICES);
  for (let vertex = 0; vertex < GRID_VERTICES; vertex++) {
    positions[3 * vertex] = (vertex % PATCH_SIDE) * patch.spacing;
    positions[3 * vertex + 1] = data.vertices[2 * vertex];
    positions[3 * vertex + 2] = Math.floor(vertex / PATCH_SIDE) * patch.spacing;
  }
  const drawn = Topology.FULL.indices(1);
  const indices = new Uint16Array(6 * PATCH_CELLS * PATCH_CELLS);
  const starts = [0];
  for (let chunk = 0, count = 0; chunk < CHUNKS * CHUNKS; chunk++) {
    for (let cell = 0; cell < CHUNK_CELLS * CHUNK_CELLS; cell++) {
      const x = (chunk % CHUNKS) * CHUNK_CELLS + (cell % CHUNK_CELLS);
      const z = Math.floor(chunk / CHUNKS) * CHUNK_CELLS + Math.floor(cell / CHUNK_CELLS);
      if (data.isHole(x, z)) continue;
      for (let corner = 0; corner < 6; corner++) indices[count++] = drawn[6 * (z * PATCH_CELLS + x) + corner];
    }
    starts.push(count);
  }

  const mesh = new Mesh(`collision ${patch.x},${patch.z}`, root.getScene());
  mesh.parent = root;
  mesh.position.set(patch.box.minX, 0, patch.box.minZ);
  // Babylon's rays and colliders pass over a mesh that has no material.
  mesh.material =
    root.getScene().getMaterialByName('collision') ?? new Material('collision', root.getScene());
  mesh.isVisible = false;
  mesh.checkCollisions = true;
  mesh.setVerticesData(VertexBuffer.PositionKind, positions);
  mesh.setIndices(indices.subarray(0, starts.at(-1)));
  mesh.releaseSubMeshes();
  for (const [chunk, end] of starts.slice(1).entries()) {
    if (end > starts[chunk]) SubMesh.AddToMesh(0, 0, GRID_VERTICES, starts[chunk], end - starts[chunk], mesh);
  }
  mesh.computeWorldMatrix(true);
  return mesh;
}

export class Collision {
  /** A block has been loaded, or has changed. */
  readonly rebuilt = new Signal<Block>();
  private readonly solids = new Map<number, Solid>();
  private readonly unsubscribe: () => void;
  private area = around(0, 0, -1);
  private loading?: Promise<void>;

  constructor(private readonly view: { readonly streamer: PatchStreamer; readonly root: TransformNode }) {
    this.unsubscribe = view.streamer.invalidated.on((change) => this.invalidate(change));
  }

  /** One invisible mesh a block, for Babylon's own collisions. Read it again after `rebuilt`. */
  get meshes(): Mesh[] {
    return [...this.solids.values()].flatMap((solid) =>
      solid.patch.data ? (solid.mesh ??= buildMesh(solid.patch, solid.patch.data, this.view.root)) : [],
    );
  }

  /** Keeps the blocks within `radius` metres of a place and no others. Resolves once they are up to date. */
  keepAround(x: number, z: number, radius: number): Promise<void> {
    this.area = around(x, z, radius);
    this.chooseBlocks();
    return this.refresh();
  }

  /** Undefined over a hole, off the land, and where no block is loaded. */
  groundAt(x: number, z: number): { height: number; normal: Point3 } | undefined {
    for (const { patch } of this.solids.values()) {
      const ground = patch.data && groundOn({ patch, data: patch.data, step: 1, morph: 0 }, x, z);
      if (ground) return ground.isHole ? undefined : ground;
    }
    return undefined;
  }

  dispose(): void {
    this.unsubscribe();
    for (const { mesh } of this.solids.values()) mesh?.dispose();
    this.solids.clear();
  }

  private chooseBlocks(): void {
    const { blocks = [], cell = 1 } = this.view.streamer.layout ?? {};
    const area = toMetres(this.area, 1 / cell);
    const wanted = new Map(
      blocks.filter((block) => overlaps(area, blockBounds(block))).map((block) => [gridKey(...block), block]),
    );
    for (const [key, { patch, mesh }] of this.solids) {
      if (wanted.has(key) && patch.spacing === cell) continue;
      mesh?.dispose();
      this.solids.delete(key);
    }
    for (const [key, [x, z]] of wanted) {
      if (!this.solids.has(key)) this.solids.set(key, { patch: new Patch(0, x, z, cell) });
    }
  }

  private invalidate({ tiles, layout }: TerrainChange): void {
    if (layout) this.chooseBlocks();
    for (const { patch } of this.solids.values()) {
      const vertices = blockBounds([patch.x, patch.z]);
      patch.isStale ||= tiles === 'all' || tiles.some((tile) => overlaps(vertices, tileBounds(tile)));
    }
    void this.refresh();
  }

  private stale(): Solid[] {
    return [...this.solids.values()].filter(({ patch }) => patch.isStale);
  }

  /** Resolves after the load that covers what is stale now; a stream of changes must not keep it waiting. */
  private async refresh(): Promise<void> {
    await this.loading;
    if (this.stale().length > 0) this.loading ??= this.load().finally(() => (this.loading = undefined));
    await this.loading;
  }

  private async load(): Promise<void> {
    const solids = this.stale();
    for (const { patch } of solids) patch.isStale = false;
    const samples = await this.view.streamer.sample(solids.map(({ patch }) => patch.request));
    for (const [index, blockSamples] of samples?.entries() ?? []) this.fill(solids[index], blockSamples);
  }

  private fill(solid: Solid, samples: Samples): void {
    const { patch } = solid;
    (patch.data ??= new PatchData(Topology.FULL)).fill(samples, patch.spacing);
    solid.mesh?.dispose();
    solid.mesh = undefined;
    this.rebuilt.emit([patch.x, patch.z]);
  }
}
