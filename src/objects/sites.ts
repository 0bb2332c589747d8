/**
 * A seed and a spacing define one site in each square of a grid that covers the world, and a scatter's dabs only choose
 * among the sites. So neither the cuts between pieces nor painting twice changes a forest.
 */
import type { Point } from '../terrain/parameters/index.js';
import { hash } from '../terrain/presets/noise.js';

/** The share of its square in which a site may lie. The rest keeps neighbours apart. */
const JITTER = 0.8;

/** The parameters of a scatter that choose its sites. Lengths are in cells. */
interface Sowing {
  readonly points: readonly Point[];
  readonly inner: number;
  readonly outer: number;
  readonly spacing: number | undefined;
  readonly power: number;
  readonly seed: number;
}

/** In cells. */
export interface Site {
  readonly column: number;
  readonly row: number;
  readonly x: number;
  readonly z: number;
}

export const spacingOf = ({ spacing = 6 }: Sowing): number => spacing;
/** From 0 to 1; each `aspect` of a site has its own. */
export const chance = (column: number, row: number, seed: number, aspect: number): number =>
  (hash(column, row, hash(seed, aspect, 1)) >>> 0) / 2 ** 32;

/** Where a site lies along x, or with `axis` 1 along z, in spacings. */
export const siteAlong = (column: number, row: number, seed: number, axis: 0 | 1): number =>
  (axis === 0 ? column : row) + 0.5 + JITTER * (chance(column, row, seed, axis) - 0.5);

/** The sites that the dabs fill, north to south, then west to east. */
export function sitesOf(values: Sowing): Site[] {
  const { inner, outer, power, seed } = values;
  const spacing = spacingOf(values);
  const sites = new Map<number, Site>();
  for (const dab of values.points) {
    for (let row = Math.floor((dab.z - outer) / spacing); row * spacing <= dab.z + outer; row++) {
      for (let column = Math.floor((dab.x - outer) / spacing); column * spacing <= dab.x + outer; column++) {
        const x = siteAlong(column, row, seed, 0) * spacing;
        const z = siteAlong(column, row, seed, 1) * spacing;
        const distance = Math.sqrt((x - dab.x) * (x - dab.x) + (z - dab.z) * (z - dab.z));
        const weight = distance > outer ? 0 : distance <= inner ? 1 : (outer - distance) / (outer - inner);
        if (chance(column, row, seed, 2) < power * dab.pressure * weight) {
          sites.set(row * 2 ** 23 + column, { column, row, x, z });
        }
      }
    }
  }
  return [...sites.values()].sort((a, b) => a.row - b.row || a.column - b.column);
}

export const turnOf = ({ column, row }: Pick<Site, 'column' | 'row'>, seed: number): number =>
  Math.floor(360 * chance(column, row, seed, 5));

/** Edits with the same `grid` share their sites. The id of each begins with it. */
export function gridOf(values: Sowing): { grid: string; spacing: number } {
  const spacing = spacingOf(values);
  return { grid: `${values.seed}/${spacing}`, spacing };
}
