/** An edit's content before it has an author and a place in the order. */
import { createDecoder, hasContent } from 'lib0/decoding';
import { encode } from 'lib0/encoding';
import { compareBytes } from '../../base/bytes.js';
import { inEdit, InputError } from '../../base/input-error.js';
import { checkMask, type Mask, maskParameter } from '../../terrain/area/index.js';
import type { Creation } from '../../terrain/creation.js';
import { type Bounds, union } from '../../terrain/space.js';
import { addedDefaults, type EditJson, type Tool, versionsOfTool } from '../../terrain/tool.js';

export interface EditContent<V = unknown> {
  readonly kind: Tool<V>;
  readonly values: V;
  /** Where it may act, if not everywhere. Only for a tool that is `maskable`. */
  readonly mask?: Mask | undefined;
}

/** Content with its place in a stroke. */
export interface Piece {
  readonly content: EditContent;
  readonly strokeNumber: number;
  readonly piece: number;
}

/** Checks one tool's parameters, given as in a script. The result has the oldest version that can say them. */
export function contentOf<V>(kind: Tool<V>, fields: unknown, cell: number): EditContent<V> {
  return inEdit(kind.name, () => {
    const values = kind.codec.parse(fields, cell);
    kind.check?.(values);
    const oldest =
      kind.previous && versionsOfTool(kind.previous).find((older) => canSay(older, { kind, values }));
    return { kind: (oldest as Tool<V> | undefined) ?? kind, values };
  });
}

/** Whether the values come back unchanged when they are written as an older version, and read as the newer one. */
function canSay(older: Tool, content: EditContent): boolean {
  try {
    const stored = decodeValues(older, encodeValues({ kind: older, values: content.values }));
    older.check?.(stored);
    const values = { ...addedDefaults(older, content.kind), ...(stored as object) };
    return compareBytes(encodeValues({ kind: content.kind, values }), encodeValues(content)) === 0;
  } catch {
    return false;
  }
}

/** The edit itself, or the pieces that it must be written as. */
export const piecesOf = (content: EditContent): EditContent[] =>
  content.kind.pieces?.(content.values)?.map(({ kind = content.kind, values }) => ({
    kind,
    values,
    mask: content.mask,
  })) ?? [content];

export const contentToJson = ({ kind, values, mask }: EditContent, cell: number): EditJson => ({
  tool: kind.name,
  ...(kind.codec.toJson(values, cell) as object),
  ...(mask && { mask: maskParameter.toJson(mask, cell) }),
});

/** The mask, if there is one, comes before the parameters. */
export const encodeValues = ({ kind, values, mask }: EditContent): Uint8Array =>
  encode((encoder) => {
    if (mask) maskParameter.write(encoder, mask);
    kind.codec.write(encoder, values);
  });

/** The mask that starts at `start`, and where the parameters after it start. Throws if there is none. */
export function decodeMask(bytes: Uint8Array, start: number): { mask: Mask; end: number } {
  const decoder = createDecoder(bytes);
  decoder.pos = start;
  const mask = maskParameter.read(decoder);
  checkMask(mask);
  return { mask, end: decoder.pos };
}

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
