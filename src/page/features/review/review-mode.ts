/** Puts a Review on the page: the tint and outlines on the land, the controls, and the pointer. */
import { nothing } from 'lit';
import type { LogRange } from '../../../doc/review/range.js';
import { versionsOf } from '../../../doc/review/versions.js';
import { sceneryOf } from '../../../doc/state/objects.js';
import { CLICK_PIXELS, type PointerInput } from '../../../editor/gesture.js';
import { whoIsIn } from '../../../editor/people.js';
import type { LastLook } from '../../../editor/review/last-look.js';
import { Review } from '../../../editor/review/review.js';
import type { WipingScreen } from '../../../editor/review/screen.js';
import { mapBounds } from '../../../engine/review/change-map.js';
import { tintByAuthor, tintByRise } from '../../../engine/review/tint.js';
import { type Bounds, grow } from '../../../terrain/space.js';
import { LiveArea } from '../../../ui/kit/index.js';
import { focusCard } from '../../../ui/review/cards.js';
import { LAST_LOOK, NOW, type ReviewChoices, type ReviewContext, START } from '../../../ui/review/context.js';
import { reviewBar, spotTip, wipeHandle } from '../../../ui/review/on-land.js';
import { reviewPanel } from '../../../ui/review/panel.js';
import { hintLine } from '../../../ui/tools/hint-line.js';
import type { Page } from '../../context.js';
import { inMetres, outline } from '../../outline.js';
import { askForDraft } from '../drafts/entering.js';
import { sceneryDisplay, type Wipe } from '../objects/display.js';
import { zoneDisplay } from '../zones/display.js';
import { type Mode, screenOf } from './mode.js';

const HINT = 'Click: pick a change · Drag: orbit · Backslash: flip before and after';
const MOST_OUTLINES = 24;
/** What the side panel, and half the wipe's handle, take of a screen that is wider than a phone's. */
const PANEL_PIXELS = 480;

const firstSplit = () => (innerWidth > 700 ? Math.min(0.5, 1 - PANEL_PIXELS / innerWidth) : 0.5);

/** A range of history, which starts at `from` at first, or a draft. */
type Subject =
  | { readonly lastLook: LastLook; readonly from?: string }
  | { readonly draft: string; readonly onAccept: () => void };

export class ReviewMode implements Mode {
  readonly review: Review;
  private readonly choices: ReviewChoices;
  private readonly tip = new LiveArea();
  private readonly cleanups: (() => void)[];
  private compared: Omit<Wipe, 'split'> | undefined;
  private tinted: readonly unknown[] = [];
  private outlines = 0;

  constructor(
    private readonly page: Page,
    private readonly subject: Subject,
  ) {
    const from =
      'lastLook' in subject ? (subject.from ?? (subject.lastLook.news ? LAST_LOOK : START)) : START;
    this.choices = { from, to: NOW, tint: 'authors', tab: 'changes', split: firstSplit() };
    const screen: WipingScreen = {
      ...screenOf(page),
      compare: (terrain, filter) => {
        this.compared = terrain && { terrain, scenery: sceneryOf(page.doc.log, filter) };
        zoneDisplay(page).compare(terrain && (filter ?? {}));
        this.drawWipe();
      },
    };
    const review = (this.review = new Review(page.world, screen, this.range()));
    const isWiping = () => review.side === 'wipe';
    const flip = () => review.setSide(review.side === 'before' ? 'after' : 'before');
    this.cleanups = [
      review.changed.on(() => this.draw()),
      page.editor.pointerMoved.on((input) => void this.hover(input)),
      this.listenForClicks(),
      page.commands.add({
        id: 'review.flip',
        label: 'Flip between before and after',
        shortcut: 'Backslash',
        run: flip,
      }),
      page.slots.add({
        slot: 'overlay',
        render: () => [isWiping() ? wipeHandle(this.context()) : nothing, this.tip.element],
      }),
      page.slots.add({
        slot: 'bottom-center',
        render: () => [focusCard, reviewBar].map((part) => part(this.context())),
      }),
      page.slots.add({
        slot: 'bottom-center',
        order: 90,
        render: () => (review.focus ? nothing : hintLine(HINT, page.isTouch)),
      }),
    ];
  }

  render(): unknown {
    return reviewPanel(this.context());
  }

  close(): void {
    for (const cleanup of this.cleanups) cleanup();
    const { subject } = this;
    if ('lastLook' in subject && this.review.findings.changes && this.choices.to === NOW)
      subject.lastLook.catchUp();
    this.review.close();
    this.page.view.setDrape('review', undefined);
    sceneryDisplay(this.page).show({});
    this.drawOutlines([]);
    outline(this.page, 'review.pointed', undefined);
  }

  private range(): LogRange {
    const { subject } = this;
    if ('draft' in subject) return { draft: subject.draft };
    const vectorOf = (id: string) =>
      id === LAST_LOOK
        ? subject.lastLook.since
        : versionsOf(this.page.doc.log).find((version) => version.id === id)?.vector;
    return { since: vectorOf(this.choices.from), until: vectorOf(this.choices.to) };
  }

