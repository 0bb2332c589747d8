/** A world's link to a project folder. All of its tabs show the link's state, and one of them writes. */
import { InputError } from '../../base/input-error.js';
import { Signal } from '../../base/signal.js';
import type { WorldDoc } from '../../doc/world-doc.js';
import { permissionError } from '../../exchange/live/browser-folder.js';
import { startFolderWorker } from '../../exchange/live/folder-client.js';
import type { Activity } from '../../exchange/live/follower.js';
import type { LinkStatus } from '../../exchange/live/linked-folder.js';
import { isPreset, type Preset, PRESETS } from '../../formats/export/options.js';

export interface StoredFolderLink {
  /** Tells this linking from an earlier one. */
  readonly id: string;
  readonly handle: FileSystemDirectoryHandle;
  readonly preset: Preset;
  readonly worldFile?: string;
}

/** What a link needs of the page. */
export interface FolderLinkHost {
  readonly doc: WorldDoc;
  /** Reaches the world's other tabs. Its name is also that of the writer's lock. */
  readonly tabs: BroadcastChannel;
  readonly load: () => Promise<StoredFolderLink | undefined>;
  readonly store: (link: StoredFolderLink | undefined) => Promise<void>;
  /** What a new world file is named after. */
  readonly stem: () => string;
  readonly watchActivity: (listener: (activity: Activity) => void) => () => void;
}

type TabMessage = 'relinked' | 'ask' | { readonly id: string; readonly status: LinkStatus };

/** Only browsers with a folder picker have these. A folder of the site's own storage needs no permission. */
type Permissions = Partial<
  Record<'queryPermission' | 'requestPermission', (wanted: { mode: 'readwrite' }) => Promise<PermissionState>>
>;
const WRITING = { mode: 'readwrite' } as const;

export class FolderLink {
  readonly changed = new Signal();
  /** Undefined while no folder is linked. */
  link?: StoredFolderLink;
  status: LinkStatus = { state: 'exporting' };
  /** Whether this tab is the one that writes. */
  isWriter = false;
  private turn?: AbortController;

  constructor(private readonly host: FolderLinkHost) {
    host.tabs.onmessage = ({ data }: MessageEvent<TabMessage>) => {
      if (data === 'relinked') void this.resume();
      else if (data === 'ask') this.tellStatus();
      else if (data.id === this.link?.id && !this.isWriter) this.show(data.status);
    };
  }

  /** Takes up the link that this device remembers. */
  async resume(): Promise<void> {
    const { turn } = this;
    const link = await this.host.load();
    if (turn === this.turn) await this.begin(link);
  }

  /** Takes the place of any earlier link. Settles after the first export, and rejects if that fails. */
  async connect(handle: FileSystemDirectoryHandle, preset: Preset): Promise<void> {
    if ((handle as FileSystemHandle | undefined)?.kind !== 'directory')
      throw new InputError('Expected a FileSystemDirectoryHandle.');
    if (!isPreset(preset))
      throw new InputError(
        `There is no preset "${String(preset)}". There are ${Object.keys(PRESETS).join(', ')}.`,
      );
    const id = crypto.randomUUID();
    await this.relink({ id, handle, preset });
    while (this.link?.id === id && !['current', 'failed'].includes(this.status.state))
      await this.nextChange();
    if (this.link?.id !== id) throw new InputError('The folder was unlinked before its first export.');
    if (this.status.state === 'failed') throw new InputError(this.status.problem!.message);
  }

  /** The files stay where they are. */
  unlink(): Promise<void> {
    return this.relink(undefined);
  }

  /** Asks for permission if that has lapsed, which takes a click, and starts afresh. */
  async retry(): Promise<void> {
    await (this.link?.handle as Permissions | undefined)?.requestPermission?.(WRITING);
    await this.relink(this.link);
  }

  private async relink(link: StoredFolderLink | undefined): Promise<void> {
    this.turn?.abort();
    await this.host.store(link);
    await this.begin(link);
    this.tell('relinked');
  }

  private async begin(link: StoredFolderLink | undefined): Promise<void> {
    this.turn?.abort();
    const { signal } = (this.turn = new AbortController());
    [this.link, this.isWriter] = [link, false];
    this.show({ state: 'exporting' });
    const permission =
      (await (link?.handle as Permissions | undefined)?.queryPermission?.(WRITING)) ?? 'granted';
    if (!link || signal.aborted) return;
    if (permission !== 'granted') {
      const { message, need } = permissionError(link.handle.name);
      return this.show({ state: 'failed', problem: { message, need }, worldFile: link.worldFile });
    }
    navigator.locks
      .request(this.host.tabs.name, { signal }, () => this.write(signal))
      .catch((error) => signal.aborted || console.error(error));
    this.tell('ask');
  }

  /** Holds the lock until the signal aborts and the last export has ended. */
  private async write(signal: AbortSignal): Promise<void> {
    if (signal.aborted) return;
    const { host } = this;
    const { handle, preset, worldFile = this.status.worldFile } = this.link!;
    this.isWriter = true;
    const worker = startFolderWorker(host.doc, { handle, preset, worldFile, stem: host.stem() }, (status) => {
      if (signal.aborted) return;
      if (status.state === 'current' && status.worldFile !== this.link!.worldFile)
        void host.store((this.link = { ...this.link!, worldFile: status.worldFile }));
      this.show(status);
      this.tellStatus();
    });
    const stopWatching = host.watchActivity(worker.setActivity);
    await new Promise((resolve) => signal.addEventListener('abort', resolve));
    stopWatching();
    await worker.stop();
  }

  private show(status: LinkStatus): void {
    this.status = status;
    this.changed.emit();
  }

  private nextChange(): Promise<void> {
    return new Promise((resolve) => {
      const stop = this.changed.on(() => (stop(), resolve()));
    });
  }

  private tellStatus(): void {
    if (this.isWriter) this.tell({ id: this.link!.id, status: this.status });
  }

  private tell(message: TabMessage): void {
    this.host.tabs.postMessage(message);
  }
}
