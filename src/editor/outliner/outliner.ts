/** The outliner's state, and what its clicks and keys do. */
import { clamp } from '../../base/clamp.js';
import type { EditJson } from '../../terrain/tool.js';
import type { HeldKeys } from '../gesture.js';
import type { Entry, Listing } from './entries.js';
import { Grouping } from './grouping.js';
import type { Hidden } from './hidden.js';
import { entriesIn, isHeading, type Row, rowsOf } from './rows.js';

export interface OutlinerHost {
  readonly hidden: Hidden;
  listing(): Listing;
  mayEdit(): boolean;
  /** One undo step. */
  commit(edits: readonly EditJson[]): void;
  /** Has the tools select as much of this as they can. */
  select(keys: ReadonlySet<string>): void;
  /** What the tools have selected. The same set until that changes. */
  selected(): ReadonlySet<string>;
  flyTo(keys: Iterable<string>): void;
}

type Modifiers = Pick<HeldKeys, 'shift' | 'mod'>;

const PAGE_ROWS = 10;

/** A road is cut into the land, which hiding does not change. */
export const canHide = ({ kind }: Entry): boolean => kind !== 'road';

/** Calls `make` again only when an argument is another. */
function remembering<A extends readonly unknown[], R>(make: (...inputs: A) => R): (...inputs: A) => R {
  let last: { inputs: A; result: R } | undefined;
  return (...inputs) => {
    if (!last?.inputs.every((input, index) => input === inputs[index]))
      last = { inputs, result: make(...inputs) };
    return last.result;
  };
}

export class Outliner {
  query = '';
  /** Makes every click add or remove, for a screen that has no Ctrl key. */
  isAdding = false;
  /** The key of the row whose name is being typed. */
  renaming: string | undefined;
  private toggled: ReadonlySet<string> = new Set();
  /** What was chosen here, which holds for as long as the tools keep the selection that it gave them. */
  private own?: {
    readonly keys: ReadonlySet<string>;
    readonly forests: readonly string[];
    readonly selected: ReadonlySet<string>;
  };
  /** The keys of the row that the arrows move from, and of the one where a range begins. */
  private place?: {
    readonly cursor: string;
    readonly anchor: string;
    readonly selected: ReadonlySet<string>;
  };
  private readonly rowsOf = remembering(rowsOf);
  private readonly groupingOf = remembering(
    (listing: Listing, chosen: ReadonlySet<string>) => new Grouping(listing, chosen),
  );
  private readonly cursorIn = remembering((rows: readonly Row[], chosen: ReadonlySet<string>, key?: string) =>
    rows.findIndex((row) => (key === undefined ? chosen.has(row.key) : row.key === key)),
  );

  constructor(private readonly host: OutlinerHost) {}

  get rows(): readonly Row[] {
    return this.rowsOf(this.host.listing(), this.query, this.toggled);
  }

  /** The keys of what is selected, here or on the land. */
  get chosen(): ReadonlySet<string> {
    const selected = this.host.selected();
    const { own } = this;
    // A forest ends when its trees are moved. They stay selected.
    const stands = (forest: string) => this.host.listing().scenery.objects.forests().has(forest);
    return own?.selected === selected && own.forests.every(stands) ? own.keys : selected;
  }

  /** The index of the row that the keys act on, or −1. It follows a selection that is made on the land. */
  get cursor(): number {
    const key = this.place?.selected === this.host.selected() ? this.place.cursor : undefined;
    return this.cursorIn(this.rows, this.chosen, key);
  }

  get grouping(): Grouping {
    return this.groupingOf(this.host.listing(), this.chosen);
  }

  isChosen(row: Row): boolean {
    const { chosen } = this;
    return row.kind !== 'section' && entriesIn(row).every(({ key }) => chosen.has(key));
  }

  isHidden(row: Row): boolean {
    const entries = entriesIn(row);
    return (
      entries.some(canHide) &&
      entries.every((entry) => !canHide(entry) || this.host.hidden.keys.has(entry.key))
    );
  }

  search(query: string): void {
    // Headings open and close another way during a search.
    if (!query.trim() !== !this.query.trim()) this.toggled = new Set();
    this.query = query;
  }

  toggleOpen({ key }: Row): void {
    const toggled = new Set(this.toggled);
    if (!toggled.delete(key)) toggled.add(key);
    this.toggled = toggled;
  }

  /** A click on a section only opens or closes it. */
  click(row: Row, { shift, mod }: Modifiers): void {
    if (row.kind === 'section' && !shift && !mod) {
      this.toggleOpen(row);
      this.moveTo(row);
    } else this.choose(row, { shift, mod: mod || this.isAdding });
  }

  toggleHidden(rows: readonly Row[]): void {
    const keys = new Set(this.host.hidden.keys);
    const entries = rows.flatMap(entriesIn).filter(canHide);
    const action = entries.every(({ key }) => keys.has(key)) ? 'delete' : 'add';
    for (const { key } of entries) keys[action](key);
    this.host.hidden.set(keys);
  }

