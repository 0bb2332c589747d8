/** Runs a brush dab by dab: any falloff, limits and mirror, then whatever its tool does with the weights. */
import type { KernelRuntime } from '../kernels/runtime.js';
import type { Fields, Values } from '../parameters/index.js';
import type { Canvas } from '../replay/canvas.js';
import { type Aspects, Plane } from '../replay/tiles.js';
import { type Bounds, overlaps, TILE_SIZE, tileBounds, union } from '../space.js';
import { defineTool, type Tool, type ToolDefinition } from '../tool.js';
import {
  type Brush,
  brushAreas,
  brushParameters,
  checkBrush,
  dabArea,
  dabRuns,
  falloffOf,
  FALLOFFS,
} from './brush.js';
import { fadesOf, limitsSlope } from './limits.js';
import { type Position, reflect, type Reflection, reflectionsOf } from './mirror.js';

/** A patch is widened to groups of four vertices, and kernels read a group beyond it. */
const KERNEL_RIM = 12;

/** A tile or a window that the kernels are set to work on. */
export interface Sheet {
  readonly kernels: KernelRuntime['kernels'];
  readonly bounds: Bounds;
  /** Holds every vertex that a dab may change. */
  readonly touched: Bounds;
  /** The address of each plane that the tool changes, in its order. */
  readonly planes: readonly number[];
  /** The address of another plane, of any content. */
  scratch(): number;
  /** Sets the kernels' patch and amounts to a dab at these places. Returns whether it is on the sheet. */
  weigh(images: readonly Position[], pressure: number): boolean;
}

export interface Image extends Position {
  readonly reflection: Reflection;
}

export interface Dab {
  readonly pressure: number;
  /** Its images that may reach the sheet. */
  readonly images: readonly Image[];
  /** Where it was made. */
  readonly point: Position;
}

export interface DabWork {
  readonly planes: readonly Plane[];
  /** The amount at full weight and pressure. */
  readonly strength: number;
  /** How many vertices around a dab it reads, if it reads any neighbours. */
  readonly reach?: number;
  /** Weighs the middle of the cell south-east of each vertex, in place of the vertex. */
  readonly onCells?: boolean;
  /** Called for each sheet. Returns what to do for each dab, once it is weighed. */
  start(sheet: Sheet): (dab: Dab) => void;
}

export const marginOf = (brush: Brush, reach?: number): number | undefined =>
  limitsSlope(brush.limits) ? Math.max(1, reach ?? 1) : reach;

function imageOf(point: Position, reflection: Reflection): Image {
  const { x, z } = reflect(point, reflection);
  return { x, z, reflection };
}

/** Sorts a dab's images into groups whose windows do not overlap. */
function apart(images: readonly Image[], radius: number): { bounds: Bounds; images: Image[] }[] {
  let groups = images.map((image) => ({ bounds: dabArea(image, radius), images: [image] }));
  for (let index = 0; index < groups.length;) {
    const group = groups[index++];
    const other = groups.find((other) => other !== group && overlaps(other.bounds, group.bounds));
    if (!other) continue;
    const merged = { bounds: union(group.bounds, other.bounds), images: [...group.images, ...other.images] };
    groups = [merged, ...groups.filter((kept) => kept !== group && kept !== other)];
    index = 0;
  }
  return groups;
}

