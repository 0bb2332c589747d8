/** What a GeoTIFF's keys say about the size of its cells and the unit of its heights. */
import type { GeoTIFFImage } from 'geotiff';
import { rounded } from '../files.js';
import { cellOfUnknownUnit, degreeCell, mercatorScale } from './elevations.js';
import type { Heightmap } from './heightmap.js';

const PROJECTED = 1;
const GEOGRAPHIC = 2;
const WEB_MERCATOR = [3857, 3785];
/** By EPSG code: the foot, the US survey foot and the kilometre. */
const METRES_OF_UNIT: Partial<Record<number, number>> = { 9002: 0.3048, 9003: 1200 / 3937, 9036: 1000 };

const keyOf = (
  image: GeoTIFFImage,
  name: keyof NonNullable<ReturnType<GeoTIFFImage['getGeoKeys']>>,
): number => Number(image.getGeoKeys()?.[name]);

/** A file that gives a system's code may leave out its unit, which then shows only in the name: "… (ftUS)". */
function unitInName(image: GeoTIFFImage, part: 'map' | 'height'): number | undefined {
  const keys = image.getGeoKeys();
  const [map, height = ''] = String(keys?.GTCitationGeoKey ?? keys?.PCSCitationGeoKey).split(' + ');
  const name = part === 'map' ? map : `${height} ${keys?.VerticalCitationGeoKey}`;
  return name.includes('(ftUS)')
    ? METRES_OF_UNIT[9003]
    : name.includes('(ft)')
      ? METRES_OF_UNIT[9002]
      : undefined;
}

/** The matrix that takes (column, row) to map coordinates, as two rows of three. */
async function transformOf({ fileDirectory }: GeoTIFFImage): Promise<number[] | undefined> {
  const matrix = await fileDirectory.loadValue('ModelTransformation');
  if (matrix) return [0, 1, 3, 4, 5, 7].map((i) => matrix[i]);
  const scale = await fileDirectory.loadValue('ModelPixelScale');
  if (!scale?.[0] || !scale[1]) return undefined;
  const [column, row, , x, y] = (await fileDirectory.loadValue('ModelTiepoint')) ?? [0, 0, 0, 0, 0];
  return [scale[0], 0, x - column * scale[0], 0, -scale[1], y + row * scale[1]];
}

export async function georeferenceOf(
  image: GeoTIFFImage,
): Promise<(Pick<Heightmap, 'cell' | 'notes'> & { isSouthFirst: boolean }) | undefined> {
  const transform = await transformOf(image);
  if (!transform) return undefined;
  const [a, b, c, d, e, f] = transform;
  const [column, row] = [image.getWidth() / 2, image.getHeight() / 2];
  const [east, south] = [Math.hypot(a, d), Math.hypot(b, e)];
  const [x, y] = [a * column + b * row + c, d * column + e * row + f];
  const isSouthFirst = a * e - b * d > 0;

  const model = keyOf(image, 'GTModelTypeGeoKey');
  if (model === GEOGRAPHIC) return { ...degreeCell(east, south, y), isSouthFirst };
  const unit = keyOf(image, 'ProjLinearUnitsGeoKey');
  if (model !== PROJECTED && !unit) return { ...cellOfUnknownUnit({ east, south, x, y }), isSouthFirst };
  const isMercator = WEB_MERCATOR.includes(keyOf(image, 'ProjectedCSTypeGeoKey'));
  const metres = isMercator ? mercatorScale(y) : (METRES_OF_UNIT[unit] ?? unitInName(image, 'map') ?? 1);
  const notes = metres === 1 ? [] : [`One unit of the file's map is ${rounded(metres)} m on the ground.`];
  return { cell: [east * metres, south * metres], notes, isSouthFirst };
}

/** Metres = value × scale + offset. */
export async function verticalScaleOf(
  image: GeoTIFFImage,
): Promise<{ scale: number; offset: number; notes: string[] }> {
  const band = (await image.getGDALMetadata(0)) ?? {};
  const isFeet = typeof band.UNITTYPE === 'string' && /^ft|foot|feet/i.test(band.UNITTYPE);
  const unit =
    METRES_OF_UNIT[keyOf(image, 'VerticalUnitsGeoKey')] ??
    unitInName(image, 'height') ??
    (isFeet ? 0.3048 : 1);
  const [scale, offset] = [(Number(band.SCALE) || 1) * unit, (Number(band.OFFSET) || 0) * unit];
  const isPlain = scale === 1 && offset === 0;
  return {
    scale,
    offset,
    notes: isPlain ? [] : [`The file's values are ${rounded(scale, 6)} m each, from ${offset} m.`],
  };
}
