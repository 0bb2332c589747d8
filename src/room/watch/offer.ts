import type { Edit } from '../../doc/log/edit.js';
import type { WorldDoc } from '../../doc/world-doc.js';
import { encodePage, pagesOf } from './pages.js';
import { changesWatchRule, watchableEdits, watchRule } from './watchable.js';

/** The last page changes with every stroke, and a watcher may still be fetching an earlier one. */
const KEPT_INDEXES = 8;

/** What a feeder has for watchers: the edits that they may be given, in pages, and the assets that those name. */
export class Offer {
  private edits = new Set<Edit>();
  private assets = new Set<string>();
  private rule: ReturnType<typeof watchRule>;
  /** The newest first. */
  private indexes: ReadonlyMap<string, readonly Edit[]>[] = [];
  private isIndexed = false;

  constructor(private readonly doc: WorldDoc) {
    this.rule = watchRule(doc.log);
    this.include(watchableEdits(doc.log));
  }

  /** Takes in edits that the log has gained. Gives what is newly on offer, which may be older: an accepted draft. */
  add(added: readonly Edit[]): Edit[] {
    const { log } = this.doc;
    const before = this.edits;
    const isRuleNew = changesWatchRule(log, added);
    if (isRuleNew) this.rule = watchRule(log);
    const offered = (isRuleNew ? log.edits : added).map(this.rule).filter((edit) => edit !== undefined);
    const fresh = offered.filter((edit) => !before.has(edit));
    const hasWithdrawn = isRuleNew && offered.length < before.size + fresh.length;
    if (hasWithdrawn) [this.edits, this.assets, this.indexes] = [new Set(), new Set(), []];
    this.include(hasWithdrawn ? offered : fresh);
    if (hasWithdrawn || fresh.length > 0) this.isIndexed = false;
    return fresh;
  }

  /** The hashes of the pages as they are now. */
  index(): string[] {
    if (!this.isIndexed) {
      const pages = pagesOf(this.doc.log.edits.map(this.rule).filter((edit) => edit !== undefined));
      this.indexes = [pages, ...this.indexes].slice(0, KEPT_INDEXES);
      this.isIndexed = true;
    }
    return [...this.indexes[0].keys()];
  }

  has(hash: string): boolean {
    return this.assets.has(hash) ? this.doc.assets.has(hash) : this.pageOf(hash) !== undefined;
  }

  /** A page or an asset, if it is on offer. */
  bytesOf(hash: string): Uint8Array | undefined {
    if (this.assets.has(hash)) return this.doc.assets.get(hash);
    const page = this.pageOf(hash);
    return page && encodePage(page);
  }

  private pageOf(hash: string): readonly Edit[] | undefined {
    return this.indexes.find((pages) => pages.has(hash))?.get(hash);
  }

  private include(edits: readonly Edit[]): void {
    for (const edit of edits) {
      this.edits.add(edit);
      for (const hash of edit.assets) this.assets.add(hash);
    }
  }
}
