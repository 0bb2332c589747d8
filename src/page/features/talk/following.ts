/** Everyone's camera: jumping to a peer, following one, and arrows to those off the screen. */
import { nothing } from 'lit';
import { Crosshair, Video } from 'lucide';
import { viewpointBetween } from '../../../editor/talk/viewpoints.js';
import type { Peer } from '../../../room/room.js';
import { iconButton } from '../../../ui/kit/index.js';
import { followingBar } from '../../../ui/shell/bars.js';
import { edgeArrow } from '../../../ui/talk/markers.js';
import type { Page } from '../../context.js';
import { addOverlay, flyTo, spotOf } from './overlay.js';

const SHARE_MS = 60;

export const cameraOf = ({ presence: { camera } }: Peer) =>
  camera && viewpointBetween(camera.position, camera.target);

/** Where a peer points, or else looks. */
const placeOf = (peer: Peer) => peer.presence.cursor ?? cameraOf(peer);

function shareCamera({ room, view: { camera } }: Page): void {
  // Rounding ends the echo between two peers who follow each other.
  const rounded = ({ x, y, z }: { x: number; y: number; z: number }) =>
    [x, y, z].map((metres) => Math.round(metres * 1000) / 1000) as [number, number, number];
  let shared = '';
  let timer: ReturnType<typeof setTimeout> | undefined;
  function share(): void {
    timer = undefined;
    const value = { position: rounded(camera.position), target: rounded(camera.viewpoint) };
    if (JSON.stringify(value) !== shared) room.setPresence({ camera: value });
    shared = JSON.stringify(value);
  }
  camera.moved.on(() => (timer ??= setTimeout(share, SHARE_MS)));
  share();
}

export function installFollowing(page: Page): void {
  const { room, view, canvas } = page;
  const peerOf = (id: string | undefined) => room.peers.find((peer) => peer.id === id);
  let followed: string | undefined;
  let isTracking = false;

  function track(): void {
    const peer = peerOf(followed);
    const viewpoint = peer && cameraOf(peer);
    if (!viewpoint) return;
    isTracking = true;
    view.camera.viewpoint = viewpoint;
    isTracking = false;
  }

  function follow(id: string | undefined): void {
    if (id === followed) return;
    followed = id;
    track();
    page.refresh();
  }

  function jumpTo(peer: Peer): void {
    const place = placeOf(peer);
    if (place && 'yaw' in place) view.camera.flyTo(place);
    else if (place) flyTo(page, place);
  }

  shareCamera(page);
  view.camera.moved.on(() => isTracking || follow(undefined));
  addEventListener('pointerdown', ({ target }) => target === canvas && follow(undefined), { capture: true });
  addEventListener('keydown', ({ key }) => key === 'Escape' && follow(undefined));
  room.left.on(({ id }) => id === followed && follow(undefined));

  const drawArrows = addOverlay(page, () =>
    room.peers.map((peer) => {
      const [place, { profile }] = [placeOf(peer), peer.presence];
      const spot = place && spotOf(page, place);
      if (!spot || spot.onScreen || !profile || peer.id === followed) return nothing;
      return edgeArrow(spot, profile, `Go to ${profile.name}`, () => jumpTo(peer));
    }),
  );
  room.presenceChanged.on(({ peer, fields }) => {
    if (peer.id === followed && fields.includes('camera')) track();
    if (fields.includes('camera') || fields.includes('cursor')) drawArrows();
  });

  page.personActions.add({
    render({ peer: id, name }) {
      const peer = peerOf(id);
      if (!peer || peer.presence.profile?.keeper) return nothing;
      const pressed = id === followed;
      return [
        iconButton({ label: `Jump to ${name}`, icon: Crosshair, onClick: () => jumpTo(peerOf(id) ?? peer) }),
        iconButton({
          label: `Follow ${name}`,
          icon: Video,
          pressed,
          onClick: () => follow(pressed ? undefined : id),
        }),
      ];
    },
  });
  page.slots.add({
    slot: 'bottom-center',
    order: -20,
    render() {
      const profile = peerOf(followed)?.presence.profile;
      if (!profile) return nothing;
      return followingBar(profile, () => follow(undefined));
    },
  });
}
