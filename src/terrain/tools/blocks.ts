/** Adding and removing blocks. Which of them show is decided from the log, in doc/land-plan.ts. */
import { block } from '../parameters/index.js';
import { smoothstep } from '../presets/noise.js';
import type { Canvas } from '../replay/canvas.js';
import { unsculptedHeights } from '../replay/unsculpted.js';
import { type Block, BLOCK_CELLS, blockBounds, clampHeight, NO_LAND } from '../space.js';
import { defineTool } from '../tool.js';

const LAST = BLOCK_CELLS;
const BLEND_CELLS = 64;
const fade = (cells: number): number => smoothstep(BLEND_CELLS, 0, cells);

/** Gives a block the base land, bent near its edges to meet whatever land is already there. */
function growBlock(canvas: Canvas, where: Block): void {
  const bounds = blockBounds(where);
  const window = canvas.read(bounds);
  if (!window.values.includes(NO_LAND)) return;
  const unsculpted = canvas.runtime.ints(unsculptedHeights(canvas, bounds), window.width * window.height);
  const heights = window.values;
  const index = (x: number, z: number) => z * window.width + x;
  const base = (x: number, z: number) => unsculpted[index(x, z)];
  const known = (x: number, z: number) =>
    heights[index(x, z)] === NO_LAND ? undefined : heights[index(x, z)] - base(x, z);

  const [nw, ne, sw, se] = [
    known(0, 0) ?? 0,
    known(LAST, 0) ?? 0,
    known(0, LAST) ?? 0,
    known(LAST, LAST) ?? 0,
  ];
  const fromCorners = (x: number, z: number) =>
    (nw * fade(x) + ne * fade(LAST - x)) * fade(z) + (sw * fade(x) + se * fade(LAST - x)) * fade(LAST - z);
  const beyondCorners = (x: number, z: number) => (known(x, z) ?? fromCorners(x, z)) - fromCorners(x, z);
  const along = (lift: (at: number) => number) => Array.from({ length: LAST + 1 }, (_, at) => lift(at));
  const [north, south] = [0, LAST].map((z) => along((x) => beyondCorners(x, z)));
  const [west, east] = [0, LAST].map((x) => along((z) => beyondCorners(x, z)));

  for (let z = 0; z <= LAST; z++) {
    for (let x = 0; x <= LAST; x++) {
      if (heights[index(x, z)] !== NO_LAND) continue;
      const fromEdges =
        north[x] * fade(z) + south[x] * fade(LAST - z) + west[z] * fade(x) + east[z] * fade(LAST - x);
      heights[index(x, z)] = clampHeight(Math.round(base(x, z) + fromCorners(x, z) + fromEdges));
    }
  }
  canvas.write(window, { addsLand: true });
}

const parameters = { block: block('The block, counted east and south from (0, 0).') };

export const addBlock = defineTool({
  name: 'add-block',
  description: 'Adds a block of land that joins its neighbours, or shows a removed one again.',
  parameters,
  example: { tool: 'add-block', block: [2, 0] },
  maskable: false,
  land: {
    areas: ({ block }) => [blockBounds(block)],
    margin: () => 0,
    apply: (canvas, { block }) => growBlock(canvas, block),
  },
});

export const removeBlock = defineTool({
  name: 'remove-block',
  description: 'Hides a block. It keeps its heights.',
  parameters,
  example: { tool: 'remove-block', block: [1, 1] },
  place: ({ block }) => blockBounds(block),
});
