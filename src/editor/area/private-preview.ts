import type { Stroke } from '../../doc/world-doc.js';
import type { LiveWorld } from '../../engine/live-world.js';
import type { EditJson } from '../../terrain/tool.js';

const OWNER = 'area';

/**
 * Shows an edit on this device's land only. Teammates do not get it, since it may stay for long and may never be made.
 * Working an edit out and drawing it both take time, so of the changes that come meanwhile only the newest is shown.
 */
export class PrivatePreview {
  /** The stroke that the edit will be, so that the engine can swap the one for the other with no flicker. */
  readonly stroke: Stroke;
  private drawing: Promise<void> | undefined;
  private isOutdated = false;
  private isOver = false;

  /** `editOf` gives the edit as it is now. It must not reject. */
  constructor(
    private readonly world: LiveWorld,
    private readonly editOf: () => Promise<EditJson | undefined> | EditJson | undefined,
    private readonly drawn: () => Promise<void> | void,
  ) {
    this.stroke = world.doc.beginStroke();
  }

  get isDrawing(): boolean {
    return this.drawing !== undefined;
  }

  /** Settles once the newest edit shows. */
  update(): Promise<void> {
    this.isOutdated = true;
    return (this.drawing ??= this.draw());
  }

  async settled(): Promise<void> {
    await this.drawing;
  }

  close(): void {
    this.isOver = true;
    this.world.setPreview(OWNER, undefined);
  }

  private async draw(): Promise<void> {
    do {
      this.isOutdated = false;
      const edit = await this.editOf();
      if (this.isOver) break;
      this.world.setPreview(OWNER, edit && { stroke: this.stroke.id, piece: 0, edit });
      await this.world.settled().catch(() => undefined);
      await this.drawn();
    } while (this.wantsMore());
    this.drawing = undefined;
  }

  private wantsMore(): boolean {
    return this.isOutdated && !this.isOver;
  }
}