  context(): ReviewContext {
    const { page, review, choices, subject } = this;
    // Nothing of a draft is in the team's land, so nothing of it can be reverted.
    const mayRevert = page.mayEdit && !('draft' in subject);
    const onDraft = (strokes: readonly string[]) =>
      askForDraft(page, strokes, () => review.setFocus(undefined));
    return {
      review,
      choices,
      choose: (chosen) => {
        Object.assign(choices, chosen);
        if (chosen.from ?? chosen.to) review.setRange(this.range());
        if (chosen.split) this.drawWipe();
        this.draw();
      },
      versions: versionsOf(page.doc.log),
      whoIs: whoIsIn(page.doc),
      mayEdit: mayRevert,
      onAccept: page.mayEdit && 'draft' in subject ? subject.onAccept : undefined,
      onDraft: mayRevert && page.doc.log.draft === undefined ? onDraft : undefined,
      flyTo: (bounds) =>
        bounds && page.view.frame(inMetres(page, grow(bounds, 16 + 0.3 * (bounds.maxX - bounds.minX)))),
      point: (bounds) => outline(page, 'review.pointed', bounds),
    };
  }

  private draw(): void {
    const { page, review } = this;
    const { focus } = review;
    const whoIs = whoIsIn(page.doc);
    const changes =
      focus?.kind === 'change' ? [focus.change] : focus?.kind === 'proposal' ? focus.effect?.builtOn : [];
    const overlaps =
      focus?.kind === 'overlap'
        ? [focus.overlap]
        : this.choices.tab === 'overlaps'
          ? review.findings.overlaps
          : [];
    this.drawOutlines([
      ...(changes ?? []).map(({ bounds, author }) => ({ bounds, ...whoIs(author) })),
      ...overlaps,
      ...review.findings.beneath.map(({ bounds, author }) => ({ bounds, ...whoIs(author) })),
    ]);
    if (focus?.kind === 'proposal' || !focus) outline(page, 'review.pointed', undefined);
    this.drawTint((author) => whoIs(author).color);
    page.refresh();
  }

  private drawWipe(): void {
    const { page, compared } = this;
    const { split } = this.choices;
    page.view.setComparison(compared?.terrain, split);
    sceneryDisplay(page).compare(compared && { ...compared, split });
  }

  private drawTint(colorOf: (author: string) => string): void {
    const { tint } = this.choices;
    const map = this.review.side === 'before' || tint === 'none' ? undefined : this.review.findings.map;
    const tinted = [map, tint, map?.authors.map(colorOf).join()];
    if (tinted.every((value, index) => value === this.tinted[index])) return;
    this.tinted = tinted;
    sceneryDisplay(this.page).show({ authorColors: tint === 'authors', isDraft: 'draft' in this.subject });
    const image = map && (tint === 'rise' ? tintByRise(map) : tintByAuthor(map, colorOf));
    this.page.view.setDrape(
      'review',
      map && image && { image, bounds: mapBounds(map, this.page.editor.cell) },
    );
  }

  private drawOutlines(places: readonly { bounds?: Bounds; color?: string }[]): void {
    const shown = places.slice(0, MOST_OUTLINES);
    for (let index = 0; index < Math.max(shown.length, this.outlines); index++)
      outline(this.page, `review.${index}`, shown.at(index)?.bounds, shown.at(index)?.color);
    this.outlines = shown.length;
  }

  private async hover(input: PointerInput | undefined): Promise<void> {
    const { editor, doc } = this.page;
    const parts = input?.ground ? await this.review.contributionsAt(input.ground.x, input.ground.z) : [];
    if (input === editor.pointer) this.tip.draw(input ? spotTip(parts, input.screen, whoIsIn(doc)) : nothing);
  }

  /** A click on tinted ground picks its change; a drag is the camera's. */
  private listenForClicks(): () => void {
    const { canvas, view } = this.page;
    const lifetime = new AbortController();
    const options = { capture: true, signal: lifetime.signal };
    let down: PointerEvent | undefined;
    const pick = async ({ clientX, clientY }: PointerEvent) => {
      if (!down || Math.hypot(clientX - down.clientX, clientY - down.clientY) > CLICK_PIXELS) return;
      const hit = view.pick(clientX, clientY);
      const part = hit && (await this.review.contributionsAt(hit.x, hit.z)).at(0);
      const change = this.review.findings.changes?.find(({ id }) => id === part?.change);
      if (this.review.focus?.kind !== 'proposal') this.review.setFocus(change && { kind: 'change', change });
    };
    addEventListener(
      'pointerdown',
      (event) => (down = event.target === canvas && event.button === 0 ? event : undefined),
      options,
    );
    addEventListener('pointerup', (event) => void pick(event), options);
    return () => lifetime.abort();
  }
}
