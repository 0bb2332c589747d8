/**
 * Forests in about two bytes a tree. The sites of each grid are kept in square plots, which record only which sites are
 * filled and by which edit. A tree is worked out from its site when someone asks for it.
 */
import { entryOf } from '../../base/collections.js';
import { type Bounds, grow } from '../../terrain/space.js';
import { scatterTest } from '../masks.js';
import { objectOnSite, plantedSites, type Planting, plantingOf, type Scatter } from '../scatter.js';
import { gridOf } from '../sites.js';
import { UPRIGHT, type WorldObject } from '../types.js';
import type { Entry, Step } from './steps.js';

export const PLOT_SIDE = 32;
export const PLOT_SITES = PLOT_SIDE * PLOT_SIDE;

/** Where a plot lies. A slot is a site's place in it, row by row. */
export interface PlotPlace {
  readonly key: string;
  /** Of its first site. */
  readonly column: number;
  readonly row: number;
  readonly spacing: number;
}

/** The sites of one plot that one edit planted last, and that have been filled since the same step. */
export interface Stand {
  readonly place: PlotPlace;
  readonly planting: Planting;
  readonly since: Step;
  /** Ascending. */
  readonly slots: Uint16Array;
  /** Two for each slot. Undefined if all are upright. */
  readonly tilts?: Int8Array;
}

export interface Plot {
  /** What scatters alone would leave here. An `object` edit can so be undone without planting again. */
  readonly stands: readonly Stand[];
  /** The slots that `object` edits have named, which hide the stands. Undefined stands for a deleted object. */
  readonly named: ReadonlyMap<number, Entry<WorldObject> | undefined>;
}

export const EMPTY_PLOT: Plot = { stands: [], named: new Map() };

const plotOf = (site: number): number => Math.floor(site / PLOT_SIDE);

function placeOf(grid: string, spacing: number, east: number, south: number): PlotPlace {
  return { key: `${grid}/${east},${south}`, column: east * PLOT_SIDE, row: south * PLOT_SIDE, spacing };
}

const slotOf = (column: number, row: number): number =>
  (row & (PLOT_SIDE - 1)) * PLOT_SIDE + (column & (PLOT_SIDE - 1));

const SITE_ID = /^(\d+\/([\d.]+))\/(0|-?[1-9]\d{0,8}),(0|-?[1-9]\d{0,8})$/;

/** Undefined for an id that no scatter can give. */
export function siteOfId(id: string): { place: PlotPlace; slot: number } | undefined {
  const match = SITE_ID.exec(id);
  if (!match) return undefined;
  const [column, row] = [Number(match[3]), Number(match[4])];
  return {
    place: placeOf(match[1], Number(match[2]), plotOf(column), plotOf(row)),
    slot: slotOf(column, row),
  };
}

/** In cells, with room for the rounding of an object's place. */
export function boundsOfPlot({ column, row, spacing }: PlotPlace): Bounds {
  const [minX, minZ, side] = [column * spacing, row * spacing, PLOT_SIDE * spacing];
  return grow({ minX, minZ, maxX: minX + side, maxZ: minZ + side }, 1);
}

/** The plots in which a scatter may plant, without working out its sites. */
export function plotsUnder(values: Scatter): PlotPlace[] {
  const [{ outer, points }, { grid, spacing }] = [values, gridOf(values)];
  const places = new Map<string, PlotPlace>();
  for (const { x, z } of points) {
    const [west, east, north, south] = [x - outer, x + outer, z - outer, z + outer].map((at) => at / spacing);
    // One site more than the dab reaches, so that rounding leaves none out.
    for (let row = plotOf(north - 1); row <= plotOf(south + 1); row++) {
      for (let column = plotOf(west - 1); column <= plotOf(east + 1); column++) {
        const place = placeOf(grid, spacing, column, row);
        places.set(place.key, place);
      }
    }
  }
  return [...places.values()];
}

/** Stands of one edit are alike if they have the same `Planting`, so each step keeps its own. */
const plantings = new WeakMap<Step, Planting>();

