/** The first picture of the land. */
import { editsIn } from '../engine/cache/height-cache.js';
import type { LiveWorld } from '../engine/live-world.js';
import type { TerrainView } from '../render/view.js';
import type { Room } from '../room/room.js';

/** Loading this many edits holds the main thread for long enough to notice. */
const SLOW_TO_LOAD_EDITS = 20_000;
const PATIENCE_MS = 3000;

/** Hands stored heights to the engine. If their history is slow to load, waits for them to be drawn, and says so. */
export async function showStoredHeights(
  world: LiveWorld,
  view: TerrainView,
  heights: Uint8Array,
): Promise<boolean> {
  void world.adopt(heights);
  if (document.hidden || editsIn(heights) < SLOW_TO_LOAD_EDITS) return false;
  let stop = () => {};
  const isDrawn = await new Promise<boolean>((resolve) => {
    stop = view.drawn.on(() => view.streamer.box && view.streamer.isSettled && resolve(true));
    setTimeout(resolve, PATIENCE_MS, false);
  });
  stop();
  return isDrawn;
}

/** A view never comes to rest while a peer sculpts, so then any picture of the land will do. */
export function firstView(view: TerrainView, room: Room): Promise<void> {
  return new Promise((resolve) => {
    const finish = () => {
      stop();
      resolve();
    };
    const isKeptBusy = () => room.peers.some(({ presence }) => presence.preview);
    const stop = view.drawn.on(() => view.streamer.box && isKeptBusy() && finish());
    void view.settled().then(finish);
  });
}
