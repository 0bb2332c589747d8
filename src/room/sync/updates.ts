import * as Y from 'yjs';
import * as encoding from 'lib0/encoding';
import { InputError } from '../../base/input-error.js';
import { decodeUpdate } from '../../doc/update-decoder.js';

/** A Yjs state vector: for each client, how many of its items are held. */
export type StateVector = ReadonlyMap<number, number>;

export const vectorOf = ({ store }: Y.Doc): StateVector =>
  new Map(Array.from(store.clients.keys(), (client) => [client, Y.getState(store, client)]));

/** Whether a document at `vector` holds everything that one at `other` does. */
export function covers(vector: StateVector, other: StateVector): boolean {
  for (const [client, clock] of other) if ((vector.get(client) ?? 0) < clock) return false;
  return true;
}

/** The entries of `vector` that are past those of `other`. */
export const beyond = (vector: StateVector, other: StateVector): StateVector =>
  new Map([...vector].filter(([client, clock]) => clock > (other.get(client) ?? 0)));

/** The larger clock of the two for each client. Returns `vector` itself if `other` adds nothing. */
export const joinVectors = (vector: StateVector, other: StateVector): StateVector =>
  covers(vector, other) ? vector : new Map([...vector, ...beyond(other, vector)]);

/** The smaller clock of the two for each client. */
export const meetVectors = (vector: StateVector, other: StateVector): StateVector =>
  new Map([...vector].map(([client, clock]) => [client, Math.min(clock, other.get(client) ?? 0)]));

/** The items of `client` from the one that holds clock `from` up to the one that holds clock `to - 1`. */
export function itemsBetween(ydoc: Y.Doc, client: number, from: number, to: number): (Y.Item | Y.GC)[] {
  const items = ydoc.store.clients.get(client) ?? [];
  return items.slice(Y.findIndexSS(items, from), Y.findIndexSS(items, to - 1) + 1);
}

/**
 * Encodes the update from one state to another, both of which `ydoc` must hold. Yjs's own encoder always runs to the
 * newest state. With a fixed end, every peer writes the same bytes, so one can continue a download that another began.
 */
export function encodeBetween(ydoc: Y.Doc, from: StateVector, to: StateVector): Uint8Array {
  const encoder = new Y.UpdateEncoderV1();
  const clients = [...beyond(to, from)].sort(([a], [b]) => b - a);
  encoding.writeVarUint(encoder.restEncoder, clients.length);
  for (const [client, end] of clients) {
    const start = from.get(client) ?? 0;
    const items = itemsBetween(ydoc, client, start, end);
    encoding.writeVarUint(encoder.restEncoder, items.length);
    encoder.writeClient(client);
    encoding.writeVarUint(encoder.restEncoder, start);
    for (const item of items) item.write(encoder, Math.max(0, start - item.id.clock));
  }
  const deletions = 0;
  encoding.writeVarUint(encoder.restEncoder, deletions);
  return encoder.toUint8Array();
}

/**
 * Throws for an update that Yjs would apply only in part, and for one that deletes: a world only grows. Returns the
 * state that the sender must have reached.
 */
export function checkUpdate(update: Uint8Array): StateVector {
  const { structs, ds } = decodeUpdate(update);
  if (ds.clients.size > 0) throw new InputError('An update deletes from the world.');
  const reached = new Map<number, number>();
  for (const struct of structs) {
    const { client, clock } = struct.id;
    if (!(struct instanceof Y.Item)) throw new InputError('An update leaves a hole in the world.');
    // Yjs trusts that an item refers only to earlier items of its own client.
    const isAhead = (id: unknown) => id instanceof Y.ID && id.client === client && id.clock >= clock;
    if (struct.length < 1 || [struct.origin, struct.rightOrigin, struct.parent].some(isAhead)) {
      throw new InputError('An update holds an impossible item.');
    }
    reached.set(client, clock + struct.length);
  }
  return reached;
}
