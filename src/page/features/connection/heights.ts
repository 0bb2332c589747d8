import type { Page } from '../../context.js';

/** About 3,000 strokes. A shorter history is replayed sooner than heights would arrive. */
const LONG_HISTORY_BYTES = 300_000;
/** Likewise, heights are worth fetching only up to this many times the size of the edits that they stand for. */
const HEIGHTS_PER_EDIT_BYTE = 8;

/** Gives our cached heights to whoever asks, and takes a peer's when a long history comes in. */
export function shareHeights({ room, world, doc }: Pick<Page, 'room' | 'world' | 'doc'>): void {
  room.offerHeights(() => world.snapshot());

  async function take(editBytes: number): Promise<void> {
    if (editBytes < LONG_HISTORY_BYTES) return;
    for (const stop of stops) stop();
    const heights = await room.fetchHeights(HEIGHTS_PER_EDIT_BYTE * editBytes);
    if (heights) await world.adopt(heights);
  }
  const stops = [
    // The heights travel beside the edits where there is time to notice them coming.
    room.statusChanged.on(({ transfers }) => {
      void take(
        transfers.find(({ kind, direction }) => kind === 'edits' && direction === 'down')?.total ?? 0,
      );
    }),
    doc.changed.on(({ added, local }) => {
      if (!local && room.peers.length > 0) void take(added.reduce((sum, { bytes }) => sum + bytes.length, 0));
    }),
  ];
  // The room is opened before the features, and may have been quicker.
  if (doc.creation) void take(room.traffic.bytesReceived);
}
