/** From files to the assets of an `import` edit. */
import { atAsync, InputError } from '../../base/input-error.js';
import { encodeHeightAsset } from '../../terrain/height-asset.js';
import { PAINT_LAYERS } from '../../terrain/source.js';
import { UNITS_PER_METRE } from '../../terrain/space.js';
import { pieceBounds, piecesAlong } from '../../terrain/tools/import.js';
import { type NamedFile, noProgress, type Progress } from '../files.js';
import { across, type Lattice, type HeightRange, resample } from '../grid.js';
import type { Heightmap } from '../read/heightmap.js';
import { readHeightmap, readPicture, unpackPictures } from '../read/index.js';
import type { Picture } from '../read/picture.js';
import { isSidecarName } from '../read/sidecars.js';
import { checkTileSamples, joinSplatTiles } from '../read/tiles/join.js';
import { type Elevation, elevationOf } from './elevation.js';
import { type Fit, fitNewWorld, fitOpenWorld } from './fit.js';
import type { ImportOptions } from './options.js';
import { Splat } from './splat.js';
import { holeAsset, hasHoles, splatOfSurface } from './surface.js';

export interface ImportFiles {
  /** A heightmap or its tiles, with whatever came with them. None for paint alone. */
  readonly heights: readonly NamedFile[];
  readonly splats?: readonly NamedFile[];
}

export interface ImportSource {
  readonly heightmap?: Heightmap;
  readonly splats: readonly (Picture & { name: string })[];
  /** How the splat maps' tiles were joined. */
  readonly notes?: readonly string[];
}

export async function readSource(
  files: ImportFiles,
  options: ImportOptions,
  progress = noProgress,
): Promise<ImportSource> {
  const { heights, splats = [] } = files;
  if (heights.length + splats.length === 0) throw new InputError('There is no file to import.');
  const pictures = [];
  let texels = 0;
  for (const given of splats) {
    for (const file of await atAsync(given.name, () => unpackPictures(given))) {
      const picture = await atAsync(file.name, () => readPicture(file));
      // There may be a mask, or a set of them, for each layer.
      checkTileSamples((texels += picture.width * picture.height) / PAINT_LAYERS);
      pictures.push({ ...picture, name: file.name });
    }
  }
  const read = () => (heights.length > 0 ? readHeightmap(heights, options, progress) : undefined);
  const main = heights.length === 1 ? heights : heights.filter(({ name }) => !isSidecarName(name));
  const heightmap = await (main.length === 1 ? atAsync(main[0].name, read) : read());
  const joined = joinSplatTiles(pictures, heightmap?.tileOrder);
  return { heightmap, splats: joined.pictures, notes: joined.notes };
}

/** What an import will make, as plain data. */
export interface ImportSummary {
  readonly format: string;
  /** The file's samples. */
  readonly samples: readonly [width: number, height: number];
  /** The metres that come to lie between them. */
  readonly spacing: readonly [east: number, south: number];
  readonly vertices: readonly [width: number, height: number];
  /** The world's metres a cell. */
  readonly cell: number;
  /** The lowest and highest ground, in metres. Absent for paint alone. */
  readonly heights?: HeightRange;
  readonly voids: number;
  readonly notes: readonly string[];
}

export interface ImportPlan {
  readonly summary: ImportSummary;
  readonly fit: Fit;
  readonly elevation?: Elevation;
  readonly splat?: Splat;
  /** Gives a piece's asset. Absent where nothing is cut out. */
  readonly holes?: (piece: Lattice) => Uint8Array;
}

