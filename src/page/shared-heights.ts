import type { Room } from '../room/room.js';
import type { Page } from './context.js';

const EDIT_BYTES = 100;
/** About 3,000 strokes. A shorter history is replayed sooner than heights would arrive. */
const LONG_HISTORY_BYTES = 3000 * EDIT_BYTES;
/** Likewise, heights are worth fetching only up to this many times the size of the edits that they stand for. */
const HEIGHTS_PER_EDIT_BYTE = 8;

/** Gives our cached heights to whoever asks, and takes a peer's when a long history comes in. */
export function shareHeights(room: Room, { world, doc }: Pick<Page, 'world' | 'doc'>): void {
  room.offerHeights(() => world.snapshot());

  let hasAsked = false;
  async function take(editBytes: number): Promise<void> {
    if (hasAsked || editBytes < LONG_HISTORY_BYTES) return;
    hasAsked = true;
    const heights = await room.fetchHeights(HEIGHTS_PER_EDIT_BYTE * editBytes);
    if (heights) await world.adopt(heights);
    // The first peer may have been a keeper, which has none.
    else hasAsked = false;
  }
  // Asked for ahead of the edits, the heights arrive and show while those download.
  room.joined.on(() => void take(EDIT_BYTES * room.editsToCome));
  doc.changed.on(({ added, local }) => {
    if (!local && room.peers.length > 0) void take(added.reduce((sum, { bytes }) => sum + bytes.length, 0));
  });
}
