/** Bare samples with a `.hdr` beside them: Esri's BIL, BIP, BSQ and FLT, and ENVI's rasters. */
import { decodeText } from '../../base/decode-text.js';
import { at, InputError } from '../../base/input-error.js';
import { baseName, extensionOf, type NamedFile, viewOf } from '../files.js';
import { markValue, markVoids, scaleOfReals, scaleValues } from './elevations.js';
import { parseHdr, type RasterHeader } from './hdr.js';
import { cutOff, type Heightmap, type ReadOptions } from './heightmap.js';
import { isPlausibleAsFloats, roughness, type SampleAt } from './smoothness.js';

type Kind = NonNullable<RasterHeader['kind']>;
type Getter = `get${'Int' | 'Uint'}${8 | 16 | 32}` | `getFloat${32 | 64}`;

const GETTERS: Record<Kind, Partial<Record<number, Getter>>> = {
  signed: { 8: 'getInt8', 16: 'getInt16', 32: 'getInt32' },
  unsigned: { 8: 'getUint8', 16: 'getUint16', 32: 'getUint32' },
  float: { 32: 'getFloat32', 64: 'getFloat64' },
};

/** The bytes from one sample of the first band to the next, and from one row to the next. */
function stridesOf(header: RasterHeader, bits: number): [sample: number, row: number] {
  const { width, bands, layout, rowBytes, bandRowBytes = (width * bits) / 8 } = header;
  if (layout === 'bsq') return [bits / 8, bandRowBytes];
  return [((layout === 'bip' ? bands : 1) * bits) / 8, rowBytes ?? bands * bandRowBytes];
}

function checkLength(byteCount: number, header: RasterHeader, bits: number): void {
  const { width, height, bands, layout, skip } = header;
  const [sample, row] = stridesOf(header, bits);
  const needed = skip + height * row * (layout === 'bsq' ? bands : 1);
  const promise = `its header's ${width}×${height} samples of ${bits} bits take ${needed}`;
  if (byteCount < needed) throw cutOff('raster', `it has ${byteCount} bytes, and ${promise}`);
  // Some writers pad the end, but a whole row or column more means that the header is another file's.
  if (byteCount - needed >= Math.min(row, height * sample) || row < width * sample)
    throw new InputError(`The header does not fit the file, which has ${byteCount} bytes: ${promise}.`);
}

/** What the header leaves out is told from the samples, since writers do not agree on the defaults. */
function chooseReading({ bytes }: NamedFile, header: RasterHeader, bits: number, options: ReadOptions) {
  const { width, height, skip } = header;
  const [view, count] = [viewOf(bytes), width * height];
  const [sample, row] = stridesOf(header, bits);
  const readingAs = (kind: Kind) => {
    const getter = GETTERS[kind][bits];
    if (!getter) throw new InputError(`Samples that are ${kind} and have ${bits} bits cannot be read.`);
    const inOrder =
      (isLittle: boolean): SampleAt =>
      (i) =>
        view[getter](skip + Math.floor(i / width) * row + (i % width) * sample, isLittle);
    const order = options.byteOrder ?? header.byteOrder;
    if (order) return { kind, at: inOrder(order === 'little') };
    const [little, big] = [true, false].map((isLittle) =>
      kind === 'float' && !isPlausibleAsFloats(inOrder(isLittle), count)
        ? Infinity
        : roughness(inOrder(isLittle), count),
    );
    return { kind, at: inOrder(little <= big) };
  };
  if (header.kind) return readingAs(header.kind);
  if (bits === 8) return readingAs('unsigned');
  if (bits > 16) {
    const floats = readingAs('float');
    return isPlausibleAsFloats(floats.at, count) ? floats : readingAs('signed');
  }
  const signed = readingAs('signed');
  for (let i = 0; i < count; i++) {
    const size = Math.abs(signed.at(i));
    if (size > 16_000 && size < 32_767) return readingAs('unsigned');
  }
  return (header.nodata ?? 0) > 32_767 ? readingAs('unsigned') : signed;
}

/** Reads the first band. */
export function readBil(file: NamedFile, hdr: NamedFile, options: ReadOptions): Heightmap {
  const header = at(baseName(hdr.name), () => parseHdr(decodeText(hdr.bytes)));
  const { width, height, bands, skip, place, system, heightUnit, scale, offset } = header;
  const bits =
    header.bits ?? 8 * Math.max(1, Math.round((file.bytes.length - skip) / (width * height * bands)));
  checkLength(file.bytes.length, header, bits);
  const reading = chooseReading(file, header, bits, options);
  const values = new Float32Array(width * height);
  for (let i = 0; i < values.length; i++) values[i] = reading.at(i);

  const notes = [`Took the size and the layout from ${baseName(hdr.name)}.`];
  if (bands > 1) notes.push(`Took the first of ${bands} bands.`);
  const nodata = options.nodata ?? header.nodata;
  if (reading.kind === 'unsigned') markValue(values, nodata);
  else notes.push(...markVoids(values, nodata));
  const format = `${extensionOf(file.name) === 'flt' ? 'FLT' : header.layout.toUpperCase()} raster`;
  const isScaled = scale !== 1 || offset !== 0;
  const grid = { format, width, height, values, place, system, heightUnit, notes, isScaled };
  if (isScaled) notes.push(scaleValues(values, scale, offset));
  else if (reading.kind === 'unsigned') return { ...grid, fullScale: 2 ** bits - 1, unitless: true, step: 1 };
  return { ...grid, ...(reading.kind === 'float' ? scaleOfReals(values) : { step: Math.abs(scale) }) };
}
