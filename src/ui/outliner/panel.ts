/** The outliner's side panel: a search, what can be done with the selection, and the tree. */
import { html, nothing } from 'lit';
import { classMap } from 'lit/directives/class-map.js';
import { keyed } from 'lit/directives/keyed.js';
import { live } from 'lit/directives/live.js';
import { ref } from 'lit/directives/ref.js';
import {
  Box,
  ChevronDown,
  ChevronRight,
  Eye,
  EyeOff,
  Flag,
  Focus,
  Folder,
  Group,
  ListChecks,
  ListTree,
  Lock,
  Pencil,
  Pentagon,
  SearchX,
  Trees,
  Ungroup,
  Waypoints,
} from 'lucide';
import { canHide, type Outliner } from '../../editor/outliner/outliner.js';
import { entriesIn, isHeading, type Row } from '../../editor/outliner/rows.js';
import { MAX_OBJECT_NAME_LENGTH } from '../../objects/parameters.js';
import { button, emptyState, icon, type Icon, iconButton, typed } from '../kit/index.js';
import { virtualList } from '../review/virtual-list.js';
import { LakeIcon, RiverIcon, RoadIcon } from '../tools/icons.js';
import './styles.js';

const ICONS: Record<Exclude<Row['kind'], 'section'>, Icon> = {
  ...{ group: Folder, object: Box, marker: Flag, forest: Trees, zone: Pentagon, path: Waypoints },
  ...{ road: RoadIcon, river: RiverIcon, lake: LakeIcon, lock: Lock },
};

export interface OutlinerPanel {
  readonly outliner: Outliner;
  readonly mayEdit: boolean;
  /** The name of the group that Group would add to. */
  readonly target: string | undefined;
  readonly hiddenCount: number;
  readonly onShowAll: () => void;
  /** Runs a change, reports it if it is refused, and draws the page again. */
  readonly act: (change: () => void) => void;
}

const counted = (count: number) => count.toLocaleString('en');
const modifiersOf = (event: MouseEvent | KeyboardEvent) => ({
  shift: event.shiftKey,
  mod: event.ctrlKey || event.metaKey,
});
const focusTree = () => document.querySelector<HTMLElement>('.outliner-tree')?.focus({ preventScroll: true });

/** The input is not in the page yet when this is called. */
function focusSoon(input?: Element): void {
  if (input instanceof HTMLInputElement)
    queueMicrotask(() => (input.focus({ preventScroll: true }), input.select()));
}

function nameField({ outliner, act }: OutlinerPanel, row: Row): unknown {
  const onKey = (event: KeyboardEvent) => {
    if (event.isComposing || (event.key !== 'Enter' && event.key !== 'Escape')) return;
    event.preventDefault();
    focusTree();
  };
  const end = () => outliner.renaming === row.key && act(() => (outliner.renaming = undefined));
  return keyed(
    row.key,
    html`<input
      class="input grow"
      aria-label="New name"
      maxlength=${MAX_OBJECT_NAME_LENGTH}
      placeholder=${row.label}
      ${typed(isHeading(row) ? row.label : row.name, ({ value }) => act(() => outliner.rename(row, value)))}
      ${ref(focusSoon)}
      @keydown=${onKey}
      @blur=${end}
    />`,
  );
}

function treeRow(panel: OutlinerPanel, row: Row, index: number): unknown {
  const { outliner, act } = panel;
  const isHidden = outliner.isHidden(row);
  // The tree is one stop for Tab, and has a key for each of these.
  const control = (label: string, picture: Icon, run: () => void, isQuiet = false) =>
    html`<button
      type="button"
      class="icon-button ${isQuiet ? 'outliner-quiet' : ''}"
      tabindex="-1"
      aria-label="${label} ${row.label}"
      data-tip=${label}
      @click=${() => act(run)}
    >
      ${icon(picture)}
    </button>`;
  // The target itself may have been drawn anew by the time that the click reaches the row.
  const onRow = (run: (event: MouseEvent) => void) => (event: MouseEvent) =>
    event
      .composedPath()
      .some((each) => each instanceof HTMLButtonElement || each instanceof HTMLInputElement) ||
    act(() => run(event));
  const opener =
    isHeading(row) &&
    control(row.isOpen ? 'Close' : 'Open', row.isOpen ? ChevronDown : ChevronRight, () =>
      outliner.toggleOpen(row),
    );
  const text = html`<span class="grow truncate"
    >${row.label}
    <span class="small muted">${isHeading(row) ? counted(row.members.length) : row.detail}</span></span
  >`;
  const eye = entriesIn(row).some(canHide)
    ? control(
        isHidden ? 'Show' : 'Hide',
        isHidden ? EyeOff : Eye,
        () => outliner.toggleHidden([row]),
        !isHidden,
      )
    : html`<span class="icon-button"></span>`;
  return html`<div
    id="outliner-row-${index}"
    class="list-item outliner-row ${classMap({ 'outliner-cursor': index === outliner.cursor, 'outliner-hidden': isHidden })}"
    role="treeitem"
    aria-label="${row.label}${isHidden ? ', hidden' : ''}"
    aria-level=${isHeading(row) ? 1 : 2}
    aria-expanded=${isHeading(row) ? row.isOpen : nothing}
    aria-selected=${outliner.isChosen(row)}
    @click=${onRow((event) => outliner.click(row, modifiersOf(event)))}
    @dblclick=${onRow(() => row.kind !== 'section' && outliner.flyTo(row))}
  >
    ${opener || nothing}${row.kind === 'section' ? nothing : icon(ICONS[row.kind])}
    ${outliner.renaming === row.key ? nameField(panel, row) : [text, control('Fly to', Focus, () => outliner.flyTo(row), true), eye]}
  </div>`;
}

