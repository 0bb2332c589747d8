/** The ground as Babylon collision meshes, at full resolution. They exist only for the blocks around one place. */
import type { AbstractEngine } from '@babylonjs/core/Engines/abstractEngine.js';
import type { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import { Signal } from '../../base/signal.js';
import type { Triple } from '../../base/vectors.js';
import type { SampleRequest, Samples, TerrainChange } from '../../terrain/source.js';
import {
  type Block,
  BLOCK_CELLS,
  blockBounds,
  gridKey,
  MAX_HEIGHT_METRES,
  overlaps,
  tileBounds,
} from '../../terrain/space.js';
import { Scene } from '../babylon.js';
import { around, toMetres } from '../geometry.js';
import type { PatchStreamer } from '../ground/patch-streamer.js';
import { castAtMeshes, collisionMesh, type MeshHit, type MeshPart, surfaceUnder } from './collision-mesh.js';

const BLOCK_SIDE = BLOCK_CELLS + 1;
/** Cells along the side of a square that is one mesh. A whole block would take most of a frame to rebuild. */
const SQUARE_CELLS = 32;
/** Where each square starts along a block's side. */
const SQUARES = Array.from({ length: BLOCK_CELLS / SQUARE_CELLS }, (_, index) => index * SQUARE_CELLS);
/** Cells along the side of one part of a mesh. */
const PART_CELLS = 8;
const PART_SIDE = PART_CELLS + 1;

interface KeptBlock {
  readonly block: Block;
  /** Metres along a cell's side. */
  readonly cell: number;
  /** The terrain has changed since its samples were asked for. */
  isStale: boolean;
  samples?: Samples;
  /** By the key of their square. Each is made from the samples when something first comes near it. */
  readonly meshes: Map<number, Mesh | undefined>;
}

function requestOf({ block }: KeptBlock): SampleRequest {
  const { minX: x, minZ: z } = blockBounds(block);
  return { x, z, columns: BLOCK_SIDE, rows: BLOCK_SIDE, surface: true, previews: true };
}

const squaresAlong = (middle: number, reach: number): number[] =>
  SQUARES.filter((start) => start <= middle + reach && start + SQUARE_CELLS >= middle - reach);

function dropMeshes({ meshes }: KeptBlock): void {
  for (const mesh of meshes.values()) mesh?.dispose();
  meshes.clear();
}

/** A square's triangles, as they are drawn at full detail, without those of holes. */
function partsOf(
  { block, cell }: KeptBlock,
  { heights, holes }: Samples,
  west: number,
  north: number,
): MeshPart[] {
  const { minX, minZ } = blockBounds(block);
  const parts: MeshPart[] = [];
  for (let top = north; top < north + SQUARE_CELLS; top += PART_CELLS) {
    for (let left = west; left < west + SQUARE_CELLS; left += PART_CELLS) {
      const [positions, indices]: number[][] = [[], []];
      for (let z = top, vertex = 0; z <= top + PART_CELLS; z++) {
        for (let x = left; x <= left + PART_CELLS; x++, vertex++) {
          positions.push((minX + x) * cell, heights[z * BLOCK_SIDE + x], (minZ + z) * cell);
          if (x === left + PART_CELLS || z === top + PART_CELLS || holes?.[z * BLOCK_SIDE + x]) continue;
          const south = vertex + PART_SIDE;
          indices.push(vertex, south + 1, vertex + 1, vertex, south, south + 1);
        }
      }
      if (indices.length > 0) parts.push({ positions, indices });
    }
  }
  return parts;
}

export class Collision {
  /** A block has been loaded, or has changed. */
  readonly rebuilt = new Signal<Block>();
  /** Holds all collision meshes. It is never drawn, so it needs no floating origin. */
  readonly scene: Scene;
  private readonly kept = new Map<number, KeptBlock>();
  private readonly unsubscribe: () => void;
  private area = around(0, 0, -1);
  private loading?: Promise<void>;

  constructor(
    private readonly streamer: PatchStreamer,
    engine: AbstractEngine,
  ) {
    this.scene = new Scene(engine, { virtual: true });
    this.scene.useRightHandedSystem = true;
    this.scene.detachControl();
    this.unsubscribe = streamer.invalidated.on((change) => this.invalidate(change));
  }

  /** Keeps the blocks within `radius` metres of a place and no others. Resolves once they are up to date. */
  keepAround(x: number, z: number, radius: number): Promise<void> {
    this.area = around(x, z, radius);
    this.chooseBlocks();
    return this.refresh();
  }

  /** The meshes of the kept blocks within `radius` metres of a place. A change to a block replaces its meshes. */
  meshesNear(x: number, z: number, radius: number): Mesh[] {
    const meshes: Mesh[] = [];
    for (const kept of this.kept.values()) {
      const { minX, minZ } = blockBounds(kept.block);
      for (const top of squaresAlong(z / kept.cell - minZ, radius / kept.cell)) {
        for (const left of squaresAlong(x / kept.cell - minX, radius / kept.cell)) {
          const mesh = this.meshOf(kept, left, top);
          if (mesh) meshes.push(mesh);
        }
      }
    }
    return meshes;
  }

  /** Undefined over a hole, off the land, and where no block is loaded. */
  groundAt(x: number, z: number): { height: number; normal: Triple } | undefined {
    return surfaceUnder(this.meshesNear(x, z, 0), [x, MAX_HEIGHT_METRES + 1, z]);
  }

  /** Where a ray meets the ground within `length` metres, from above or below. It passes through holes. */
  cast(origin: Triple, direction: Triple, length: number): MeshHit | undefined {
    return castAtMeshes(this.meshesNear(origin[0], origin[2], length), origin, direction, length);
  }

  dispose(): void {
    this.unsubscribe();
    this.kept.clear();
    this.scene.dispose();
  }

  private meshOf(kept: KeptBlock, left: number, top: number): Mesh | undefined {
    const { block, samples, meshes } = kept;
    const key = gridKey(left, top);
    if (samples && !meshes.has(key))
      meshes.set(key, collisionMesh(`ground ${block.join()}`, partsOf(kept, samples, left, top), this.scene));
    return meshes.get(key);
  }

  private chooseBlocks(): void {
    const { blocks = [], cell = 1 } = this.streamer.layout ?? {};
    const area = toMetres(this.area, 1 / cell);
    const wanted = new Map(
      blocks.filter((block) => overlaps(area, blockBounds(block))).map((block) => [gridKey(...block), block]),
    );
    for (const [key, kept] of this.kept) {
      if (wanted.has(key) && kept.cell === cell) continue;
      dropMeshes(kept);
      this.kept.delete(key);
    }
    for (const [key, block] of wanted) {
      if (!this.kept.has(key)) this.kept.set(key, { block, cell, isStale: true, meshes: new Map() });
    }
  }

  private invalidate({ tiles, layout }: TerrainChange): void {
    if (layout) this.chooseBlocks();
    for (const kept of this.kept.values()) {
      const vertices = blockBounds(kept.block);
      kept.isStale ||= tiles === 'all' || tiles.some((tile) => overlaps(vertices, tileBounds(tile)));
    }
    void this.refresh();
  }

  private stale(): KeptBlock[] {
    return [...this.kept.values()].filter(({ isStale }) => isStale);
  }

  /** Resolves after the load that covers what is stale now; a stream of changes must not keep it waiting. */
  private async refresh(): Promise<void> {
    await this.loading;
    if (this.stale().length > 0) this.loading ??= this.load().finally(() => (this.loading = undefined));
    await this.loading;
  }

  private async load(): Promise<void> {
    const stale = this.stale();
    for (const kept of stale) kept.isStale = false;
    const answers = await this.streamer.sample(stale.map(requestOf));
    for (const [index, samples] of answers?.entries() ?? []) {
      stale[index].samples = samples;
      dropMeshes(stale[index]);
      this.rebuilt.emit(stale[index].block);
    }
  }
}
