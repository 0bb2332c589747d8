import { type EditContent, piecesOf } from '../doc/log/content.js';
import { MaskShape } from '../terrain/area/index.js';
import type { Point } from '../terrain/parameters/index.js';
import { blendTile } from '../terrain/replay/blend.js';
import { Canvas } from '../terrain/replay/canvas.js';
import type { PublishedTiles } from '../terrain/replay/published-tiles.js';
import { LandStep } from '../terrain/replay/step.js';
import type { Tile } from '../terrain/replay/tiles.js';
import type { EditJson } from '../terrain/tool.js';

/** An edit that takes more pieces than this is too slow to preview. */
export const MOST_PREVIEWED_PIECES = 4;

/** The dabs of a stroke that are not committed yet. They will become the stroke's piece number `piece`. */
export interface Preview {
  readonly stroke: string;
  readonly piece: number;
  readonly edit: EditJson;
}

export interface ParsedPreview extends EditContent {
  readonly stroke: string;
  readonly piece: number;
}

/** The part of `next` that is not in `shown`, if `next` only adds dabs to it. */
function continuation(shown: ParsedPreview, next: ParsedPreview): EditContent | undefined {
  if (shown.kind !== next.kind || !next.kind.land?.dabwise || shown.stroke !== next.stroke) return undefined;
  if (JSON.stringify(shown.mask) !== JSON.stringify(next.mask)) return undefined;
  const [before, after] = [shown.values, next.values] as { points: readonly Point[] }[];
  const { length } = before.points;
  const isPrefix =
    JSON.stringify(before) === JSON.stringify({ ...after, points: after.points.slice(0, length) });
  return isPrefix ? { kind: next.kind, values: { ...after, points: after.points.slice(length) } } : undefined;
}

/** Strokes in progress, drawn over the committed terrain. */
export class Previews {
  private readonly shown = new Map<string, ParsedPreview>();
  private canvas: Canvas;
  /** While the only preview is a masked stroke that goes on: its dabs so far, without the mask. */
  private unmasked: Canvas | undefined;

  constructor(private readonly published: PublishedTiles) {
    this.canvas = new Canvas(published.base, published.tileAt);
  }

  get tiles(): ReadonlyMap<number, Tile> {
    return this.canvas.written;
  }

  /** Sets or clears one owner's preview. Returns the keys of the tiles that look different now. */
  set(owner: string, preview: ParsedPreview | undefined): readonly number[] {
    const shown = this.shown.get(owner);
    if (!preview) return this.shown.delete(owner) ? this.redraw() : [];
    this.shown.set(owner, preview);
    const addition = shown ? continuation(shown, preview) : preview;
    if (shown && preview.mask)
      return addition && this.shown.size === 1 ? this.continueMasked(preview, addition) : this.redraw();
    return addition ? this.draw(addition) : this.redraw();
  }

  /** Redraws the previews after the published tiles changed, and drops those whose edits now show there. */
  rebase(isCommitted: (preview: ParsedPreview) => boolean): readonly number[] {
    for (const [owner, preview] of this.shown) if (isCommitted(preview)) this.shown.delete(owner);
    return this.redraw();
  }

  private draw(content: EditContent): readonly number[] {
    return piecesOf(content).flatMap((piece) => {
      const step = new LandStep(piece, this.published.base.creation);
      this.canvas.run(step);
      return step.writes;
    });
  }

  /** A mask blends a whole piece at once, so new dabs are added to the unmasked land, which is then blended anew. */
  private continueMasked(
    { kind, values, mask = {} }: ParsedPreview,
    addition: EditContent,
  ): readonly number[] {
    const { base, tileAt } = this.published;
    const step = new LandStep(this.unmasked ? addition : { kind, values }, base.creation);
    (this.unmasked ??= new Canvas(base, tileAt)).run(step);
    const { tileWeights } = new MaskShape(mask);
    for (const key of step.writes) {
      const after = this.unmasked.written.get(key);
      if (!after) continue;
      const before = base.pool.keep(tileAt(key));
      base.pool.put(this.canvas.written, key, after);
      blendTile(this.canvas, key, before, tileWeights(key));
      base.pool.release(before);
    }
    return step.writes;
  }

  private redraw(): number[] {
    this.unmasked?.close();
    this.unmasked = undefined;
    const { base, tileAt } = this.published;
    const old = this.canvas;
    this.canvas = new Canvas(base, tileAt);
    for (const preview of this.shown.values()) this.draw(preview);
    const changed = [...this.canvas.written.keys()].filter((key) => !old.written.has(key));
    for (const [key, tile] of old.written)
      if (!base.pool.equal(tile, this.canvas.tileAt(key))) changed.push(key);
    old.close();
    return changed;
  }
}
