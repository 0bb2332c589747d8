import { copyViewing, passOn } from '../doc/draft-copy.js';
import type { WorldDoc } from '../doc/world-doc.js';
import { LiveWorld } from '../engine/live-world.js';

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
