/** Which world an address opens. */
import { at, InputError } from '../base/input-error.js';
import { WorldDoc } from '../doc/world-doc.js';
import { randomWorldId } from '../doc/log/ids.js';
import {
  type AnyLink,
  formatLink,
  isRoomLink,
  isWatchLink,
  newLink,
  parseAnyLink,
  type RoomLink,
  type WatchLink,
} from '../room/link.js';
import { catalogue, type WorldEntry } from '../storage/catalogue.js';
import { loadIdentity } from '../storage/identity.js';
import type { HeightsUser } from '../storage/world-database.js';
import { WorldStore } from '../storage/world-store.js';
import { parseBlockCount } from '../terrain/creation.js';
import { askAboutSecondLink } from '../ui/share/link-questions.js';
import { confirm, openDialog } from '../ui/shell/dialogs.js';
import { retireOtherLinks } from './replacing-links.js';

interface Opening {
  readonly doc: WorldDoc;
  readonly link: AnyLink;
}

/** The catalogue's local value that says what to tell the user once a world's page has loaded. */
export const ARRIVAL_NOTE = 'arrival-note';

const DEFAULT_BLOCKS: [number, number] = [4, 4];

function create(options: Parameters<typeof WorldDoc.create>[0]): Opening {
  const doc = WorldDoc.create(options, loadIdentity().author);
  return { doc, link: newLink(doc.id) };
}

const createFlat = (size: string): Opening =>
  at(`The address's "new"`, () => create({ blocks: parseBlockCount(size), preset: 'flat' }));

/** The link that this device knows for a world, or else a new one. */
export async function linkOf(worldId: string): Promise<AnyLink> {
  const { secret, watch, signaling } = (await catalogue.get(worldId)) ?? {};
  if (watch) return { ...watch, signaling };
  return secret ? { worldId, secret, signaling } : newLink(worldId);
}

const COPY_ID = 'watched-copy';

/** A watched copy is stored under a random id, so that no file or link from another watcher can name it. */
async function copyIdOf({ worldId }: WatchLink): Promise<string> {
  const id = (await catalogue.readLocal<string>(worldId, COPY_ID)) ?? randomWorldId();
  await catalogue.writeLocal(worldId, COPY_ID, id);
  return id;
}

const join = (id: string, link: AnyLink): Opening => ({ doc: new WorldDoc(id, loadIdentity().author), link });

/** Back, a bookmark and a restored tab all lead to a deleted world's link, and none of them means to undo that. */
async function isWanted(worldId: string): Promise<boolean> {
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
async function trusted(link: RoomLink): Promise<AnyLink> {
  const entry = await catalogue.get(link.worldId);
  if (entry?.watch) throw new InputError('It is an edit link to a copy that this device only watches.');
  const isKnown = [entry, ...(entry?.otherLinks ?? [])].some((stored) => stored?.secret === link.secret);
  if (!entry?.secret || isKnown) return link;
  const { name, retiredSecrets = [] } = entry;
  const answer = await askAboutSecondLink(name, retiredSecrets.includes(link.secret));
  if (answer === 'mine') return linkOf(link.worldId);
  if (answer === 'new') await retireOtherLinks(link);
  else
    await catalogue.update(link.worldId, {
      retiredSecrets: retiredSecrets.filter((old) => old !== link.secret),
    });
  return link;
}

/**
 * The link's world, else the new one asked for, else the last one edited here, else a new island. Throws an
 * InputError for a bad address.
 */
export async function chooseWorld({ hash, searchParams }: URL): Promise<Opening> {
  if (isRoomLink(hash)) {
    const link = parseAnyLink(hash);
    const id = isWatchLink(link) ? await copyIdOf(link) : link.worldId;
    if (await isWanted(id)) return join(id, isWatchLink(link) ? link : await trusted(link));
  }
  const size = searchParams.get('new');
  if (size) return createFlat(size);
  const last = size === null ? (await catalogue.list()).find(({ watch }) => !watch) : undefined;
  if (last) return join(last.id, await linkOf(last.id));
  const [seed] = crypto.getRandomValues(new Uint32Array(1));
  return create({ blocks: DEFAULT_BLOCKS, preset: 'island', seed });
}

/** The fields of a catalogue entry that hold a link. */
export function storedFormOf(link: AnyLink): Partial<WorldEntry> {
  const { worldId, signaling } = link;
  if (!isWatchLink(link)) return { secret: link.secret, signaling };
  return { watch: { worldId, watchSecret: link.watchSecret, publicKey: link.publicKey }, signaling };
}

const remember = ({ doc, link }: Opening, more?: Partial<WorldEntry>) =>
  catalogue.update(doc.id, { ...storedFormOf(link), openedAt: Date.now(), ...more });

/** Loads what this device has of a world, and remembers its link. */
export async function loadWorld({ doc, link }: Opening, useHeights?: HeightsUser): Promise<WorldStore> {
  const storage = await WorldStore.open(doc, useHeights);
  await remember({ doc, link }, doc.creation && { name: doc.settings.name });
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
  await remember({ doc, link }, { name: doc.settings.name, ...more });
  return formatLink(location.href, link);
}
