import type { Stroke } from '../../doc/world-doc.js';
import type { EditJson } from '../../terrain/tool.js';
import type { Editor } from '../editor.js';

/** One edit that a drag adjusts. It is drawn anew at each change, so the engine gets only the newest that it has time for. */
export class PendingEdit {
  private readonly stroke: Stroke;
  private edit: EditJson | undefined;
  private shown: EditJson | undefined;
  private isDrawing = false;
  private isOver = false;

  constructor(private readonly editor: Editor) {
    this.stroke = editor.doc.beginStroke();
  }

  show(edit: EditJson | undefined): void {
    this.edit = edit;
    if (!this.isDrawing) void this.draw();
  }

  commit(): void {
    try {
      if (this.edit) this.stroke.commit(this.editor.doc.parse(this.edit));
    } finally {
      this.drop();
    }
  }

  drop(): void {
    this.isOver = true;
    this.editor.setPreview(undefined);
  }

  private async draw(): Promise<void> {
    this.isDrawing = true;
    while (!this.isOver && this.shown !== this.edit) {
      const edit = (this.shown = this.edit);
      this.editor.setPreview(edit && { stroke: this.stroke.id, piece: 0, edit });
      await this.editor.world.settled().catch(() => undefined);
    }
    this.isDrawing = false;
  }
}
