/** What Group and Ungroup would do with the things that are chosen. */
import { bytesToHex, randomBytes } from '@noble/hashes/utils.js';
import { entryOf } from '../../base/collections.js';
import { membershipEdits } from '../../doc/kinds/groups.js';
import type { EditJson } from '../../terrain/tool.js';
import type { Listing } from './entries.js';

export class Grouping {
  /** The one group that is chosen whole, if there is just one. The other chosen things would join it. */
  readonly target: string | undefined;
  /** The chosen members of each group. */
  private readonly chosenIn = new Map<string, string[]>();
  private readonly whole: ReadonlySet<string>;
  private readonly joining: readonly string[];

  constructor(
    private readonly listing: Listing,
    chosen: ReadonlySet<string>,
  ) {
    const { entries, groupOf } = listing;
    for (const [key, id] of groupOf) if (chosen.has(key)) entryOf(this.chosenIn, id, () => []).push(key);
    const partial = new Set(entries.filter(({ key }) => !chosen.has(key)).map(({ key }) => groupOf.get(key)));
    this.whole = new Set([...this.chosenIn.keys()].filter((id) => !partial.has(id)));
    this.target = this.whole.size === 1 ? [...this.whole][0] : undefined;
    this.joining = [...chosen].filter((key) => this.target === undefined || groupOf.get(key) !== this.target);
  }

  get canGroup(): boolean {
    return this.joining.length > 0;
  }

  get canUngroup(): boolean {
    return this.chosenIn.size > 0;
  }

  /** Makes a new group, unless there is a `target`. */
  grouped(): { id: string; edits: EditJson[] } {
    const id = this.target ?? bytesToHex(randomBytes(8));
    const edits = membershipEdits(id, 'add', this.joining);
    return { id, edits: this.target ? edits : edits.with(0, { ...edits[0], name: this.freeName() }) };
  }

  ungrouped(): EditJson[] {
    return [...this.chosenIn].flatMap(([id, keys]) =>
      this.whole.has(id) ? { tool: 'group', id, delete: true } : membershipEdits(id, 'remove', keys),
    );
  }

  private freeName(): string {
    const taken = new Set(this.listing.names.values());
    let number = 1;
    while (taken.has(`Group ${number}`)) number++;
    return `Group ${number}`;
  }
}
