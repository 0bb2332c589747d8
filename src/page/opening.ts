/** Which world an address opens. */
import { at } from '../base/input-error.js';
import { WorldDoc } from '../doc/world-doc.js';
import { formatLink, isRoomLink, newLink, parseLink, type RoomLink } from '../room/link.js';
import { catalogue, type WorldEntry } from '../storage/catalogue.js';
import { loadIdentity } from '../storage/identity.js';
import type { HeightsUser } from '../storage/world-database.js';
import { WorldStore } from '../storage/world-store.js';
import { parseBlockCount } from '../terrain/creation.js';
import { confirm, openDialog } from '../ui/shell/dialogs.js';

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
export async function linkOf(worldId: string): Promise<RoomLink> {
  const { secret, signaling } = (await catalogue.get(worldId)) ?? {};
  return secret ? { worldId, secret, signaling } : newLink(worldId);
}

const join = (link: RoomLink): Opening => ({ doc: new WorldDoc(link.worldId, loadIdentity().author), link });

/** Back, a bookmark and a restored tab all lead to a deleted world's link, and none of them means to undo that. */
async function isWanted({ worldId }: RoomLink): Promise<boolean> {
  if (!(await catalogue.wasDeleted(worldId))) return true;
  const question = {
    title: 'You deleted this world',
    message: 'It is no longer on this device. Joining again fetches it from a teammate who has it open.',
    action: 'Join again',
  };
  if (!(await confirm(question, openDialog))) return false;
  await catalogue.readmit(worldId);
  return true;
}

/**
 * Anyone with the world file can make a link, and its room would get all that this device has of the world. So a link
 * that is new to a known world is used only if the user agrees, and otherwise the known one is.
 */
async function trusted(link: RoomLink): Promise<RoomLink> {
  const entry = await catalogue.get(link.worldId);
  const isKnown = [entry, ...(entry?.otherLinks ?? [])].some((stored) => stored?.secret === link.secret);
  if (!entry?.secret || isKnown) return link;
  const question = {
    title: 'Use a second link to this world?',
    message:
      `You have “${entry.name || 'this world'}” under another link. If you use both, everyone who holds either can ` +
      'read all of the world and edit it, through this device. Anyone with the world file can make a link, so go on ' +
      'only if you trust whoever sent this one.',
    action: 'Use both links',
    refusal: 'Keep to my link',
  };
  return (await confirm(question, openDialog)) ? link : linkOf(link.worldId);
}

/**
 * The link's world, else the new one asked for, else the last one opened here, else a new island. Throws an
 * InputError for a bad address.
 */
export async function chooseWorld({ hash, searchParams }: URL): Promise<Opening> {
  const link = isRoomLink(hash) ? parseLink(hash) : undefined;
  if (link && (await isWanted(link))) return join(await trusted(link));
  const size = searchParams.get('new');
  if (size) return createFlat(size);
  const [last] = size === null ? await catalogue.list() : [];
  if (last) return join(await linkOf(last.id));
  const [seed] = crypto.getRandomValues(new Uint32Array(1));
  return create({ blocks: DEFAULT_BLOCKS, preset: 'island', seed });
}

const remember = ({ worldId, secret, signaling }: RoomLink, more?: Partial<WorldEntry>) =>
  catalogue.update(worldId, { secret, signaling, openedAt: Date.now(), ...more });

/** Loads what this device has of a world, and remembers its link. */
export async function loadWorld({ doc, link }: Opening, useHeights?: HeightsUser): Promise<WorldStore> {
  const storage = await WorldStore.open(doc, useHeights);
  await remember(link, doc.creation && { name: doc.settings.name });
  return storage;
}

/** Saves a world that is not open, with `more` in its catalogue entry, and gives its address. */
export async function storeWorld(doc: WorldDoc, more?: Partial<WorldEntry>): Promise<string> {
  await catalogue.readmit(doc.id);
  const [link, storage] = await Promise.all([linkOf(doc.id), WorldStore.open(doc)]);
  try {
    await storage.saved();
  } finally {
    await storage.close();
  }
  await remember(link, { name: doc.settings.name, ...more });
  return formatLink(location.href, link);
}
