import { lengthOfPoint, type Ray, subtract } from '../../base/vectors.js';
import type { Layout } from '../../terrain/source.js';
import { type Block, BLOCK_CELLS, BLOCK_LIMIT, gridKey } from '../../terrain/space.js';
import type { Environment } from '../environment.js';
import type { Frame } from '../frame.js';
import { hitLevel } from '../geometry.js';
import type { DrawCall } from '../gpu.js';
import type { PatchStreamer } from '../ground/patch-streamer.js';
import { SLOT } from '../shaders/shapes.js';

const SIDES = [
  [1, 0],
  [0, 1],
  [-1, 0],
  [0, -1],
];
const CORNERS = [
  [-1, -1],
  [-1, 1],
  [1, 1],
  [-1, -1],
  [1, 1],
  [1, -1],
];

interface Slot {
  readonly block: Block;
  /** Towards one neighbour that has land. */
  readonly side: readonly number[];
}

/** The absent blocks that share a side with the land. */
export function emptySlots({ blocks }: Layout): Slot[] {
  const taken = new Set(blocks.map(([x, z]) => gridKey(x, z)));
  const slots: Slot[] = [];
  for (const [x, z] of blocks) {
    for (const side of SIDES) {
      const block = [x - side[0], z - side[1]] as const;
      if (taken.has(gridKey(...block)) || block.some((index) => index < -BLOCK_LIMIT || index >= BLOCK_LIMIT))
        continue;
      taken.add(gridKey(...block));
      slots.push({ block, side });
    }
  }
  return slots;
}

/** The places where a block can be added, shown as level squares beside the land. */
export class Slots {
  isShown = false;
  highlighted: readonly Block[] = [];
  private cached?: { layout: Layout; slots: Slot[] };

  constructor(
    private readonly streamer: PatchStreamer,
    private readonly environment: Environment,
  ) {}

  pick(ray: Ray): Block | undefined {
    const { streamer } = this;
    const { sea, seaLevel } = this.environment.settings;
    const hit = streamer.raycast(ray);
    let nearest = hit && !hit.fromBelow && !(sea && hit.y < seaLevel) ? hit.distance : Infinity;
    let picked: Block | undefined;
    for (const { block, x, y, z, half } of this.squares()) {
      const point = hitLevel(ray, y);
      if (!point || Math.abs(point.x - x) > half || Math.abs(point.z - z) > half) continue;
      const distance = lengthOfPoint(subtract(point, ray.origin));
      if (distance < nearest) [nearest, picked] = [distance, block];
    }
    return picked;
  }

  drawCalls({ lens: { eye }, uniforms }: Frame): DrawCall[] {
    if (!this.isShown) return [];
    const [positions, insides]: number[][] = [[], []];
    const highlighted = new Set(this.highlighted.map((block) => gridKey(...block)));
    for (const { block, x, y, z, half } of this.withHighlighted(this.squares())) {
      const isHighlighted = highlighted.has(gridKey(...block));
      for (const [u, v] of CORNERS) {
        positions.push(x + u * half - eye.x, y - eye.y, z + v * half - eye.z);
        insides.push(u, v, Number(isHighlighted));
      }
    }
    const attributes = {
      position: { data: new Float32Array(positions), size: 3 },
      inside: { data: new Float32Array(insides), size: 3 },
    };
    return positions.length > 0
      ? [{ shader: SLOT, state: { depth: 'test', blends: true }, uniforms, attributes }]
      : [];
  }

  /** A highlighted block that touches no land lies as high as the first one that does. */
  private withHighlighted(squares: ReturnType<Slots['squares']>) {
    const byKey = new Map(squares.map((square) => [gridKey(...square.block), square]));
    const first = this.highlighted.map((block) => byKey.get(gridKey(...block))).find(Boolean);
    if (!first) return squares;
    const further = this.highlighted.filter((block) => !byKey.has(gridKey(...block)));
    const middleOf = (index: number) => (2 * index + 1) * first.half;
    return [
      ...squares,
      ...further.map((block) => ({ ...first, block, x: middleOf(block[0]), z: middleOf(block[1]) })),
    ];
  }

  /** Each lies as high as the middle of the edge it joins, or on the sea. */
  private squares() {
    const { layout } = this.streamer;
    if (!layout) return [];
    if (this.cached?.layout !== layout) this.cached = { layout, slots: emptySlots(layout) };
    const { sea, seaLevel } = this.environment.settings;
    const half = (BLOCK_CELLS * layout.cell) / 2;
    return this.cached.slots.map(({ block, side }) => {
      const [x, z] = block.map((index) => (2 * index + 1) * half);
      const edge = this.streamer.heightAt(x + 1.001 * half * side[0], z + 1.001 * half * side[1]) ?? 0;
      return { block, x, y: Math.max(edge, sea ? seaLevel : -Infinity), z, half };
    });
  }
}
