/** Tells whoever comes back what happened meanwhile. */
import { plural } from '../../../base/plural.js';
import type { Edit } from '../../../doc/log/edit.js';
import { LastLook } from '../../../editor/review/last-look.js';
import { catalogue } from '../../../storage/catalogue.js';
import type { Page } from '../../context.js';

const STORED_AS = 'last-looked';
const SAVE_MS = 200;

const isEntry = (entry: unknown): entry is [string, number] =>
  Array.isArray(entry) && typeof entry[0] === 'string' && typeof entry[1] === 'number';

/**
 * Whether an edit was made before the user's eyes: by a peer whom we have caught up with. Clocks, which may be wrong,
 * are asked only until then.
 */
function watching({ room }: Page, isFirstVisit: boolean): (edit: Edit) => boolean {
  const openedAt = Date.now();
  /** For each peer, the time from which their edits count as watched. */
  const watchedFrom = new Map<string, number>();
  const notePeers = () => {
    for (const { id, upToDate } of room.peers)
      watchedFrom.set(id, upToDate ? -Infinity : (watchedFrom.get(id) ?? Date.now()));
  };
  notePeers();
  room.statusChanged.on(notePeers);
  room.left.on(({ id }) => watchedFrom.delete(id));
  return ({ author, time }) =>
    (isFirstVisit && time < openedAt) ||
    (!document.hidden &&
      room.peers.some(
        ({ id, presence }) =>
          presence.profile?.author === author && time >= (watchedFrom.get(id) ?? Infinity),
      ));
}

export function watchForNews(page: Page, review: () => void) {
  const { doc, panels } = page;
  const state = { current: undefined as LastLook | undefined, loaded: start() };

  function announce({ news }: LastLook): void {
    page.refresh();
    if (!news || document.hidden || panels.current === 'review') return;
    const what = `${plural(news.authors.length, 'person', 'people')}, ${plural(news.edits, 'edit')}`;
    page.toast(`Since you last looked: ${what}.`, {
      id: 'news',
      action: { label: 'Review them', run: review },
    });
  }

  async function start(): Promise<LastLook> {
    const [stored] = await Promise.all([catalogue.readLocal<unknown>(doc.id, STORED_AS), page.room.loaded]);
    const remembered = Array.isArray(stored) ? new Map(stored.filter(isEntry)) : undefined;
    const look = (state.current = new LastLook(doc, remembered));
    const wasWatched = watching(page, !remembered);
    let timer: ReturnType<typeof setTimeout> | undefined;
    const save = () => {
      timer = undefined;
      void catalogue.writeLocal(doc.id, STORED_AS, [...look.seen]);
    };
    look.moved.on(() => (timer ??= setTimeout(save, SAVE_MS)));
    doc.changed.on(({ added }) => look.witness(added, wasWatched) && announce(look));
    document.addEventListener('visibilitychange', () => (document.hidden ? save() : announce(look)));
    save();
    announce(look);
    return look;
  }

  return state;
}
