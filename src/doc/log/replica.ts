import { InputError } from '../../base/input-error.js';
import type { Clock } from './clock.js';
import { type EditContent, encodeValues, footprintOf } from './content.js';
import { Edit } from './edit.js';
import { encodeEdit } from './envelope.js';
import type { EditLog, Vector } from './log.js';

export interface Piece {
  readonly content: EditContent;
  readonly strokeNumber: number;
  readonly piece: number;
}

/** One opening of a world: it numbers and stamps the edits made there. */
export class Replica {
  private sequence = 0;
  private strokes = 0;
  private seen: Vector = new Map();

  constructor(
    readonly id: string,
    private readonly log: EditLog,
    private readonly clock: Clock,
  ) {}

  nextStrokeNumber(): number {
    return this.strokes++;
  }

  /** Makes edits of all the pieces, or throws and makes none. The caller must add them to the log. */
  createEdits(pieces: readonly Piece[], author: string): Edit[] {
    const { creation } = this.log;
    const seen = this.log.vector();
    const newlySeen = [...seen].filter(
      ([replica, count]) => replica !== this.id && count !== this.seen.get(replica),
    );
    const time = this.clock.wallMs;
    const edits = pieces.map(({ content, strokeNumber, piece }, index) => {
      const { kind, values } = content;
      if (kind.completion?.(values)) throw new InputError(`${kind.name}: the height to reach is missing.`);
      const envelope = {
        ...this.clock.next(time),
        replica: this.id,
        sequence: this.sequence + index,
        strokeNumber,
        piece,
        author,
        time,
        newlySeen: index === 0 ? newlySeen : [],
        footprint: creation && footprintOf(content, creation),
        assets: [...new Set(kind.assets?.(values))],
        tool: kind.name,
        version: kind.version,
      };
      const edit = new Edit(encodeEdit(envelope, encodeValues(content)));
      if (!edit.isValid()) throw new InputError(`${kind.name}: a value is out of its range.`);
      return edit;
    });
    this.sequence += edits.length;
    if (edits.length > 0) this.seen = seen;
    return edits;
  }
}
