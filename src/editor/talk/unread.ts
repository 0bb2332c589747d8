import { Signal } from '../../base/signal.js';
import type { Edit } from '../../doc/log/edit.js';
import { isWithin, type Vector } from '../../doc/log/seen.js';
import { remarkIn } from '../../doc/review/talk.js';
import type { WorldDoc } from '../../doc/world-doc.js';

/** What a device remembers from one visit to the next. */
export interface ReadMark {
  /** The edits that it had. */
  readonly known: Vector;
  /** The ids of the messages among them that were not read. */
  readonly unread: ReadonlySet<string>;
}

/** Others' messages, comments and replies that the user has yet to see. */
export class Unread {
  /** `mark` has changed. */
  readonly changed = new Signal();
  /** For each message's id, its pin, or undefined for one in the chat. */
  private readonly pins = new Map<string, string | undefined>();

  /** With nothing `remembered` this is the first visit, to which nothing that was said before it is new. */
  constructor(
    private readonly doc: WorldDoc,
    remembered: ReadMark | undefined,
    openedAt = Date.now(),
  ) {
    const isNew = (edit: Edit) =>
      remembered
        ? !isWithin(edit, remembered.known) || remembered.unread.has(edit.id)
        : edit.time >= openedAt;
    const take = (edits: readonly Edit[]) => {
      const said = edits.filter(({ role, author }) => role === 'remark' && author !== doc.author);
      for (const remark of said.filter(isNew).map(remarkIn)) if (remark) this.pins.set(remark.id, remark.pin);
      if (said.length > 0) this.changed.emit();
    };
    take(doc.log.edits);
    doc.changed.on(({ added }) => take(added));
  }

  get mark(): ReadMark {
    return { known: this.doc.log.vector(), unread: new Set(this.pins.keys()) };
  }

  get total(): number {
    return this.pins.size;
  }

  /** How many are in one pin's thread, or with no pin in the chat. */
  countIn(pin?: string): number {
    return [...this.pins.values()].filter((other) => other === pin).length;
  }

  /** The user has seen one pin's thread, or with no pin the chat. */
  read(pin?: string): void {
    this.forget((other) => other === pin);
  }

  readAllThreads(): void {
    this.forget((pin) => pin !== undefined);
  }

  private forget(isRead: (pin: string | undefined) => boolean): void {
    const before = this.pins.size;
    for (const [id, pin] of this.pins) if (isRead(pin)) this.pins.delete(id);
    if (this.pins.size < before) this.changed.emit();
  }
}
