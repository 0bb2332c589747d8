/** Which world an address opens. */
import { at } from '../base/input-error.js';
import { WorldDoc } from '../doc/world-doc.js';
import { formatLink, isRoomLink, newLink, parseLink, type RoomLink } from '../room/link.js';
import { catalogue } from '../storage/catalogue.js';
import { loadIdentity } from '../storage/identity.js';
import type { HeightsUser } from '../storage/world-database.js';
import { WorldStore } from '../storage/world-store.js';
import { parseBlockCount } from '../terrain/creation.js';

interface Opening {
  readonly doc: WorldDoc;
  readonly link: RoomLink;
}

const DEFAULT_BLOCKS: [number, number] = [4, 4];

function create(options: Parameters<typeof WorldDoc.create>[0]): Opening {
  const doc = WorldDoc.create(options, loadIdentity().author);
  return { doc, link: newLink(doc.id) };
}

const createFlat = (size: string): Opening =>
  at(`The address's "new"`, () => create({ blocks: parseBlockCount(size), preset: 'flat' }));

/** The link that this device knows for a world, or else a new one. */
async function linkOf(worldId: string): Promise<RoomLink> {
  const { secret, signaling } = (await catalogue.get(worldId)) ?? {};
  return secret ? { worldId, secret, signaling } : newLink(worldId);
}

const join = (link: RoomLink): Opening => ({ doc: new WorldDoc(link.worldId, loadIdentity().author), link });

/**
 * The link's world, else the new one asked for, else the last one opened here, else a new island. Throws an
 * InputError for a bad address.
 */
export async function chooseWorld({ hash, searchParams }: URL): Promise<Opening> {
  if (isRoomLink(hash)) return join(parseLink(hash));
  const size = searchParams.get('new');
  if (size) return createFlat(size);
  const [last] = size === null ? await catalogue.list() : [];
  if (last) return join(await linkOf(last.id));
  const [seed] = crypto.getRandomValues(new Uint32Array(1));
  return create({ blocks: DEFAULT_BLOCKS, preset: 'island', seed });
}

const remember = ({ worldId, secret, signaling }: RoomLink) =>
  catalogue.update(worldId, { secret, signaling, openedAt: Date.now() });

/** Loads what this device has of a world. */
export async function loadWorld({ doc, link }: Opening, useHeights?: HeightsUser): Promise<WorldStore> {
  const storage = await WorldStore.open(doc, useHeights);
  await remember(link);
  return storage;
}

/** Saves a world that is not open, and gives its address. */
export async function storeWorld(doc: WorldDoc): Promise<string> {
  const [link, storage] = await Promise.all([linkOf(doc.id), WorldStore.open(doc)]);
  try {
    await storage.saved();
  } finally {
    await storage.close();
  }
  await remember(link);
  return formatLink(location.href, link);
}
