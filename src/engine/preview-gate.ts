import { piecesOf } from '../doc/log/content.js';
import type { Edit } from '../doc/log/edit.js';
import type { Registry } from '../doc/log/registry.js';
import { MOST_PREVIEWED_PIECES, type ParsedPreview, type Preview } from './previews.js';

/** Decides which previews show: those that are valid, quick to draw, and not committed yet. */
export class PreviewGate {
  /** Each replica's latest edits, and the replay's request that brought each. */
  private readonly newest = new Map<string, { edit: Edit; request: number }[]>();

  constructor(private readonly registry: Registry) {}

  noteCommitted(edits: readonly Edit[], request: number): void {
    for (const edit of edits.slice(-64)) {
      this.newest.set(edit.replica, [...(this.newest.get(edit.replica) ?? []).slice(-7), { edit, request }]);
    }
  }

  isCommitted({ stroke, piece }: Omit<Preview, 'edit'>, byRequest = Infinity): boolean {
    const recent = this.newest.get(stroke.split('.')[0]) ?? [];
    return recent.some(
      ({ edit, request }) => request <= byRequest && edit.stroke === stroke && edit.piece >= piece,
    );
  }

  /** Undefined for a preview that does not show. */
  admit({ stroke, piece, edit }: Preview, cell: number): ParsedPreview | undefined {
    try {
      const content = this.registry.parse(edit, cell);
      const isQuick = piecesOf(content).length <= MOST_PREVIEWED_PIECES;
      const isShown =
        isQuick && !this.isCommitted({ stroke, piece }) && !content.kind.completion?.(content.values);
      return isShown ? { ...content, stroke, piece } : undefined;
    } catch {
      return undefined;
    }
  }
}
