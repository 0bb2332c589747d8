import { messageOf } from '../../../base/input-error.js';
import { oneAtATime } from '../../../base/one-at-a-time.js';
import { FolderLink } from '../../../editor/exchange/folder-link.js';
import { watchActivity } from '../../../editor/exchange/room-activity.js';
import { isPreset, type Preset } from '../../../formats/export/options.js';
import { formatLink } from '../../../room/link.js';
import { folderIndicator, linkDialog, retryLabel } from '../../../ui/exchange/folder-link.js';
import { copyText, fileStem } from '../../../ui/kit/index.js';
import type { Page } from '../../context.js';
import { readPreference, writePreference } from '../../preferences.js';
import { currentLink } from '../../room-address.js';
import { loadLink, openTabChannel, storeLink } from './stored-link.js';

type Picker = (options: { id: string; mode: 'readwrite' }) => Promise<FileSystemDirectoryHandle>;

/** A letter may take four bytes, and a name 255. */
const MAX_STEM_LETTERS = 48;

let folder: FolderLink | undefined;
let isDialogOpen = false;
let dismissProblem: (() => void) | undefined;

const stemOf = ({ doc }: Page): string =>
  [...fileStem(doc.settings.name).toLowerCase()].slice(0, MAX_STEM_LETTERS).join('') || 'world';

/** Each problem is announced once, and taken back when it ends. */
function announceProblems(page: Page, folder: FolderLink): void {
  let announced: string | undefined;
  folder.changed.on(() => {
    const message = folder.link && folder.status.problem?.message;
    if (message === announced) return;
    announced = message;
    dismissProblem?.();
    if (!message || isDialogOpen) return;
    const action =
      folder.status.problem?.need === 'permission'
        ? { label: retryLabel(folder), run: () => folder.retry() }
        : { label: 'Show', run: () => page.commands.run('link-folder') };
    dismissProblem = page.toast(message, { kind: 'warning', sticky: true, action });
  });
}

/** The page's link. The first call takes up what this device remembers. */
export function folderLinkOf(page: Page): FolderLink {
  if (folder) return folder;
  const { doc, room, editor } = page;
  const link = (folder = new FolderLink({
    doc,
    tabs: openTabChannel(doc.id),
    load: () => loadLink(doc.id),
    store: (stored) => storeLink(doc.id, stored),
    stem: () => stemOf(page),
    watchActivity: (listener) => watchActivity({ doc, room, ownPreview: editor.previewChanged }, listener),
  }));
  link.changed.on(page.refreshAtRest);
  page.slots.add({
    slot: 'top-right',
    order: 5,
    render: () => folderIndicator(link, () => void page.commands.run('link-folder')),
  });
  announceProblems(page, link);
  void link.resume();
  return link;
}

function obstacleOf(): string | undefined {
  if (!isSecureContext)
    return 'Browsers let a page write to a folder only on https or localhost, and this page came over plain http.';
  if (!('showDirectoryPicker' in window))
    return 'This browser does not let a page write to a folder. Chrome and Edge on a computer do.';
  return undefined;
}

function keepCommand(page: Page, preset: Preset): string {
  // A shell acts on these even between double quotes.
  const link = formatLink(page.host.appUrl, currentLink(page)).replace(
    /[$`"\\!]/g,
    (sign) => `%${sign.charCodeAt(0).toString(16)}`,
  );
  return `terrajam keep "${link}" --export level --for ${preset} --save level/${stemOf(page)}.terrajam`;
}

/** Settles when the dialog has closed. */
export async function openLinkDialog(page: Page): Promise<void> {
  const folder = folderLinkOf(page);
  const remembered = String(readPreference('export').target);
  let preset: Preset = isPreset(remembered) ? remembered : 'godot-scene';
  let obstacle = obstacleOf();
  // The link's own state shows why an export fails.
  const connect = (handle: FileSystemDirectoryHandle, target: Preset) =>
    void folder.connect(handle, target).catch(() => undefined);
  const onChoose = oneAtATime(async () => {
    const { showDirectoryPicker } = window as unknown as { showDirectoryPicker: Picker };
    try {
      connect(await showDirectoryPicker({ id: 'project', mode: 'readwrite' }), folder.link?.preset ?? preset);
    } catch (error) {
      if ((error as Error).name !== 'AbortError') obstacle = `The browser refuses: ${messageOf(error)}`;
      dialog.refresh();
    }
  });
  const onPreset = (target: Preset) => {
    writePreference('export', { target: (preset = target) });
    if (folder.link) connect(folder.link.handle, target);
    else dialog.refresh();
  };
  const dialog = page.dialog({
    title: 'Link a project folder',
    render: ({ close }) => {
      const command = keepCommand(page, preset);
      return linkDialog(folder, {
        preset: folder.link?.preset ?? preset,
        ...{ obstacle, command, onPreset, onChoose, onClose: close },
        onRetry: () => folder.retry(),
        onUnlink: () => folder.unlink(),
        onCopy: async () => (await copyText(command)) && page.toast('Copied the command.'),
      });
    },
  });
  const unsubscribe = folder.changed.on(dialog.refresh);
  isDialogOpen = true;
  dismissProblem?.();
  await dialog.closed;
  isDialogOpen = false;
  unsubscribe();
}
