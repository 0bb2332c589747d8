import { formatLink, type RoomLink } from '../room/link.js';
import { catalogue } from '../storage/catalogue.js';
import type { Page } from './context.js';
import { readPreference, writePreference } from './preferences.js';

const PREFERENCE = 'signaling';

/** The room's link as it is now. It names the signaling server unless that is the host's own. */
export function currentLink({ room, host }: Page): RoomLink {
  const { worldId, secret } = room.link;
  return { worldId, secret, signaling: room.signaling === host.signaling ? undefined : room.signaling };
}

/** Moves the open room to another signaling server, or with `undefined` back to the host's own. */
export function changeSignaling(page: Page, address: string | undefined): void {
  page.room.setSignaling(address ?? page.host.signaling);
  const link = currentLink(page);
  history.replaceState(null, '', formatLink(location.href, link));
  writePreference(PREFERENCE, { address });
  void catalogue.update(link.worldId, { signaling: link.signaling });
  page.refresh();
}

/** A static host has no server of its own, so there a room takes the one that was last chosen on this device. */
export function fallBackOnLastSignaling(page: Page): void {
  const { address } = readPreference(PREFERENCE);
  if (!page.room.signaling && typeof address === 'string') changeSignaling(page, address);
}
