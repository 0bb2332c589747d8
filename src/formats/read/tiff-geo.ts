/** What a GeoTIFF's tags and keys say about its place on a map and the unit of its heights. */
import type { GeoTIFFImage } from 'geotiff';
import { degreesOfUnit, heightUnitOfCode, metresOfUnit, projectionOfCode } from './map/epsg.js';
import { parseReference, type Reference } from './map/prj.js';
import type { Ellipsoid, Projection } from './map/projection.js';
import { FOOT, type MapSystem, metresOfName, SURVEY_FOOT, type Transform } from './map/system.js';

type Keys = NonNullable<ReturnType<GeoTIFFImage['getGeoKeys']>>;

const PROJECTED = 1;
const GEOGRAPHIC = 2;
const PIXEL_IS_POINT = 2;
const USER_DEFINED = 32_767;
const PROJECTION_OF_METHOD: Partial<Record<number, Projection['kind']>> = {
  7: 'mercator',
  15: 'polar',
  17: 'equirectangular',
  28: 'equal-area',
};

const numberOf = (key: unknown): number | undefined => Number(key) || undefined;

/** A system's name shows its unit, even where its code is newer than our list: "… (ftUS)". */
const unitInName = (name: string): number | undefined =>
  name.includes('(ftUS)') ? SURVEY_FOOT : name.includes('(ft)') ? FOOT : undefined;

/** The names of the map's system and of the heights'. */
const namesOf = (keys: Keys) => String(keys.GTCitationGeoKey ?? keys.PCSCitationGeoKey).split(' + ');

function ellipsoidOf(keys: Keys): Ellipsoid | undefined {
  const major = numberOf(keys.GeogSemiMajorAxisGeoKey);
  if (!major) return undefined;
  const [minor = major, inverse] = [keys.GeogSemiMinorAxisGeoKey, keys.GeogInvFlatteningGeoKey].map(numberOf);
  const radius = major * (metresOfUnit(Number(keys.GeogLinearUnitsGeoKey)) ?? 1);
  return { radius, flattening: inverse ? 1 / inverse : 1 - minor / major };
}

function projectionOf(keys: Keys): Projection | undefined {
  const kind = PROJECTION_OF_METHOD[Number(keys.ProjCoordTransGeoKey)];
  return (
    kind && {
      kind,
      trueLatitude: numberOf(kind === 'polar' ? keys.ProjNatOriginLatGeoKey : keys.ProjStdParallel1GeoKey),
      scale: numberOf(keys.ProjScaleAtNatOriginGeoKey),
      falseEasting: numberOf(keys.ProjFalseEastingGeoKey),
      falseNorthing: numberOf(keys.ProjFalseNorthingGeoKey),
    }
  );
}

/** Keys that spell a part of the system out come before what its code implies. */
function systemOf(keys: Keys): MapSystem | undefined {
  const [model, code] = [Number(keys.GTModelTypeGeoKey), Number(keys.ProjectedCSTypeGeoKey)];
  const ellipsoid = ellipsoidOf(keys);
  if (model === GEOGRAPHIC || (!model && !code && keys.GeographicTypeGeoKey))
    return {
      degrees: degreesOfUnit(Number(keys.GeogAngularUnitsGeoKey), Number(keys.GeographicTypeGeoKey)),
      ellipsoid,
    };
  const unit = metresOfUnit(Number(keys.ProjLinearUnitsGeoKey)) ?? numberOf(keys.ProjLinearUnitSizeGeoKey);
  if (model !== PROJECTED && !code && !unit) return undefined;
  const implied = projectionOfCode(code);
  return {
    name: code > 0 && code < USER_DEFINED ? `EPSG:${code}` : undefined,
    metres: unit ?? unitInName(namesOf(keys)[0]) ?? implied.metres,
    ellipsoid: implied.ellipsoid ?? ellipsoid,
    projection: projectionOf(keys) ?? implied.projection,
  };
}

export async function referenceOf(image: GeoTIFFImage): Promise<Reference> {
  const keys = image.getGeoKeys() ?? {};
  // A system that has no code is written out as text by ArcGIS, and for its sake by GDAL.
  const written = parseReference(String(keys.PCSCitationGeoKey ?? keys.GeogCitationGeoKey));
  const heightUnit =
    metresOfUnit(Number(keys.VerticalUnitsGeoKey)) ??
    unitInName(`${namesOf(keys)[1]} ${keys.VerticalCitationGeoKey}`) ??
    metresOfName(String((await image.getGDALMetadata(0))?.UNITTYPE)) ??
    heightUnitOfCode(Number(keys.VerticalCSTypeGeoKey)) ??
    written.heightUnit;
  return { system: written.system ?? systemOf(keys), heightUnit };
}

export async function transformOf(image: GeoTIFFImage): Promise<Transform | undefined> {
  const { fileDirectory } = image;
  const shift = image.getGeoKeys()?.GTRasterTypeGeoKey === PIXEL_IS_POINT ? 0.5 : 0;
  const matrix = await fileDirectory.loadValue('ModelTransformation');
  if (matrix) {
    const [a, b, , c, d, e, , f] = matrix;
    return [a, b, c - shift * (a + b), d, e, f - shift * (d + e)];
  }
  const scale = await fileDirectory.loadValue('ModelPixelScale');
  if (!scale?.[0] || !scale[1]) return undefined;
  const [column, row, , x, y] = (await fileDirectory.loadValue('ModelTiepoint')) ?? [0, 0, 0, 0, 0];
  return [scale[0], 0, x - (column + shift) * scale[0], 0, -scale[1], y + (row + shift) * scale[1]];
}

/** Height = value × scale + offset, in the unit of the heights. */
export async function valueScaleOf(image: GeoTIFFImage): Promise<{ scale: number; offset: number }> {
  const keys = image.getGeoKeys() ?? {};
  const band = (await image.getGDALMetadata(0)) ?? {};
  // A file with a vertical system has them as the third axis of its transform.
  const third = keys.VerticalCSTypeGeoKey
    ? (await image.fileDirectory.loadValue('ModelPixelScale'))?.[2]
    : undefined;
  const tiepoint = third ? await image.fileDirectory.loadValue('ModelTiepoint') : undefined;
  const scale = numberOf(band.SCALE) ?? numberOf(third) ?? 1;
  const offset = numberOf(band.OFFSET) ?? (tiepoint ? tiepoint[5] - tiepoint[2] * scale : 0);
  // Maps of the Moon give distances from its centre.
  return { scale, offset: offset === ellipsoidOf(keys)?.radius ? 0 : offset };
}