  flyTo(row: Row): void {
    this.host.flyTo(entriesIn(row).map(({ key }) => key));
  }

  canRename(row: Row | undefined): row is Row {
    return row !== undefined && row.kind !== 'section' && this.host.mayEdit();
  }

  /** A group must have a name, so an empty one changes nothing. */
  rename(row: Row, text: string): void {
    const name = text.trim();
    if (!isHeading(row)) {
      if (name !== row.name) this.host.commit([row.renamed(name)]);
    } else if (name && name !== row.label) this.host.commit([{ tool: 'group', id: row.id, name }]);
  }

  /** A new group is ready to be named. */
  group(): void {
    const { grouping } = this;
    const { id, edits } = grouping.grouped();
    this.host.commit(edits);
    const row = this.rows.find(({ key }) => key === `group:${id}`);
    if (row) this.moveTo(row);
    if (!grouping.target) this.renaming = row?.key;
  }

  ungroup(): void {
    this.host.commit(this.grouping.ungrouped());
  }

  /** Says whether the key was used. */
  key(key: string, modifiers: Modifiers): boolean {
    const { rows, cursor } = this;
    const row = cursor < 0 ? undefined : rows[cursor];
    const steps = {
      ArrowUp: -1,
      ArrowDown: 1,
      PageUp: -PAGE_ROWS,
      PageDown: PAGE_ROWS,
      Home: -Infinity,
      End: Infinity,
    };
    if (rows.length === 0) return false;
    if (key in steps)
      this.stepTo(rows[clamp(cursor + steps[key as keyof typeof steps], 0, rows.length - 1)], modifiers);
    else if (modifiers.mod && key.toLowerCase() === 'a')
      this.setChosen(
        rows.flatMap(entriesIn).map(({ key }) => key),
        row ?? rows[0],
      );
    else if (!row || (modifiers.mod && key !== ' ')) return false;
    else if (key === ' ') this.choose(row, { shift: false, mod: true });
    else if (key === 'Enter') this.flyTo(row);
    else if (key === 'F2') this.renaming = this.canRename(row) ? row.key : undefined;
    else if (key.toLowerCase() === 'h') this.toggleHidden(this.isChosen(row) ? this.chosenRows() : [row]);
    else if (key === 'ArrowLeft' && !isHeading(row)) this.moveTo(rows.slice(0, cursor).findLast(isHeading)!);
    else if (key !== 'ArrowLeft' && key !== 'ArrowRight') return false;
    else if (isHeading(row) && row.isOpen === (key === 'ArrowLeft')) this.toggleOpen(row);
    return true;
  }

  private chosenRows(): Row[] {
    const { chosen } = this;
    return this.host.listing().entries.filter(({ key }) => chosen.has(key));
  }

  /** With Ctrl the cursor moves and the selection stays. */
  private stepTo(row: Row, { shift, mod }: Modifiers): void {
    if (mod || (row.kind === 'section' && !shift)) this.moveTo(row);
    else this.choose(row, { shift, mod });
  }

  private choose(row: Row, { shift, mod }: Modifiers): void {
    const { rows, chosen, cursor } = this;
    const keysIn = (rows: readonly Row[]) => rows.flatMap(entriesIn).map(({ key }) => key);
    if (shift && cursor >= 0) {
      const anchorKey = this.place?.selected === this.host.selected() ? this.place.anchor : undefined;
      const anchor = rows.find(({ key }) => key === anchorKey) ?? rows[cursor];
      const [first, last] = [rows.indexOf(anchor), rows.indexOf(row)].sort((a, b) => a - b);
      // An open heading's members have rows of their own, which may lie outside the range.
      const range = rows
        .slice(first, last + 1)
        .filter((each) => !isHeading(each) || (!each.isOpen && each.kind === 'group'));
      return this.setChosen([...(mod ? chosen : []), ...keysIn(range)], row, anchor);
    }
    const keys = new Set(keysIn([row]));
    const isRemoving = mod && [...keys].every((key) => chosen.has(key));
    this.setChosen(
      isRemoving ? [...chosen].filter((key) => !keys.has(key)) : [...(mod ? chosen : []), ...keys],
      row,
    );
  }

  private setChosen(chosen: readonly string[], cursor: Row, anchor = cursor): void {
    const keys = new Set(chosen);
    this.host.select(keys);
    const forests = chosen
      .filter((key) => key.startsWith('forest:'))
      .map((key) => key.slice('forest:'.length));
    this.own = { keys, forests, selected: this.host.selected() };
    this.moveTo(cursor, anchor);
  }

  private moveTo(cursor: Row, anchor = cursor): void {
    this.place = { cursor: cursor.key, anchor: anchor.key, selected: this.host.selected() };
  }
}
