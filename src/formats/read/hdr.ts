/** The `.hdr` of a raster: Esri's lines of "KEY value", or ENVI's of "key = value". */
import { InputError } from '../../base/input-error.js';
import { checkSize, type Heightmap, type MapPlace, type ReadOptions } from './heightmap.js';
import { parseReference } from './map/prj.js';
import { type MapSystem, metresOfName } from './map/system.js';
import { linesOf, sidecarNumber } from './text.js';

const LAYOUTS = ['bil', 'bip', 'bsq'] as const;

export interface RasterHeader extends Pick<
  Heightmap,
  'width' | 'height' | 'place' | 'system' | 'heightUnit'
> {
  readonly bands: number;
  /** Whether the bands take turns by line or by pixel, or follow one another. */
  readonly layout: (typeof LAYOUTS)[number];
  readonly kind?: 'signed' | 'unsigned' | 'float';
  readonly bits?: number;
  readonly byteOrder?: ReadOptions['byteOrder'];
  /** The bytes before the first sample. */
  readonly skip: number;
  /** The bytes in a row of all bands and in a row of one, which may end with padding. */
  readonly rowBytes?: number;
  readonly bandRowBytes?: number;
  readonly nodata?: number;
  /** Height = value × scale + offset. */
  readonly scale: number;
  readonly offset: number;
}

type SampleFormat = Pick<RasterHeader, 'kind' | 'bits'>;

const ENVI_TYPES: Record<string, SampleFormat> = {
  1: { kind: 'unsigned', bits: 8 },
  2: { kind: 'signed', bits: 16 },
  3: { kind: 'signed', bits: 32 },
  4: { kind: 'float', bits: 32 },
  5: { kind: 'float', bits: 64 },
  12: { kind: 'unsigned', bits: 16 },
  13: { kind: 'unsigned', bits: 32 },
};
const ESRI_TYPES: Record<string, SampleFormat> = {
  signedint: { kind: 'signed' },
  unsignedint: { kind: 'unsigned' },
  float: { kind: 'float' },
  floatingpoint: { kind: 'float' },
};
const ORDERS_OF_WORD: Record<string, RasterHeader['byteOrder']> = {
  ...Object.fromEntries(['i', 'intel', 'l', 'lsbfirst', '0'].map((word) => [word, 'little'] as const)),
  ...Object.fromEntries(['m', 'motorola', 'msbfirst', '1'].map((word) => [word, 'big'] as const)),
};

const squashed = (word: string) => word.toLowerCase().replace(/[\s_]/g, '');

/** A header's values, by keys in lower case with no spaces or underscores. Each getter takes the first key that is there. */
class Fields {
  private readonly values = new Map<string, string>();

