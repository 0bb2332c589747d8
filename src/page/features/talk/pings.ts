/** "Look here": a ripple on a spot for a few seconds, for everyone in the room. */
import { Radar } from 'lucide';
import { type Who, whoIsIn } from '../../../editor/people.js';
import type { Room } from '../../../room/room.js';
import { edgeArrow, pingMarker } from '../../../ui/talk/markers.js';
import type { Page } from '../../context.js';
import { addOverlay, flyTo, type Place, spotOf } from './overlay.js';

const PING_MS = 5000;

/** Returns the function that pings a place. */
export function installPings(page: Page, room: Room): (place: Place) => void {
  const { doc, editor, view } = page;
  /** Each peer has one at a time. */
  const pings = new Map<string, Place & Who>();
  const draw = addOverlay(page, () =>
    [...pings.values()].map((ping) => {
      const spot = spotOf(page, ping);
      return spot.onScreen
        ? pingMarker(spot, ping)
        : edgeArrow(spot, ping, `${ping.name} pinged`, () => flyTo(page, ping));
    }),
  );

  function show(peer: string, { x, z }: Place, { name, color }: Who): void {
    const ping = { x, z, name, color };
    pings.set(peer, ping);
    draw();
    setTimeout(() => pings.get(peer) === ping && pings.delete(peer) && draw(), PING_MS);
  }

  function ping({ x, z }: Place): void {
    room.send('ping', { x, z });
    show(room.id, { x, z }, whoIsIn(doc)(doc.author));
  }

  room.received.on(({ peer: { id, presence }, type, value }) => {
    if (type === 'ping' && presence.profile) show(id, value, presence.profile);
  });
  page.commands.add({
    id: 'ping',
    label: 'Ping this spot',
    icon: Radar,
    shortcut: 'K',
    keywords: 'point look here',
    run: () =>
      ping(editor.pointer?.ground ?? view.pick(innerWidth / 2, innerHeight / 2) ?? view.camera.viewpoint),
  });
  return ping;
}
