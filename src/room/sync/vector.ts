import * as Y from 'yjs';

/** A Yjs state vector: for each client, how many of its items are held. */
export type StateVector = ReadonlyMap<number, number>;

export const vectorOf = ({ store }: Y.Doc): StateVector =>
  new Map(Array.from(store.clients.keys(), (client) => [client, Y.getState(store, client)]));

export function covers(vector: StateVector, other: StateVector): boolean {
  for (const [client, clock] of other) if ((vector.get(client) ?? 0) < clock) return false;
  return true;
}

/** The entries of `vector` that are past those of `other`. */
export const beyond = (vector: StateVector, other: StateVector): StateVector =>
  new Map([...vector].filter(([client, clock]) => clock > (other.get(client) ?? 0)));

/** Gives `vector` itself when `other` adds nothing. */
export const joinVectors = (vector: StateVector, other: StateVector): StateVector =>
  covers(vector, other) ? vector : new Map([...vector, ...beyond(other, vector)]);