  constructor(text: string) {
    const oneLineEach = text.replace(/\{([^{}]*)\}/g, (_, list: string) => list.replace(/\s+/g, ' '));
    for (const { text: line } of linesOf(oneLineEach)) {
      const content = line.replace(/#.*/, '').trim();
      const [, key, value] =
        /^([\w ]+)=(.*)/.exec(content) ?? /^"?(\w+)[\s":;,]+([^\s";]*)/.exec(content) ?? [];
      if (key) this.values.set(squashed(key), value.trim());
    }
  }

  text(...keys: string[]): string | undefined {
    return keys.map((key) => this.values.get(key)).find((value) => value !== undefined);
  }

  /** Of a list with a value for each band, the first. */
  number(...keys: string[]): number | undefined {
    const text = this.text(...keys);
    const value = text === undefined ? undefined : sidecarNumber(text.split(', ')[0]);
    if (Number.isNaN(value)) throw this.refusal(keys, 'a number');
    return value;
  }

  count(least: number, ...keys: string[]): number | undefined {
    const value = this.number(...keys);
    if (value === undefined || (Number.isInteger(value) && value >= least)) return value;
    throw this.refusal(keys, `a whole number from ${least} on`);
  }

  choice<T>(choices: Record<string, T>, ...keys: string[]): T | undefined {
    const text = this.text(...keys);
    if (text === undefined) return undefined;
    if (Object.hasOwn(choices, squashed(text))) return choices[squashed(text)];
    throw this.refusal(keys, `one of ${Object.keys(choices).join(', ')}`);
  }

  refusal(keys: string[], wanted: string): InputError {
    const key = keys.find((key) => this.values.has(key));
    return new InputError(`${key} must be ${wanted}, and is "${this.text(...keys)?.slice(0, 60)}".`);
  }
}

/** A BIL gives the centre of its north-west sample, and an FLT its south-west corner or that sample's centre. */
function esriPlace(fields: Fields, width: number, height: number): MapPlace | undefined {
  const across = fields.number('xdim', 'dx', 'cellsize');
  const [east, south] = [across, fields.number('ydim', 'dy') ?? across];
  if (east === undefined || south === undefined) return undefined;
  if (!(east > 0 && south > 0))
    throw new InputError(`The cell size must be above 0, and is ${Math.min(east, south)}.`);
  const [left, top] = [fields.number('ulxmap', 'xllcenter'), fields.number('ulymap')];
  const bottom = top === undefined ? fields.number('yllcenter') : top - (height - 1) * south;
  const x = (fields.number('xllcorner') ?? (left ?? 0) - east / 2) + (width * east) / 2;
  const y = (fields.number('yllcorner') ?? (bottom ?? 0) - south / 2) + (height * south) / 2;
  return { x, y, east, south };
}

/** "map info" has a projection's name, a pixel counted from 1, its x and y, the cell's size, and perhaps a unit. */
function enviPlace(fields: Fields, width: number, height: number): Pick<RasterHeader, 'place' | 'system'> {
  const info = fields.text('mapinfo');
  if (!info) return {};
  const [column, row, x, y, east, south] = info.split(',').slice(1, 7).map(sidecarNumber);
  if (!(east > 0 && south > 0) || Number.isNaN(column + row + x + y))
    throw fields.refusal(['mapinfo'], 'a name and six numbers that end with a cell size above 0');
  const metres = metresOfName(/units\s*=\s*(\w+)/i.exec(info)?.[1] ?? '');
  const system: MapSystem | undefined = /^geographic/i.test(info)
    ? { degrees: 1 }
    : metres
      ? { metres }
      : undefined;
  const centre = { x: x + (width / 2 + 1 - column) * east, y: y - (height / 2 + 1 - row) * south };
  return { place: { ...centre, east, south }, system };
}

export function parseHdr(text: string): RasterHeader {
  const fields = new Fields(text);
  const [width, height] = [fields.count(1, 'ncols', 'samples'), fields.count(1, 'nrows', 'lines')];
  if (!width || !height) throw new InputError(`The header has no number for ${width ? 'nrows' : 'ncols'}.`);
  checkSize(width, height);
  const layouts = Object.fromEntries(LAYOUTS.map((layout) => [layout, layout]));
  const { place = esriPlace(fields, width, height), system } = enviPlace(fields, width, height);
  const written = parseReference(fields.text('coordinatesystemstring') ?? '');
  const nodata = ['nodata', 'nodatavalue', 'dataignorevalue'];
  return {
    width,
    height,
    bands: fields.count(1, 'nbands', 'bands') ?? 1,
    layout: fields.choice(layouts, 'layout', 'interleave') ?? 'bil',
    bits: fields.count(1, 'nbits'),
    ...(fields.choice(ESRI_TYPES, 'pixeltype') ?? fields.choice(ENVI_TYPES, 'datatype')),
    byteOrder: fields.choice(ORDERS_OF_WORD, 'byteorder'),
    skip: fields.count(0, 'skipbytes', 'headeroffset') ?? 0,
    rowBytes: fields.count(0, 'totalrowbytes') || undefined,
    bandRowBytes: fields.count(0, 'bandrowbytes') || undefined,
    nodata: /nan|inf/i.test(fields.text(...nodata) ?? '') ? undefined : fields.number(...nodata),
    scale: fields.number('datagainvalues') ?? 1,
    offset: fields.number('dataoffsetvalues') ?? 0,
    place,
    system: written.system ?? system,
    heightUnit: written.heightUnit,
  };
}
