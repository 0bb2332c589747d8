import type { Signal } from '../../base/signal.js';
import type { WorldDoc } from '../../doc/world-doc.js';
import type { Preview } from '../../engine/previews.js';
import type { Activity } from '../../exchange/live/follower.js';
import type { AnyRoom } from '../../room/watch/watch-room.js';

/** Tells what is unfinished in a room, now and whenever that changes. Returns the function that stops it. */
export function watchActivity(
  { doc, room, ownPreview }: { doc: WorldDoc; room: AnyRoom; ownPreview?: Signal<Preview | undefined> },
  listener: (activity: Activity) => void,
): () => void {
  let ownStroke: string | undefined;
  let last = '';
  const tell = () => {
    const strokes = [ownStroke, ...room.peers.map(({ presence }) => presence.preview?.stroke)];
    const activity = {
      strokes: strokes.filter((id) => id !== undefined),
      isCatchingUp: room.editsToCome > 0,
    };
    if (last !== (last = JSON.stringify(activity))) listener(activity);
  };
  const stops = [
    ...[room.statusChanged, room.left, doc.changed].map((news) => news.on(tell)),
    room.presenceChanged.on(({ fields }) => fields.includes('preview') && tell()),
    ownPreview?.on((preview) => {
      ownStroke = preview?.stroke;
      tell();
    }),
  ];
  tell();
  return () => stops.forEach((stop) => stop?.());
}