function actions({ outliner, mayEdit, target, act }: OutlinerPanel): unknown {
  const { chosen, rows, cursor, grouping, isAdding } = outliner;
  const row = cursor < 0 ? undefined : rows[cursor];
  const edits = () => [
    iconButton({
      ...{ label: 'Rename', icon: Pencil, shortcut: 'F2', disabled: !outliner.canRename(row) },
      onClick: () => act(() => (outliner.renaming = row?.key)),
    }),
    iconButton({
      ...{
        label: target && grouping.canGroup ? `Add to “${target}”` : 'Group',
        icon: Group,
        shortcut: 'Mod+G',
      },
      description: 'Select a whole group as well, and the rest joins it.',
      ...{ disabled: !grouping.canGroup, onClick: () => act(() => outliner.group()) },
    }),
    iconButton({
      ...{ label: 'Ungroup', icon: Ungroup, shortcut: 'Mod+Shift+G', disabled: !grouping.canUngroup },
      onClick: () => act(() => outliner.ungroup()),
    }),
  ];
  return html`<div class="row outliner-actions">
    <span class="grow small muted truncate"
      >${chosen.size > 0 ? `${counted(chosen.size)} selected` : ''}</span
    >
    ${iconButton({ label: 'Select several', icon: ListChecks, pressed: isAdding, onClick: () => act(() => (outliner.isAdding = !isAdding)) })}
    ${mayEdit ? edits() : nothing}
  </div>`;
}

function tree(panel: OutlinerPanel): unknown {
  const { outliner, act } = panel;
  const { rows, cursor, query } = outliner;
  if (rows.length === 0) {
    return query.trim()
      ? emptyState(SearchX, 'Nothing found', 'Search by name, model, property, kind or group.')
      : emptyState(
          ListTree,
          'Nothing here yet',
          'Objects, markers, forests, zones, roads and lakes are listed here.',
        );
  }
  const onKey = (event: KeyboardEvent) => {
    if (event.altKey || event.target instanceof HTMLInputElement) return;
    act(() => outliner.key(event.key, modifiersOf(event)) && event.preventDefault());
  };
  return html`<div
    class="outliner-tree"
    role="tree"
    tabindex="0"
    aria-label="Things in the world"
    aria-multiselectable="true"
    aria-activedescendant=${cursor < 0 ? nothing : `outliner-row-${cursor}`}
    @keydown=${onKey}
  >
    ${keyed(
      query,
      virtualList({
        count: rows.length,
        height: matchMedia('(pointer: coarse)').matches ? 40 : 28,
        row: (index) => treeRow(panel, rows[index], index),
        current: cursor < 0 ? undefined : cursor,
      }),
    )}
  </div>`;
}

export function outlinerPanel(panel: OutlinerPanel): unknown {
  const { outliner, hiddenCount, onShowAll, act } = panel;
  const onSearchKey = (event: KeyboardEvent) => {
    if (event.isComposing || (event.key !== 'ArrowDown' && event.key !== 'Enter')) return;
    event.preventDefault();
    const found = outliner.rows.find((row) => !isHeading(row));
    if (found) act(() => outliner.click(found, { shift: false, mod: false }));
    if (found && event.key === 'Enter') outliner.flyTo(found);
    focusTree();
  };
  return html`<input
      class="input outliner-search"
      type="search"
      aria-label="Search the world"
      placeholder="Search"
      .value=${live(outliner.query)}
      @input=${({ target }: Event) => act(() => outliner.search((target as HTMLInputElement).value))}
      @keydown=${onSearchKey}
    />
    ${actions(panel)}${tree(panel)}
    ${hiddenCount > 0 ? button({ label: `Show all: ${counted(hiddenCount)} hidden from you`, icon: Eye, onClick: onShowAll }) : nothing}`;
}
