/** The little of a linked folder that loads with the page: where the link is stored, and how tabs hear of it. */
import type { StoredFolderLink } from '../../../editor/exchange/folder-link.js';
import { catalogue } from '../../../storage/catalogue.js';

const KEY = 'linked-folder';

export const loadLink = (worldId: string): Promise<StoredFolderLink | undefined> =>
  catalogue.readLocal<StoredFolderLink>(worldId, KEY);

export const storeLink = (worldId: string, link: StoredFolderLink | undefined): Promise<void> =>
  catalogue.writeLocal(worldId, KEY, link);

export const openTabChannel = (worldId: string): BroadcastChannel =>
  new BroadcastChannel(`terrajam-1-${KEY} ${worldId}`);
