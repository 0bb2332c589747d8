/** Giving up a world's links for a new one, in all of this browser's tabs. */
import type { RoomLink } from '../room/link.js';
import { catalogue } from '../storage/catalogue.js';

/** One for the whole page, so that it does not hear its own messages. */
const otherTabs = new BroadcastChannel('terrajam replaced links');

/** Makes this the world's only link on this device. The others are remembered, so that none comes back unnoticed. */
export async function retireOtherLinks({ worldId, secret, signaling }: RoomLink): Promise<void> {
  const entry = await catalogue.get(worldId);
  const known = [entry, ...(entry?.otherLinks ?? [])].flatMap((link) => link?.secret ?? []);
  const retiredSecrets = [...(entry?.retiredSecrets ?? []), ...known].filter((old) => old !== secret);
  await catalogue.update(worldId, { secret, signaling, otherLinks: [], retiredSecrets });
  otherTabs.postMessage({ worldId, secret, signaling });
}

/** Calls the listener when another tab has given the world a new link. */
export function onLinkReplaced(worldId: string, listener: (link: RoomLink) => void): void {
  otherTabs.addEventListener('message', ({ data }: MessageEvent<RoomLink>) => {
    if (data.worldId === worldId) listener(data);
  });
}
