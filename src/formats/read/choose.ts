/** Which files of a folder or an archive hold the heights. */
import { baseName, type NamedFile } from '../files.js';
import { isDescriptionName } from './own-export.js';
import { isSidecarName, rastersWithHeader } from './sidecars.js';

const MADE_FOR_HEIGHTS = /\.(tiff?|dem|hgt|exr|raw|r8|r16|r32|f32|bil|bip|bsq|flt|ter|asc|xyz)$/i;
const ALSO_FOR_HEIGHTS = /\.(png|csv|tga|bmp|webp|p[gpn]m)$/i;
const SELDOM_FOR_HEIGHTS = /\.(jpe?g|tsv|txt)$/i;
const ARCHIVE = /\.(zip|gz|tgz|tar)$/i;

const HEIGHTS = 'height(map|field)?s?|elevations?|dem|dsm|dtm';
const OTHER_MAPS =
  /\b(splat(map)?|weight(map)?|mask|normal(map)?|colou?r(map)?|albedo|diffuse|texture|flow|wear|deposit|slope|hillshade|preview|thumb(nail)?|quicklook|browse)s?\b/;

export const isSeldomHeights = (path: string): boolean => SELDOM_FOR_HEIGHTS.test(path);

/** What a system leaves in folders and archives. */
export const isHiddenName = (path: string): boolean => /(^|\/)(\.[^./]|__MACOSX\/)/.test(path);

/** Those paths of a folder or an archive that are worth reading for an import. */
export function bearingOnHeights(paths: readonly string[]): string[] {
  const rasters = rastersWithHeader(paths);
  const mayBear = (path: string) =>
    [MADE_FOR_HEIGHTS, ALSO_FOR_HEIGHTS, SELDOM_FOR_HEIGHTS, ARCHIVE].some((kind) => kind.test(path)) ||
    rasters.has(path) ||
    isSidecarName(path) ||
    isDescriptionName(path);
  return paths.filter((path) => !isHiddenName(path) && mayBear(path));
}

const byName = (a: NamedFile, b: NamedFile) => a.name.localeCompare(b.name, 'en', { numeric: true });

/** In the order of their names, or all the files if none is named as a picture. */
export const picturesAmong = (files: readonly NamedFile[]): NamedFile[] =>
  preferring(files, ({ name }) => /\.(png|jpe?g|tiff?|exr|tga|bmp|webp|p[gpn]m)$/i.test(name)).toSorted(
    byName,
  );

const wordsOf = ({ name }: NamedFile) =>
  baseName(name)
    .replace(/\.\w+$/, '')
    .replace(/(?<=[a-z])(?=[A-Z])|[^a-zA-Z]+/g, ' ')
    .trim()
    .toLowerCase();

/** Those that pass the test, or all if none does. */
function preferring(files: readonly NamedFile[], test: (file: NamedFile) => boolean): readonly NamedFile[] {
  const passed = files.filter(test);
  return passed.length > 0 ? passed : files;
}

/**
 * Downloads and builds come with previews, masks and read-me files. These give way to a format made for heights, and
 * to a name that says heights. `rivals` are the files that gave way only for their names.
 */
export function heightmapsAmong(files: readonly NamedFile[]): {
  chosen: readonly NamedFile[];
  rivals: NamedFile[];
} {
  const says = (pattern: string) => (file: NamedFile) => new RegExp(pattern).test(wordsOf(file));
  const [saysHeights, endsWithHeights] = [says(`\\b(${HEIGHTS})\\b`), says(`\\b(${HEIGHTS})$`)];
  const rasters = rastersWithHeader(files.map(({ name }) => name));
  const isMadeForHeights = ({ name }: NamedFile) => MADE_FOR_HEIGHTS.test(name) || rasters.has(name);
  const possible = files.filter(({ name }) => !isSidecarName(name));
  const likely = preferring(
    possible.filter(({ name }) => !name.endsWith('.json')),
    (file) => isMadeForHeights(file) || ALSO_FOR_HEIGHTS.test(file.name),
  );
  const named = preferring(likely, (file) => saysHeights(file) || !OTHER_MAPS.test(wordsOf(file)));
  const best = preferring(named, isMadeForHeights);
  // Map portals put "DSM" in every name, and end that of the heights with it.
  const plainest = preferring(preferring(best, saysHeights), endsWithHeights);
  const [allNamed, allBest, allChosen] = [named, best, plainest].map((list) => new Set(list));
  const isRival = (file: NamedFile) => (allBest.has(file) ? !allChosen.has(file) : !allNamed.has(file));
  return { chosen: plainest.toSorted(byName), rivals: likely.filter(isRival) };
}
