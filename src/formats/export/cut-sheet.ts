/** One sheet's heights, holes and paint. */
import { clamp } from '../../base/clamp.js';
import { PAINT_LAYERS } from '../../terrain/source.js';
import { intersection } from '../../terrain/space.js';
import { resample } from '../grid.js';
import { type ExportGrid, groundIn, withoutGaps } from './export-grid.js';
import type { ExportFrame } from './frame.js';
import type { SheetPlace, SheetPlan } from './sheets.js';
import { bakeWeights, gather } from './surface.js';

type Samples = Uint8Array | Uint16Array | Uint32Array | Float32Array;

/** The land's part of a sheet, with a rim of one sample wherever padding follows. Padding can be most of a sheet. */
export interface CutSheet {
  /** The rim repeats the land's edge, and absent blocks lie at the bottom of the range. */
  readonly heights: Float32Array;
  /** The same with NaN for both, and with the holes. */
  readonly grid: ExportGrid;
  /** Eight a sample. */
  readonly weights: Uint8Array;
  /** Repeats the rim out to the plan's size. `samples` has the same number of entries for each of `heights`. */
  readonly pad: <T extends Samples>(samples: T) => T;
}

/** Samples along one axis of a sheet. */
interface Span {
  readonly first: number;
  readonly count: number;
}

function padder(across: Span, down: Span, { width, height }: SheetPlan): CutSheet['pad'] {
  return <T extends Samples>(samples: T): T => {
    if (across.count === width && down.count === height) return samples;
    const channels = samples.length / (across.count * down.count);
    const [from, to] = [across.count * channels, width * channels];
    const padded = new (samples.constructor as new (length: number) => T)(to * height);
    for (let row = 0; row < down.count; row++) {
      const line = padded.subarray((down.first + row) * to, (down.first + row + 1) * to);
      const west = across.first * channels;
      line.set(samples.subarray(row * from, (row + 1) * from), west);
      for (let i = west - 1; i >= 0; i--) line[i] = line[i + channels];
      for (let i = west + from; i < to; i++) line[i] = line[i - channels];
    }
    for (let row = 0; row < height; row++) {
      const nearest = clamp(row, down.first, down.first + down.count - 1);
      if (nearest !== row) padded.copyWithin(row * to, nearest * to, (nearest + 1) * to);
    }
    return padded;
  };
}

/** `start` is the sheet's first sample among the land's. */
function spanOf(start: number, side: number, land: number): Span {
  const first = Math.max(0, -start - 1);
  return { first, count: Math.min(side, land - start + 1) - first };
}

/** Where a sheet's land lies among the sheet's samples, and the `window` of the world's vertices that it reads. */
export function locateSheet({ bounds, scene }: ExportFrame, plan: SheetPlan, place: SheetPlace) {
  const { land } = plan;
  const across = spanOf(place.column, plan.width, land.width);
  const down = spanOf(place.row, plan.height, land.height);
  const [column, row] = [place.column + across.first, place.row + down.first];
  const stride = plan.cell / scene.cell;
  const [x, z] = [bounds.minX + column * stride, bounds.minZ + row * stride];
  const [maxX, maxZ] = [Math.ceil(x + across.count * stride), Math.ceil(z + down.count * stride)];
  const window = intersection(bounds, { minX: Math.floor(x) - 1, minZ: Math.floor(z) - 1, maxX, maxZ });
  return { across, down, column, row, stride, x, z, window };
}

export function cutSheet(frame: ExportFrame, plan: SheetPlan, place: SheetPlace): CutSheet {
  const { scene } = frame;
  const { land } = plan;
  const { across, down, column, row, stride, x, z, window } = locateSheet(frame, plan, place);
  const [width, height] = [across.count, down.count];
  const source = groundIn(scene, window);
  const lattice = { width, height, x: x - window.minX, z: z - window.minZ, stepX: stride, stepZ: stride };
  const { values } = resample(source, lattice);
  const nearest = (i: number, j: number) =>
    clamp(Math.round(lattice.z + j * stride), 0, source.height - 1) * source.width +
    clamp(Math.round(lattice.x + i * stride), 0, source.width - 1);
  const paint = source.paint && gather(source.paint, PAINT_LAYERS, [width, height], nearest);
  const holes = source.holes && gather(source.holes, 1, [width, height], nearest);
  const weights = bakeWeights({ width, height, values, paint }, plan.cell, frame, {
    x: x * scene.cell,
    z: z * scene.cell,
  });
  const heights = withoutGaps(values, frame.range[0]);

  for (let j = 0; j < height; j++) {
    const isLandRow = row + j >= 0 && row + j < land.height;
    values.fill(NaN, j * width, j * width + (isLandRow ? Math.max(0, -column) : width));
    values.fill(NaN, j * width + Math.min(width, land.width - column), (j + 1) * width);
  }
  return { heights, grid: { width, height, values, holes }, weights, pad: padder(across, down, plan) };
}

/** For engines that hide vertices, not cells. */
export const isHidden = ({ values, holes }: ExportGrid, index: number): boolean =>
  holes?.[index] === 1 || Number.isNaN(values[index]);
