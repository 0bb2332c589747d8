import { Signal } from '../../base/signal.js';
import type { Edit } from '../../doc/log/edit.js';
import type { Vector } from '../../doc/log/seen.js';
import { newsSince } from '../../doc/review/range.js';
import type { WorldDoc } from '../../doc/world-doc.js';

/** How much of the log the user has seen, and what came while they were not looking. */
export class LastLook {
  /** `seen` may have changed. */
  readonly moved = new Signal();
  /** Where "since I last looked" starts. */
  since: Vector;
  /** What to remember for the next visit. It follows the log, except while there is news. */
  seen: Vector;
  /** Others' work that the user has neither watched nor reviewed. */
  news: { authors: string[]; edits: number } | undefined;

  /** With nothing `remembered` this is the first visit, to which nothing is news. */
  constructor(
    private readonly doc: WorldDoc,
    remembered: Vector = doc.log.vector(),
  ) {
    this.since = this.seen = remembered;
    this.count();
  }

  /** Takes in new edits. Returns whether they are news. */
  witness(added: readonly Edit[], wasWatched: (edit: Edit) => boolean): boolean {
    const others = added.filter(({ author }) => author !== this.doc.author);
    const isMissed = !others.every(wasWatched);
    const before = this.news?.edits ?? 0;
    // While there is news, what is watched joins it, since a review of the one lists the other too.
    if (isMissed || (this.news && others.length > 0)) this.count();
    else if (!this.news) this.seen = this.doc.log.vector();
    this.moved.emit();
    return isMissed && (this.news?.edits ?? 0) > before;
  }

  /** The user has looked at everything so far. */
  catchUp(): void {
    this.since = this.seen = this.doc.log.vector();
    this.news = undefined;
    this.moved.emit();
  }

  private count(): void {
    const news = newsSince(this.doc.log, this.seen, this.doc.author);
    this.news = news.edits > 0 ? news : undefined;
    if (this.news) this.since = this.seen;
    else this.seen = this.doc.log.vector();
  }
}
