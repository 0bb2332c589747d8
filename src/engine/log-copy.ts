import { Clock } from '../doc/log/clock.js';
import { type EditContent, piecesOf } from '../doc/log/content.js';
import type { Edit } from '../doc/log/edit.js';
import { NOBODY, randomReplicaId } from '../doc/log/ids.js';
import { EditLog } from '../doc/log/log.js';
import { Replica } from '../doc/log/replica.js';

/** A private copy of a world's log, on which a script's lines are tried. What is added reaches no peer and no storage. */
export class LogCopy {
  readonly log: EditLog;
  private readonly writer: Replica;

  constructor(original: EditLog) {
    this.log = new EditLog(original.registry);
    this.log.add(original.edits);
    this.log.draft = original.draft;
    const clock = new Clock(() => 0);
    clock.witness(original.edits[original.edits.length - 1]);
    this.writer = new Replica(randomReplicaId(), this.log, clock);
  }

  /** The replica that the ids of the added edits name. */
  get replica(): string {
    return this.writer.id;
  }

  /** Adds the contents as one stroke, and gives its edits. */
  addStroke(contents: readonly EditContent[]): Edit[] {
    const strokeNumber = this.writer.nextStrokeNumber();
    const pieces = contents.flatMap(piecesOf).map((content, piece) => ({ content, strokeNumber, piece }));
    return this.log.add(this.writer.createEdits(pieces, NOBODY));
  }
}
