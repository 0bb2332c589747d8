/** Drafts as scripts see them, in the library and on the command line. */
import { copyViewing, passOn } from '../doc/draft-copy.js';
import { type Draft, type DraftState, draftsOf, workOf } from '../doc/review/drafts.js';
import type { WorldDoc } from '../doc/world-doc.js';
import { LiveWorld } from '../engine/live-world.js';

export interface DraftSummary {
  readonly id: string;
  readonly title: string;
  /** The name of whoever started it. */
  readonly author: string;
  /** The names of those whose edits it has. */
  readonly authors: string[];
  /** The edits that wait in it, or that it brought if it is accepted. */
  readonly edits: number;
  readonly state: DraftState;
  /** Whether decisions on it were made apart and disagree. */
  readonly clash: boolean;
  readonly comments: { author: string; text: string }[];
}

export function summarizeDrafts(doc: WorldDoc): DraftSummary[] {
  const names = new Map(doc.authors().map(({ id, name }) => [id, name]));
  const nameOf = (author: string) => names.get(author) ?? author;
  return draftsOf(doc.log).map((draft: Draft) => {
    const { edits, authors } = workOf(doc.log, draft);
    const { id, title, author, state, clash, comments } = draft;
    return {
      id,
      title,
      author: nameOf(author),
      authors: authors.map(nameOf),
      edits,
      state,
      clash: clash.length > 0,
      comments: comments.map(({ author, text }) => ({ author: nameOf(author), text })),
    };
  });
}

/** Runs calls that concern a draft on a copy of the world, one at a time, so that no other call sees the draft. */
export class DraftRunner {
  private copy: LiveWorld | undefined;
  private turn: Promise<unknown> = Promise.resolve();

  constructor(private readonly doc: WorldDoc) {}

  /** `enter` puts the draft in view. The world gets what they write only if both succeed. */
  run<T>(enter: (doc: WorldDoc) => void, work: (world: LiveWorld) => Promise<T>): Promise<T> {
    const attempt = async () => {
      const copy = (this.copy ??= new LiveWorld(copyViewing(this.doc)));
      try {
        passOn(this.doc, copy.doc);
        enter(copy.doc);
        const result = await work(copy);
        passOn(copy.doc, this.doc);
        return result;
      } catch (error) {
        this.close();
        throw error;
      }
    };
    return (this.turn = this.turn.then(attempt, attempt));
  }

  close(): void {
    this.copy?.close();
    this.copy = undefined;
  }
}
