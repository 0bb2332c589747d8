import { clamp } from '../../base/clamp.js';
import type { Layout } from '../../terrain/source.js';
import { BLOCK_CELLS, type Bounds, extentOf, gridKey, keyX, keyZ, TILE_SIZE } from '../../terrain/space.js';
import { SAMPLE_MARGIN } from './patch-data.js';
import { Patch } from './patch.js';
import { COARSEST_DETAIL, PATCH_CELLS, Topology } from './topology.js';

const MAX_LEVEL = COARSEST_DETAIL - 1;
const LEVELS = Array.from({ length: MAX_LEVEL + 1 }, (_, level) => level);

/** The quadtree of patches over a layout. A patch comes into being when it is first asked for. */
export class PatchTree {
  roots: Patch[] = [];
  /** The land's vertices. */
  extent?: Bounds;
  /** By level: how many blocks lie under each patch that has any. */
  private blockCounts: Map<number, number>[] = [];
  private readonly patches = LEVELS.map(() => new Map<number, Patch>());

  constructor(public layout: Layout) {
    this.setLayout(layout);
  }

  /** The layout's cell size must stay the same. Patches whose land stays keep their data. */
  setLayout(layout: Layout): void {
    this.layout = layout;
    const extent = (this.extent = extentOf(layout.blocks));
    this.blockCounts = LEVELS.map((level) => {
      const counts = new Map<number, number>();
      for (const [x, z] of layout.blocks) {
        const key = gridKey(x >> level, z >> level);
        counts.set(key, (counts.get(key) ?? 0) + 1);
      }
      return counts;
    });
    const blocks = extent ? Math.max(extent.maxX - extent.minX, extent.maxZ - extent.minZ) / BLOCK_CELLS : 1;
    const top = clamp(Math.ceil(Math.log2(blocks)), 0, MAX_LEVEL);
    for (const patch of this.all()) {
      const key = gridKey(patch.x, patch.z);
      patch.children = undefined;
      if (patch.level > top || !this.blockCounts[patch.level].has(key)) this.patches[patch.level].delete(key);
    }
    const oldRoots = this.roots;
    this.roots = [...this.blockCounts[top].keys()].map((key) => this.patchAt(top, keyX(key), keyZ(key)));
    // When the tree grows taller, what was on show stays on show.
    for (const { level, x, z } of oldRoots) {
      for (let up = 1; level + up <= top; up++) this.patchAt(level + up, x >> up, z >> up).isSplit = true;
    }
  }

  all(): Patch[] {
    return this.patches.flatMap((level) => [...level.values()]);
  }

  childrenOf(patch: Patch): Patch[] {
    const level = patch.level - 1;
    return (patch.children ??= [0, 1, 2, 3]
      .map((corner) => [2 * patch.x + (corner & 1), 2 * patch.z + (corner >> 1)])
      .filter(([x, z]) => this.blockCounts[level].has(gridKey(x, z)))
      .map(([x, z]) => this.patchAt(level, x, z)));
  }

  topologyOf({ level, x, z, data }: Patch): Topology {
    const side = 1 << level;
    if (this.blockCounts[level].get(gridKey(x, z)) === side * side) return Topology.FULL;
    const mask = new Uint8Array(side * side).map((_, index) =>
      Number(this.blockCounts[0].has(gridKey(x * side + (index % side), z * side + (index >> level)))),
    );
    const old = data?.topology;
    const isSame =
      old?.mask.length === mask.length && old.mask.every((value, index) => value === mask[index]);
    return isSame ? old : new Topology(side, mask);
  }

  /** The existing patches whose samples, margin included, reach into any of these tiles. */
  patchesOver(tiles: readonly number[]): Set<Patch> {
    const found = new Set<Patch>();
    for (const [level, patches] of this.patches.entries()) {
      if (patches.size === 0) continue;
      const [size, margin] = [PATCH_CELLS << level, SAMPLE_MARGIN << level];
      const first = (tile: number) => Math.floor((tile * TILE_SIZE - margin) / size);
      const last = (tile: number) => Math.floor(((tile + 1) * TILE_SIZE - 1 + margin) / size);
      for (const tile of tiles) {
        for (let z = first(keyZ(tile)); z <= last(keyZ(tile)); z++) {
          for (let x = first(keyX(tile)); x <= last(keyX(tile)); x++) {
            const patch = patches.get(gridKey(x, z));
            if (patch) found.add(patch);
          }
        }
      }
    }
    return found;
  }

  private patchAt(level: number, x: number, z: number): Patch {
    let patch = this.patches[level].get(gridKey(x, z));
    if (!patch) this.patches[level].set(gridKey(x, z), (patch = new Patch(level, x, z, this.layout.cell)));
    return patch;
  }
}
