/** What the tools that reshape an area share: its parameters, its pieces, and the blend by its weights. */
import { clamp } from '../../base/clamp.js';
import { InputError } from '../../base/input-error.js';
import {
  areaFields,
  boundsOfExtent,
  checkArea,
  checkExtent,
  extentField,
  fitted,
  FULL_TILE,
  multiplied,
  Partition,
  shapeOf,
  type TileWeights,
} from '../area/index.js';
import { type Fields, integer, optional, type Values } from '../parameters/index.js';
import { withWeights } from '../replay/blend.js';
import type { Canvas } from '../replay/canvas.js';
import { type Bounds, centreOf, grow, intersection, TILE_SIZE, tileBounds } from '../space.js';
import { defineTool, type Tool, type ToolDefinition } from '../tool.js';
import { type Brush, dabArea } from './brush.js';

const MAX_PIECES = 1024;
/** Pieces that read their neighbours overlap by twice this many cells, and fade into each other so that no seam shows. */
const OVERLAP = 24;

const areaToolFields = {
  ...areaFields,
  extent: extentField,
  piece: optional(integer('Filled in: which part of the extent it does.', { min: 0, max: MAX_PIECES - 1 })),
};
type AreaValues = Values<typeof areaToolFields>;
type AllFields<F> = typeof areaToolFields & F;

interface AreaToolDefinition<V> extends Pick<
  ToolDefinition<V>,
  'name' | 'description' | 'example' | 'completion' | 'needsSurroundings'
> {
  /** The cells along a piece's side, which bounds one edit's time. */
  readonly side: number;
  /** Bounds the whole stroke's time. A square number. */
  readonly mostPieces?: number;
  /** For a tool that works by a `coveringDab`: how many vertices beyond the dab it reads. */
  reach?(values: V): number;
  /** Drops from a piece's values what does not concern its vertices. */
  trimmed?(values: V, piece: Bounds): V;
  /** Further weights for a tile, which multiply the area's. */
  weights?(values: V, key: number): TileWeights;
  /** Reshapes at least these vertices at full strength. What lies outside the area is then put back. */
  work(canvas: Canvas, values: V, piece: Bounds): void;
}

/** One hard-edged dab that covers a rectangle, repeated `count` times. */
export function coveringDab(bounds: Bounds, count: number): Brush {
  const [x, z] = centreOf(bounds).map(Math.floor);
  const [east, south] = [bounds.maxX - x, bounds.maxZ - z];
  const radius = Math.ceil(Math.sqrt(east * east + south * south)) + 4;
  const points = Array.from({ length: count }, () => ({ x, z, pressure: 1 }));
  return { inner: radius, outer: radius, falloff: 'linear', limits: undefined, mirror: undefined, points };
}

/** A piece's share of each vertex of a tile. Over all the pieces the shares sum to 1. */
function sharesIn(key: number, part: Bounds, whole: Bounds, overlap: number): TileWeights {
  const tile = tileBounds(key);
  const ramp = (cells: number) => clamp((cells + 0.5 + overlap) / (2 * overlap || 1 / 2), 0, 1);
  const sharesAlong = (min: 'minX' | 'minZ', max: 'maxX' | 'maxZ') =>
    Array.from({ length: TILE_SIZE }, (_, index) => {
      const at = tile[min] + index;
      if (at < whole[min] || at > whole[max]) return 0;
      return (
        (part[min] > whole[min] ? ramp(at - part[min]) : 1) *
        (part[max] < whole[max] ? ramp(part[max] - at) : 1)
      );
    });
  const [east, south] = [sharesAlong('minX', 'maxX'), sharesAlong('minZ', 'maxZ')];
  if ([...east, ...south].every((share) => share === 1)) return FULL_TILE;
  return FULL_TILE.map((_, index) => east[index % TILE_SIZE] * south[Math.floor(index / TILE_SIZE)]);
}

/** A tool with these parameters and those of an area. Without an outline it reshapes the whole map. */
export function defineAreaTool<F extends Fields>(
  definition: AreaToolDefinition<NoInfer<Values<AllFields<F>>>> & { readonly parameters: F },
): Tool<Values<AllFields<F>>> {
  const { side, mostPieces = MAX_PIECES } = definition;
  const overlap = definition.reach ? OVERLAP : 0;

  function partitionOf(values: AreaValues): Partition | undefined {
    const bounds = boundsOfExtent(values);
    return bounds && new Partition(bounds, side);
  }

  /** The vertices that the edit changes. It has none until it is fitted to the land. */
  function pieceOf(values: AreaValues, index = values.piece ?? 0): Bounds | undefined {
    const partition = partitionOf(values);
    return partition && intersection(grow(partition.part(index), overlap), partition.bounds);
  }

  return defineTool<AllFields<F>>({
    ...definition,
    parameters: { ...areaToolFields, ...definition.parameters },
    check(values: AreaValues) {
      checkArea(values);
      checkExtent(values, side, mostPieces);
      if ((values.piece ?? 0) >= (partitionOf(values)?.count ?? 1))
        throw new InputError('the extent has no such piece. Leave piece out.');
    },
    fitted: (values: AreaValues, land) => fitted(values, land),
    pieces(values) {
      const given: AreaValues = values;
      const count = partitionOf(given)?.count ?? 1;
      if (given.piece !== undefined || count === 1) return undefined;
      const pieces = Array.from({ length: count }, (_, piece) => ({ piece, bounds: pieceOf(given, piece)! }));
      const needed = pieces.filter(({ bounds }) => shapeOf(given).touches(grow(bounds, given.feather)));
      return (needed.length > 0 ? needed : pieces.slice(0, 1)).map(({ piece, bounds }) => ({
        values: { ...(definition.trimmed?.(values, bounds) ?? values), piece },
      }));
    },
    land: {
      areas: (values: AreaValues) => [pieceOf(values) ?? []].flat(),
      margin(values) {
        const [piece, reach] = [pieceOf(values), definition.reach?.(values)];
        if (!piece || reach === undefined) return undefined;
        const { points, outer } = coveringDab(piece, 1);
        const dab = dabArea(points[0], outer);
        return Math.max(piece.minX - dab.minX, piece.minZ - dab.minZ) + reach;
      },
      apply(canvas, values) {
        const given: AreaValues = values;
        const [partition, piece, shape] = [partitionOf(given), pieceOf(given), shapeOf(given)];
        if (!partition || !piece) return;
        const part = partition.part(given.piece ?? 0);
        const weightsOf = (key: number) => {
          const weights = multiplied(shape.tileWeights(key), sharesIn(key, part, partition.bounds, overlap));
          return weights && definition.weights
            ? multiplied(weights, definition.weights(values, key))
            : weights;
        };
        withWeights(canvas, weightsOf, () => definition.work(canvas, values, piece));
      },
    },
  });
}
