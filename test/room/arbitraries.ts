import fc from 'fast-check';

/** The bytes with one of them changed, or with their end cut off. */
export const damaged = (bytes: Uint8Array) =>
  fc.oneof(
    fc.nat(bytes.length - 1).map((length) => bytes.slice(0, length)),
    fc
      .tuple(
        fc.nat(bytes.length - 1),
        fc.oneof(fc.integer({ min: 1, max: 7 }), fc.integer({ min: 1, max: 255 })),
      )
      .map(([at, flip]) => bytes.with(at, bytes[at] ^ flip)),
  );

const uint = fc.oneof(fc.nat(3), fc.nat(), fc.maxSafeNat());
const vector = fc.array(fc.tuple(uint, uint), { maxLength: 4 }).map((pairs) => new Map(pairs));
const json = fc.jsonValue({ maxDepth: 3 }).map((value) => JSON.parse(JSON.stringify(value)));
const holdings = { vector, assets: uint, missing: uint };
const variant = (type, fields = {}) =>
  fc.record({ type: fc.constant(type), ...fields }, { noNullPrototype: true });
const hash = fc
  .uint8Array({ minLength: 32, maxLength: 32 })
  .map((bytes) => Buffer.from(bytes).toString('hex'));
const name = fc.constantFrom('profile', 'cursor', 'preview', 'camera', 'ping', 'constructor');

/** Well-formed on the wire, and nonsense beyond that. */
export const anyMessage = fc.oneof(
  variant('update', { update: fc.uint8Array() }),
  variant('hello', { ask: fc.boolean(), ...holdings }),
  variant('beat', { ask: fc.boolean(), time: uint, ...holdings }),
  variant('presence', {
    revision: uint,
    fields: fc.oneof(json, fc.dictionary(name, json, { noNullPrototype: true })),
  }),
  variant('transient', { name: fc.oneof(name, json), value: json }),
  variant('open', {
    id: uint,
    offset: uint,
    item: fc.oneof(
      variant('edits', { from: vector, to: vector }),
      variant('asset', { hash }),
      variant('heights'),
    ),
  }),
  variant('get', { id: uint, offset: uint }),
  variant('slice', { id: uint, offset: uint, total: uint, tag: uint, bytes: fc.uint8Array() }),
  variant('absent', { id: uint }),
);
