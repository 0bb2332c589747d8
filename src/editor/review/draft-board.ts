/** The drafts as the page lists them, and what is news among them. */
import { Signal } from '../../base/signal.js';
import { isDraftRemark } from '../../doc/kinds/drafts.js';
import type { Edit } from '../../doc/log/edit.js';
import { retract } from '../../doc/log/retraction.js';
import { type Draft, draftsOf, type DraftWork, workOf } from '../../doc/review/drafts.js';
import type { WorldDoc } from '../../doc/world-doc.js';
import { whoIsIn } from '../people.js';
import { clashWords, decisionWords } from './draft-words.js';

export { MAX_DRAFT_TITLE_LENGTH } from '../../doc/kinds/drafts.js';
export type { Draft, DraftWork };

/** While people sculpt in drafts, their work is counted again no more often than this. */
const REFRESH_MS = 700;

export interface DraftNews {
  readonly draft: Draft;
  readonly text: string;
  readonly isClash: boolean;
}

/** The most pressing thing that happened to a draft since it was as `before`, unless `me` did it. */
function newsOf(doc: WorldDoc, draft: Draft, before: Draft | undefined): DraftNews | undefined {
  const whoIs = whoIsIn(doc);
  const nameOf = (author: string) => whoIs(author).name;
  const news = (author: string, words: string) =>
    author === doc.author
      ? undefined
      : { draft, text: `${words} the draft “${draft.title}”.`, isClash: false };
  const [decision, comment] = [draft.decisions.at(-1), draft.comments.at(-1)];
  if (draft.clash.length > (before?.clash.length ?? 0))
    return { draft, text: clashWords(draft, nameOf), isClash: true };
  if (!before)
    return draft.state === 'open' ? news(draft.author, `${nameOf(draft.author)} started`) : undefined;
  if (decision && draft.decisions.length > before.decisions.length)
    return news(decision.author, decisionWords(decision, nameOf));
  if (comment && draft.comments.length > before.comments.length)
    return news(comment.author, `${nameOf(comment.author)} commented on`);
  return undefined;
}

export class DraftBoard {
  readonly changed = new Signal();
  readonly news = new Signal<DraftNews>();
  /** Oldest first. */
  drafts: readonly Draft[];
  private readonly work = new Map<string, DraftWork>();
  private timer: ReturnType<typeof setTimeout> | undefined;

  constructor(private readonly doc: WorldDoc) {
    this.drafts = draftsOf(doc.log);
    const concernsDrafts = (edit: Edit) => edit.isOf(retract) || doc.log.holds.on(edit.stroke).length > 0;
    doc.changed.on(({ added, local }) => {
      if (added.some(isDraftRemark)) this.refresh();
      else if (this.drafts.length + Number(!doc.log.holds.isEmpty) === 0 || !added.some(concernsDrafts))
        return;
      else if (local && doc.log.draft === undefined) this.refresh();
      else this.timer ??= setTimeout(() => this.refresh(), REFRESH_MS);
    });
  }

  find(id: string | undefined): Draft | undefined {
    return this.drafts.find((draft) => draft.id === id);
  }

  workOf(draft: Draft): DraftWork {
    const work = this.work.get(draft.id) ?? workOf(this.doc.log, draft);
    this.work.set(draft.id, work);
    return work;
  }

  private refresh(): void {
    clearTimeout(this.timer);
    this.timer = undefined;
    const before = new Map(this.drafts.map((draft) => [draft.id, draft]));
    this.drafts = draftsOf(this.doc.log);
    for (const draft of this.drafts) {
      const was = before.get(draft.id);
      // Counting reads the whole log, and a draft that stays closed is seldom looked at.
      if (draft.state === 'open' || was?.state !== draft.state) this.work.delete(draft.id);
      const news = newsOf(this.doc, draft, was);
      if (news) this.news.emit(news);
    }
    this.changed.emit();
  }
}
