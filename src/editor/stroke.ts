import { InputError } from '../base/input-error.js';
import type { EditContent } from '../doc/log/content.js';
import type { Stroke as StrokeWriter } from '../doc/world-doc.js';
import type { EditJson } from '../terrain/tool.js';
import type { SpacedDab } from './dab-spacer.js';
import type { Editor } from './editor.js';

/** A long stroke is committed this often, so that a crash loses little and previews stay small. */
export const PIECE_MS = 1000;
const MAX_PIECE_DABS = 128;

const rounded = (value: number) => Math.round(value * 1000) / 1000;

/** A stroke in progress: shows its newest dabs as a preview, and commits them in pieces. */
export class LiveStroke {
  private readonly writer: StrokeWriter;
  private piece: { brush: EditJson; points: number[][]; startMs: number } | undefined;

  constructor(private readonly editor: Editor) {
    this.writer = editor.doc.beginStroke();
  }

  /** `brush` is the edit without its points. Another object than last time starts a new piece. */
  add(brush: EditJson, dabs: readonly SpacedDab[], timeMs: number): void {
    for (const dab of dabs) {
      if (this.piece && (this.piece.brush !== brush || this.piece.points.length >= MAX_PIECE_DABS))
        this.commit();
      this.piece ??= { brush, points: [], startMs: timeMs };
      this.piece.points.push((dab[2] === 1 ? dab.slice(0, 2) : dab).map(rounded));
    }
    if (!this.piece) return;
    if (timeMs - this.piece.startMs >= PIECE_MS) return this.commit();
    if (dabs.length === 0) return;
    const edit = { ...brush, points: [...this.piece.points] };
    this.editor.setPreview({ stroke: this.writer.id, piece: this.writer.piece, edit });
  }

  finish(): void {
    try {
      this.commit();
    } finally {
      this.editor.setPreview(undefined);
    }
  }

  cancel(): void {
    this.editor.setPreview(undefined);
    this.writer.cancel();
  }

  private commit(): void {
    if (!this.piece) return;
    const { brush, points } = this.piece;
    this.piece = undefined;
    for (const content of this.contentsOf(brush, points)) this.writer.commit(content);
  }

  /** A very wide or costly brush may have fewer dabs an edit than a piece holds. */
  private contentsOf(brush: EditJson, points: number[][]): EditContent[] {
    try {
      return [this.editor.doc.parse({ ...brush, points })];
    } catch (error) {
      if (!(error instanceof InputError) || points.length === 1) throw error;
      const half = points.length >> 1;
      return [
        ...this.contentsOf(brush, points.slice(0, half)),
        ...this.contentsOf(brush, points.slice(half)),
      ];
    }
  }
}
