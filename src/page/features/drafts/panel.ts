/** The Drafts panel: the list, the preview of one draft, and what their controls do. */
import {
  acceptDraft,
  commentOnDraft,
  rejectDraft,
  reopenDraft,
  startDraft,
  undoDecision,
} from '../../../doc/review/drafting.js';
import { draftById } from '../../../doc/review/drafts.js';
import { whoIsIn } from '../../../editor/people.js';
import type { Draft, DraftBoard } from '../../../editor/review/draft-board.js';
import { progressBar } from '../../../ui/kit/index.js';
import { draftList, type DraftsContext } from '../../../ui/review/drafts.js';
import type { Page } from '../../context.js';
import type { ReviewMode } from '../review/review-mode.js';
import { WALK } from '../walk.js';
import { enterDraft } from './entering.js';

export const DRAFTS = 'drafts';

interface Visit {
  readonly id: string;
  readonly cleanups: (() => void)[];
  /** Both are absent while they load. */
  mode?: ReviewMode;
  render?: (draft: Draft) => unknown;
}

export class DraftsPanel {
  private visit: Visit | undefined;

  constructor(
    private readonly page: Page,
    private readonly board: DraftBoard,
  ) {
    board.changed.on(() => this.visit && !board.find(this.visit.id) && void this.preview(undefined));
  }

  get isPreviewing(): boolean {
    return this.visit !== undefined;
  }

  /** Shows a draft with the tools put away, or with none goes back to the list. */
  async preview(draft: Draft | undefined): Promise<void> {
    const { page } = this;
    this.visit?.mode?.close();
    for (const cleanup of this.visit?.cleanups ?? []) cleanup();
    this.visit = undefined;
    page.refresh();
    if (!draft) return;
    page.panels.open(DRAFTS);
    const cleanups = [page.editor.suspend(), page.tools.picked.on(() => page.panels.close())];
    const visit: Visit = (this.visit = { id: draft.id, cleanups });
    const [{ ReviewMode }, { draftPanel }] = await Promise.all([
      import('../review/review-mode.js'),
      import('../../../ui/review/draft-preview.js'),
      page.ready,
    ]);
    if (visit !== this.visit) return;
    const onAccept = () =>
      this.decide(draft, 'Accepted', (now) => acceptDraft(page.doc, now, visit.mode?.review.shownHolds));
    const mode = (visit.mode = new ReviewMode(page, { draft: draft.id, onAccept }));
    visit.render = (now) => draftPanel(this.context(), now, mode.context());
    mode.context().flyTo(this.board.workOf(draft).bounds);
    page.refresh();
  }

  render(): unknown {
    const draft = this.board.find(this.visit?.id);
    return draft ? (this.visit?.render?.(draft) ?? progressBar('Loading')) : draftList(this.context());
  }

  context(): DraftsContext {
    const { page, board } = this;
    const { doc } = page;
    const join = (id: string | undefined) => {
      if (page.panels.current === DRAFTS) page.panels.close();
      enterDraft(page, id);
    };
    return {
      board,
      whoIs: whoIsIn(doc),
      mayEdit: page.mayEdit,
      current: doc.log.draft,
      onStart: (title) => join(startDraft(doc, title)),
      onPreview: (draft) => void this.preview(draft),
      onJoin: (draft) => join(draft?.id),
      onWalk({ id }) {
        join(id);
        page.tools.select(WALK);
      },
      onExport: ({ id }) =>
        void import('../exchange/export.js').then(({ openExportDialog }) => openExportDialog(page, id)),
      onReject: (draft) => this.decide(draft, 'Rejected', (now) => rejectDraft(doc, now)),
      onReopen: (draft) => this.decide(draft, 'Reopened', (now) => reopenDraft(doc, now)),
      onComment: (draft, text) => commentOnDraft(doc, draft, text),
    };
  }

  /** Decides on the draft as it is by now. One that is closed by this goes back to the list. */
  private decide({ id, title }: Draft, verb: string, decision: (now: Draft) => string | undefined): void {
    const { page, board } = this;
    const { doc } = page;
    page.attempt(() => {
      const now = draftById(doc.log, id);
      const stroke = now && decision(now);
      if (!stroke) return;
      const decided = board.find(id);
      const part = decided?.decisions.at(-1)?.verdict === 'accept-part' ? ' part of' : '';
      const action = { label: 'Undo', run: () => undoDecision(doc, stroke) };
      page.toast(`${verb}${part} the draft “${title}”.`, { id: DRAFTS, kind: 'success', action });
      if (decided?.state === 'open') this.visit?.mode?.review.showAll();
      else void this.preview(undefined);
    });
  }
}
