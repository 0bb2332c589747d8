/** The `.aux.xml` in which GDAL, QGIS and ArcGIS keep whatever a raster's own format has no room for. */
import { decodeText } from '../../../base/decode-text.js';
import { InputError } from '../../../base/input-error.js';
import { baseName, type NamedFile } from '../../files.js';
import { sidecarNumber } from '../text.js';
import { parseReference, type Reference } from './prj.js';
import { metresOfName, type Transform } from './system.js';

/** Most such files hold only statistics, and so none of this. */
export interface Auxiliary extends Reference {
  readonly transform?: Transform;
  readonly nodata?: number;
  /** Height = value × scale + offset. */
  readonly scale: number;
  readonly offset: number;
}

/** What the first element of this name holds. Programs write these files, and Workers have no XML parser. */
function contentOf(xml: string, element: string): string | undefined {
  const start = new RegExp(`<${element}(\\s[^<>]*)?(?<!/)>`).exec(xml);
  return start ? xml.slice(start.index + start[0].length).split(`</${element}>`, 1)[0] : undefined;
}

export function parseAuxXml({ name, bytes }: NamedFile): Auxiliary {
  const xml = decodeText(bytes).replaceAll('&quot;', '"');
  const band = contentOf(xml, 'PAMRasterBand') ?? '';
  const numbersOf = (parent: string, element: string, count: number) => {
    const numbers = contentOf(parent, element)?.split(',').map(sidecarNumber);
    if (!numbers || (numbers.length === count && !numbers.some(Number.isNaN))) return numbers ?? [];
    throw new InputError(`${baseName(name)} has a damaged ${element}. Mend it, or take it away.`);
  };
  const [x, a, b, y, d, e] = numbersOf(xml, 'GeoTransform', 6);
  const [[scale = 1], [offset = 0]] = ['Scale', 'Offset'].map((element) => numbersOf(band, element, 1));
  const { system, heightUnit } = parseReference(contentOf(xml, 'SRS') ?? contentOf(xml, 'WKT') ?? '');
  return {
    system,
    heightUnit: heightUnit ?? metresOfName(contentOf(band, 'UnitType') ?? ''),
    transform: Math.abs(a * e - b * d) > 0 ? [a, b, x, d, e, y] : undefined,
    // NaN, which such a file may well name, equals no sample.
    nodata: sidecarNumber(contentOf(band, 'NoDataValue') ?? ''),
    scale,
    offset,
  };
}
