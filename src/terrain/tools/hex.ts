/**
 * Sets hex levels. Each vertex records the levels of the three hexagons around it, so the tool reads no neighbours,
 * and moves the ground only by the change in their relief, which keeps what other brushes added.
 */
import type { Creation } from '../creation.js';
import { HexGrid, type Hexagon, hexKey } from '../hex/grid.js';
import { claimOf, levelIn, MAX_LEVEL, startingLevels } from '../hex/relief.js';
import { integer, list, pair } from '../parameters/index.js';
import { landOf } from '../presets/index.js';
import type { Canvas } from '../replay/canvas.js';
import { Plane } from '../replay/tiles.js';
import {
  type Bounds,
  CELL_LIMIT,
  clampHeight,
  intersection,
  NO_LAND,
  overlaps,
  TILE_SIZE,
  tileBounds,
  toUnits,
  union,
} from '../space.js';
import { defineTool } from '../tool.js';

export const MAX_HEX_CELLS = 512;
/** A record has this many bits for each hexagon: 0 if it was never set, otherwise its level plus LEVEL_BIAS. */
const LEVEL_BITS = 10;
const LEVEL_MASK = (1 << LEVEL_BITS) - 1;
const LEVEL_BIAS = 512;
const WORLD = { minX: -CELL_LIMIT, minZ: -CELL_LIMIT, maxX: CELL_LIMIT, maxZ: CELL_LIMIT };

function hexAreas(cells: readonly Hexagon[], creation: Creation): Bounds[] {
  const grid = new HexGrid(creation);
  return cells.map((cell) => grid.areaOf(cell)).filter((area) => overlaps(area, WORLD));
}

function setLevels(canvas: Canvas, cells: readonly Hexagon[], level: number): void {
  const { creation } = canvas.base;
  const grid = new HexGrid(creation);
  const startingLevel = startingLevels(creation, landOf(creation));
  const chosen = new Set(cells.map(([q, r]) => hexKey(q, r)));
  const areas = hexAreas(cells, creation);

  function setIn(key: number, tile: Bounds, part: Bounds): void {
    // Tiles without land keep the record too, for the block that may be added there.
    const [records, lifts] = [Plane.hex, Plane.lift].map((plane) => canvas.page(key, plane) / 4);
    const heights = canvas.hasLand(key) ? canvas.page(key) / 4 : undefined;
    const { words } = canvas.runtime;
    for (let z = part.minZ; z <= part.maxZ; z++) {
      for (let x = part.minX; x <= part.maxX; x++) {
        const triangle = grid.triangleAt(x, z);
        const { q, r } = triangle;
        const index = (z - tile.minZ) * TILE_SIZE + x - tile.minX;
        const before = words[records + index];
        let after = before;
        for (let corner = 0; corner < 3; corner++) {
          if (!chosen.has(hexKey(q[corner], r[corner])) || claimOf(triangle, corner) === 0) continue;
          after &= ~(LEVEL_MASK << (LEVEL_BITS * corner));
          after |= (level + LEVEL_BIAS) << (LEVEL_BITS * corner);
        }
        if (after === before) continue;
        const levelOf = (record: number, corner: number) => {
          const code = (record >> (LEVEL_BITS * corner)) & LEVEL_MASK;
          return code > 0 ? code - LEVEL_BIAS : startingLevel(q[corner], r[corner]);
        };
        const relief = (record: number) =>
          toUnits(grid.step * levelIn(triangle, levelOf(record, 0), levelOf(record, 1), levelOf(record, 2)));
        const change = relief(after) - relief(before);
        words[records + index] = after;
        words[lifts + index] += change;
        if (heights !== undefined && words[heights + index] !== NO_LAND)
          words[heights + index] = clampHeight(words[heights + index] + change);
      }
    }
  }

  for (const key of canvas.tiles) {
    const tile = tileBounds(key);
    setIn(key, tile, intersection(tile, areas.filter((area) => overlaps(area, tile)).reduce(union)));
  }
}

export const hex = defineTool({
  name: 'hex',
  description:
    'Sets hexagons to a level. On a world that is no hex map it lifts the ground by that many steps.',
  parameters: {
    level: integer('How many steps above height 0.', { min: -MAX_LEVEL, max: MAX_LEVEL }),
    cells: list(
      'The hexagons.',
      pair('Axial coordinates [q, r].', { min: -16_384, max: 16_384 }, 'hexagon'),
      {
        min: 1,
        max: MAX_HEX_CELLS,
      },
    ),
  },
  example: {
    tool: 'hex',
    level: 2,
    cells: [
      [3, 4],
      [4, 4],
    ],
  },
  land: {
    areas: ({ cells }, creation) => hexAreas(cells, creation),
    apply: (canvas, { cells, level }) => setLevels(canvas, cells, level),
  },
});
