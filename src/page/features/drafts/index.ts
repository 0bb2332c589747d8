/** Drafts on the page: working in one, seeing where they lie, and hearing what becomes of them. */
import { GitPullRequestDraft } from 'lucide';
import { LOOK } from '../../../editor/editor.js';
import { closingWords } from '../../../editor/review/draft-words.js';
import { DraftBoard, type DraftNews } from '../../../editor/review/draft-board.js';
import { whoIsIn } from '../../../editor/people.js';
import { centreOf } from '../../../terrain/space.js';
import { draftBar } from '../../../ui/review/drafts.js';
import { gestureEnded } from '../../between-gestures.js';
import type { Page } from '../../context.js';
import { outline } from '../../outline.js';
import { readPreference, writePreference } from '../../preferences.js';
import { askForDraft, enterDraft } from './entering.js';
import { DRAFTS, DraftsPanel } from './panel.js';

const PREFERENCE = 'drafts';
/** Of more open drafts, the newest are marked on the land. */
const MOST_MARKED = 12;

/** Such news is told together with the leaving of the draft. */
const closesCurrentDraft = ({ doc }: Page, { draft, isClash }: DraftNews): boolean =>
  draft.id === doc.log.draft && draft.state !== 'open' && !isClash;

/** A reload stays in the draft. One that is decided on is left, so that no work goes where nobody looks. */
function followCurrentDraft(page: Page, board: DraftBoard): void {
  const { doc } = page;
  const stored = board.drafts.find(({ id }) => id === readPreference(PREFERENCE)[doc.id]);
  let dismissNotice: (() => void) | undefined;
  doc.draftChanged.on(() => {
    dismissNotice?.();
    writePreference(PREFERENCE, { ...readPreference(PREFERENCE), [doc.id]: doc.log.draft });
    page.shownFilter.changed.emit();
  });
  async function leaveIfClosed(): Promise<void> {
    await gestureEnded(page);
    const draft = board.find(doc.log.draft);
    if (doc.log.draft === undefined || draft?.state === 'open') return;
    enterDraft(page, undefined);
    // Someone who is busy sculpting would miss the message, and their next stroke would change the team's land.
    const isSurprise = draft?.decisions.at(-1)?.author !== doc.author || draft.clash.length > 0;
    if (isSurprise && !page.tools.current?.harmless) page.editor.select(LOOK);
    const nameOf = (author: string) => whoIsIn(doc)(author).name;
    const what = draft ? closingWords(draft, doc.author, nameOf) : 'The draft is gone.';
    dismissNotice = page.toast(`${what} You now work on the team’s land.`, { sticky: true });
  }
  board.changed.on(() => void leaveIfClosed());
  doc.setDraft(stored?.id);
  void leaveIfClosed();
}

/** Each open draft gets an outline and a tag, except while one is looked over or worked in. */
function markOnLand(page: Page, board: DraftBoard): void {
  const { doc, view, editor } = page;
  let marks: { name: string; color: string; x: number; z: number }[] = [];
  function draw(): void {
    const whoIs = whoIsIn(doc);
    const open = board.drafts.filter(({ id, state }) => state === 'open' && id !== doc.log.draft);
    const placed = (page.shownFilter.value ? [] : open.slice(-MOST_MARKED)).flatMap((draft) => {
      const { bounds } = board.workOf(draft);
      return bounds ? { bounds, name: `Draft: ${draft.title}`, color: whoIs(draft.author).color } : [];
    });
    for (let index = 0; index < Math.max(placed.length, marks.length); index++)
      outline(page, `draft.${index}`, placed.at(index)?.bounds, placed.at(index)?.color);
    marks = placed.map(({ bounds, name, color }) => {
      const [x, z] = centreOf(bounds).map((cells) => cells * editor.cell);
      return { name, color, x, z };
    });
    page.labels.draw();
  }
  page.labels.add(() =>
    marks.map(({ x, z, ...tag }) => ({ ...tag, at: { x, y: view.heightAt(x, z) ?? 0, z } })),
  );
  for (const signal of [board.changed, page.shownFilter.changed]) signal.on(draw);
  void page.ready.then(draw);
}

export function install(page: Page): void {
  if (page.doc.isWatched) return;
  const board = new DraftBoard(page.doc);
  const panel = new DraftsPanel(page, board);
  board.changed.on(page.refreshAtRest);
  board.news.on((news) => {
    if (closesCurrentDraft(page, news)) return;
    const { draft, text, isClash } = news;
    const action = { label: 'Look at it', run: () => panel.preview(draft) };
    page.toast(text, { id: DRAFTS, action, ...(isClash && { kind: 'warning', sticky: true }) });
  });
  followCurrentDraft(page, board);
  markOnLand(page, board);

  page.panels.add({
    id: DRAFTS,
    label: 'Drafts',
    icon: GitPullRequestDraft,
    order: 12,
    badge: () => board.drafts.filter(({ state, clash }) => state === 'open' || clash.length > 0).length,
    render: () => panel.render(),
    onClose: () => void panel.preview(undefined),
  });
  page.slots.add({
    slot: 'bottom-center',
    order: 70,
    render: () => (panel.isPreviewing ? undefined : draftBar(panel.context())),
  });
  page.commands.add({
    id: 'start-draft',
    label: 'Start a draft…',
    icon: GitPullRequestDraft,
    menu: 'edit',
    keywords: 'propose branch try idea',
    enabled: () => page.mayEdit,
    run: () => askForDraft(page),
  });
  page.commands.add({
    id: 'leave-draft',
    label: 'Leave the draft',
    enabled: () => page.doc.log.draft !== undefined,
    run: () => enterDraft(page, undefined),
  });
}
