/** The first picture of the land. */
import type { WorldDoc } from '../doc/world-doc.js';
import { editsIn } from '../engine/cache/height-cache.js';
import type { LiveWorld } from '../engine/live-world.js';
import type { TerrainView } from '../render/view.js';
import type { AnyRoom } from '../room/watch/watch-room.js';
import { readPreference, writePreference } from './preferences.js';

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
export function firstView(view: TerrainView, room: AnyRoom): Promise<void> {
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

const PREFERENCE = 'viewpoint';

/** A reload leaves the camera where it was. */
export function keepViewpoint({ doc, view: { camera } }: { doc: WorldDoc; view: TerrainView }): void {
  const { world, ...stored } = readPreference(PREFERENCE);
  const isWhole = Object.keys(camera.viewpoint).every((name) => Number.isFinite(stored[name]));
  if (world === doc.id && isWhole) camera.viewpoint = { ...camera.viewpoint, ...stored };

  let isMoved = false;
  camera.moved.on(({ byUser }) => (isMoved ||= byUser));
  document.addEventListener('visibilitychange', () => {
    if (isMoved) writePreference(PREFERENCE, { world: doc.id, ...camera.viewpoint });
  });
}
