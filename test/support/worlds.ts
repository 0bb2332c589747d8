import * as Y from 'yjs';
import { WorldDoc } from '../../src/doc/world-doc.js';
import { LiveWorld } from '../../src/engine/live-world.js';

export const newWorld = (options = {}, surroundings = {}) =>
  new LiveWorld(WorldDoc.create({ blocks: [2, 2], ...options }, undefined, surroundings));

/** Gives `to` everything that `from` has. */
export function send(from, to) {
  for (const { bytes } of from.doc.assets.all()) to.doc.assets.add(bytes);
  Y.applyUpdate(to.doc.ydoc, Y.encodeStateAsUpdate(from.doc.ydoc));
}

export function exchange(...worlds) {
  for (const from of worlds) for (const to of worlds) if (from !== to) send(from, to);
}

/** Another opening of the same world: a teammate's, unless the author is given. */
export function copyOf(world, { author, ...surroundings } = {}) {
  const copy = new LiveWorld(new WorldDoc(world.doc.id, author, surroundings));
  send(world, copy);
  return copy;
}

/** One hard-edged dab. */
export const dab = (tool, [x, z], radius, power, more = {}) => ({
  tool,
  inner: radius,
  outer: radius,
  power,
  points: [[x, z]],
  ...more,
});

export const fingerprintOf = async (world) => (await world.info()).fingerprint;

/** The heights of a square of vertices, north row first. */
export async function heightsOf(world, x, z, side) {
  await world.settled();
  return [...(await world.terrain.sample([{ x, z, columns: side, rows: side }]))[0].heights];
}

/** A rectangle as an outline. */
export const box = (west, north, east, south) => [
  [west, north],
  [east, north],
  [east, south],
  [west, south],
];
