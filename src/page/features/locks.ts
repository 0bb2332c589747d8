/** Shows the locks on the land and in a list, and says when one holds an edit back. */
import { Lock as LockIcon } from 'lucide';
import { type Lock, locksOf } from '../../doc/kinds/locks.js';
import { boundsOfLock, changeLock } from '../../editor/area/locking.js';
import { scaled } from '../../editor/gesture.js';
import { whoIsIn } from '../../editor/people.js';
import { MAX_OBJECT_NAME_LENGTH } from '../../objects/parameters.js';
import { linesAlong, type Mask, shapeOf } from '../../terrain/area/index.js';
import { centreOf } from '../../terrain/space.js';
import { locksPanel } from '../../ui/area/locks-panel.js';
import type { Page } from '../context.js';
import { inMetres } from '../outline.js';

export const LOCKS = 'locks';
/** No author has this colour, so a lock is not taken for someone's selection. */
const LOCK_COLOR = '#ff5a4f';

function lift(page: Page, { id }: Lock): void {
  // A teammate may have lifted it meanwhile.
  const standing = locksOf(page.doc.log).find((lock) => lock.id === id);
  if (standing) page.attempt(() => changeLock(page.doc, standing, { delete: true }));
}

function showOnLand(page: Page): void {
  const { doc, editor, view, shownFilter } = page;
  let shown: readonly Lock[] = [];
  let lineCount = 0;
  let tags: { name: string; x: number; z: number }[] = [];

  function update(): void {
    const locks = locksOf(doc.log, shownFilter.value).filter(({ id }) => !page.hidden.has('lock', id));
    if (locks.length + shown.length === 0) return;
    const whoIs = whoIsIn(doc);
    tags = locks.flatMap((lock) => {
      const [x, z] = centreOf(inMetres(page, boundsOfLock(lock)));
      // The second tag stands above the first. One tag would be too short for both names.
      return [`Locked by ${whoIs(lock.author).name}`, lock.name].map((name) => ({ name, x, z }));
    });
    page.labels.draw();
    if (locks.length === shown.length && locks.every((lock, index) => lock === shown[index])) return;
    const lines = locks.flatMap(({ area }) => linesAlong(shapeOf(area).rim));
    for (let index = 0; index < Math.max(lineCount, lines.length); index++) {
      const points = lines.at(index)?.map((corner) => scaled(corner, editor.cell));
      view.setLine(`lock ${index}`, points && { points, color: LOCK_COLOR, width: 3 });
    }
    [shown, lineCount] = [locks, lines.length];
  }

  page.labels.add(() =>
    tags.map(({ name, x, z }) => ({ name, color: LOCK_COLOR, at: { x, y: view.heightAt(x, z) ?? 0, z } })),
  );
  // Most changes are strokes, which alter neither the locks nor their authors' names.
  doc.changed.on(
    ({ added }) => (added.length === 0 || added.some(({ kind }) => !kind?.maskable)) && update(),
  );
  for (const { changed } of [shownFilter, page.hidden]) changed.on(update);
  update();
}

/** Tells once a stroke, as soon as its preview or one of its edits meets a lock. */
function explainStops(page: Page): void {
  const { doc, editor } = page;
  let explained: string | undefined;

  function explain(stroke: string | undefined, mask: Pick<Mask, 'outside'> | undefined): void {
    if ((stroke && stroke === explained) || !mask?.outside) return;
    const met = locksOf(doc.log).find(({ id }) => mask.outside?.some(({ lock }) => lock === id));
    if (!met) return;
    explained = stroke;
    const who = met.author === doc.author ? 'You' : whoIsIn(doc)(met.author).name;
    page.toast(`${who} locked “${met.name}”, so nothing changes inside it.`, {
      id: LOCKS,
      kind: 'warning',
      action: { label: 'Lift the lock', run: () => lift(page, met) },
    });
  }

  editor.previewChanged.on(
    (preview) => preview && explain(preview.stroke, preview.edit.mask as Mask | undefined),
  );
  doc.stopped.on(({ stroke, mask }) => explain(stroke?.id, mask));
  doc.changed.on(({ added, local }) => {
    for (const edit of local ? added : []) explain(edit.stroke, edit.mask);
  });
}

function renderList(page: Page): unknown {
  const { doc, view } = page;
  const whoIs = whoIsIn(doc);
  const rows = locksOf(doc.log).map((lock) => {
    const onRename = (typed: string) => {
      const name = typed.trim();
      if (name && name !== lock.name) page.attempt(() => changeLock(doc, lock, { name }));
    };
    return {
      ...lock,
      who: whoIs(lock.author),
      onShow: () => view.frame(inMetres(page, boundsOfLock(lock))),
      changes: page.mayEdit ? { onRename, onLift: () => lift(page, lock) } : undefined,
    };
  });
  return locksPanel(rows, MAX_OBJECT_NAME_LENGTH);
}

export function install(page: Page): void {
  showOnLand(page);
  explainStops(page);
  page.panels.add({
    id: LOCKS,
    label: 'Locks',
    icon: LockIcon,
    // A world without locks does not need the button.
    get button() {
      return locksOf(page.doc.log).length > 0 || page.panels.current === LOCKS;
    },
    render: () => renderList(page),
  });
}