/** Each dab works on what the dabs before it left, so where a stroke is cut never changes the result. */
export function runDabs(canvas: Canvas, brush: Brush, work: DabWork): void {
  const { runtime } = canvas;
  const { kernels } = runtime;
  const { placeImage, weighDab, limitDab } = kernels;
  const { edge, slope } = falloffOf(brush);
  const fades = fadesOf(brush.limits, canvas.base.creation.cell);
  const reflections = reflectionsOf(brush.mirror);
  const dabs = brush.points.map((point) => ({
    point,
    pressure: point.pressure,
    images: reflections.map((reflection) => imageOf(point, reflection)),
  }));
  const shift = work.onCells ? 0.5 : 0;
  kernels.useFalloff(edge, slope, FALLOFFS.indexOf(brush.falloff));

  function weigh(images: readonly Position[], pressure: number): boolean {
    for (let index = 0; index < images.length; index++)
      placeImage(index, images[index].x - shift, images[index].z - shift);
    if (!weighDab(images.length, work.strength * pressure)) return false;
    for (const fade of fades) limitDab(fade[0], fade[1], fade[2], fade[3], fade[4]);
    return true;
  }

  function runOn(
    bounds: Bounds,
    touched: Bounds,
    heights: number,
    planes: number[],
    some: readonly Dab[],
  ): void {
    const [columns, rows] = [bounds.maxX - bounds.minX + 1, bounds.maxZ - bounds.minZ + 1];
    const scratch = () => runtime.scratch(4 * columns * rows);
    kernels.useSheet(heights, scratch(), bounds.minX, bounds.minZ, columns, rows);
    const act = work.start({ kernels, bounds, touched, planes, scratch, weigh });
    for (const dab of some) if (weigh(dab.images, dab.pressure)) act(dab);
  }

  function runOnTiles(): void {
    const touched = brushAreas(brush).reduce(union);
    const reach = brush.outer + TILE_SIZE / 2 + shift;
    for (const key of canvas.landTiles()) {
      const bounds = tileBounds(key);
      const [x, z] = [(bounds.minX + bounds.maxX) / 2, (bounds.minZ + bounds.maxZ) / 2];
      const isNear = (image: Position) => Math.abs(image.x - x) < reach && Math.abs(image.z - z) < reach;
      const near = dabs.filter(({ images }) => images.some(isNear));
      if (near.length === 0) continue;
      const planes = work.planes.map((plane) => canvas.page(key, plane));
      runtime.withScratch(() =>
        runOn(bounds, touched, canvas.tileAt(key).pages[Plane.heights], planes, near),
      );
    }
  }

  function runOnWindow(area: Bounds, some: readonly Dab[]): void {
    const bounds = { ...area, minX: area.minX & ~3, maxX: area.maxX | 3 };
    const touched = some
      .flatMap(({ images }) => images.map((image) => dabArea(image, brush.outer)))
      .reduce(union);
    runtime.withScratch(() => {
      const heights = canvas.read(bounds);
      const windows = work.planes.map((plane) =>
        plane === Plane.heights ? heights : canvas.read(bounds, plane),
      );
      runOn(
        bounds,
        touched,
        heights.address,
        windows.map(({ address }) => address),
        some,
      );
      for (const changed of windows) canvas.write(changed);
    });
  }

  const margin = marginOf(brush, work.reach);
  if (margin === undefined) return runOnTiles();
  const radius = brush.outer + margin + KERNEL_RIM;
  if (brush.mirror) {
    for (const dab of dabs)
      for (const { bounds, images } of apart(dab.images, radius)) runOnWindow(bounds, [{ ...dab, images }]);
  } else {
    for (const { first, count, bounds } of dabRuns(brush.points, radius))
      runOnWindow(bounds, dabs.slice(first, first + count));
  }
}

type BrushFields<F> = F & typeof brushParameters;

interface BrushDefinition<V> extends Pick<
  ToolDefinition<V>,
  'name' | 'previous' | 'description' | 'example' | 'assets' | 'assetKind'
> {
  /** A dab's work against a raise dab's, which bounds how many an edit may have. */
  readonly cost: number;
  /** As in LandEffect. */
  readonly changes?: Aspects;
  /** As in DabWork. */
  readonly reach?: number;
  work(values: V, canvas: Canvas): Omit<DabWork, 'reach'>;
}

/** A tool with these parameters and those of every brush, which `runDabs` runs. */
export function defineBrush<F extends Fields>(
  definition: BrushDefinition<NoInfer<Values<BrushFields<F>>>> & { readonly parameters: F },
): Tool<Values<BrushFields<F>>> {
  const { cost, reach, changes } = definition;
  return defineTool<BrushFields<F>>({
    ...definition,
    parameters: { ...definition.parameters, ...brushParameters },
    check: (values) => checkBrush(values, { cost }),
    land: {
      areas: (values) => brushAreas(values),
      margin: (values) => marginOf(values, reach),
      changes,
      dabwise: true,
      apply: (canvas, values) => runDabs(canvas, values, { ...definition.work(values, canvas), reach }),
    },
  });
}
