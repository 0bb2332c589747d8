/** What the presets for terrain systems share: fitting, tiling and `terrain.json`. */
import type { EngineVector, ExportScene, SceneTexture } from '../../export-scene.js';
import { type NamedFile, noProgress, type Progress } from '../../files.js';
import type { HeightRange } from '../../grid.js';
import { type Axes, roundedAll } from '../axes.js';
import { describeScene, finish, fromOrigin, modelFiles } from '../contents.js';
import { cutSheet, type CutSheet, locateSheet } from '../cut-sheet.js';
import { type ExportFrame, warnOfClipping } from '../frame.js';
import { memoized, memoizedOnLand } from '../memo.js';
import type { Export, ExportOptions, Preset } from '../options.js';
import { planSheets, type SheetPlace, type SheetPlan, type SizeRule } from '../sheets.js';
import { weightInputsOf } from '../surface.js';

export interface SheetFiles {
  readonly heightmap: string;
  readonly paint: readonly string[];
  readonly holes: string;
}

export interface ExportTile extends SheetFiles {
  readonly column: number;
  readonly row: number;
  /** The terrain's own position, in the engine's axes. */
  readonly position: readonly number[];
}

export interface ExportJob {
  readonly frame: ExportFrame;
  readonly plan: SheetPlan;
  readonly range: HeightRange;
}

export interface EnginePreset extends SizeRule {
  readonly axes: Axes;
  readonly rows: 'north-first' | 'south-first';
  /** Whether heights are stored as metres, and so never cut off at the range. */
  readonly isFloat?: boolean;
  /** The range that the engine's dialog can take, which holds the given one. By default it ends on whole millimetres. */
  readonly typedRange?: (range: HeightRange) => HeightRange;
  /** What ends the names of a tile's files. */
  readonly suffix?: (place: SheetPlace, plan: SheetPlan) => string;
  names(suffix: string, job: ExportJob): SheetFiles;
  /** The point of a sheet that the engine calls its position, in world metres. */
  anchor(place: SheetPlace, job: ExportJob): EngineVector;
  write(sheet: CutSheet, names: SheetFiles, job: ExportJob): NamedFile[] | Promise<NamedFile[]>;
  /** The files that all tiles share, and what `terrain.json` says about them. */
  companions(job: ExportJob, tiles: readonly ExportTile[]): Promise<Companions>;
  steps(tiles: readonly ExportTile[], job: ExportJob): string[];
}

export interface Companions {
  readonly files: readonly NamedFile[];
  readonly description: object;
}

export const CONTENTS_NAME = 'contents.glb';

export const hasContents = ({ sea, water, markers, objects }: ExportScene): boolean =>
  sea || water.length + markers.length + objects.length > 0;

/** The `gltf` preset's level without its land. It counts from the same origin as the terrain. */
export async function levelWithoutLand(frame: ExportFrame, isForGodot: boolean): Promise<Uint8Array> {
  const { sceneGlb } = await import('../mesh/glb.js');
  const { scene, origin, bounds } = frame;
  const inputs = [{ ...scene, samples: null }, origin, bounds];
  return memoized(scene.models, `without land ${isForGodot}`, inputs, () =>
    sceneGlb(frame, isForGodot, { withoutLand: true }, noProgress),
  );
}

/** The objects, markers and water as one GLB, if there are any. */
export async function contentsOf(frame: ExportFrame, isForGodot: boolean): Promise<Companions> {
  if (!hasContents(frame.scene)) return { files: [], description: {} };
  const bytes = await levelWithoutLand(frame, isForGodot);
  return { files: [{ name: CONTENTS_NAME, bytes }], description: { contents: CONTENTS_NAME } };
}

export const packedNames = ({ material }: SceneTexture) => ({
  colorHeight: `packed/${material}_albedo_height.png`,
  normalRoughness: `packed/${material}_normal_roughness.png`,
});

/** Widens a range until both ends are whole steps of `metres`. */
export function inSteps([min, max]: HeightRange, metres: number): HeightRange {
  const steps = [Math.floor(min / metres + 1e-6), Math.ceil(max / metres - 1e-6)];
  const [low, high] = roundedAll(steps.map((count) => count * metres));
  return [low, high];
}

/** The step for all tiles after the first, where each is imported by hand. */
export const repeatSteps = ({ length }: readonly ExportTile[], numbers = 'positions'): string[] =>
  length > 1
    ? [`Repeat for each of the ${length} tiles; terrain.json gives their files and ${numbers}.`]
    : [];

const colorMapSteps = ({ scene }: ExportFrame): string[] =>
  scene.colorMap
    ? ['These steps leave out the colour map. terrain.json names it, with its corners and its strength.']
    : [];

export const powersOfTwoPlusOne = (from: number, to: number): number[] =>
  Array.from({ length: to - from + 1 }, (_, i) => 2 ** (from + i) + 1);

