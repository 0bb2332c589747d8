/** An edit's content before it has an author and a place in the order. */
import { createDecoder, hasContent } from 'lib0/decoding';
import { encode } from 'lib0/encoding';
import { at, InputError } from '../../base/input-error.js';
import type { Creation } from '../../terrain/creation.js';
import { isRecord, refuse, shown } from '../../terrain/parameters/index.js';
import { type Bounds, union } from '../../terrain/space.js';
import type { EditJson, Tool } from '../../terrain/tool.js';
import { scriptTools } from '../kinds/index.js';

export interface EditContent<V = unknown> {
  readonly kind: Tool<V>;
  readonly values: V;
}

/** Checks one tool's parameters, given as in a script. */
export function contentOf<V>(kind: Tool<V>, fields: unknown, cell: number): EditContent<V> {
  return at(kind.name, () => {
    const values = kind.codec.parse(fields, cell);
    kind.check?.(values);
    return { kind, values };
  });
}

/** Checks an edit as a script writes it. */
export function parseContent(json: unknown, cell: number): EditContent {
  if (!isRecord(json)) refuse(json, 'an edit like {"tool":"raise", …}');
  const key = Object.keys(json).find((key) => key.toLowerCase() === 'tool') ?? 'tool';
  const { [key]: name, ...fields } = json;
  const kind = typeof name === 'string' ? scriptTools.get(name.toLowerCase()) : undefined;
  if (!kind) {
    const problem = name === undefined ? 'the edit names no tool' : `unknown tool ${shown(name)}`;
    throw new InputError(`${problem}. The tools are ${[...scriptTools.keys()].join(', ')}.`);
  }
  return contentOf(kind, fields, cell);
}

export const contentToJson = ({ kind, values }: EditContent, cell: number): EditJson => ({
  tool: kind.name,
  ...(kind.codec.toJson(values, cell) as object),
});

export const encodeValues = ({ kind, values }: EditContent): Uint8Array =>
  encode((encoder) => kind.codec.write(encoder, values));

/** Throws unless the bytes from `start` on are exactly one set of the tool's parameters, each in its range. */
export function decodeValues<V>(kind: Tool<V>, bytes: Uint8Array, start = 0): V {
  const decoder = createDecoder(bytes);
  decoder.pos = start;
  const values = kind.codec.read(decoder);
  if (hasContent(decoder)) throw new InputError(`The parameters of ${kind.name} have the wrong length.`);
  return values;
}

/** Rectangles that cover the vertices that an edit concerns. */
export function areasOf({ kind, values }: EditContent, creation: Creation): Bounds[] {
  const place = kind.place?.(values, creation);
  return kind.land?.areas(values, creation) ?? (place ? [place] : []);
}

export function footprintOf(content: EditContent, creation: Creation): Bounds | undefined {
  const areas = areasOf(content, creation);
  if (areas.length === 0) return undefined;
  const { minX, minZ, maxX, maxZ } = areas.reduce(union);
  return { minX: Math.floor(minX), minZ: Math.floor(minZ), maxX: Math.ceil(maxX), maxZ: Math.ceil(maxZ) };
}
