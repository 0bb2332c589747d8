/** Tells what a file is from its first bytes and its name, and says what to do with one that cannot be read. */
import { InputError } from '../../base/input-error.js';
import { extensionOf, type NamedFile } from '../files.js';

/* eslint-disable no-control-regex */
const SIGNATURES = {
  png: /^\x89PNG/,
  jpeg: /^\xff\xd8\xff([\xc0-\xfe][\0-\x08]|[\xe0-\xef\xfe].{2}[ -~]{3})/s,
  tiff: /^(II[*+]\0|MM\0[*+])/,
  exr: /^v\/1\x01/,
  webp: /^RIFF.{4}WEBP/s,
  bmp: /^BM.{12}[\x0c\x28\x34\x38\x40\x6c\x7c]\0{3}/s,
  // The text forms may come from an editor that wrote a byte order mark, or UTF-16.
  netpbm: /^(P[56]\s+[#\d]|(\xef\xbb\xbf|\xff\xfe|\xfe\xff)?[\s\0]{0,16}P\0?[23]\0?[\s#])/,
  terragen: /^TERRAGENTERRAIN /,
  zip: /^PK\x03\x04/,
  gzip: /^\x1f\x8b\x08/,
  tar: /^.{257}ustar/s,
};

/** A TGA has no signature. This is a header that makes sense: its type, its palette and its bits a pixel. */
const TGA_HEADER = /^.(\x01[\x01\x09]|[\0\x01][\x02\x03\x0a\x0b]).{13}[\x08\x0f\x10\x18\x20]/s;
const TGA_FOOTER = 'TRUEVISION-XFILE.\0';

export type FileKind = keyof typeof SIGNATURES | 'tga';

const AS_PICTURE = 'Save it as a PNG, with 16 bits if it has them.';
const AS_GEOTIFF = 'Convert it to a GeoTIFF, as with QGIS or gdal_translate.';
const AS_RASTER = 'Make a GeoTIFF of its heights, as with QGIS, or export its points as XYZ.';
const FROM_ITS_PROGRAM = 'Export a 16-bit PNG, a RAW or an EXR from the program that made it.';
const REPACK = 'Unpack it first, or pack it as a zip or a .tar.gz.';
const DOWNLOAD = 'Download the file itself, as a PNG or a GeoTIFF.';

/** Formats that are known and not read. Their extensions count only where no format that is read shares them. */
const NOT_READ: readonly [what: string, advice: string, signature?: RegExp, extensions?: string][] = [
  ['a GIF picture', AS_PICTURE, /^GIF8[79]a/],
  ['a HEIC or AVIF photograph, or a video', AS_PICTURE, /^\0{3}.ftyp/s],
  ['a Photoshop file', AS_PICTURE, /^8BPS/],
  ['a GIMP file', AS_PICTURE, /^gimp xcf/],
  ['a DDS texture', AS_PICTURE, /^DDS \x7c/],
  ['a KTX texture', AS_PICTURE, /^\xabKTX /],
  ['a Radiance HDR picture', 'Save it as an EXR.', /^#\?(RADIANCE|RGBE)/],
  ['a PFM picture', 'Save it as an EXR or a TIFF.', /^P[Ff]\s+\d+\s+\d+\s/],
  ['a PAM or PBM picture', AS_PICTURE, /^P7\s+(WIDTH|#)/, 'pam pbm'],
  ['a JPEG 2000 picture', AS_GEOTIFF, /^(\0{3}\x0cjP {2}|\xff\x4f\xff\x51)/],
  ['a JPEG XL picture', AS_PICTURE, /^\0{3}\x0cJXL /, 'jxl'],
  ['a QOI picture', AS_PICTURE, /^qoif/],
  ['an SGI picture', AS_PICTURE, /^\x01\xda[\0\x01][\x01\x02]\0[\x01-\x03]/],
  ['a PCX, IFF or icon picture', AS_PICTURE, undefined, 'pcx iff lbm ico'],
  ['an SVG drawing', AS_PICTURE, undefined, 'svg'],
  ['a PDF document', AS_PICTURE, /^%PDF/],
  ['a Terrajam world file', 'Open it instead.', /^TERRAJAM\0/],
  [
    'a 3D model',
    'Add it as a model, or bake its heights to a 16-bit PNG or an EXR.',
    /^(glTF|Kaydara FBX|BLENDER|ply\r?\n)/,
    'gltf obj fbx stl dae 3ds blend usd usda usdc usdz',
  ],
  ['a LAS point cloud', AS_RASTER, /^LASF/],
  ['an E57 point cloud', AS_RASTER, /^ASTM-E57/],
  ['a shapefile or another vector map', AS_RASTER, undefined, 'shp dxf dwg kml gml geojson'],
  ['a NetCDF or HDF file', AS_GEOTIFF, /^(CDF[\x01\x02\x05]|\x89HDF|\x0e\x03\x13\x01)/],
  ['an Erdas Imagine file', AS_GEOTIFF, /^EHFA_HEADER_TAG/],
  ['a DTED tile', AS_GEOTIFF, /^UHL1/, 'dt0 dt1 dt2'],
  ['a USGS DEM', AS_GEOTIFF, /^[^\n]{160,}\d\.\d{6,}D[+-]\d\d/],
  ['a Surfer grid', AS_GEOTIFF, /^DS(AA\s|BB|RB)/],
  ['a Binary Terrain file', AS_GEOTIFF, /^binterr1\./],
  ['a GeoPackage or MBTiles database', AS_GEOTIFF, /^SQLite format 3/],
  ['a GRIB file', AS_GEOTIFF, /^GRIB...[\x01\x02]/s],
  ['a FITS picture', AS_GEOTIFF, /^SIMPLE {2}=/],
  ['a PDS or ISIS file', AS_GEOTIFF, /^(PDS_VERSION_ID|Object\s*=\s*IsisCube)/],
  ['an ECW or MrSID picture', AS_GEOTIFF, undefined, 'ecw sid'],
  ['an Esri binary grid', AS_GEOTIFF, undefined, 'adf'],
  ['a GDAL virtual raster', AS_GEOTIFF, /^\s*<VRTDataset/],
  ['a NumPy array', 'Save it as a TIFF, or as a RAW of float32.', /^\x93NUMPY/],
  ['an L3DT heightfield', FROM_ITS_PROGRAM, /^(L3DT|HF2\0)/, 'hfz'],
  ['a Gaea or World Machine project', FROM_ITS_PROGRAM, undefined, 'tor terrain tmd'],
  ["a game engine's own file", FROM_ITS_PROGRAM, /^(UnityFS|RSRC|RSCC|\xc1\x83\x2a\x9e)/, 'asset tres'],
  ['a spreadsheet', 'Save it as CSV.', undefined, 'xls xlsx ods'],
  ['a 7z or RAR archive', REPACK, /^(7z\xbc\xaf|Rar!)/],
  ['a bzip2, xz or Zstandard archive', REPACK, /^(BZh\d1AY|\xfd7zXZ|\x28\xb5\x2f\xfd)/],
  ['a web page or XML', DOWNLOAD, /^(\xef\xbb\xbf)?\s*<(!doctype|html|\?xml)/i],
  ['a Git LFS pointer, not the file itself', 'Fetch it with git lfs pull.', /^version https:\/\/git-lfs/],
];
/* eslint-enable no-control-regex */

const asLatin1 = (bytes: Uint8Array) => String.fromCharCode(...bytes);
const headOf = (bytes: Uint8Array) => asLatin1(bytes.subarray(0, 1024));

/** The format, among those that are read and have a header. Only a TGA of the first version needs its name. */
export function kindOfFile(bytes: Uint8Array, name = ''): FileKind | undefined {
  const head = headOf(bytes);
  const kinds = Object.keys(SIGNATURES) as (keyof typeof SIGNATURES)[];
  const signed = kinds.find((kind) => SIGNATURES[kind].test(head));
  if (signed || !TGA_HEADER.test(head)) return signed;
  const hasFooter = asLatin1(bytes.subarray(-TGA_FOOTER.length)) === TGA_FOOTER;
  return hasFooter || extensionOf(name) === 'tga' ? 'tga' : undefined;
}

export const isArchive = (kind: FileKind | undefined): boolean =>
  kind === 'zip' || kind === 'gzip' || kind === 'tar';

/** Throws for a file in a format that is known and not read, with what to convert it to. */
export function refuseKnownFormat({ name, bytes }: NamedFile): void {
  const [head, extension] = [headOf(bytes), extensionOf(name)];
  const known =
    NOT_READ.find(([, , , extensions]) => extensions?.split(' ').includes(extension)) ??
    NOT_READ.find(([, , signature]) => signature?.test(head));
  if (known) throw new InputError(`This is ${known[0]}. ${known[1]}`);
}

/** Whether the name promises a format that `kindOfFile` would have recognised. */
export const promisesHeader = (name: string): boolean =>
  /^(png|jpe?g|tiff?|exr|tga|bmp|webp|p[gpn]m|ter|zip|tgz|tar)$/.test(extensionOf(name));