/** What a scatter would plant on bare land, one stand for each plot. */
export function standsOf(step: Step, cell: number): Stand[] {
  const values = step.edit.values as Scatter;
  const planting = plantings.get(step) ?? plantingOf(values, step.edit.author, cell);
  plantings.set(step, planting);
  const { tilts } = values;
  const plots = new Map<number, { place: PlotPlace; slots: number[]; tilts: number[] }>();
  const isAllowed = scatterTest(step.edit.mask, 1);
  plantedSites(values).forEach((site, index) => {
    if (!isAllowed(site)) return;
    const { column, row } = site;
    const plot = entryOf(plots, plotOf(row) * 2 ** 18 + plotOf(column), () => ({
      place: placeOf(planting.grid, planting.spacing, plotOf(column), plotOf(row)),
      slots: [],
      tilts: [],
    }));
    plot.slots.push(slotOf(column, row));
    if (tilts)
      plot.tilts.push(...(2 * index + 1 < tilts.length ? tilts.slice(2 * index, 2 * index + 2) : UPRIGHT));
  });
  return Array.from(plots.values(), (plot) => ({
    ...{ place: plot.place, planting, since: step },
    ...{ slots: Uint16Array.from(plot.slots), tilts: tilts && Int8Array.from(plot.tilts) },
  }));
}

export function objectIn({ place, planting, slots, tilts }: Stand, index: number): WorldObject {
  const slot = slots[index];
  const tilt = tilts ? ([tilts[2 * index], tilts[2 * index + 1]] as const) : UPRIGHT;
  return objectOnSite(
    planting,
    place.column + (slot % PLOT_SIDE),
    place.row + Math.floor(slot / PLOT_SIDE),
    tilt,
  );
}

/** What stands in a slot of the plot. */
export function entryIn({ stands, named }: Plot, slot: number): Entry<WorldObject> | undefined {
  if (named.has(slot)) return named.get(slot);
  for (const stand of stands) {
    const index = stand.slots.indexOf(slot);
    if (index >= 0) return { thing: objectIn(stand, index), since: stand.since };
  }
  return undefined;
}

/** The part of a stand that passes the test: itself if all of it does, and nothing if none does. */
export function partOf(stand: Stand, keeps: (slot: number, index: number) => boolean): Stand[] {
  const kept: number[] = [];
  stand.slots.forEach((slot, index) => keeps(slot, index) && kept.push(index));
  if (kept.length === 0) return [];
  if (kept.length === stand.slots.length) return [stand];
  const { slots, tilts } = stand;
  return [
    {
      ...stand,
      slots: Uint16Array.from(kept, (index) => slots[index]),
      tilts: tilts && Int8Array.from(kept.flatMap((index) => [tilts[2 * index], tilts[2 * index + 1]])),
    },
  ];
}

/** The stands without the slots that `object` edits have named. */
export const shownStands = ({ stands, named }: Plot): readonly Stand[] =>
  named.size === 0 ? stands : stands.flatMap((stand) => partOf(stand, (slot) => !named.has(slot)));

/** A planting replaces what was scattered on its sites, and spares what was changed by hand. */
export function planted({ stands, named }: Plot, fresh: Stand): Plot {
  const isFresh = new Uint8Array(PLOT_SITES);
  for (const slot of fresh.slots) isFresh[slot] = 1;
  const filledSince = new Array<Step>(PLOT_SITES).fill(fresh.since);
  for (const { slots, since } of stands) for (const slot of slots) filledSince[slot] = since;
  const replanted = [...new Set([fresh.since, ...stands.map(({ since }) => since)])].flatMap((since) =>
    partOf({ ...fresh, since }, (slot) => filledSince[slot] === since),
  );
  const renamed = Array.from(named, ([slot, entry]) => {
    if (!isFresh[slot] || entry?.thing.scattered === false) return [slot, entry] as const;
    const thing = objectIn(fresh, fresh.slots.indexOf(slot));
    return [slot, { thing, since: entry?.since ?? fresh.since }] as const;
  });
  return {
    stands: [...stands.flatMap((stand) => partOf(stand, (slot) => !isFresh[slot])), ...replanted],
    named: named.size > 0 ? new Map(renamed) : named,
  };
}

export function erased({ stands, named }: Plot, takes: (object: WorldObject) => boolean): Plot {
  const left = Array.from(
    named,
    ([slot, entry]) => [slot, entry && takes(entry.thing) ? undefined : entry] as const,
  );
  return {
    stands: stands.flatMap((stand) => partOf(stand, (_, index) => !takes(objectIn(stand, index)))),
    named: named.size > 0 ? new Map(left) : named,
  };
}
