/** Drafts as scripts see them, in the library and on the command line. */
import type { WorldDoc } from '../world-doc.js';
import { type DraftState, draftsOf, workOf } from './drafts.js';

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
  return draftsOf(doc.log).map((draft) => {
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
