/** A hex map's levels, as a game reads them. They come from the log alone: no other brush changes them. */
import { MaskShape } from '../../terrain/area/index.js';
import { HexGrid } from '../../terrain/hex/grid.js';
import { startingLevels } from '../../terrain/hex/relief.js';
import { landOf } from '../../terrain/presets/index.js';
import { type Block, blockBounds } from '../../terrain/space.js';
import { hex } from '../../terrain/tools/hex.js';
import type { Edit } from '../log/edit.js';
import { editsInForce, type LogFilter } from '../log/filter.js';
import type { EditLog } from '../log/log.js';

export interface HexSetter {
  readonly q: number;
  readonly r: number;
  readonly level: number;
  readonly author: string;
  readonly edit: Edit;
}

/** The last edit to set each hexagon, by `q,r`. `edits` are in force and in order. */
function hexSetters(edits: Iterable<Edit>, grid: HexGrid | undefined): Map<string, HexSetter> {
  const setters = new Map<string, HexSetter>();
  for (const edit of edits) {
    if (!edit.is(hex)) continue;
    const { level, cells } = edit.values;
    const mask = edit.mask && new MaskShape(edit.mask);
    for (const [q, r] of cells) {
      const centre = mask && grid?.centreOf(q, r);
      if (mask && centre && mask.weightAt(centre.x, centre.z) < 0.5) continue;
      setters.set(`${q},${r}`, { q, r, level, author: edit.author, edit });
    }
  }
  return setters;
}

export interface HexCell {
  readonly q: number;
  readonly r: number;
  readonly level: number;
  /** Its centre, in metres. */
  readonly x: number;
  readonly z: number;
  /** Whoever set it, if anyone did. */
  readonly author?: string;
}

export interface HexMap {
  /** Metres from a hexagon's centre to a corner. */
  readonly size: number;
  /** Metres a level. */
  readonly step: number;
  readonly orientation: 'pointy';
  readonly cells: HexCell[];
}

/** Looks up each hexagon's level, and who set it, as the log is now. */
export function hexLevels(
  log: EditLog,
  filter?: LogFilter,
): (q: number, r: number) => { level: number; author?: string } {
  const { creation } = log;
  const starting = creation ? startingLevels(creation, landOf(creation)) : () => 0;
  const setters = hexSetters(editsInForce(log, hex, filter), creation && new HexGrid(creation));
  return (q, r) => {
    const setter = setters.get(`${q},${r}`);
    return setter ? { level: setter.level, author: setter.author } : { level: starting(q, r) };
  };
}

/** Every hexagon whose centre is on one of the blocks, north to south. Undefined unless the world is a hex map. */
export function hexMapOf(log: EditLog, blocks: readonly Block[], filter?: LogFilter): HexMap | undefined {
  const { creation } = log;
  if (!creation?.hex) return undefined;
  const grid = new HexGrid(creation);
  const levelOf = hexLevels(log, filter);
  const onLand = new Map(
    blocks.flatMap((block) => grid.cellsIn(blockBounds(block))).map((cell) => [cell.join(), cell]),
  );
  const cells = [...onLand.values()]
    .sort((a, b) => a[1] - b[1] || a[0] - b[0])
    .map(([q, r]) => {
      const { x, z } = grid.centreOf(q, r);
      return { q, r, ...levelOf(q, r), x: x * creation.cell, z: z * creation.cell };
    });
  return { size: creation.hex.size, step: creation.hex.step, orientation: 'pointy', cells };
}
