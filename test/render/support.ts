import { Lens } from '../../src/render/camera/lens.js';
import { PatchStreamer } from '../../src/render/ground/patch-streamer.js';
import { QUALITIES } from '../../src/render/quality.js';

/** From 0 to 1, the same for the same seed. */
export function seededRandom(seed) {
  return () => (seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0) / 2 ** 32;
}

export const fullHd = (viewpoint) => new Lens(viewpoint, 1920, 1080);

export function groundOf(source) {
  const streamer = new PatchStreamer();
  streamer.source = source;
  return streamer;
}

export async function settle(streamer) {
  while (!streamer.isSettled) await new Promise((resolve) => setTimeout(resolve));
}

/** Resolves once everything that the lens needs has loaded, and grown in. */
export async function look(streamer, lens, limits = QUALITIES.high) {
  do {
    streamer.advance(1);
    streamer.update(lens, limits);
    await settle(streamer);
  } while (streamer.isEasing);
}

/** What a frame of this ground costs. */
export function costOf(streamer) {
  const visible = streamer.shown.filter(({ inView }) => inView);
  return {
    drawCalls: visible.length,
    triangles: visible.reduce((sum, { data, step }) => sum + data.topology.indices(step).length / 3, 0),
    bytes: streamer.held().reduce((sum, { byteLength }) => sum + byteLength, 0),
  };
}

/** From the ground, the air and orbit, over a square world of this many metres. */
export function tour(side, heightAt) {
  const at = (u, v, lift, yaw, pitch, distance) => {
    const [x, z] = [u * side, v * side];
    return { x, y: heightAt(x, z) + lift, z, yaw, pitch, distance };
  };
  return {
    'walking in a corner': at(0.01, 0.01, 2, 135, 0, 1),
    'walking in the middle': at(0.5, 0.5, 2, 20, 3, 1),
    'flying low': at(0.1, 0.1, 0, 135, 20, 300),
    'flying high': at(0.3, 0.3, 0, 135, 25, side / 5),
    'from above': at(0.5, 0.5, 0, 0, 90, side / 2),
    'the whole world': at(0.5, 0.5, 0, -20, 32, side * 1.1),
  };
}
