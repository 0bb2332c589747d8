import { Signal } from '../../base/signal.js';
import { chat, comment, reply, resolve } from '../../doc/kinds/remarks.js';
import { chatOf, type Message, type Pin, pinsOf, type Remark, remarkIn } from '../../doc/review/talk.js';
import type { WorldDoc } from '../../doc/world-doc.js';

export { MAX_MESSAGE_LENGTH } from '../../doc/kinds/remarks.js';
export type { Message, Pin };

/** Who joined or left. It is never stored. */
export interface Note {
  readonly note: string;
  /** The id of the message that it follows. */
  readonly after: string | undefined;
}

const MOST_NOTES = 100;

/** A world's chat and comment pins. */
export class Conversation {
  readonly changed = new Signal();
  /** Someone else's message, comment or reply has arrived. */
  readonly heard = new Signal<Remark>();
  /** The messages with the notes among them. */
  lines: readonly (Message | Note)[] = [];
  pins: readonly Pin[] = [];
  private messages: readonly Message[] = [];
  private notes: readonly Note[] = [];

  constructor(private readonly doc: WorldDoc) {
    this.read();
    doc.changed.on(({ added }) => {
      const remarks = added.filter(({ kind }) => kind?.role === 'remark');
      if (remarks.length > 0) this.read();
      for (const edit of remarks.filter(({ author }) => author !== doc.author)) {
        const remark = remarkIn(edit);
        if (remark) this.heard.emit(remark);
      }
    });
  }

  say(text: string): void {
    this.doc.commit([this.doc.content(chat, { text })]);
  }

  /** Returns the pin's id. The place is in metres. */
  pin({ x, z }: { x: number; z: number }, text: string): string {
    return this.doc.commit([this.doc.content(comment, { at: [x, z], text })])[0].stroke;
  }

  reply(pin: string, text: string): void {
    this.doc.commit([this.doc.content(reply, { pin, text })]);
  }

  resolve(pin: string, resolved: boolean): void {
    this.doc.commit([this.doc.content(resolve, { pin, resolved })]);
  }

  note(note: string): void {
    this.notes = [...this.notes.slice(1 - MOST_NOTES), { note, after: this.messages.at(-1)?.id }];
    this.read();
  }

  private read(): void {
    const notesAfter = (id?: string) => this.notes.filter(({ after }) => after === id);
    this.messages = chatOf(this.doc.log);
    this.lines = [
      ...notesAfter(),
      ...this.messages.flatMap((message) => [message, ...notesAfter(message.id)]),
    ];
    this.pins = pinsOf(this.doc.log);
    this.changed.emit();
  }
}
