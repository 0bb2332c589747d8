import { type AnyLink, formatLink, isWatchLink, type RoomLink } from '../room/link.js';
import { catalogue } from '../storage/catalogue.js';
import type { Page } from './context.js';
import { storedFormOf } from './opening.js';
import { readPreference, writePreference } from './preferences.js';

const PREFERENCE = 'signaling';

/** The room's link as it is now. It names the signaling server unless that is the host's own. */
export function currentLink({ room, host }: Page): AnyLink {
  const signaling = room.signaling === host.signaling ? undefined : room.signaling;
  return { ...room.link, signaling, extras: undefined };
}

/** Moves the open room to another signaling server, or with `undefined` back to the host's own. */
export function changeSignaling(page: Page, address: string | undefined): void {
  page.room.setSignaling(address ?? page.host.signaling);
  const link = currentLink(page);
  history.replaceState(null, '', formatLink(location.href, link));
  writePreference(PREFERENCE, { address });
  void catalogue.update(page.doc.id, storedFormOf(link));
  page.refresh();
}

/** The other links that this device has opened the world with. */
export async function otherLinksOf({ room: { link } }: Page): Promise<RoomLink[]> {
  if (isWatchLink(link)) return [];
  const { worldId } = link;
  const entry = await catalogue.get(worldId);
  // Another tab may have made one of them the entry's own since.
  return [entry, ...(entry?.otherLinks ?? [])].flatMap((stored) =>
    stored?.secret && stored.secret !== link.secret
      ? { worldId, secret: stored.secret, signaling: stored.signaling }
      : [],
  );
}

/** Joins the rooms of the world's other links too, so that a second link does not split the team. */
export async function joinOtherLinks(page: Page): Promise<void> {
  for (const link of await otherLinksOf(page))
    page.editRoom?.addLink(link, link.signaling ?? page.host.signaling);
}

export async function forgetLink(page: Page, link: RoomLink): Promise<void> {
  page.editRoom?.removeLink(link);
  const { worldId } = link;
  await catalogue.update(worldId, storedFormOf(currentLink(page)));
  const { otherLinks } = (await catalogue.get(worldId)) ?? {};
  await catalogue.update(worldId, {
    otherLinks: otherLinks?.filter((other) => other.secret !== link.secret),
  });
}

/** A static host has no server of its own, so there a room takes the one that was last chosen on this device. */
export function fallBackOnLastSignaling(page: Page): void {
  const { address } = readPreference(PREFERENCE);
  if (!page.room.signaling && typeof address === 'string') changeSignaling(page, address);
}
