/** The control points of a road or a river, as the editor moves, adds and removes them. All in metres. */
import { clamp } from '../../base/clamp.js';
import type { EditJson } from '../../terrain/tool.js';
import type { Position } from '../../terrain/tools/mirror.js';
import { river } from '../../terrain/tools/river.js';

/** It has a height, a width or a depth only if its curve gives one for each point. */
export interface Knot extends Position {
  readonly height?: number;
  readonly width?: number;
  readonly depth?: number;
}

export type KnotSize = 'width' | 'depth';

type Lists = Partial<Record<'heights' | 'widths' | 'depths', number[]>> & { points?: number[][] };

export function knotsIn(edit: EditJson | undefined): Knot[] {
  const { points = [], heights, widths, depths } = (edit ?? {}) as Lists;
  return points.map(([x, z], index) => ({
    x,
    z,
    height: heights?.[index],
    width: widths?.[index],
    depth: depths?.[index],
  }));
}

/** The fields of an edit that has these knots. */
export function fieldsOfKnots(knots: readonly Knot[]): Lists {
  const each = (name: 'height' | KnotSize) =>
    knots[0][name] === undefined ? undefined : knots.map((knot) => knot[name] ?? 0);
  return {
    points: knots.map(({ x, z }) => [x, z]),
    heights: each('height'),
    widths: each('width'),
    depths: each('depth'),
  };
}

/** The new knot takes the ground's height, and the sizes halfway between its neighbours'. */
export function withKnot(knots: readonly Knot[], index: number, { x, z, height }: Knot): Knot[] {
  const [before, after] = [knots[index - 1] ?? knots[index], knots[index] ?? knots[index - 1]];
  const between = (size: KnotSize) =>
    before[size] === undefined ? undefined : (before[size] + (after[size] ?? 0)) / 2;
  const knot = { x, z, height: before.height === undefined ? undefined : height };
  return knots.toSpliced(index, 0, { ...knot, width: between('width'), depth: between('depth') });
}

/** When a whole river gets another width or depth, those of its points grow in proportion. */
export function resized(knots: readonly Knot[], before: EditJson, after: object, cell: number): Knot[] {
  const sizeOf = (knot: Knot, size: KnotSize) => {
    const [own, from, to = from] = [knot[size], before[size] as number, (after as Partial<Knot>)[size]];
    const { min = 0, max = Infinity } = river.parameters[size].info;
    const unit = size === 'width' ? cell : 1;
    return own === undefined || to === from
      ? own
      : clamp(from > 0 ? (own * to) / from : to, min * unit, max * unit);
  };
  return knots.map((knot) => ({ ...knot, width: sizeOf(knot, 'width'), depth: sizeOf(knot, 'depth') }));
}
