/** Reads the tiles of a set and joins them into one heightmap or one splat map. */
import { at, atAsync, InputError } from '../../../base/input-error.js';
import { plural } from '../../../base/plural.js';
import { baseName, type NamedFile, type Progress, rounded } from '../../files.js';
import { rangeOf } from '../../grid.js';
import { checkSize, type Heightmap, MAX_SAMPLES, type ReadOptions } from '../heightmap.js';
import type { Picture } from '../picture.js';
import { type Arrangement, arrangeByName, arrangeByPlace } from './arrange.js';
import { tileNameOf } from './names.js';
import type { Tile } from './seams.js';

type Named<T> = T & { readonly name: string };
type ReadTile = (file: NamedFile, known?: ReadOptions) => Promise<Heightmap>;

export const listed = (names: readonly string[]): string =>
  names.slice(0, 6).join(', ') + (names.length > 6 ? ` and ${names.length - 6} more` : '');

/** Tiles may overlap, so together they may hold somewhat more than the whole. */
export function checkTileSamples(samples: number): void {
  if (samples > 1.25 * MAX_SAMPLES)
    throw new InputError(
      `The tiles hold more than the limit of ${MAX_SAMPLES} samples. Import fewer of them.`,
    );
}

/**
 * Reads each tile, and again those RAWs whose layout was guessed otherwise than that of the rest. Gives up at the
 * first file that has neither a place nor a tile's name.
 */
async function readAll(files: readonly NamedFile[], read: ReadTile, progress: Progress) {
  const named = async (file: NamedFile, known?: ReadOptions): Promise<Named<Heightmap>> => {
    return { ...(await atAsync(file.name, () => read(file, known))), name: file.name };
  };
  const maps: Named<Heightmap>[] = [];
  let samples = 0;
  for (const file of files) {
    progress(maps.length / files.length, `Reading ${baseName(file.name)}`);
    maps.push(await named(file));
    if (!maps.at(-1)!.place && !tileNameOf(file.name)) return undefined;
    checkTileSamples((samples += maps.at(-1)!.values.length));
  }
  // A flat tile fits any layout, and only one that crosses sea level shows that its samples are signed.
  const telling = maps.filter(({ guessed, values }) => guessed && new Set(rangeOf(values)).size > 1);
  const model = telling.find(({ guessed }) => guessed?.sampleType === 'int16') ?? telling.at(0);
  const modelBytes = model && files[maps.indexOf(model)].bytes.length;
  for (const [i, { guessed }] of maps.entries()) {
    const isSameSize = files[i].bytes.length === modelBytes;
    if (!guessed || !model || JSON.stringify(guessed) === JSON.stringify(model.guessed)) continue;
    maps[i] = await named(files[i], {
      ...model.guessed,
      size: isSameSize ? model.guessed!.size : guessed.size,
    });
  }
  return maps;
}

/** What the tiles' values stand for. A flat tile is often saved with fewer bits, and is scaled up to the rest. */
function commonScale(maps: readonly Named<Heightmap>[]): Pick<Heightmap, 'format' | 'fullScale' | 'step'> {
  const unitOf = ({ unitless, heightRange }: Heightmap) => `${!!unitless} ${String(heightRange)}`;
  const odd = maps.find((map) => unitOf(map) !== unitOf(maps[0]));
  if (odd) {
    throw new InputError(
      `The heights of ${maps[0].name} (${maps[0].format}) and ${odd.name} (${odd.format}) are on different scales. Export all tiles alike.`,
    );
  }
  const deepest = maps.reduce((a, b) => ((b.fullScale ?? Infinity) > (a.fullScale ?? Infinity) ? b : a));
  const { format, fullScale } = deepest;
  for (const { values, unitless, fullScale: own } of maps) {
    if (unitless && own && fullScale && own !== fullScale)
      for (let i = 0; i < values.length; i++) values[i] = Math.round((values[i] * fullScale) / own);
  }
  return {
    format,
    fullScale,
    step: maps.every(({ step }) => step === deepest.step) ? deepest.step : undefined,
  };
}

/** Where tiles overlap, the later one wins, except with a void. */
function paste(
  tiles: readonly Tile[],
  { width, corners }: Arrangement,
  whole: Float32Array | Uint16Array,
): void {
  tiles.forEach(({ data, channels, ...size }, index) => {
    const [x, z] = corners[index];
    for (let row = 0, from = 0; row < size.height; row++) {
      const start = ((z + row) * width + x) * channels;
      for (let to = start; to < start + size.width * channels; to++, from++)
        if (!Number.isNaN(data[from])) whole[to] = data[from];
    }
  });
}

function joiningNotes(count: number, { how, missing }: Arrangement, remedy: string): string[] {
  const lacking = `${plural(missing.length, 'tile')} ${missing.length === 1 ? 'is' : 'are'} missing`;
  return [
    `Joined ${count} tiles ${how}.`,
    ...(missing.length > 0 ? [`${lacking}, ${remedy}: ${listed(missing)}.`] : []),
  ];
}

