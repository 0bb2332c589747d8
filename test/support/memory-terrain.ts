import { Signal } from '../../src/base/signal.js';
import { blockBounds, blockOf, gridKey, tilesIn } from '../../src/terrain/space.js';

export const blockGrid = (east, south, [x0, z0] = [0, 0]) =>
  Array.from({ length: east * south }, (_, i) => [x0 + (i % east), z0 + Math.floor(i / east)]);

const WAVES = [];
for (let wave = 320, turn = 0.4; wave > 0.6; wave /= 2.13, turn += 1.9)
  WAVES.push({ wave, turn, cos: Math.cos(turn), sin: Math.sin(turn) });

/** Hills and ridges at every scale from 4 to 2,000 cells, so that no level of detail gets off lightly. */
export function ruggedHeight(x, z) {
  let height = 0;
  for (const { wave, turn, cos, sin } of WAVES)
    height += 0.3 * wave * Math.sin((x * cos + z * sin) / wave + turn) * Math.cos((z * cos - x * sin) / wave);
  return height;
}

/** A `TerrainSource` over plain functions of a vertex, for testing the view without an engine. */
export class MemoryTerrain {
  /** Every request so far, in order. */
  requests = [];
  #changed = new Signal();
  #keys;

  /** `layer` gives the paint layer of a vertex or undefined, and `hole` whether its cell is cut out. */
  constructor({ blocks, cell = 1, height = () => 0, layer = undefined, hole = undefined }) {
    Object.assign(this, { height, layer, hole });
    this.#setLayout({ cell, blocks });
  }

  onChange(listener) {
    return this.#changed.on(listener);
  }

  async sample(requests) {
    this.requests.push(...requests);
    return requests.map((request) => this.#answer(request));
  }

  /** Replaces some of the functions, and announces that the vertices in `bounds` have changed. */
  change(bounds, functions) {
    Object.assign(this, functions);
    this.#changed.emit({ tiles: tilesIn(bounds) });
  }

  /** Adds a cone of this radius and height. */
  raise(x, z, radius, rise) {
    const before = this.height;
    const height = (i, j) => before(i, j) + rise * Math.max(0, 1 - Math.hypot(i - x, j - z) / radius);
    this.change({ minX: x - radius, minZ: z - radius, maxX: x + radius, maxZ: z + radius }, { height });
  }

  setBlocks(blocks) {
    const old = this.layout.blocks;
    this.#setLayout({ ...this.layout, blocks });
    const differing = [...old, ...blocks].filter((block) =>
      [old, blocks].some((list) => !list.some((other) => `${other}` === `${block}`)),
    );
    this.#changed.emit({
      tiles: differing.flatMap((block) => tilesIn(blockBounds(block))),
      layout: this.layout,
    });
  }

  #setLayout(layout) {
    this.layout = layout;
    this.#keys = new Set(layout.blocks.map(([x, z]) => gridKey(x, z)));
  }

  #hasCell(x, z) {
    return this.#keys.has(gridKey(blockOf(x), blockOf(z)));
  }

  #hasVertex(x, z) {
    return (
      this.#hasCell(x, z) || this.#hasCell(x - 1, z) || this.#hasCell(x, z - 1) || this.#hasCell(x - 1, z - 1)
    );
  }

  #answer({ x, z, columns, rows, stride = 1, surface }) {
    const samples = { heights: new Float32Array(columns * rows).fill(NaN) };
    for (let index = 0; index < columns * rows; index++) {
      const [i, j] = [x + (index % columns) * stride, z + Math.floor(index / columns) * stride];
      if (!this.#hasVertex(i, j)) continue;
      samples.heights[index] = this.height(i, j);
      const layer = surface ? this.layer?.(i, j) : undefined;
      if (layer !== undefined)
        (samples.paint ??= new Uint8Array(8 * columns * rows))[8 * index + layer] = 255;
      if (surface && this.hole?.(i, j)) (samples.holes ??= new Uint8Array(columns * rows))[index] = 1;
    }
    return samples;
  }
}
