/** Keeps one terrain's water up to date, and redoes only what a change reaches. */
import { settingsOf } from '../doc/kinds/settings.js';
import { lakesOf, riversOf } from '../doc/kinds/water.js';
import type { LogFilter } from '../doc/log/filter.js';
import type { EditLog } from '../doc/log/log.js';
import type { PublishedTiles } from '../terrain/replay/published-tiles.js';
import type { TerrainChange } from '../terrain/source.js';
import { TILE_SIZE, tileBounds } from '../terrain/space.js';
import {
  columnsOf,
  type Drought,
  fillLake,
  type Flood,
  followGround,
  isFlood,
  type Lake,
  type LakeFill,
  MAX_FLOODED_CELLS,
  MAX_LAKES,
  rowsOf,
} from '../terrain/water/lake.js';
import { type River, riverSurface, type RiverSurface, type StillWater } from '../terrain/water/river.js';
import { TileHeights, type TileReader } from '../terrain/water/tile-heights.js';
import { type FilledLake, type FlowingRiver, lakeAt, type Waters } from '../terrain/water/waters.js';
import type { Previews } from './previews.js';
import { runSliced } from './slices.js';

export type Water = Flood | Drought | RiverSurface;

/** Waters on their way out of the engine. Each body's water has a number, and is left out if the asker has it. */
export interface WaterReport extends Omit<Waters, 'lakes' | 'rivers'> {
  readonly lakes: readonly (Omit<FilledLake, 'water'> & { readonly water: number })[];
  readonly rivers: readonly (Omit<FlowingRiver, 'water'> & { readonly water: number })[];
  readonly fresh: ReadonlyMap<number, Water>;
}

const TOO_MANY: Drought = { cause: 'too many' };
const numbers = new WeakMap<Water, number>();
let lastNumber = 0;

export function reportOf(waters: Waters, known: readonly number[]): WaterReport {
  const fresh = new Map<number, Water>();
  const numbered = <Body extends { water: Water }>(body: Body) => {
    const number = numbers.get(body.water) ?? ++lastNumber;
    numbers.set(body.water, number);
    if (!known.includes(number)) fresh.set(number, body.water);
    return { ...body, water: number };
  };
  return { ...waters, lakes: waters.lakes.map(numbered), rivers: waters.rivers.map(numbered), fresh };
}

export const tileReaderOf =
  (published: PublishedTiles, previews?: Previews): TileReader =>
  (key) => {
    const { minX: x, minZ: z } = tileBounds(key);
    return published.sample({ x, z, columns: TILE_SIZE, rows: TILE_SIZE }, previews?.tiles).heights;
  };

interface Flow {
  readonly course: River['course'];
  readonly surface: RiverSurface;
  /** What the surface was made from: the tiles that it read, and the lakes over its course. */
  readonly tiles: ReadonlySet<number>;
  readonly still: string;
}

export class WaterTracker {
  /** How many times a lake has been filled, and how many tiles have been read, as measures of the work. */
  readonly work = { fills: 0, tiles: 0 };
  /** By point and level, so that a new name or colour fills nothing. */
  private fills = new Map<string, LakeFill>();
  private flows = new Map<string, Flow>();
  private changed: Set<number> | 'all' = new Set();
  private turn: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly log: EditLog,
    private readonly readTile: TileReader,
  ) {}

  invalidate({ tiles, layout }: TerrainChange): void {
    if (tiles === 'all' || layout) this.changed = 'all';
    else if (this.changed !== 'all') for (const key of tiles) this.changed.add(key);
  }

  /** The ground may change while this works. The next call makes that good. */
  update(filter?: LogFilter, trial?: Lake): Promise<Waters> {
    const run = () => runSliced(this.follow(filter, trial));
    return (this.turn = this.turn.then(run, run));
  }

  /** The same without pauses, for ground that nothing else changes. */
  now(): Waters {
    const steps = this.follow();
    for (let step = steps.next(); ; step = steps.next()) if (step.done) return step.value;
  }

  private readonly read: TileReader = (key) => {
    this.work.tiles++;
    return this.readTile(key);
  };

  private *follow(filter?: LogFilter, trial?: Lake): Generator<void, Waters, void> {
    const { log } = this;
    if (this.changed === 'all') for (const kept of [this.fills, this.flows]) kept.clear();
    const changed = this.changed === 'all' ? new Set<number>() : this.changed;
    this.changed = new Set();
    const { cell } = log.requireCreation();
    const { sea, seaLevel } = settingsOf(log, filter);
    const byId = new Map([...lakesOf(log, filter), ...(trial ? [trial] : [])].map((lake) => [lake.id, lake]));
    const lakes = yield* this.fillLakes([...byId.values()], changed, cell);
    const still = { cell, seaLevel: sea ? seaLevel : undefined, lakes };
    return { ...still, rivers: yield* this.fillRivers(riversOf(log, filter), changed, still) };
  }

  private *fillLakes(lakes: readonly Lake[], changed: ReadonlySet<number>, cell: number) {
    const fills = new Map<string, LakeFill>();
    const filled: FilledLake[] = [];
    let flooded = 0;
    for (const lake of lakes) {
      if (filled.length >= MAX_LAKES || flooded >= MAX_FLOODED_CELLS) {
        filled.push({ ...lake, water: TOO_MANY });
        continue;
      }
      const key = [lake.at, lake.level].join();
      const before = this.fills.get(key);
      let fill =
        fills.get(key) ?? (before && (yield* followGround(before, changed, lake.level, cell, this.read)));
      if (!fill) {
        this.work.fills++;
        fill = yield* fillLake(lake, cell, this.read);
      }
      fills.set(key, fill);
      const { result, tiles } = fill;
      flooded += isFlood(result)
        ? columnsOf(result.bounds) * rowsOf(result.bounds)
        : tiles.size * TILE_SIZE ** 2;
      filled.push({ ...lake, water: result });
    }
    this.fills = fills;
    return filled;
  }

  private *fillRivers(
    rivers: readonly River[],
    changed: ReadonlySet<number>,
    waters: Omit<Waters, 'rivers'>,
  ) {
    const { cell, seaLevel } = waters;
    const flows = new Map<string, Flow>();
    const flowing: FlowingRiver[] = [];
    for (const { course, ...river } of rivers) {
      const lakesOver = course.map(({ x, z }) => lakeAt(waters, x * cell, z * cell));
      const still = [seaLevel, ...lakesOver.map((lake) => lake && lake.id + lake.level)].join();
      let flow = this.flows.get(river.id);
      if (
        flow?.course !== course ||
        flow.still !== still ||
        [...flow.tiles].some((key) => changed.has(key))
      ) {
        const ground = new TileHeights(this.read);
        const stillAt = (x: number, z: number): StillWater | undefined => {
          const lake = lakeAt(waters, x * cell, z * cell);
          const level = Math.max(lake?.level ?? -Infinity, seaLevel ?? -Infinity);
          if (!(ground.between(x, z) < level)) return undefined;
          return { level, lake: lake?.level === level ? lake.id : undefined };
        };
        const surface = riverSurface({ course }, cell, ground, stillAt);
        flow = { course, surface, still, tiles: new Set(ground.tiles.keys()) };
        yield;
      }
      flows.set(river.id, flow);
      flowing.push({ ...river, water: flow.surface });
    }
    this.flows = flows;
    return flowing;
  }
}