/** Cells in degrees or in Mercator change with latitude. Half way between the extremes lies the middle's. */
function commonCell(maps: readonly Heightmap[]): Pick<Heightmap, 'cell' | 'notes'> {
  const cells = maps.flatMap(({ cell }) => (cell ? [cell] : []));
  if (cells.length === 0) return { notes: [] };
  const ranges = [0, 1].map((axis) => cells.map((cell) => cell[axis]).sort((a, b) => a - b));
  const [east, south] = ranges.map((sizes) => (sizes[0] + sizes.at(-1)!) / 2);
  const differ = east > 1.0001 * ranges[0][0];
  const note = `The tiles' cells differ in size. Took ${rounded(east, 2)} × ${rounded(south, 2)} m, as in the middle, for all.`;
  return { cell: [east, south], notes: differ ? [note] : [] };
}

/** Undefined if the files are no tile set. What is missing is left void. */
export async function readTileSet(
  files: readonly NamedFile[],
  read: ReadTile,
  progress: Progress,
): Promise<Heightmap | undefined> {
  const maps = await readAll(files, read, progress);
  if (!maps) return undefined;
  const tiles = maps.map((map) => ({ ...map, channels: 1, data: map.values }));
  const placed = tiles.flatMap(({ place, ...tile }) => (place ? [{ ...tile, place }] : []));
  const byPlace = placed.length === tiles.length ? arrangeByPlace(placed) : undefined;
  const scale = commonScale(maps);
  const arrangement = byPlace ?? arrangeByName(tiles);
  if (!arrangement) return undefined;

  const { width, height, order } = arrangement;
  at(`Joined ${arrangement.how}`, () => checkSize(width, height));
  const values = new Float32Array(width * height).fill(NaN);
  paste(tiles, arrangement, values);
  const { cell, notes: cellNotes } = commonCell(maps);
  // Of the notes that differ only in their numbers, one is enough.
  const tileNotes = new Map(
    maps.flatMap(({ notes }) => notes).map((note) => [note.replace(/\d+/g, ''), note]),
  );
  const notes = [
    ...joiningNotes(maps.length, arrangement, 'and filled in'),
    ...tileNotes.values(),
    ...cellNotes,
  ];
  const { unitless, heightRange, isOurs } = maps[0];
  const format = `${scale.format}, ${maps.length} tiles`;
  return {
    ...scale,
    format,
    width,
    height,
    values,
    cell,
    unitless,
    heightRange,
    isOurs,
    tileOrder: order,
    notes,
  };
}

/** Grey becomes RGB, and what has no alpha opaque, where other tiles of its set have those. */
function asDeepAs(picture: Named<Picture>, channels: number, fullScale: number): Tile {
  const { data, channels: own } = picture;
  if (own === channels && picture.fullScale === fullScale) return picture;
  const converted = new Uint16Array((data.length / own) * channels).map((_, i) => {
    const [pixel, channel] = [Math.floor(i / channels) * own, i % channels];
    const isAlpha = channels % 2 === 0 && channel === channels - 1;
    if (isAlpha && own % 2 === 1) return fullScale;
    return (data[pixel + (isAlpha ? own - 1 : own < 3 ? 0 : channel)] * fullScale) / picture.fullScale;
  });
  return { ...picture, channels, data: converted };
}

function joinPictures(pictures: readonly Named<Picture>[], order?: number) {
  const hasAlpha = pictures.some(({ channels }) => channels % 2 === 0);
  const channels = (pictures.some((picture) => picture.channels >= 3) ? 3 : 1) + Number(hasAlpha);
  const fullScale = pictures.reduce((most, picture) => Math.max(most, picture.fullScale), 0);
  const tiles = pictures.map((picture) => asDeepAs(picture, channels, fullScale));
  const arrangement = arrangeByName(tiles, order);
  if (!arrangement) return undefined;
  const { width, height } = arrangement;
  checkSize(width, height);
  const data = new Uint16Array(width * height * channels);
  // A gap must not make the alpha of an opaque set look like a layer.
  const isOpaque = (tile: Tile) =>
    (tile.data as Uint16Array).every((v, i) => (i + 1) % channels > 0 || v === fullScale);
  if (hasAlpha && tiles.every(isOpaque))
    for (let i = channels - 1; i < data.length; i += channels) data[i] = fullScale;
  paste(tiles, arrangement, data);
  const name = baseName(pictures[0].name);
  const notes = joiningNotes(tiles.length, arrangement, 'and left unpainted').map(
    (note) => `${name}: ${note}`,
  );
  return { picture: { ...pictures[0], name, width, height, channels, fullScale, data }, notes };
}

/** Each tile set among the splat maps becomes one picture. `order` is that of the heights' tiles. */
export function joinSplatTiles(pictures: readonly Named<Picture>[], order?: number) {
  const sets = new Map<unknown, Named<Picture>[]>();
  for (const picture of pictures) {
    const tile = tileNameOf(baseName(picture.name));
    // Bare numbers, as in layer_0_1, name tiles only where the heights came in tiles too.
    const key = tile && (tile.isLabelled || order !== undefined) ? tile.stem : picture;
    sets.set(key, [...(sets.get(key) ?? []), picture]);
  }
  const joined = [...sets.values()].map((set) => ({
    set,
    whole: set.length > 1 ? joinPictures(set, order) : undefined,
  }));
  return {
    pictures: joined.flatMap(({ set, whole }) => (whole ? [whole.picture] : set)),
    notes: joined.flatMap(({ whole }) => whole?.notes ?? []),
  };
}