/** `worldCell` is that of the world that it lands in; omit it for a new world. Takes over the source's values. */
export function planImport(
  { heightmap, splats, notes = [] }: ImportSource,
  options: ImportOptions,
  worldCell?: number,
): ImportPlan {
  const source = heightmap ?? { format: 'splat map', width: splats[0].width, height: splats[0].height };
  const fit =
    worldCell === undefined ? fitNewWorld(source, options) : fitOpenWorld(source, options, worldCell);
  const elevation = heightmap && elevationOf(heightmap, options);
  const splat = splats.length > 0 ? new Splat(splats, source, options) : undefined;
  const ownPaint = splat ? undefined : heightmap && splatOfSurface(heightmap, options);
  const holes =
    heightmap && hasHoles(heightmap) ? (piece: Lattice) => holeAsset(heightmap, piece, options) : undefined;
  const metres = (value: number) => elevation!.offset + value * elevation!.scale;
  const summary: ImportSummary = {
    format: source.format,
    samples: [source.width, source.height],
    spacing: [fit.cell / fit.lattice.stepX, fit.cell / fit.lattice.stepZ],
    vertices: [fit.lattice.width, fit.lattice.height],
    cell: fit.cell,
    heights: elevation && [metres(elevation.range[0]), metres(elevation.range[1])],
    voids: elevation?.voids ?? 0,
    notes: [...(elevation?.notes ?? []), ...fit.notes, ...notes, ...(splat?.notes ?? [])],
  };
  return { summary, fit, elevation, splat: splat ?? ownPaint, holes };
}

/** The coarsest step, in the file's units, that loses nothing: the file's own, if its samples are kept. */
function storedStep({ step, scale, range }: Elevation, { stepX, stepZ }: Lattice): number {
  const finest = 1 / (UNITS_PER_METRE * scale);
  const isKept = stepX === 1 && stepZ === 1;
  return Math.max(
    finest,
    step === undefined ? 0 : isKept ? step : Math.min(step, (range[1] - range[0]) / 65_535),
  );
}

/** Whole steps above `lowest` steps. */
function codesOf(values: Float32Array, step: number, lowest: number): Int32Array {
  const codes = new Int32Array(values.length);
  const [perUnit, bias] = [1 / step, 0.5 - lowest];
  for (let i = 0; i < codes.length; i++) codes[i] = (values[i] * perUnit + bias) | 0;
  return codes;
}

function heightAsset(elevation: Elevation, piece: Lattice, step: number): Uint8Array {
  const lowest = Math.floor(elevation.range[0] / step);
  const codes = codesOf(resample(elevation, piece).values, step, lowest);
  const units = elevation.scale * UNITS_PER_METRE;
  return encodeHeightAsset(
    codes,
    piece.width,
    elevation.offset * UNITS_PER_METRE + lowest * step * units,
    step * units,
  );
}

/** The assets, in the order in which the edit lists them. `finish` is given each as it is made. */
export function cutPieces<T>(
  { fit, elevation, splat, holes: holesIn, summary }: ImportPlan,
  finish: (asset: Uint8Array) => T,
  progress: Progress = noProgress,
): { heights: T[]; paint: T[]; holes: T[] } {
  const { lattice } = fit;
  const [heights, paint, holes]: T[][] = [[], [], []];
  const count = piecesAlong(lattice.width) * piecesAlong(lattice.height);
  for (let index = 0; index < count; index++) {
    const { minX, minZ, maxX, maxZ } = pieceBounds(index, summary.vertices);
    const size = { width: maxX - minX + 1, height: maxZ - minZ + 1 };
    const piece = { ...lattice, ...size, x: minX * lattice.stepX, z: minZ * lattice.stepZ };
    if (elevation) heights.push(finish(heightAsset(elevation, piece, storedStep(elevation, lattice))));
    if (splat) paint.push(finish(splat.asset(piece)));
    if (holesIn) holes.push(finish(holesIn(piece)));
    if (index % 16 === 0) progress(index / count, 'Cutting into blocks');
  }
  return { heights, paint, holes };
}

/** Twice what a stamp keeps, which it then averages down. */
const MAX_SHAPE_CELLS = 1025;

/** The file's shape in its true proportions, from 0 at its lowest to 1. */
export function shapeOf({ elevation, fit }: ImportPlan): {
  columns: number;
  rows: number;
  heights: Float32Array;
} {
  if (!elevation) throw new InputError('A stamp needs a heightmap.');
  const cells = [(elevation.width - 1) / fit.lattice.stepX, (elevation.height - 1) / fit.lattice.stepZ];
  const shrink = Math.max(1, Math.max(...cells) / MAX_SHAPE_CELLS);
  const [columns, rows] = cells.map((count) => Math.max(2, Math.round(count / shrink) + 1));
  const [min, max] = elevation.range;
  const { values } = resample(elevation, across(elevation, columns, rows));
  return { columns, rows, heights: values.map((value) => (value - min) / (max - min || 1)) };
}
