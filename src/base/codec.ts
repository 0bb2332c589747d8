import * as decoding from 'lib0/decoding';
import * as encoding from 'lib0/encoding';
import { bytesToHex, hexToBytes } from '@noble/hashes/utils.js';
import { InputError } from './input-error.js';

/** One binary layout, described once for writing and reading. Reading throws on anything malformed. */
export interface Codec<T> {
  write(encoder: encoding.Encoder, value: T): void;
  read(decoder: decoding.Decoder): T;
}

/** lib0 alone would read past the end of a view, into whatever shares its buffer. */
function take(decoder: decoding.Decoder, length: number): Uint8Array {
  if (length > decoder.arr.length - decoder.pos) throw new InputError('The frame is cut off.');
  return decoding.readUint8Array(decoder, length);
}

export const uint: Codec<number> = {
  write: encoding.writeVarUint,
  read(decoder) {
    const value = decoding.readVarUint(decoder);
    if (!Number.isSafeInteger(value)) throw new InputError('A number in the frame is too large.');
    return value;
  },
};

export const bool: Codec<boolean> = {
  write: (encoder, value) => uint.write(encoder, Number(value)),
  read: (decoder) => uint.read(decoder) !== 0,
};

export const bytes: Codec<Uint8Array> = {
  write: encoding.writeVarUint8Array,
  read: (decoder) => take(decoder, uint.read(decoder)),
};

export const hexBytes = (length: number): Codec<string> => ({
  write: (encoder, value) => encoding.writeUint8Array(encoder, hexToBytes(value)),
  read: (decoder) => bytesToHex(take(decoder, length)),
});

const utf8 = new TextDecoder('utf-8', { fatal: true });

export const json: Codec<unknown> = {
  write: (encoder, value) => encoding.writeVarString(encoder, JSON.stringify(value)),
  read: (decoder) => JSON.parse(utf8.decode(bytes.read(decoder))) as unknown,
};

export const uintMap: Codec<ReadonlyMap<number, number>> = {
  write(encoder, map) {
    uint.write(encoder, map.size);
    for (const pair of map) for (const value of pair) uint.write(encoder, value);
  },
  read(decoder) {
    const map = new Map<number, number>();
    for (let left = uint.read(decoder); left > 0; left--) map.set(uint.read(decoder), uint.read(decoder));
    return map;
  },
};

/** A count, then the items. Each item must take at least one byte. */
export const listCodec = <T>(item: Codec<T>): Codec<readonly T[]> => ({
  write(encoder, items) {
    uint.write(encoder, items.length);
    for (const value of items) item.write(encoder, value);
  },
  read(decoder) {
    const count = uint.read(decoder);
    if (count > decoder.arr.length - decoder.pos) throw new InputError('The frame is cut off.');
    return Array.from({ length: count }, () => item.read(decoder));
  },
});

type Fields = Record<string, Codec<unknown>>;
export type Decoded<C> = C extends Codec<infer T> ? T : never;

/** The fields in the order given. */
export const recordCodec = <F extends Fields>(fields: F): Codec<{ [Name in keyof F]: Decoded<F[Name]> }> => ({
  write(encoder, value) {
    for (const name in fields) fields[name].write(encoder, value[name]);
  },
  read(decoder) {
    const value: Record<string, unknown> = {};
    for (const name in fields) value[name] = fields[name].read(decoder);
    return value as { [Name in keyof F]: Decoded<F[Name]> };
  },
});

type Variants = Record<string, [code: number, fields: Fields]>;
type Variant<V extends Variants> = {
  [Type in keyof V]: { type: Type } & { [Name in keyof V[Type][1]]: Decoded<V[Type][1][Name]> };
}[keyof V];

/**
 * A type's code, then its fields in the order given. An unknown code reads as `undefined` and bytes after the last
 * field are ignored, so that a later release can add types and fields.
 */
export function tagged<V extends Variants>(variants: V): Codec<Variant<V> | undefined> {
  const typeByCode = new Map(Object.entries(variants).map(([type, [code]]) => [code, type]));
  return {
    write(encoder, value) {
      const variant = value as { type: string } & Record<string, unknown>;
      const [code, fields] = variants[variant.type];
      uint.write(encoder, code);
      for (const name in fields) fields[name].write(encoder, variant[name]);
    },
    read(decoder) {
      const type = typeByCode.get(uint.read(decoder));
      if (type === undefined) return undefined;
      const variant: Record<string, unknown> = { type };
      const [, fields] = variants[type];
      for (const name in fields) variant[name] = fields[name].read(decoder);
      return variant as Variant<V>;
    },
  };
}

export const encode = <T>(codec: Codec<T>, value: T): Uint8Array =>
  encoding.encode((encoder) => codec.write(encoder, value));

export const decode = <T>(codec: Codec<T>, encoded: Uint8Array): T =>
  codec.read(decoding.createDecoder(encoded));
