/** Saving and opening world files. An opened file merges into its world, so a USB stick works as a network. */
import { Download, FolderOpen } from 'lucide';
import { at, InputError } from '../../base/input-error.js';
import { plural } from '../../base/plural.js';
import { WorldDoc } from '../../doc/world-doc.js';
import { arrivalWords } from '../../editor/review/words.js';
import { catalogue } from '../../storage/catalogue.js';
import { pickFiles } from '../../ui/kit/index.js';
import type { Page } from '../context.js';
import { ARRIVAL_NOTE, storeWorld } from '../opening.js';
import { saveWorldFile, WORLD_FILE_EXTENSION, worldFileCodec } from '../world-file.js';

async function save(page: Page): Promise<void> {
  await saveWorldFile(page.doc);
  if (page.shownFilter.value) page.toast('The file holds the world as it is now, with all its history.');
  if (page.doc.isWatched)
    page.toast('The file holds a separate world. It never merges into the one that you watch.');
  const missing = page.doc.missingAssets().length;
  if (missing > 0) {
    page.toast(`The file lacks ${plural(missing, 'asset')} that this device has yet to receive.`, {
      kind: 'warning',
    });
  }
}

async function open(page: Page, files: File[]): Promise<void> {
  const { decodeWorldFile, mergeWorldFile } = await worldFileCodec;
  const read = await Promise.all(
    files.map(async (file) => ({ name: file.name, bytes: new Uint8Array(await file.arrayBuffer()) })),
  );
  const ids = new Set(read.map(({ name, bytes }) => at(name, () => decodeWorldFile(bytes).id)));
  if (ids.size > 1) throw new InputError('These files hold different worlds. Open one world at a time.');
  const [id] = ids;
  // A watched copy holds only what editors have signed, so its own file opens as a world apart.
  const isWatched =
    (id === page.doc.id && page.doc.isWatched) || (await catalogue.get(id))?.watch !== undefined;
  const doc = id === page.doc.id && !isWatched ? page.doc : new WorldDoc(id, page.doc.author);
  const before = new Set(doc.log.edits);
  for (const { name, bytes } of read) at(name, () => mergeWorldFile(doc, bytes));

  const what = files.length === 1 ? files[0].name : plural(files.length, 'file');
  if (doc === page.doc) {
    const added = doc.log.edits.filter((edit) => !before.has(edit));
    const counts = arrivalWords(doc.log, added);
    page.toast(
      added.length > 0
        ? `Merged ${counts && `${counts} from `}${what}.`
        : `This world already has every edit in ${what}.`,
      { kind: 'success' },
    );
    return;
  }
  if (isWatched) return void (await page.openWorld(doc.duplicate()));
  const note = (await catalogue.get(id))?.secret
    ? `Merged ${what} into this device's copy of the world.`
    : `Opened ${what} in a new room, since a file holds no link. Share this link, or open your team's: the copies merge.`;
  const prepare = async () => {
    const address = await storeWorld(doc);
    await catalogue.writeLocal(id, ARRIVAL_NOTE, note);
    return address;
  };
  await page.departure.leave({ prepare });
}

async function showArrivalNote(page: Page): Promise<void> {
  const note = await catalogue.readLocal<string>(page.doc.id, ARRIVAL_NOTE);
  if (!note) return;
  page.toast(note);
  await catalogue.writeLocal(page.doc.id, ARRIVAL_NOTE, undefined);
}

export function install(page: Page): void {
  const openAsTask = (files: File[]) =>
    page.task('Opening the world file', () => open(page, files), { cancellable: false });
  page.commands.add({
    id: 'open',
    label: 'Open a world file…',
    icon: FolderOpen,
    shortcut: 'Mod+O',
    menu: 'world',
    keywords: 'load merge terrajam',
    async run() {
      const files = await pickFiles({ multiple: true });
      if (files.length > 0) await openAsTask(files);
    },
  });
  page.commands.add({
    id: 'save',
    label: 'Save world file',
    icon: Download,
    shortcut: 'Mod+S',
    menu: 'world',
    keywords: 'download backup terrajam',
    enabled: () => page.doc.creation !== undefined,
    run: () => save(page),
  });
  page.drops.add({
    label: 'world file',
    order: 0,
    accepts: (files) => files.every(({ name }) => name.toLowerCase().endsWith(WORLD_FILE_EXTENSION)),
    open: openAsTask,
  });
  void showArrivalNote(page);
}
