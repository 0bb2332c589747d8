/** Small OBJ and FBX files. Each is a sign 2 m wide and 3 m high that faces south, with a red texture. */
import { zlibSync } from 'fflate';
import { textFile } from '../../src/formats/files.js';
import { plainPng } from './models.js';

export const RED = { name: 'red paint.png', bytes: plainPng([255, 0, 0]) };

export const SIGN_OBJ = `mtllib Sign.MTL
v 0 0 0
v 2 0 0
v 2 3 0
v 0 3 0
vt 0 0
vt 1 0
vt 1 1
vt 0 1
usemtl red paint
f 1/1 2/2 3/3 4/4
`;

export const signObj = (
  material = 'Kd 0 0 0\nmap_Kd C:\\Users\\Ada\\Textures\\Red Paint.PNG',
  obj = SIGN_OBJ,
) => [textFile('sign.obj', obj), textFile('sign.mtl', `newmtl red paint\n${material}\n`), RED];

/** An FBX record. A bigint is an id, and a typed array one of the format's arrays. */
export const record = (name: string, values: unknown[] = [], children = []) => ({ name, values, children });

const properties = (values: object) =>
  record(
    'Properties70',
    [],
    Object.entries(values).map(([name, value]) => record('P', [name, 'double', '', 'A', ...[value].flat()])),
  );

export const fbxNode = (id: bigint, name: string, values = {}) =>
  record('Model', [id, `Model::${name}`, 'Mesh'], [properties(values)]);

/** The geometry has the id 1, its node 2 and its material 3. `links` are pairs of a child and its parent. */
export function signFbx({
  settings = { UnitScaleFactor: 100 } as object,
  vertices = [0, 0, 0, 2, 0, 0, 2, 3, 0, 0, 3, 0],
  corners = Int32Array.of(0, 1, 2, -4),
  node = {},
  path = '..\\Textures\\Red Paint.PNG',
  content = undefined as Uint8Array | undefined,
  objects = [],
  links = [[2n, 0n]],
} = {}) {
  const uvs = record(
    'LayerElementUV',
    [0],
    [
      record('MappingInformationType', ['ByControlPoint']),
      record('ReferenceInformationType', ['Direct']),
      record('UV', [Float64Array.of(0, 0, 1, 0, 1, 1, 0, 1)]),
    ],
  );
  const file = record('RelativeFilename', [path]);
  return [
    record('FBXHeaderExtension', [], [record('FBXVersion', [7400])]),
    record('GlobalSettings', [], [properties(settings)]),
    record(
      'Objects',
      [],
      [
        record(
          'Geometry',
          [1n, 'Geometry::sign', 'Mesh'],
          [record('Vertices', [Float64Array.from(vertices)]), record('PolygonVertexIndex', [corners]), uvs],
        ),
        fbxNode(2n, 'sign', node),
        record('Material', [3n, 'Material::paint', ''], [properties({ DiffuseColor: [0, 1, 0] })]),
        record('Texture', [4n, 'Texture::paint', ''], [file]),
        record(
          'Video',
          [5n, 'Video::paint', 'Clip'],
          content ? [file, record('Content', [content])] : [file],
        ),
        ...objects,
      ],
    ),
    record(
      'Connections',
      [],
      [
        ...[[1n, 2n], [3n, 2n], [5n, 4n], ...links].map((link) => record('C', ['OO', ...link])),
        record('C', ['OP', 4n, 3n, 'DiffuseColor']),
      ],
    ),
  ];
}

function asciiOf({ name, values, children }): string {
  const texts = values.map((value) => {
    if (value instanceof Uint8Array)
      return [value.subarray(0, 10), value.subarray(10)]
        .map((piece) => `,\n "${Buffer.from(piece).toString('base64')}"`)
        .join('');
    if (ArrayBuffer.isView(value)) return `*${value.length} {\n a: ${value.join()}\n}`;
    return typeof value === 'string' ? `"${value}"` : value;
  });
  return `${name}: ${texts.join(', ')}${children.length > 0 ? ` {\n${children.map(asciiOf).join('')}}` : ''}\n`;
}

const rawOf = (array) => Buffer.from(array.buffer, array.byteOffset, array.byteLength);
const words = (...values: number[]) => rawOf(Uint32Array.from(values));

function propertyOf(value): Uint8Array[] {
  if (typeof value === 'number') return [Buffer.from('D'), rawOf(Float64Array.of(value))];
  if (typeof value === 'bigint') return [Buffer.from('L'), rawOf(BigInt64Array.of(value))];
  if (typeof value === 'string')
    return [Buffer.from('S'), words(Buffer.byteLength(value)), Buffer.from(value)];
  if (value instanceof Uint8Array) return [Buffer.from('R'), words(value.length), value];
  const packed = zlibSync(rawOf(value));
  return [
    Buffer.from(value instanceof Int32Array ? 'i' : 'd'),
    words(value.length, 1, packed.length),
    packed,
  ];
}

function binaryOf(records, start: number, isWide: boolean): Buffer {
  const head = (...fields: number[]) => words(...fields.flatMap((field) => (isWide ? [field, 0] : [field])));
  const parts = [];
  for (const { name, values, children } of records) {
    const own = Buffer.concat(values.flatMap(propertyOf));
    start += head(0, 0, 0).length + 1 + name.length + own.length;
    const nested = children.length > 0 ? binaryOf(children, start, isWide) : Buffer.of();
    start += nested.length;
    parts.push(
      head(start, values.length, own.length),
      Buffer.of(name.length),
      Buffer.from(name),
      own,
      nested,
    );
  }
  return Buffer.concat([...parts, head(0, 0, 0), Buffer.of(0)]);
}

/** ASCII, or binary in the versions before and after its offsets grew to 64 bits. */
export const FBX_FORMS = ['ascii', 7400, 7500] as const;

export function fbxFile(records, form: (typeof FBX_FORMS)[number] = 7400) {
  if (form === 'ascii')
    return textFile('sign.fbx', `; FBX 7.4.0 project file\n${records.map(asciiOf).join('')}`);
  const parts = [
    Buffer.from('Kaydara FBX Binary  \0\x1a\0'),
    words(form),
    binaryOf(records, 27, form === 7500),
  ];
  return { name: 'sign.fbx', bytes: new Uint8Array(Buffer.concat(parts)) };
}
