/** The outliner: its panel and commands, what this device hides, and the bounds that F frames. */
import { Eye, Group, ListTree, Ungroup } from 'lucide';
import { commitChanges, thingOf } from '../../editor/objects/object-editor.js';
import { type Listing, ListingReader } from '../../editor/outliner/entries.js';
import { Outliner } from '../../editor/outliner/outliner.js';
import type { Thing } from '../../objects/types.js';
import { catalogue } from '../../storage/catalogue.js';
import { grow, union } from '../../terrain/space.js';
import { isFlood } from '../../terrain/water/lake.js';
import { outlinerPanel } from '../../ui/outliner/panel.js';
import type { Page } from '../context.js';
import { boxAround, nameOfModel } from './objects/choices.js';
import { sceneryDisplay } from './objects/display.js';

const HIDDEN = 'hidden';
/** The share of a framed selection's size that is left free on each side, for the panels over the view. */
const FRAME_MARGIN = 0.3;

/** The objects and markers among these keys, with the trees of each forest. */
const thingsAmong = ({ scenery }: Listing, keys: Iterable<string>): Thing[] =>
  [...keys].flatMap((key) =>
    key.startsWith('forest:')
      ? scenery.objects.treesOf(key.slice('forest:'.length))
      : (thingOf(scenery, key) ?? []),
  );

function boundsAmong(page: Page, listing: Listing, keys: ReadonlySet<string>) {
  const { lakes } = page.view.water.waters;
  const grounds = listing.entries.flatMap(({ key, kind, id, bounds }) => {
    if (!bounds || !keys.has(key)) return [];
    const water = kind === 'lake' ? lakes.find((lake) => lake.id === id)?.water : undefined;
    return water && isFlood(water) ? water.bounds : bounds;
  });
  const box = boxAround(page, thingsAmong(listing, keys));
  const all = [...(box ? [box] : []), ...grounds];
  if (all.length === 0) return undefined;
  const bounds = all.reduce(union);
  const size = Math.max(bounds.maxX - bounds.minX, bounds.maxZ - bounds.minZ, box ? box.maxY - box.minY : 0);
  return { ...box, ...grow(bounds, FRAME_MARGIN * size) };
}

/** What the tools have selected, as keys. The same set until that or the tool changes. */
function toolsSelection(page: Page): () => ReadonlySet<string> {
  const objects = sceneryDisplay(page).editor;
  let last: { selected: ReadonlySet<string>; state: string; keys: ReadonlySet<string> } | undefined;
  return () => {
    const picked = page.selections.all.flatMap(({ kind, id }) =>
      id?.() === undefined ? [] : `${kind}:${id()}`,
    );
    const [{ selected }, state] = [objects, JSON.stringify([page.editor.toolId, picked])];
    if (last?.selected !== selected || last.state !== state)
      last = { selected, state, keys: new Set([...selected, ...picked]) };
    return last.keys;
  };
}

function select(page: Page, listing: Listing, keys: ReadonlySet<string>): void {
  const things = thingsAmong(listing, keys);
  const only = keys.size === 1 ? listing.entries.find(({ key }) => keys.has(key)) : undefined;
  if (page.mayEdit && !page.editor.isSuspended) {
    const pick = only && page.selections.of(only.kind)?.pick;
    if (pick) pick(only.id);
    // Leaving another tool also has it let go of what it held.
    else page.tools.select('select');
  }
  sceneryDisplay(page).editor.select(things);
}

async function rememberHidden({ doc, hidden, report }: Page): Promise<void> {
  const stored = await catalogue.readLocal<unknown>(doc.id, HIDDEN);
  hidden.changed.on(() => void catalogue.writeLocal(doc.id, HIDDEN, [...hidden.keys]).catch(report));
  if (Array.isArray(stored)) hidden.set(new Set([...hidden.keys, ...stored.map(String)]));
}

export function install(page: Page): void {
  const { doc, editor, hidden, view, commands } = page;
  const reader = new ListingReader(doc, (model) => nameOfModel(page, model));
  const listing = () => reader.read(page.shownFilter.value);
  const mayEdit = () => page.mayEdit && !editor.isBusy && !editor.isSuspended && !page.shownFilter.value;
  const outliner = new Outliner({
    ...{ hidden, listing, mayEdit, selected: toolsSelection(page) },
    commit: (edits) => commitChanges(doc, edits),
    select: (keys) => select(page, listing(), keys),
    flyTo: (keys) => view.frame(boundsAmong(page, listing(), new Set(keys))),
  });
  // For tests and the console.
  Object.assign(page, { outliner });
  page.selections.add({
    kind: 'outliner',
    order: 10,
    bounds: () => (outliner.chosen.size > 0 ? boundsAmong(page, listing(), outliner.chosen) : undefined),
  });

  hidden.changed.on(() => {
    view.hideWater((kind, id) => hidden.has(kind, id));
    page.refresh();
  });
  page.shownFilter.changed.on(page.refresh);
  doc.assets.added.on(page.refreshAtRest);
  rememberHidden(page).catch(page.report);

  const showAll = () => hidden.set(new Set());
  /** What was hidden and has since been deleted does not count. */
  let counted: { listing: Listing; keys: ReadonlySet<string>; count: number } | undefined;
  const hiddenCount = () => {
    const { keys } = hidden;
    if (keys.size === 0) return 0;
    if (counted?.listing !== listing() || counted.keys !== keys)
      counted = {
        listing: listing(),
        keys,
        count: listing().entries.filter(({ key }) => keys.has(key)).length,
      };
    return counted.count;
  };
  page.panels.add({
    id: 'outliner',
    label: 'Outliner',
    icon: ListTree,
    shortcut: 'Shift+N',
    order: 5,
    badge: () => hiddenCount() || undefined,
    onClose: () => (outliner.renaming = undefined),
    render: () =>
      outlinerPanel({
        ...{ outliner, mayEdit: page.mayEdit && !page.shownFilter.value, onShowAll: showAll },
        target: listing().names.get(outliner.grouping.target ?? ''),
        hiddenCount: hiddenCount(),
        act(change) {
          page.attempt(change);
          page.refresh();
        },
      }),
  });
  const hasChoice = () => mayEdit() && outliner.chosen.size > 0;
  commands.add({
    ...{ id: 'group', label: 'Group the selection', icon: Group, shortcut: 'Mod+G', section: 'tools' },
    enabled: () => hasChoice() && outliner.grouping.canGroup,
    run() {
      page.panels.open('outliner');
      outliner.group();
    },
  });
  commands.add({
    ...{
      id: 'ungroup',
      label: 'Ungroup the selection',
      icon: Ungroup,
      shortcut: 'Mod+Shift+G',
      section: 'tools',
    },
    enabled: () => hasChoice() && outliner.grouping.canUngroup,
    run: () => outliner.ungroup(),
  });
  commands.add({
    ...{ id: 'show-hidden', label: 'Show all hidden things', icon: Eye, keywords: 'unhide outliner' },
    enabled: () => hidden.keys.size > 0,
    run: showAll,
  });
}
