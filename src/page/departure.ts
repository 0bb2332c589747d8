/** Leaving the open world for another address, which always loads the page anew. */
import { InputError } from '../base/input-error.js';
import type { Editor } from '../editor/editor.js';
import { editedWorldOf } from '../room/link.js';
import type { WorldStore } from '../storage/world-store.js';

const SERVER_PATIENCE_MS = 8000;
/** A page that is still here this long after it set off has been stopped by the user. */
const STOPPED_MS = 10_000;

const SERVER_GONE =
  'The server does not answer, and without it this page cannot be loaded again. Keep this tab open: you can go on ' +
  'working in this world, and save its file.';

const withoutFragment = (url: string) => url.replace(/#.*/s, '');

/** Whether the app would load. Without a service worker, as on plain http, that takes its server. */
async function canLoadApp(): Promise<boolean> {
  if ('serviceWorker' in navigator && navigator.serviceWorker.controller) return true;
  const options = { cache: 'no-store', signal: AbortSignal.timeout(SERVER_PATIENCE_MS) } as const;
  return fetch(location.pathname, options).then(
    ({ ok }) => ok,
    () => false,
  );
}

interface Journey {
  /** The present address if omitted. */
  readonly url?: string;
  /** Runs only once it is certain that the page is left. The address that it gives, if any, replaces `url`. */
  readonly prepare?: () => Promise<string | void> | void;
  /** Leaves no entry in the browser's history. */
  readonly replace?: boolean;
  /** The user has been told what is at risk already, so the guards are not asked. */
  readonly isAgreed?: boolean;
  /** It leads to the same world by another link. */
  readonly keepsWorld?: boolean;
}

interface Left {
  readonly editor: Editor;
  readonly storage: WorldStore;
  readonly report: (error: unknown) => void;
}

export class Departure {
  /** Each is asked before the world is left, and gives false to stay. */
  readonly guards = new Set<(keepsWorld: boolean) => Promise<boolean>>();
  state: 'staying' | 'preparing' | 'leaving' = 'staying';

  constructor(private readonly page: Left) {}

  /**
   * Says whether the page is being left: not if the user stays, or another journey is under way. Throws an InputError
   * where it would end on a dead page.
   */
  async leave(journey: Journey): Promise<boolean> {
    if (this.state !== 'staying') return false;
    this.state = 'preparing';
    try {
      const url = await this.prepare(journey);
      if (url) this.load(url, journey);
      return url !== undefined;
    } finally {
      if (this.state === 'preparing') this.state = 'staying';
    }
  }

  /** For a link that was typed, or reached with Back. Until the user leaves, the address stays this world's. */
  follow({ oldURL, newURL }: HashChangeEvent): void {
    history.replaceState(null, '', oldURL);
    const world = editedWorldOf(newURL);
    const keepsWorld = world !== undefined && world === editedWorldOf(oldURL);
    this.leave({ url: newURL, replace: true, keepsWorld }).catch(this.page.report);
  }

  /** Gives the address to load, or nothing if the user stays. */
  private async prepare(journey: Journey): Promise<string | undefined> {
    const { url = location.href, prepare, isAgreed, keepsWorld = false } = journey;
    const { editor, storage } = this.page;
    const savedIfPossible = () => storage.saved().catch(() => {});
    editor.release();
    const isThisApp = new URL(url, location.href).origin === location.origin;
    if (isThisApp && !(await canLoadApp())) throw new InputError(SERVER_GONE);
    await savedIfPossible();
    if (!isAgreed) for (const agrees of this.guards) if (!(await agrees(keepsWorld))) return undefined;
    const prepared = await prepare?.();
    await savedIfPossible();
    return prepared ?? url;
  }

  private load(url: string, { replace }: Journey): void {
    this.state = 'leaving';
    setTimeout(() => (this.state = 'staying'), STOPPED_MS);
    if (withoutFragment(url) !== withoutFragment(location.href)) {
      return replace ? location.replace(url) : location.assign(url);
    }
    if (replace || url === location.href) history.replaceState(null, '', url);
    else history.pushState(null, '', url);
    location.reload();
  }
}