export const padded = (index: number, count: number): string =>
  String(index).padStart(Math.max(2, String(count - 1).length), '0');

export const layerList = ({ scene }: ExportFrame, first = 0, count = scene.layers.length): string =>
  scene.layers
    .slice(first, first + count)
    .map(({ name }) => name)
    .join(', ');

/** The terrain cannot be moved off its grid, so the origin moves onto it. */
function alignedFrame(
  frame: ExportFrame,
  plan: SheetPlan,
  alignment: number,
  isChosen: boolean,
): ExportFrame {
  const [{ x, z }] = plan.places;
  const size = alignment * plan.cell;
  const [east, south] = roundedAll(
    [x, z].map((at, axis) => at + Math.round((frame.origin[axis] - at) / size) * size),
  );
  if (isChosen && Math.hypot(east - frame.origin[0], south - frame.origin[1]) > 0.001) {
    frame.warnings.push(`The origin was moved to ${east},${south}, the nearest sample.`);
  }
  return { ...frame, origin: [east, south] };
}

const isTiled = ({ tiles }: SheetPlan): boolean => tiles[0] * tiles[1] > 1;

function paddingAdvice(plan: SheetPlan): string[] {
  const { land, width, height } = plan;
  const longer = Math.max(land.width, land.height);
  const isWasteful = !isTiled(plan) && longer < 0.7 * Math.max(width, height);
  const filled = `The land takes ${land.width} x ${land.height} samples, and the rest is hidden padding.`;
  return isWasteful ? [`${filled} To fill the heightmap instead, export with the fit "resample".`] : [];
}

/** Chooses the sizes and the numbers to type, and encodes nothing. */
export function planEngineExport(preset: EnginePreset, given: ExportFrame, options: ExportOptions) {
  const { minX, minZ } = given.bounds;
  const corner = [minX * given.scene.cell, minZ * given.scene.cell] as const;
  const wanted = preset.alignment && !options.origin ? { ...given, origin: corner } : given;
  const plan = planSheets(wanted, preset, options);
  const aligned = preset.alignment ? alignedFrame(wanted, plan, preset.alignment, !!options.origin) : wanted;
  const exact = preset.isFloat ? given.landRange : given.range;
  const range = preset.typedRange?.(exact) ?? inSteps(exact, 0.001);
  const frame = { ...aligned, range };
  if (!preset.isFloat) warnOfClipping(frame);

  const job = { frame, plan, range };
  const suffixOf =
    preset.suffix ?? (({ tile }) => `_${padded(tile[0], plan.tiles[0])}_${padded(tile[1], plan.tiles[1])}`);
  const tiles = plan.places.map((place): ExportTile => ({
    ...preset.names(isTiled(plan) ? suffixOf(place, plan) : '', job),
    column: place.column,
    row: place.row,
    position: roundedAll(preset.axes.position(fromOrigin(frame, preset.anchor(place, job)))),
  }));
  const steps = [...preset.steps(tiles, job), ...colorMapSteps(frame), ...paddingAdvice(plan)];
  return { job, tiles, steps };
}

/** What a tile's files may depend on beside its own land: everything but what stands on it. */
function tileInputsOf({ frame, plan, range }: ExportJob): unknown {
  const settings = {
    ...frame.scene,
    samples: null,
    objects: null,
    models: null,
    markers: null,
    zones: null,
    paths: null,
  };
  return [settings, frame.bounds, frame.origin, weightInputsOf(frame), plan, range];
}

export async function exportForEngine(
  presetName: Preset,
  preset: EnginePreset,
  given: ExportFrame,
  options: ExportOptions,
  progress: Progress,
): Promise<Export> {
  const { job, tiles, steps } = planEngineExport(preset, given, options);
  const { frame, plan, range } = job;
  const files = await modelFiles(frame);
  const inputs = tileInputsOf(job);
  for (const [i, place] of plan.places.entries()) {
    progress(i / tiles.length, 'Writing the maps');
    const { window } = locateSheet(frame, plan, place);
    const write = async () => preset.write(cutSheet(frame, plan, place), tiles[i], job);
    files.push(
      ...(await memoizedOnLand(frame.scene, window, `${presetName} ${tiles[i].heightmap}`, inputs, write)),
    );
  }
  const companions = await preset.companions(job, tiles);
  files.push(...companions.files);
  const { heightmap, paint, holes, position } = tiles[0];
  const { width, height, cell, land } = plan;
  const description = {
    ...{ heightmap, width, height, cell, minHeight: range[0], maxHeight: range[1], rows: preset.rows, land },
    ...{ paint, holes, position },
    tiles: isTiled(plan) || tiles[0].column + tiles[0].row < 0 ? tiles : undefined,
    ...companions.description,
    ...describeScene(frame, preset.axes),
  };
  return finish(frame, presetName, files, description, steps);
}
